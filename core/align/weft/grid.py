"""Sentences of word ids, and a number for each cell of their pairs."""

import math
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.simd import WIDTH, broadcast, store
from wordweft.core.arrays import Floats, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of


class CellLayout(NamedTuple):
    """Where a matrix for each pair lies in a flat array: row after row, padded to whole lanes."""

    starts: Longs  # of each pair's matrix
    widths: Longs  # of its padded rows
    rows: Longs  # offsets of the sentences that run down
    columns: Longs  # offsets of the sentences that run across

    @classmethod
    def of(cls, down: Ragged, across: Ragged) -> Self:
        widths = (across.lengths + WIDTH - 1) & -WIDTH
        return cls(offsets_of(down.lengths * widths), widths, down.offsets, across.offsets)

    @property
    def size(self) -> int:
        return int(self.starts[-1])

    def matrix(self, cells: Floats, pair: int) -> Floats:
        """A view of one pair's cells."""
        padded = cells[self.starts[pair] : self.starts[pair + 1]].reshape(-1, self.widths[pair])
        return padded[:, : self.columns[pair + 1] - self.columns[pair]]


def aligned(*shape: int, fill: float | None = None) -> Floats:
    """An array that begins on a cache line, so that no load of whole lanes straddles two."""
    size = math.prod(shape)
    room = np.empty(size + WIDTH, np.float32)
    array = room[-room.ctypes.data // room.itemsize % WIDTH :][:size].reshape(shape)
    if fill is not None:
        array[...] = fill
    return array


def transposed(cells: Floats, layout: CellLayout, turned: CellLayout) -> Floats:
    result = aligned(turned.size)
    _transpose(cells, layout, result, turned)
    return result


@kernel
def _transpose(cells: Floats, layout: CellLayout, result: Floats, turned: CellLayout) -> None:
    # Here and in other inner loops, unsigned indices spare numba's test for negative ones.
    for pair in range(len(layout.widths)):
        width = np.uint64(layout.widths[pair])
        for column in range(layout.columns[pair + 1] - layout.columns[pair]):
            read = np.uint64(layout.starts[pair] + column)
            start = turned.starts[pair] + column * turned.widths[pair]
            store(result, start + turned.widths[pair] - WIDTH, broadcast(0))  # the padding
            written = np.uint64(start)
            for row in range(np.uint64(layout.rows[pair + 1] - layout.rows[pair])):
                result[written + row] = cells[read + row * width]
