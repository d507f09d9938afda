"""The alignment table a(i | j, l, m) and the distortion table d(j | i, l, m).

Common lengths (l, m) have a matrix of their own. The others, and any that training never saw,
take theirs from one *pooled curve*: the weight of a link by its distance from the diagonal.
"""

from dataclasses import dataclass, replace
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.ibm.batches import FLOOR, Batch
from wordweft.core.arrays import Doubles, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import offsets_of

REACH: Final = 40  # the curve's steps on either side of the diagonal
NULL_SHARE: Final = 0.2  # a(0 | j, l, m) under the pooled curve


@dataclass(frozen=True, eq=False)
class Lengths:
    """The lengths that have matrices of their own, ascending."""

    l: Longs
    m: Longs
    pairs: Longs  # how many of the corpus have them
    offsets: Longs  # of their cells

    @classmethod
    def common(cls, l: Longs, m: Longs, fewest: int) -> Self:
        keys, pairs = np.unique(l << 32 | m, return_counts=True)
        kept = pairs >= fewest
        l, m = keys[kept] >> 32, keys[kept] & 0xFFFFFFFF
        return cls(l, m, pairs[kept], offsets_of((l + 1) * m))

    def starts(self, l: Longs, m: Longs) -> Longs:
        """Where the matrix of each (l, m) starts, or -1."""
        keys, wanted = np.append(self.l << 32 | self.m, -1), l << 32 | m
        places = np.searchsorted(keys[:-1], wanted)
        return np.where(keys[places] == wanted, self.offsets[places], -1)


class PositionCounts(NamedTuple):
    """Expected links by position. The same counts give both a and d."""

    lengths: Lengths
    matrices: Doubles
    links: Doubles  # at each step of the curve
    chances: Doubles  # the links that each step would get from a flat curve

    @classmethod
    def none(cls, lengths: Lengths) -> "PositionCounts":
        steps = 2 * REACH + 1
        return cls(lengths, np.zeros(lengths.offsets[-1]), np.zeros(steps), np.zeros(steps))

    def add(self, batch: Batch, posteriors: Doubles) -> None:
        starts = self.lengths.starts(batch.l, batch.m)
        _count(batch, starts, posteriors, self.matrices, self.links, self.chances)


@dataclass(frozen=True, eq=False)
class PositionTable:
    """In a, each column of a matrix sums to 1. In d each row does, and NULL's row is all 1."""

    is_distortion: bool
    lengths: Lengths
    matrices: Doubles
    curve: Doubles

    @classmethod
    def uniform(cls, is_distortion: bool, lengths: Lengths) -> Self:
        flat = cls(is_distortion, lengths, np.ones(lengths.offsets[-1]), np.ones(2 * REACH + 1))
        _normalise_all(lengths.l, lengths.m, is_distortion, flat.matrices)
        return flat

    def cells(self, l: Longs, m: Longs) -> Doubles:
        """The matrices of these lengths, end to end."""
        return self._cells(l, m, self.lengths.starts(l, m))

    def matrix(self, l: int, m: int) -> Doubles:
        return self.cells(np.array([l]), np.array([m])).reshape(l + 1, m)

    def estimated(self, counts: PositionCounts, prior: float) -> Self:
        """The M-step: each line is its counts and `prior` links spread by the new curve."""
        l, m = self.lengths.l, self.lengths.m
        pooled = replace(self, curve=(counts.links + 0.1) / (counts.chances + 1))
        matrices = pooled._cells(l, m, np.full(len(l), -1))
        matrices *= max(prior, FLOOR)  # a line with no counts follows the curve
        matrices += counts.matrices
        _normalise_all(l, m, self.is_distortion, matrices)
        return replace(pooled, matrices=matrices)

    def _cells(self, l: Longs, m: Longs, starts: Longs) -> Doubles:
        cells = np.empty(((l + 1) * m).sum())
        _fill(l, m, starts, self.is_distortion, self.matrices, self.curve, cells)
        return cells


@kernel
def _steps(i: int, l: int, m: int) -> tuple[float, float]:
    """Cell (i, j) lies at step int(first + j * stride) of the curve."""
    return REACH + 0.5 + REACH * (0.5 / m - (i - 0.5) / l), REACH / m


@kernel
def _fill(
    ls: Longs,
    ms: Longs,
    starts: Longs,
    is_distortion: bool,
    matrices: Doubles,
    curve: Doubles,
    cells: Doubles,
) -> None:
    done = 0
    for pair in range(len(ls)):
        l, m = ls[pair], ms[pair]
        matrix = cells[done : done + (l + 1) * m]
        done += len(matrix)
        if starts[pair] >= 0:
            own = matrices[starts[pair] :]
            for cell in range(len(matrix)):
                matrix[cell] = max(own[cell], FLOOR)
        else:
            _pool(l, m, is_distortion, curve, matrix.reshape(l + 1, m))


@kernel
def _pool(l: int, m: int, is_distortion: bool, curve: Doubles, matrix: Doubles) -> None:
    for j in range(m):
        matrix[0, j] = 0.0
    for i in range(l):
        first, stride = _steps(i + 1, l, m)
        for j in range(m):
            weight = curve[np.uint32(first + j * stride)]
            matrix[i + 1, j] = weight
            matrix[0, j] += weight * (NULL_SHARE / (1 - NULL_SHARE))
    _normalise(is_distortion, matrix)


@kernel
def _normalise_all(ls: Longs, ms: Longs, is_distortion: bool, cells: Doubles) -> None:
    done = 0
    for pair in range(len(ls)):
        l, m = ls[pair], ms[pair]
        _normalise(is_distortion, cells[done : done + (l + 1) * m].reshape(l + 1, m))
        done += (l + 1) * m


@kernel
def _normalise(is_distortion: bool, matrix: Doubles) -> None:
    lines = matrix[1:] if is_distortion else matrix.T
    for line in range(lines.shape[0]):
        total = 0.0
        for place in range(lines.shape[1]):
            total += lines[line, place]
        share = 1 / total
        for place in range(lines.shape[1]):
            lines[line, place] *= share
    if is_distortion:
        for j in range(matrix.shape[1]):
            matrix[0, j] = 1.0


@kernel
def _count(
    batch: Batch,
    starts: Longs,
    posteriors: Doubles,
    matrices: Doubles,
    links: Doubles,
    chances: Doubles,
) -> None:
    for pair in range(len(starts)):
        l, m = batch.l[pair], batch.m[pair]
        cells = posteriors[batch.cell_offsets[pair] : batch.cell_offsets[pair + 1]]
        if starts[pair] >= 0:
            own = matrices[starts[pair] :]
            for cell in range(len(cells)):
                own[cell] += cells[cell]
        for i in range(1, l + 1):
            first, stride = _steps(i, l, m)
            row = cells[i * m :]
            for j in range(m):
                step = np.uint32(first + j * stride)
                links[step] += row[j]
                chances[step] += 1 / l
