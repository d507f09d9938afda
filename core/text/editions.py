"""An edition is a number for one segment with just these tokens. Links are kept by edition.

So a run knows which of its links still hold, and a segment that returns to its old tokens, by undo
or by retyping, has its old links again. The source makes the high half, and the target the low.
"""

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Texts
from wordweft.core.work import in_order

_ODD = -0x61C8864680B583EB


def of(corpus: Corpus, ids: Ids) -> Longs:
    def half(number: int) -> Longs:
        side, halves = corpus.sides[number], np.empty(len(ids), np.int64)
        forms, codes = Texts.of(side.forms), np.empty(len(side.forms), np.int64)
        _hash(forms.utf8, forms.offsets, side.form_ids, side.offsets, ids.copy(), codes, halves)
        return halves

    source, target = in_order(half, range(2))
    return source << 32 | target


@kernel
def _hash(
    utf8: Bytes, starts: Longs, forms: Ids, offsets: Longs, ids: Ids, codes: Longs, halves: Longs
) -> None:
    for form in range(len(codes)):
        code = _ODD
        for at in range(starts[form], starts[form + 1]):
            code = (code ^ code >> 29 ^ utf8[at]) * _ODD
        codes[form] = code
    for row in range(len(ids)):
        code = (ids[row] + 1) * _ODD
        for token in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            code = (code ^ code >> 29 ^ codes[np.uint32(forms[token])]) * _ODD
        halves[row] = (code ^ code >> 29) * _ODD >> 32 & 0xFFFFFFFF
