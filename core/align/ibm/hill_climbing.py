"""Model 3's hill climbing, with the gains of all moves and swaps kept in matrices.

A gain is a neighbour's probability over the present alignment's. One step changes only a few
lines of the matrices (Och and Ney 2003). What Model 3 rules out, a fertility above 9 or more
words from NULL than from the others, costs a factor of FLOOR for each word too many: a climb
can then leave such an alignment, and a pair that has no other still gets a finite score.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.ibm.batches import FLOOR, NULL, Batch
from wordweft.core.align.ibm.fertility import FERTILITIES, Fertility
from wordweft.core.align.ibm.tables import Expectation
from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.kernel import kernel

WORTHWHILE: Final = 1 + 1e-9  # a smaller gain may be rounding, and could be undone for ever


class Gains(NamedTuple):
    """One pair's alignment and the gains around it. The arrays fit a batch's largest pair."""

    phi: Longs
    grow: Doubles  # the gain in the fertility terms if position i takes one more word
    shrink: Doubles
    moves: Doubles  # [j, i]: link target word j to i instead
    swaps: Doubles  # [j, k], for k < j: exchange the links of j and k
    best_of_word: Doubles  # no less than the largest gain in row j of either matrix


def climb(batch: Batch, weights: Doubles, fertility: Fertility, alignments: Ids) -> Expectation:
    """Improve `alignments` in place and count around them. A cell's weight is its t times d."""
    height, width = batch.l.max() + 1, batch.m.max()
    gains = Gains(
        np.empty(height, np.int64),
        np.empty(height),
        np.empty(height),
        np.empty((width, height)),
        np.empty((width, width)),
        np.empty(width),
    )
    posteriors, log_likelihoods = np.empty(batch.size), np.empty(len(batch.l))
    fertilities = np.zeros((len(batch.source), FERTILITIES))
    n, p1 = np.maximum(fertility.n[batch.source], FLOOR), inside_bounds(fertility.p1)
    _climb_all(batch, weights, n, p1, gains, alignments, posteriors, fertilities, log_likelihoods)
    return Expectation(posteriors, log_likelihoods, fertilities=fertilities)


def inside_bounds(p1: float) -> float:
    return min(max(p1, FLOOR), 1 - FLOOR)


@kernel
def _climb_all(
    batch: Batch,
    cells: Doubles,
    token_n: Doubles,
    p1: float,
    gains: Gains,
    alignments: Ids,
    posteriors: Doubles,
    fertilities: Doubles,
    log_likelihoods: Doubles,
) -> None:
    for pair in range(len(batch.l)):
        shape = batch.l[pair] + 1, batch.m[pair]
        start, stop = batch.cell_offsets[pair], batch.cell_offsets[pair + 1]
        weights, shares = cells[start:stop].reshape(shape), posteriors[start:stop].reshape(shape)
        a = alignments[batch.target_offsets[pair] : batch.target_offsets[pair + 1]]
        first = batch.source_offsets[pair]
        _climb(weights, token_n[first:], p1, gains, a)
        around = _count(gains, a, shares, fertilities[first:])
        viterbi = _log_probability(weights, token_n[first:], p1, gains.phi, a)
        log_likelihoods[pair] = viterbi + math.log(around)


@kernel
def _growth(n: Doubles, p1: float, m: int, i: int, phi: int) -> float:
    """The factor by which position i's fertility terms change from φ words to φ + 1."""
    if i != NULL:
        return (phi + 1) * n[i, phi + 1] / n[i, phi] if phi + 1 < FERTILITIES else FLOOR
    if 2 * (phi + 1) > m:
        return FLOOR
    return (m - 2 * phi) * (m - 2 * phi - 1) / ((m - phi) * (phi + 1)) * p1 / (1 - p1) ** 2


@kernel
def _log_probability(weights: Doubles, n: Doubles, p1: float, phi: Longs, a: Ids) -> float:
    m = len(a)
    total = m * math.log(1 - p1)
    for j in range(m):
        total += math.log(weights[a[j], j])
    for i in range(len(weights)):
        total += 0.0 if i == NULL else math.log(n[i, 0])
        for fewer in range(phi[i]):
            total += math.log(_growth(n, p1, m, i, fewer))
    return total


@kernel
def _climb(weights: Doubles, n: Doubles, p1: float, gains: Gains, a: Ids) -> None:
    height, m = weights.shape
    for i in range(height):
        gains.phi[i] = 0
    for j in range(m):
        gains.phi[a[j]] += 1
    for i in range(height):
        _weigh_fertility(n, p1, m, i, gains)
    for j in range(m):
        _weigh_word(weights, a, j, gains)
    while True:
        j, i, k = _steepest(height, m, gains)
        if j < 0:
            return
        left = a[j]
        if k >= 0:
            a[j], a[k] = a[k], left
            _relink(weights, a, k, gains)
        else:
            a[j] = i
            gains.phi[left] -= 1
            gains.phi[i] += 1
            for end in range(2):
                changed = i if end else left
                before = gains.grow[changed], gains.shrink[changed]
                _weigh_fertility(n, p1, m, changed, gains)
                if before != (gains.grow[changed], gains.shrink[changed]):
                    _weigh_position(weights, a, changed, gains)
        _relink(weights, a, j, gains)


