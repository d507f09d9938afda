"""Join the two directions' posteriors, for the few cells that either finds likely."""

from typing import NamedTuple, Self

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wordweft.core.align.weft.simd import BITS, WIDTH, above, broadcast, load
from wordweft.core.arrays import Bytes, Floats, Longs, Positions
from wordweft.core.kernel import inlined
from wordweft.core.links.links import Links


class Cells(NamedTuple):
    source: Positions
    target: Positions
    forward: Floats
    reverse: Floats
    flags: Bytes
    offsets: Longs

    @classmethod
    def empty(cls, cells: int, pairs: int) -> Self:
        source, target = np.empty((2, cells), np.int16)
        forward, reverse = np.empty((2, cells), np.float32)
        flags, offsets = np.empty(cells, np.uint8), np.zeros(pairs + 1, np.int64)
        return cls(source, target, forward, reverse, flags, offsets)

    def trimmed(self) -> Self:
        """Without the room that no pair has taken."""
        columns = (column[: self.offsets[-1]].copy() for column in self[:-1])
        return type(self)._make([*columns, self.offsets])

    def links(self, confidence: Floats) -> Links:
        return Links(self.source, self.target, confidence, self.flags, self.offsets)


@inlined
def collect(
    forward: Floats, reverse: Floats, l: int, width: int, floor: float, found: Cells, pair: int
) -> None:
    """The pair's cells whose two posteriors add up to more than `floor`. The source runs down."""
    count = np.uint64(found.offsets[pair])
    for start in range(0, l * width, BITS):
        bits = 0
        for k in range(0, min(BITS, l * width - start), WIDTH):
            both = load(forward, start + k) + load(reverse, start + k)
            bits |= above(both, broadcast(floor)) << k
        while bits:
            cell = np.uint32(start + trailing_zeros(bits))
            row = cell // np.uint32(width)
            found.source[count], found.target[count] = row, cell - row * np.uint32(width)
            found.forward[count], found.reverse[count] = forward[cell], reverse[cell]
            found.flags[count] = 0
            count, bits = count + np.uint64(1), bits & (bits - 1)
    found.offsets[pair + 1] = count


@inlined
def find_best(
    ours: Positions,
    theirs: Positions,
    values: Floats,
    cells: tuple[int, int],
    start: int,
    best: tuple[Floats, Positions],
) -> None:
    """Raise each token's best value and partner by one pair's cells. The first of equals wins."""
    strengths, partners = best
    for cell in range(np.uint64(cells[0]), np.uint64(cells[1])):
        token = np.uint64(start + ours[cell])
        partners[token] += (theirs[cell] - partners[token]) * (values[cell] > strengths[token])
        strengths[token] = max(strengths[token], values[cell])
