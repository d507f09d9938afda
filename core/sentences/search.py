"""Forward-backward over a band of the lattice, and the path with the most sentences right.

A path has just made a bead, or it is in a run of omissions of the source or of the target: a
short run, such as a caption, or a long one, such as a chapter. Those are its five states.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Floats, Longs
from wordweft.core.kernel import kernel
from wordweft.core.sentences.lattice import SHAPES, Band, Beads, Path
from wordweft.core.work import in_order

_SHORT, _LONG, _SWITCH = -2.7, -12.0, -2.0  # to open a run; for a long one to change sides
MOVES: Final = np.exp(
    [
        [0, _SHORT, _SHORT, _LONG, _LONG],
        [0, 0, _SHORT, _LONG, _LONG],
        [0, _SHORT, 0, _LONG, _LONG],
        [0, _SHORT, _SHORT, 0, _SWITCH],
        [0, _SHORT, _SHORT, _SWITCH, 0],
    ]
)
_STATES: Final = len(MOVES)
_STEPS: Final = np.vstack([SHAPES, [(1, 0), (0, 1)]])
_NONE: Final = -1e30


class Lattice(NamedTuple):
    band: Band
    beads: Floats  # scores by node and shape; minus infinity where there is none
    source: Doubles  # the score of each sentence's omission, in a short run and in a long one
    target: Doubles


class Posteriors(NamedTuple):
    band: Band
    beads: Floats  # by node and shape; -1 where there is none
    source: Doubles  # of each sentence's omission
    target: Doubles

    def likely(self, least: float) -> Beads:
        nodes, shapes = np.divmod(np.flatnonzero(self.beads > least), len(SHAPES))
        return Beads(*self.band.places(nodes), shapes, self.beads[nodes, shapes].astype(float))

    def best(self) -> tuple[Path, Doubles]:
        """The path of minimum Bayes risk, and the posterior of each of its beads."""
        most, nodes = len(self.source) + len(self.target), self.band.size
        path, chances = np.empty((2, most), np.int64), np.empty(most)
        count = _decode(self, np.empty(nodes), np.empty(nodes, np.uint8), path, chances)
        return Path(*path[:, :count]), np.minimum(chances[:count], 1)


def forward_backward(lattice: Lattice, threads: int | None) -> Posteriors:
    def sweep(way: int) -> Doubles:
        sums = np.empty((lattice.band.size, _STATES))
        moves = np.ascontiguousarray(MOVES.T if way > 0 else MOVES)
        sums[0 if way > 0 else -1] = np.log(moves[:, 0])
        _sweep(lattice, moves, way, np.empty(_STATES + len(SHAPES)), sums)
        return sums

    before, after = in_order(sweep, (1, -1), threads)
    omissions = np.zeros(len(lattice.source)), np.zeros(len(lattice.target))
    found = Posteriors(lattice.band, np.full_like(lattice.beads, -1), *omissions)
    _posteriors(lattice, before, after, found)
    return found


@kernel
def _node(low: Longs, high: Longs, offsets: Longs, i: int, j: int) -> int:
    return offsets[i] + j - low[i] if 0 <= i < len(low) and low[i] <= j < high[i] else -1


@kernel
def _sweep(lattice: Lattice, moves: Doubles, way: int, terms: Doubles, sums: Doubles) -> None:
    """For each node and state: the log sum of the paths from one end that may go on in it."""
    (low, high, offsets), beads, source, target = lattice
    back = int(way > 0)  # how far behind a node the sentence lies that leads to it
    i = 0 if back else len(low) - 1
    for node in range(1 if back else len(sums) - 2, len(sums) if back else -1, way):
        i += way * (not offsets[i] <= node < offsets[i + 1])
        j, count, top = low[i] + node - offsets[i], _STATES, _NONE
        for state in range(1, _STATES):
            down, run = state % 2, (state - 1) // 2
            other = _node(low, high, offsets, i - way * down, j - way * (1 - down))
            terms[state] = _NONE
            if other >= 0:
                omitted = source[i - back, run] if down else target[j - back, run]
                terms[state] = sums[other, state] + omitted
                top = max(top, terms[state])
        for shape in range(len(SHAPES)):
            other = _node(
                low, high, offsets, i - way * SHAPES[shape, 0], j - way * SHAPES[shape, 1]
            )
            if other >= 0:
                terms[count] = sums[other, 0] + beads[other if back else node, shape]
                top, count = max(top, terms[count]), count + 1
        terms[0] = 0
        for n in range(1, count):
            terms[n] = math.exp(terms[n] - top) if terms[n] > top - 30 else 0.0
            terms[0] += terms[n] * (n >= _STATES)
        for state in range(_STATES):
            total = 0.0
            for n in range(_STATES):
                total += moves[state, n] * terms[n]
            sums[node, state] = top + math.log(total)


@kernel
def _posteriors(lattice: Lattice, before: Doubles, after: Doubles, found: Posteriors) -> None:
    (low, high, offsets), beads, source, target = lattice
    for i in range(len(low)):
        for j in range(low[i], high[i]):
            node = offsets[i] + j - low[i]
            for shape in range(len(SHAPES)):
                if beads[node, shape] > _NONE:
                    other = _node(low, high, offsets, i + SHAPES[shape, 0], j + SHAPES[shape, 1])
                    log = before[node, 0] + beads[node, shape] + after[other, 0] - after[0, 0]
                    found.beads[node, shape] = math.exp(log) if log > -20 else 0
            for state in range(1, _STATES):
                down, run = state % 2, (state - 1) // 2
                other = _node(low, high, offsets, i + down, j + 1 - down)
                if other >= 0:
                    log = before[node, state] + after[other, state] - after[0, 0]
                    if down:
                        found.source[i] += math.exp(max(log + source[i, run], -30))
                    else:
                        found.target[j] += math.exp(max(log + target[j, run], -30))


@kernel
def _decode(found: Posteriors, gains: Doubles, steps: Bytes, path: Longs, chances: Doubles) -> int:
    (low, high, offsets), beads, source, target = found

    def posterior(node: int, i: int, j: int, step: int) -> float:
        if step < len(SHAPES):
            return beads[node, step]
        return source[i] if step == len(SHAPES) else target[j]

    for i in range(len(low) - 1, -1, -1):
        for j in range(high[i] - 1, low[i] - 1, -1):
            node = offsets[i] + j - low[i]
            gains[node] = 0 if node == len(gains) - 1 else _NONE
            for step in range(len(_STEPS)):
                a, b = _STEPS[step]
                other = _node(low, high, offsets, i + a, j + b)
                if other >= 0:
                    chance = posterior(node, i, j, step)
                    gain = gains[other] + chance * (a + b)
                    if chance >= 0 and gain > gains[node]:
                        gains[node], steps[node] = gain, step
    i = j = count = 0
    while i < len(low) - 1:
        node = offsets[i] + j - low[i]
        path[0, count], path[1, count] = i, j
        chances[count] = posterior(node, i, j, steps[node])
        i, j, count = i + _STEPS[steps[node], 0], j + _STEPS[steps[node], 1], count + 1
    return count
