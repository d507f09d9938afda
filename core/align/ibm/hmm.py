"""The HMM (Vogel et al. 1996): each link jumps from the source position of the one before.

P(f, a | e) = Π_j t(f_j | e_aj) p(a_j | the last position that was not NULL)

The first jump is from position 0, just before the sentence. NULL is entered with a fixed
probability and keeps the position. Otherwise a jump has the weight of its width, normalised over
the sentence. Jumps of FAR or more to one side share one weight evenly, so a pair costs l m FAR
rather than l² m.

A word's state and NULL's state at one position have the same future, so the recursions hold
their sum (or their maximum).
"""

import math
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.ibm.batches import FLOOR, NULL, Batch
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.kernel import kernel

FAR: Final = 8
WIDTHS: Final = 2 * FAR + 1  # the jump table: width w is at w + FAR
TO_NULL: Final = 0.3


class Transitions(NamedTuple):
    """The transitions of one sentence length, by the position that is left."""

    jumps: Doubles
    near: Doubles  # times the weight of the width
    far_back: Doubles  # to each position FAR or more before
    far_ahead: Doubles


def uniform_jumps() -> Doubles:
    return np.full(WIDTHS, 1 / WIDTHS)


def estimated_jumps(counts: Doubles, uniform_share: float) -> Doubles:
    """The usual M-step, which ignores that each sentence normalises the weights anew."""
    counts = counts + FLOOR
    return (1 - uniform_share) * counts / counts.sum() + uniform_share / WIDTHS


def e_step(tables: Tables, batch: Batch, t: Doubles) -> Expectation:
    posteriors, log_likelihoods = np.empty(batch.size), np.empty(len(batch.l))
    jumps = np.zeros(WIDTHS)
    p = _transitions(tables, batch.l.max())
    trellis = np.empty((2, ((batch.l + 1) * (batch.m + 1)).max()))
    lines = np.empty((3, max(batch.l.max(), batch.m.max()) + 1))
    _forward_backward(batch, t, p, trellis, lines, posteriors, log_likelihoods, jumps)
    return Expectation(posteriors, log_likelihoods, jumps=jumps)


def decode(tables: Tables, batch: Batch, t: Doubles) -> tuple[Expectation, Ids]:
    best = np.empty(len(batch.target), np.int32)
    origins = np.empty(np.diff(batch.cell_offsets).max(), np.int32)
    lines = np.empty((2, batch.l.max() + 1))
    _decode(batch, t, _transitions(tables, batch.l.max()), lines, origins, best)
    return e_step(tables, batch, t), best


def jump_probability(tables: Tables, l: int, start: int, end: int) -> float:
    """p(end | start) in a sentence of l words."""
    if end == NULL:
        return TO_NULL
    p = _transitions(tables, l)
    _normalise(p, l)
    if abs(end - start) < FAR:
        return float(p.near[start] * p.jumps[end - start + FAR])
    return float((p.far_back if end < start else p.far_ahead)[start])


def _transitions(tables: Tables, longest: int) -> Transitions:
    assert tables.jumps is not None
    near, far_back, far_ahead = np.empty((3, longest + 1))
    return Transitions(np.maximum(tables.jumps, FLOOR), near, far_back, far_ahead)


@kernel
def _normalise(p: Transitions, l: int) -> None:
    jumps = p.jumps
    for i in range(l + 1):
        before, after = i - FAR, l + 1 - i - FAR  # how many positions are far
        total = jumps[0] * (before > 0) + jumps[2 * FAR] * (after > 0)
        for end in range(max(1, i - FAR + 1), min(l + 1, i + FAR)):
            total += jumps[end - i + FAR]
        p.near[i] = (1 - TO_NULL) / total
        p.far_back[i] = p.near[i] * jumps[0] / max(before, 1)
        p.far_ahead[i] = p.near[i] * jumps[2 * FAR] / max(after, 1)


@kernel
def _forward_backward(
    batch: Batch,
    cells: Doubles,
    p: Transitions,
    trellis: Doubles,
    lines: Doubles,
    posteriors: Doubles,
    log_likelihoods: Doubles,
    jumps: Doubles,
) -> None:
    scales, beta, onward = lines[0], lines[1], lines[2]
    for pair in range(len(batch.l)):
        l, m = batch.l[pair], batch.m[pair]
        start, stop = batch.cell_offsets[pair], batch.cell_offsets[pair + 1]
        t = cells[start:stop].reshape(l + 1, m)
        alpha = trellis[0][: (m + 1) * (l + 1)].reshape(m + 1, l + 1)
        arrivals = trellis[1][: m * (l + 1)].reshape(m, l + 1)
        _normalise(p, l)
        log_likelihoods[pair] = _forward(t, p, alpha, arrivals, scales)
        shares = posteriors[start:stop].reshape(l + 1, m)
        _backward(t, p, alpha, arrivals, scales, beta, onward, shares, jumps)


@kernel
def _forward(
    t: Doubles, p: Transitions, alpha: Doubles, arrivals: Doubles, scales: Doubles
) -> float:
    """alpha[j, i]: at i after j words, scaled to sum to 1. arrivals[j, i]: word j jumps to i."""
    l, m = t.shape[0] - 1, t.shape[1]
    log_likelihood = 0.0
    for i in range(l + 1):
        alpha[0, i] = i == 0
    for j in range(m):
        _spread(alpha[j], p, arrivals[j])
        scale = 0.0
        for i in range(l + 1):
            alpha[j + 1, i] = arrivals[j, i] * t[i, j] + alpha[j, i] * TO_NULL * t[NULL, j]
            scale += alpha[j + 1, i]
        for i in range(l + 1):
            alpha[j + 1, i] /= scale
        scales[j] = scale
        log_likelihood += math.log(scale)
    return log_likelihood