@kernel
def _steepest(height: int, m: int, gains: Gains) -> tuple[int, int, int]:
    """The best step: (j, i, -1) for a move, (j, -1, k) for a swap, and j = -1 at a maximum."""
    while True:
        j, bound = -1, WORTHWHILE
        for word in range(m):
            if gains.best_of_word[word] > bound:
                j, bound = word, gains.best_of_word[word]
        if j < 0:
            return -1, -1, -1
        i, k, gain = -1, -1, 0.0
        for position in range(height):
            if gains.moves[j, position] > gain:
                i, gain = position, gains.moves[j, position]
        for other in range(j):
            if gains.swaps[j, other] > gain:
                i, k, gain = -1, other, gains.swaps[j, other]
        if gain == bound:
            return j, i, k
        gains.best_of_word[j] = gain  # the bound was out of date


@kernel
def _weigh_fertility(n: Doubles, p1: float, m: int, i: int, gains: Gains) -> None:
    phi = gains.phi[i]
    gains.grow[i] = _growth(n, p1, m, i, phi)
    gains.shrink[i] = 1 / _growth(n, p1, m, i, phi - 1) if phi else 0.0


@kernel
def _weigh_moves(weights: Doubles, a: Ids, j: int, gains: Gains) -> None:
    """What changes nothing has a gain of 0: it is no neighbour."""
    here, best = a[j], gains.best_of_word[j]
    leaving = gains.shrink[here] / weights[here, j]
    for i in range(len(weights)):
        gain = weights[i, j] * gains.grow[i] * leaving if i != here else 0.0
        gains.moves[j, i] = gain
        best = max(best, gain)
    gains.best_of_word[j] = best


@kernel
def _weigh_word(weights: Doubles, a: Ids, j: int, gains: Gains) -> None:
    """Row j of both matrices."""
    best = 0.0
    for k in range(j):
        gains.swaps[j, k] = gain = _swap_gain(weights, a[j], j, a[k], k)
        best = max(best, gain)
    gains.best_of_word[j] = best
    _weigh_moves(weights, a, j, gains)


@kernel
def _swap_gain(weights: Doubles, of_j: int, j: int, of_k: int, k: int) -> float:
    gain = weights[of_k, j] * weights[of_j, k] / (weights[of_j, j] * weights[of_k, k])
    return gain if of_j != of_k else 0.0


@kernel
def _weigh_position(weights: Doubles, a: Ids, i: int, gains: Gains) -> None:
    """The moves to and from a position whose fertility has changed."""
    for j in range(len(a)):
        if a[j] == i:
            _weigh_moves(weights, a, j, gains)
        else:
            gain = weights[i, j] * gains.grow[i] * (gains.shrink[a[j]] / weights[a[j], j])
            gains.moves[j, i] = gain
            gains.best_of_word[j] = max(gains.best_of_word[j], gain)


@kernel
def _relink(weights: Doubles, a: Ids, k: int, gains: Gains) -> None:
    """The moves and swaps of a word whose link has changed."""
    _weigh_word(weights, a, k, gains)
    for j in range(k + 1, len(a)):
        gains.swaps[j, k] = gain = _swap_gain(weights, a[j], j, a[k], k)
        gains.best_of_word[j] = max(gains.best_of_word[j], gain)


@kernel
def _count(gains: Gains, a: Ids, posteriors: Doubles, fertilities: Doubles) -> float:
    """Count over the best alignment and its neighbours; return their probability over its own."""
    height, m = posteriors.shape
    more, fewer = gains.grow, gains.shrink  # the climb is over, and needs them no longer
    total = 1.0
    for i in range(height):
        more[i] = fewer[i] = 0.0
    for j in range(m):
        moved = 0.0
        for i in range(height):
            posteriors[i, j] = gain = gains.moves[j, i]
            more[i] += gain
            moved += gain
        fewer[a[j]] += moved
        total += moved
        for k in range(j):
            gain = gains.swaps[j, k]
            posteriors[a[k], j] += gain
            posteriors[a[j], k] += gain
            total += gain
    for j in range(m):
        elsewhere = 0.0
        for i in range(height):
            posteriors[i, j] /= total
            elsewhere += posteriors[i, j]
        posteriors[a[j], j] = 1 - elsewhere
    fertilities[NULL, 0] = gains.phi[NULL] + (more[NULL] - fewer[NULL]) / total
    for i in range(1, height):
        phi, most = gains.phi[i], FERTILITIES - 1
        fertilities[i, min(max(phi - 1, 0), most)] += fewer[i] / total
        fertilities[i, min(phi, most)] += 1 - (more[i] + fewer[i]) / total
        fertilities[i, min(phi + 1, most)] += more[i] / total
    return total
