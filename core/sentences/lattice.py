"""The lattice of beads. Node (i, j) stands before source sentence i and target sentence j."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.ragged import offsets_of, rows_holding

_ONE_WAY = (1, 2), (1, 3), (1, 4), (2, 3), (1, 5), (1, 6), (2, 4)
# How many sentences a bead has of each side. The commonest come first.
SHAPES: Final = np.array([(1, 1), (2, 2), *(s[::way] for s in _ONE_WAY for way in (1, -1)), (3, 3)])
LARGEST: Final = int(SHAPES.max())


class Beads(NamedTuple):
    """Many beads that may overlap, in the order of their first source sentences."""

    source: Longs  # the first sentence
    target: Longs
    shapes: Longs
    posteriors: Doubles

    @property
    def starts(self) -> tuple[Longs, Longs]:
        return self.source, self.target

    @property
    def stops(self) -> tuple[Longs, Longs]:
        return self.source + SHAPES[self.shapes, 0], self.target + SHAPES[self.shapes, 1]

    def take(self, chosen: np.ndarray) -> Self:
        return self._make(column[chosen] for column in self)


class Band(NamedTuple):
    """The nodes that are searched: in row i, those from `low[i]` up to `high[i]`."""

    low: Longs
    high: Longs
    offsets: Longs  # of each row's nodes

    @classmethod
    def of(cls, low: Longs, high: Longs) -> Self:
        return cls(low, high, offsets_of(high - low))

    @property
    def size(self) -> int:
        return int(self.offsets[-1])

    def places(self, nodes: Longs) -> tuple[Longs, Longs]:
        rows = rows_holding(self.offsets, nodes)
        return rows, nodes - self.offsets[rows] + self.low[rows]

    def around(self, rows: Longs, columns: Longs, margin: int) -> Self:
        """The part of this band that is near those nodes, or near a path from each to the next."""
        low, high = self.high - 1, self.low.copy()
        np.minimum.at(low, rows, columns)
        np.maximum.at(high, rows, columns)
        low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
        low, high = np.minimum(low, np.append(0, high[:-1])), np.maximum(high, np.append(low[1:], 0))
        # A step away from a steep path is a row, and from a level path a column.
        all_rows, tall = np.arange(len(low)), margin // 2
        low = low.take(all_rows - tall, mode="clip") - (margin - tall)
        high = high.take(all_rows + tall, mode="clip") + (margin - tall)
        return self.of(np.maximum(low, self.low), np.minimum(high + 1, self.high))
