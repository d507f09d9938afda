"""Tab-separated lines from columns of bytes, with no string made for a cell that is plain."""

from collections.abc import Callable, Sequence

import numpy as np

from wordweft.core.arrays import Bytes, Longs
from wordweft.core.interleaving import side_by_side
from wordweft.core.kernel import kernel
from wordweft.core.tables.table import Column

Fields = Callable[[Column], list[str]]  # how a format writes cells

# These find every cell that may need changing, and others too. Beyond ASCII they are the first
# bytes of the controls, separators and spaces.
_ANYWHERE = np.isin(np.arange(256), [*range(32), *b'"\x7f\xc2\xe2\xef'])
_FIRST = _ANYWHERE | np.isin(np.arange(256), [*b" '=+-@\xe1\xe3"])
_LF = 10


def packed_lines(columns: Sequence[Column | bytes], fields: Fields) -> bytes:
    return side_by_side(b"\t", *(_written(column, fields) for column in columns))


def _written(column: Column | bytes, fields: Fields) -> bytes:
    if not isinstance(column, bytes):
        return "\n".join([*fields(column), ""]).encode()
    ends = np.empty(len(column) + 1, np.int64)
    cuts = ends[: _doubtful(np.frombuffer(column, np.uint8), ends)].tolist()
    pieces = [column[a:b] for a, b in zip([0, *cuts], [*cuts, len(column)], strict=True)]
    pieces[1::2] = map(str.encode, fields(list(map(bytes.decode, pieces[1::2]))))
    return b"".join(pieces)


@kernel
def _doubtful(text: Bytes, ends: Longs) -> int:
    """Write the start and the stop of each such cell, and return how many numbers those are."""
    at = count = 0
    while at < len(text):
        start, doubtful = at, text[at] != _LF and _FIRST[text[at]]
        while text[np.uint64(at)] != _LF:
            doubtful |= _ANYWHERE[text[np.uint64(at)]]
            at += 1
        if doubtful:
            ends[count], ends[count + 1], count = start, at, count + 2
        at += 1
    return count
