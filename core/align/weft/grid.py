"""Sentences of word ids, and a number for each cell of their pairs."""

import math
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.simd import WIDTH, transpose
from wordweft.core.arrays import Floats, Longs
from wordweft.core.kernel import inlined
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

    @property
    def longest(self) -> int:
        """Of the sentences on either side, padded."""
        return int(max(self.widths.max(), self._heights.max()))

    @property
    def largest(self) -> int:
        """Of the matrices, with both sides padded."""
        return int((self.widths * self._heights).max())

    @property
    def _heights(self) -> Longs:
        return (self.rows[1:] - self.rows[:-1] + WIDTH - 1) & -WIDTH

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


@inlined
def padded(length: int) -> int:
    return (length + WIDTH - 1) & -WIDTH


@inlined
def turn(cells: Floats, start: int, height: int, width: int, turned: Floats) -> None:
    """Transpose the matrix at `start`. Both its sides are padded, so it reads beyond its rows."""
    for i in range(0, height, WIDTH):
        for j in range(0, width, WIDTH):
            transpose(cells, start + i * width + j, width, turned, j * height + i, height)
