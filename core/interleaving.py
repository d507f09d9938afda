"""Copy chosen rows of several ragged arrays into one, with no index for each value."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.arrays import Bytes, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Selection, offsets_of

Part = tuple[
    Longs, Sequence[np.ndarray], Selection
]  # offsets, the columns under them, and its rows


def interleave(parts: Sequence[Part], count: int) -> tuple[Longs, list[np.ndarray]]:
    """The offsets and columns of `count` rows. A row that no part supplies is empty."""
    lengths = np.zeros(count, np.int64)
    for offsets, _, (rows, places) in parts:
        lengths[places] = offsets[rows + 1] - offsets[rows]
    joined = offsets_of(lengths)
    columns = [np.empty(joined[-1], column.dtype) for column in parts[0][1]]
    for offsets, own, (rows, places) in parts:
        for values, column in zip(own, columns, strict=True):
            source = np.ascontiguousarray(values).view(np.uint8)
            source.setflags(write=False)  # one signature, wherever it came from
            runs = (column.itemsize * n for n in (offsets[rows], joined[places], lengths[places]))
            _copy(source, column.view(np.uint8), *runs)
    return joined, columns


@kernel
def _copy(source: Bytes, target: Bytes, starts: Longs, places: Longs, sizes: Longs) -> None:
    for run in range(len(starts)):
        start, place = np.uint64(starts[run]), np.uint64(places[run])
        for at in range(np.uint64(sizes[run])):
            target[place + at] = source[start + at]
