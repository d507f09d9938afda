"""The distortion models, diagonal and HMM: turn one direction's emissions into posteriors.

Each row of the layout is a generated word, and each column a word that may generate it. `cells`
and `nulls` come in as the emissions of words and of NULL, and are overwritten by their posteriors.
Both models return each row's likelihood, given the rows before it.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from wordweft.core.align.weft.grid import CellLayout, aligned
from wordweft.core.align.weft.simd import WIDTH, broadcast, load, store, total
from wordweft.core.arrays import Doubles, Floats, Ids
from wordweft.core.kernel import kernel

DRIFT: Final = 10.0  # words from the diagonal, at which a link is e times less likely
MOST_TENSION: Final = 500  # beyond which the exponentials would overflow
REACH: Final = 11  # a jump of d places has column REACH + d in a table of jumps
LEAP: Final = 2 * REACH + 1  # the column of all longer jumps, which share it evenly
FEWEST_LEAPS: Final = 8  # but among no fewer places than this
_MARGIN: Final = 12  # REACH, rounded up to a multiple of four
_CENTRE: Final = 2 * WIDTH  # at least _MARGIN + WIDTH
_BAND: Final = 2 * _CENTRE + 1  # so that every load from a band begins on a cache line


class _JumpTable(NamedTuple):
    jumps: Floats
    near: Floats  # the same without LEAP, in rows of whole lanes; a last row has ones
    arrivals: Floats  # with a last row of zeros
    kinds: Ids
    reached: Ids  # one pair's kinds, between margins of that last row


class _Transitions(NamedTuple):
    """One pair's p(i → k) = leap[i] + a band around the diagonal, which keeps the cost linear."""

    leap: Floats
    onward: Floats  # the band, at i · _BAND + _CENTRE + k - i
    backward: Floats  # the same, at (WIDTH + k) · _BAND + _CENTRE + i - k
    opening: Floats
    closing: Floats


class _Trellis(NamedTuple):
    cells: Floats
    nulls: Floats
    likelihoods: Floats
    linked: Floats  # one pair's chance of each link, given the rows so far
    state: Floats  # one row
    moved: Floats


def diagonal(cells: Floats, layout: CellLayout, nulls: Floats) -> Floats:
    """Words tend to stand at the same relative position as their translations."""
    likelihoods = np.empty_like(nulls)
    lengths = (np.diff(layout.rows) + np.diff(layout.columns)) / 2
    _diagonal(cells, layout, nulls, np.minimum(lengths / DRIFT, MOST_TENSION), likelihoods)
    return likelihoods


def forward_backward(
    cells: Floats, layout: CellLayout, nulls: Floats, jumps: Floats, arrivals: Floats, kinds: Ids
) -> Floats:
    """Each link jumps from the one before, and a word without a link stays where that was.

    `jumps` has a row for each kind of word jumped from, and a last one for the sentence's start.
    `arrivals` has a row for each kind of word jumped to, which weighs near jumps between words.
    """
    widest = int(layout.widths.max())
    leap, opening, closing, state, moved = aligned(5, widest, fill=0)
    onward, backward = aligned(2, (widest + 2 * WIDTH) * _BAND, fill=0)
    transitions = _Transitions(leap, onward, backward, opening, closing)
    likelihoods, linked = np.empty_like(nulls), aligned(np.diff(layout.starts).max())
    arrivals = np.concatenate([arrivals, np.zeros_like(arrivals[:1])])
    near, reached = (
        aligned(len(jumps) + 1, 2 * WIDTH, fill=0),
        np.full(widest + LEAP, len(arrivals) - 1, np.int32),
    )
    near[:-1, :LEAP], near[-1, :LEAP] = jumps[:, :LEAP], 1
    moves = _JumpTable(jumps, near, arrivals, kinds, reached)
    _hmm(layout, moves, transitions, _Trellis(cells, nulls, likelihoods, linked, state, moved))
    return likelihoods


