"""An edition is a number for one segment with just these tokens. Links are kept by edition.

So a run knows which of its links still hold, and a segment that returns to its old tokens, by undo
or by retyping, has its old links again. The source makes the high half, and the target the low.
"""

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Bytes, Ids, Longs, freeze
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Texts
from wordweft.core.work import in_order

# All is unsigned: to the compiler, a signed product that overflows may be anything.
_ODD, _MIX, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(29), np.uint64(32)
_BYTES = np.arange(256, dtype=np.uint64)
Codes = NDArray[np.uint64]


def of(corpus: Corpus, ids: Ids) -> Longs:
    def half(side: Side) -> Codes:
        forms = Texts.of(side.forms)
        codes = _hashes(np.ones(len(side.forms), np.int32), forms.offsets, forms.utf8, _BYTES)
        return _hashes(ids + 1, side.offsets, side.form_ids, codes) >> _HALF

    source, target = in_order(half, corpus.sides)
    return (source << _HALF | target).view(np.int64)


def _hashes(seeds: Ids, offsets: Longs, items: Bytes | Ids, codes: Codes) -> Codes:
    hashes = seeds.astype(np.uint64)
    _mix(hashes, offsets, freeze(items.astype(np.int32, copy=False)), codes)
    return hashes


@kernel
def _mix(hashes: Codes, offsets: Longs, items: Ids, codes: Codes) -> None:
    """Stir into each row's hash the codes of its items."""
    for row in range(len(hashes)):
        code = hashes[row] * _ODD
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            code = (code ^ code >> _MIX ^ codes[np.uint32(items[at])]) * _ODD
        hashes[row] = (code ^ code >> _MIX) * _ODD