@kernel
def _spread(here: Doubles, p: Transitions, there: Doubles) -> None:
    l = len(here) - 1
    there[0] = far = 0.0
    for end in range(1, l + 1):
        if end >= FAR:
            far += here[end - FAR] * p.far_ahead[end - FAR]
        arriving = far
        for i in range(max(0, end - FAR + 1), min(l + 1, end + FAR)):
            at = np.uint64(i)  # unsigned indices spare numba its test for negative ones
            arriving += here[at] * p.near[at] * p.jumps[np.uint64(end - i + FAR)]
        there[end] = arriving
    far = 0.0
    for end in range(l - FAR, 0, -1):
        far += here[end + FAR] * p.far_back[end + FAR]
        there[end] += far


@kernel
def _backward(
    t: Doubles,
    p: Transitions,
    alpha: Doubles,
    arrivals: Doubles,
    scales: Doubles,
    beta: Doubles,
    onward: Doubles,
    posteriors: Doubles,
    jumps: Doubles,
) -> None:
    """beta[i]: the rest of the sentence, from i. onward[i]: the same, with word j made at i."""
    l, m = t.shape[0] - 1, t.shape[1]
    for i in range(l + 1):
        beta[i] = 1.0
    for j in range(m - 1, -1, -1):
        unlinked = 0.0
        for i in range(l + 1):
            onward[i] = beta[i] * t[i, j] / scales[j]
            posteriors[i, j] = arrivals[j, i] * onward[i]
            beta[i] *= TO_NULL * t[NULL, j] / scales[j]
            unlinked += alpha[j, i] * beta[i]
        posteriors[NULL, j] = unlinked
        _gather(alpha[j], onward, p, beta, jumps)


@kernel
def _gather(here: Doubles, onward: Doubles, p: Transitions, beta: Doubles, jumps: Doubles) -> None:
    """Add the paths that start with a jump to beta, and count those jumps."""
    l = len(here) - 1
    far = 0.0
    for i in range(l + 1):
        if i > FAR:
            far += onward[i - FAR]
        paths = far * p.far_back[i]
        jumps[0] += here[i] * paths
        near, present = p.near[i], here[i]
        for end in range(max(1, i - FAR + 1), min(l + 1, i + FAR)):
            width = np.uint64(end - i + FAR)
            path = near * p.jumps[width] * onward[np.uint64(end)]
            jumps[width] += present * path
            paths += path
        beta[i] += paths
    far = 0.0
    for i in range(l - FAR, -1, -1):
        far += onward[i + FAR]
        beta[i] += far * p.far_ahead[i]
        jumps[2 * FAR] += here[i] * far * p.far_ahead[i]


@kernel
def _decode(
    batch: Batch, cells: Doubles, p: Transitions, lines: Doubles, origins: Ids, best: Ids
) -> None:
    for pair in range(len(batch.l)):
        l, m = batch.l[pair], batch.m[pair]
        t = cells[batch.cell_offsets[pair] : batch.cell_offsets[pair + 1]].reshape(l + 1, m)
        _normalise(p, l)
        came_from = origins[: m * (l + 1)].reshape(m, l + 1)
        i = _viterbi(t, p, lines[0][: l + 1], lines[1], came_from)
        for j in range(m - 1, -1, -1):
            jumped = came_from[j, i] >= 0
            best[batch.target_offsets[pair] + j] = i if jumped else NULL
            i = came_from[j, i] if jumped else i


@kernel
def _viterbi(t: Doubles, p: Transitions, here: Doubles, there: Doubles, came_from: Ids) -> int:
    """Fill in where the best path to each cell came from (-1: NULL), and return the last end."""
    last = 0
    for i in range(len(here)):
        here[i] = i == 0
    for j in range(t.shape[1]):
        _best_jumps(here, p, there, came_from[j])
        top = 0.0
        for i in range(len(here)):
            linked, unlinked = there[i] * t[i, j], here[i] * TO_NULL * t[NULL, j]
            if unlinked > linked:
                came_from[j, i] = -1
            here[i] = max(linked, unlinked)
            if here[i] > top:
                last, top = i, here[i]
        for i in range(len(here)):
            here[i] /= top
    return last


@kernel
def _best_jumps(here: Doubles, p: Transitions, there: Doubles, came_from: Ids) -> None:
    """_spread, with the maximum in place of the sum."""
    l = len(here) - 1
    there[0] = far = 0.0
    came_from[0] = origin = -1
    for end in range(1, l + 1):
        if end >= FAR and here[end - FAR] * p.far_ahead[end - FAR] > far:
            origin, far = end - FAR, here[end - FAR] * p.far_ahead[end - FAR]
        there[end], came_from[end] = far, origin
        for i in range(max(0, end - FAR + 1), min(l + 1, end + FAR)):
            path = here[i] * p.near[i] * p.jumps[end - i + FAR]
            if path > there[end]:
                there[end], came_from[end] = path, i
    far = 0.0
    for end in range(l - FAR, 0, -1):
        if here[end + FAR] * p.far_back[end + FAR] > far:
            origin, far = end + FAR, here[end + FAR] * p.far_back[end + FAR]
        if far > there[end]:
            there[end], came_from[end] = far, origin