@kernel
def _diagonal(
    cells: Floats, layout: CellLayout, nulls: Floats, tensions: Doubles, likelihoods: Floats
) -> None:
    for pair in range(len(layout.widths)):
        l = layout.columns[pair + 1] - layout.columns[pair]
        m = layout.rows[pair + 1] - layout.rows[pair]
        tension = tensions[pair]
        step, back = np.exp(tension / l), np.exp(-tension / l)
        for j in range(m):
            row, token = layout.starts[pair] + j * layout.widths[pair], layout.rows[pair] + j
            ratio = np.exp(tension * (0.5 / l - (j + 0.5) / m))
            inverse, priors, mass = 1 / ratio, 0.0, 0.0
            for cell in range(np.uint64(row), np.uint64(row + l)):
                prior = min(ratio, inverse) + 1e-6  # exp(-tension · distance from the diagonal)
                cells[cell] *= prior
                priors, mass = priors + prior, mass + cells[cell]
                ratio, inverse = ratio * step, inverse * back
            likelihoods[token] = mass / priors + nulls[token]
            nulls[token] /= likelihoods[token]
            scale = broadcast(1 / (priors * likelihoods[token]))
            for k in range(row, row + l, WIDTH):
                store(cells, k, load(cells, k) * scale)


@kernel
def _lay_out(moves: _JumpTable, first: int, l: int, width: int, transitions: _Transitions) -> None:
    """The transitions among the `l` tokens from `first` on.

    Bands are whole even at the sentence's ends, since loops of one length are far quicker. What
    they hold beyond the ends meets only cells of zero.
    """
    jumps, near, arrivals, kinds, reached = moves
    leap, onward, backward, opening, closing = transitions
    for i in range(l):
        reached[REACH + i] = kinds[np.uint64(first + i)]
    for i in range(REACH):
        reached[np.uint64(REACH + l + i)] = len(arrivals) - 1
    # Three loops, since lanes cannot be loaded soon after their numbers were stored one by one.
    for i in range(l):
        row = i * _BAND + _CENTRE - REACH
        for d in range(LEAP):
            onward[np.uint64(row + d)] = arrivals[np.uint32(reached[np.uint64(i + d)]), d]
    for i in range(l):
        kind, row = np.uint32(reached[REACH + i]), i * _BAND + _CENTRE - REACH
        distant = np.float32(l - (min(REACH + 1, l - i) + min(REACH, i)))
        each = jumps[kind, LEAP] / max(distant, np.float32(FEWEST_LEAPS))
        low = load(near, kind * 2 * WIDTH) * load(onward, row)
        high = load(near, kind * 2 * WIDTH + WIDTH) * load(onward, row + WIDTH)
        scale = np.float32(1) / (total(low + high) + each * distant)
        leap[i] = each * scale
        less, ones = broadcast(-each), (len(near) - 1) * 2 * WIDTH
        store(onward, row, (low + less) * broadcast(scale))
        store(onward, row + WIDTH, (high + less * load(near, ones + WIDTH)) * broadcast(scale))
        opening[i] = jumps[-1, REACH + i + 1] if i < REACH else jumps[-1, LEAP] / FEWEST_LEAPS
        closing[i] = (
            jumps[kind, REACH + l - i] if l - i <= REACH else jumps[kind, LEAP] / FEWEST_LEAPS
        )
    for i in range(l):
        row = i * _BAND + _CENTRE - REACH
        for d in range(LEAP):
            mirrored = row + (WIDTH - REACH) * _BAND + 2 * REACH + d * (_BAND - 1)
            backward[np.uint64(mirrored)] = onward[np.uint64(row + d)]
    for i in range(l, width):
        leap[i] = opening[i] = closing[i] = 0


@kernel
def _carried(mass: Floats, band: Floats, first: int, k: int, l: int) -> Any:
    """What a band carries to the columns from k on. Four sums, so that none waits for another."""
    a = b = c = d = broadcast(0)
    for i in range(max(k - _MARGIN, 0), min(k + WIDTH + _MARGIN, l), 4):
        at = first * _BAND + i * (_BAND - 1) + _CENTRE + k
        a += broadcast(mass[np.uint64(i)]) * load(band, at)
        b += broadcast(mass[np.uint64(i + 1)]) * load(band, at + (_BAND - 1))
        c += broadcast(mass[np.uint64(i + 2)]) * load(band, at + 2 * (_BAND - 1))
        d += broadcast(mass[np.uint64(i + 3)]) * load(band, at + 3 * (_BAND - 1))
    return (a + b) + (c + d)


