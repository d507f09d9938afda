"""The lattice of beads. Node (i, j) stands before source sentence i and target sentence j."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Longs, Mask
from wordweft.core.ragged import offsets_of, rows_holding

_ONE_WAY = (1, 2), (1, 3), (1, 4), (2, 3), (1, 5), (1, 6), (2, 4)
# How many sentences a bead has of each side. The commonest come first.
SHAPES: Final = np.array([(1, 1), (2, 2), *(s[::way] for s in _ONE_WAY for way in (1, -1)), (3, 3)])
LARGEST: Final = int(SHAPES.max())


class Beads(NamedTuple):
    """Beads with both sides, which may overlap."""

    source: Longs  # the first sentence
    target: Longs
    shapes: Longs
    posteriors: Doubles

    def bounds(self, side: int) -> tuple[Longs, Longs]:
        """The first sentence of that side, and the one after the last."""
        starts = self.target if side else self.source
        return starts, starts + SHAPES[self.shapes, side]

    def take(self, chosen: Mask) -> Self:
        return type(self)._make(column[chosen] for column in self)


class Path(NamedTuple):
    """The first node of each of its beads, omissions included."""

    rows: Longs
    columns: Longs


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

    def around(self, path: Path, margin: int) -> Self:
        """The part of this band that is within about `margin` sentences of the path."""
        rows, columns = np.r_[0, path.rows, len(self.low) - 1], np.r_[0, path.columns, self.low[-1]]
        # A step away from a steep path is a row, and from a level one a column.
        each, tall = np.arange(len(self.low)), margin // 2
        low = columns.take(np.searchsorted(rows, each - tall) - 1, mode="clip") - tall
        high = columns.take(np.searchsorted(rows, each + tall, "right"), mode="clip") + tall
        return self.of(np.maximum(low, self.low), np.minimum(high + 1, self.high))


def covered(starts: Longs, stops: Longs, weights: Doubles, count: int) -> Doubles:
    """For each of so many places, the weight of the runs that hold it."""
    steps = np.bincount(starts, weights, count + 1) - np.bincount(stops, weights, count + 1)
    return steps.cumsum(dtype=float)[:-1]
