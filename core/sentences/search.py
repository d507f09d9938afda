"""Forward-backward over a band of the lattice, and the path with the most sentences right.

A path is in one of five states: it has just made a bead, or it is omitting sentences of either
side, in a short run such as a caption or a long one such as a chapter.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Floats, Longs
from wordweft.core.kernel import kernel
from wordweft.core.sentences.lattice import SHAPES, Band, Beads
from wordweft.core.sentences.weights import W
from wordweft.core.work import in_order

STATES: Final = 5  # a bead; a short run of the source, of the target; a long run of each
_NONE: Final = -1e30
_STEPS: Final = np.vstack([SHAPES, [(1, 0), (0, 1)]])


class Posteriors(NamedTuple):
    band: Band
    beads: Floats  # by node and shape
    omissions: Floats  # by node and side

    def likely(self, least: float) -> Beads:
        nodes, shapes = np.divmod(np.flatnonzero(self.beads > least), len(SHAPES))
        return Beads(*self.band.places(nodes), shapes, self.beads[nodes, shapes].astype(float))

    def best(self) -> tuple[Longs, Longs, Doubles]:
        """The first node and the posterior of each bead of the path of minimum Bayes risk."""
        band = self.band
        places = band.places(np.arange(band.size))
        omitted = [np.bincount(at, own) for at, own in zip(places, self.omissions.T, strict=True)]
        steps = np.zeros(band.size, np.uint8)
        path = np.empty((places[0][-1] + places[1][-1], 3))
        count = _decode(band, self.beads, *omitted, np.zeros(band.size), steps, path)
        rows, columns, posteriors = path[:count].T
        return rows.astype(np.int64), columns.astype(np.int64), np.minimum(posteriors, 1)


def forward_backward(band: Band, scores: Floats, source: Doubles, target: Doubles, threads: int | None) -> Posteriors:
    """`source` and `target` score each sentence's omission, in a short run and in a long one."""
    moves = np.tile(np.exp([0, W.short_open, W.short_open, W.long_open, W.long_open]), (STATES, 1))
    moves[range(STATES), range(STATES)] = 1
    moves[3, 4] = moves[4, 3] = np.exp(W.switch)
    before, after = np.empty((2, band.size, STATES))

    def sweep(way: int) -> None:
        _sweep(band, scores, source, target, (moves.T if way > 0 else moves).copy(), way, before if way > 0 else after)

    list(in_order(sweep, (1, -1), threads))
    omissions = np.zeros((band.size, 2), np.float32)
    _posteriors(band, scores, source, target, before, after, omissions)
    return Posteriors(band, scores, omissions)


@kernel
def _node(band: Band, i: int, j: int) -> int:
    inside = 0 <= i < len(band.low) and band.low[i] <= j < band.high[i]
    return band.offsets[i] + j - band.low[i] if inside else -1


@kernel
def _sweep(
    band: Band, scores: Floats, source: Doubles, target: Doubles, moves: Doubles, way: int, sums: Doubles
) -> None:
    """For each node and state, the log sum of the paths from one end that may go on in it."""
    terms, states, back = np.empty(len(SHAPES) + STATES), np.empty(STATES), int(way > 0)
    sums[0 if back else -1] = np.log(moves[:, 0] if back else np.ones(STATES))
    rows = len(band.low)
    for i in range(0 if back else rows - 1, rows if back else -1, way):
        low, high = band.low[i], band.high[i]
        for j in range(low if back else high - 1, high if back else low - 1, way):
            node = band.offsets[i] + j - low
            if node == (0 if back else len(sums) - 1):
                continue
            count = STATES
            for state in range(1, STATES):
                down, run = state % 2, (state - 1) // 2
                other = _node(band, i - way * down, j - way * (1 - down))
                terms[state] = _NONE
                if other >= 0:
                    terms[state] = sums[other, state] + (source[i - back, run] if down else target[j - back, run])
            for shape in range(len(SHAPES)):
                other = _node(band, i - way * SHAPES[shape, 0], j - way * SHAPES[shape, 1])
                if other >= 0:
                    terms[count] = sums[other, 0] + scores[other if back else node, shape]
                    count += 1
            top = terms[1]
            for n in range(2, count):
                top = max(top, terms[n])
            states[0] = 0
            for n in range(1, count):
                share = math.exp(terms[n] - top) if terms[n] > top - 30 else 0.0
                if n < STATES:
                    states[n] = share
                else:
                    states[0] += share
            for state in range(STATES):
                total = 0.0
                for n in range(STATES):
                    total += moves[state, n] * states[n]
                sums[node, state] = top + math.log(total)


@kernel
def _posteriors(
    band: Band, scores: Floats, source: Doubles, target: Doubles, before: Doubles, after: Doubles, omissions: Floats
) -> None:
    """Turn the scores into posteriors in place."""
    total = after[0, 0]
    for i in range(len(band.low)):
        for j in range(band.low[i], band.high[i]):
            node = band.offsets[i] + j - band.low[i]
            for shape in range(len(SHAPES)):
                log = scores[node, shape] - total
                if log > _NONE:
                    log += before[node, 0] + after[_node(band, i + SHAPES[shape, 0], j + SHAPES[shape, 1]), 0]
                    scores[node, shape] = math.exp(log) if log > -20 else 0
                else:
                    scores[node, shape] = -1
            for state in range(1, STATES):
                down, run = state % 2, (state - 1) // 2
                other = _node(band, i + down, j + 1 - down)
                if other >= 0:
                    log = before[node, state] + (source[i, run] if down else target[j, run]) + after[other, state] - total
                    omissions[node, 1 - down] += math.exp(log) if log > -20 else 0


@kernel
def _decode(band: Band, beads: Floats, source: Doubles, target: Doubles, gains: Doubles, steps: Bytes, path: Doubles) -> int:
    def posterior(node: int, i: int, j: int, step: int) -> float:
        return beads[node, step] if step < len(SHAPES) else source[i] if step == len(SHAPES) else target[j]

    for i in range(len(band.low) - 1, -1, -1):
        for j in range(band.high[i] - 1, band.low[i] - 1, -1):
            node = band.offsets[i] + j - band.low[i]
            gains[node] = 0 if node == len(gains) - 1 else _NONE
            for step in range(len(_STEPS)):
                a, b = _STEPS[step]
                other = _node(band, i + a, j + b)
                if other >= 0:
                    chance = posterior(node, i, j, step)
                    gain = gains[other] + chance * (a + b)
                    if chance >= 0 and gain > gains[node]:
                        gains[node], steps[node] = gain, step
    i = j = count = 0
    while _node(band, i, j) < len(gains) - 1:
        node = _node(band, i, j)
        path[count, 0], path[count, 1], path[count, 2] = i, j, posterior(node, i, j, steps[node])
        i, j, count = i + _STEPS[steps[node], 0], j + _STEPS[steps[node], 1], count + 1
    return count