@kernel
def _hmm(
    layout: CellLayout, moves: _JumpTable, transitions: _Transitions, trellis: _Trellis
) -> None:
    """Forward-backward, scaled at every row so that long pairs cannot underflow."""
    for pair in range(len(layout.widths)):
        l = layout.columns[pair + 1] - layout.columns[pair]
        m = layout.rows[pair + 1] - layout.rows[pair]
        width, start, token = layout.widths[pair], layout.starts[pair], layout.rows[pair]
        _lay_out(moves, layout.columns[pair], l, width, transitions)
        _forward(trellis, transitions, start, token, l, m, width)
        _backward(trellis, transitions, start, token, l, m, width)


@kernel
def _forward(
    trellis: _Trellis, transitions: _Transitions, start: int, token: int, l: int, m: int, width: int
) -> None:
    """`state` ends as the chance of standing at each column, given all the rows.

    Until then each row's scale is applied in the next, which can thus begin without waiting for it.
    """
    cells, nulls, likelihoods, linked, state, moved = trellis
    for k in range(0, width, WIDTH):
        store(state, k, load(transitions.opening, k))
    leaping, scale = broadcast(0), np.float32(1)
    for j in range(m):
        leapt, staying = broadcast(total(leaping)), broadcast(nulls[np.uint64(token + j)] * scale)
        mass = leaping = broadcast(0)
        for k in range(0, width, WIDTH):
            reached = leapt + _carried(state, transitions.onward, 0, k, l) if j else load(state, k)
            reached = reached * (load(cells, start + j * width + k) * broadcast(scale))
            store(linked, j * width + k, reached)
            reached += load(state, k) * staying
            store(moved, k, reached)
            mass += reached
            leaping += reached * load(transitions.leap, k)
        for k in range(0, width, WIDTH):
            store(state, k, load(moved, k))
        likelihoods[np.uint64(token + j)] = total(mass)
        scale = np.float32(1) / total(mass)
    for k in range(0, width, WIDTH):
        store(state, k, load(state, k) * broadcast(scale))


@kernel
def _backward(
    trellis: _Trellis, transitions: _Transitions, start: int, token: int, l: int, m: int, width: int
) -> None:
    """`state` becomes the chance of the rows to come, given each column."""
    cells, nulls, likelihoods, linked, state, moved = trellis
    mass = broadcast(0)
    for k in range(0, width, WIDTH):
        mass += load(state, k) * load(transitions.closing, k)
    for k in range(0, width, WIDTH):
        store(state, k, load(transitions.closing, k) * broadcast(1 / total(mass)))
    for j in range(m - 1, -1, -1):
        scale, mass, leaping = (
            broadcast(np.float32(1) / likelihoods[token + j]),
            broadcast(0),
            broadcast(0),
        )
        for k in range(0, width, WIDTH):
            cell, future = start + j * width + k, load(state, k) * scale
            store(state, k, future)
            store(moved, k, future * load(cells, cell))
            store(cells, cell, future * load(linked, j * width + k))
            leaping += load(moved, k)
            mass += load(cells, cell)
        leaping, null = broadcast(total(leaping)), broadcast(nulls[token + j])
        for k in range(0, width, WIDTH):
            reached = leaping * load(transitions.leap, k) + load(state, k) * null
            store(state, k, reached + _carried(moved, transitions.backward, WIDTH, k, l))
        nulls[token + j] = 1 - total(mass)


def weigh(cells: Floats, layout: CellLayout, weights: Floats, floor: float) -> None:
    """Multiply each column by its weight and add `floor`. The padding becomes zero."""
    _weigh(cells, layout, weights, np.float32(floor), aligned(2, int(layout.widths.max())))


@kernel
def _weigh(
    cells: Floats, layout: CellLayout, weights: Floats, floor: np.float32, padded: Floats
) -> None:
    for pair in range(len(layout.widths)):
        first, width = layout.columns[pair], layout.widths[pair]
        l = layout.columns[pair + 1] - first
        for i in range(width):
            padded[0, i] = weights[np.uint64(first + min(i, l - 1))] * (i < l)
            padded[1, i] = floor * (i < l)
        for k in range(0, width, WIDTH):
            scale, shift = load(padded, k), load(padded, padded.shape[1] + k)
            for cell in range(layout.starts[pair] + k, layout.starts[pair + 1], width):
                store(cells, cell, load(cells, cell) * scale + shift)
