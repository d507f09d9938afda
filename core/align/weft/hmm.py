"""The distortion models, diagonal and HMM: from one pair's emissions to its posteriors.

Each of the m rows is a generated word, and each of the l columns a word that may generate it.
`cells` and `nulls` come in as the emissions of words and of NULL, and are overwritten by their
posteriors. The cells of the padding are zero. Each row's likelihood, given the rows before it, is
left in the trellis.

Here and in other inner loops, unsigned indices spare numba's test for negative ones.
"""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.grid import aligned, padded
from wordweft.core.align.weft.simd import (
    WIDTH,
    banded,
    broadcast,
    larger,
    load,
    shear,
    smaller,
    store,
    totals,
    transpose,
)
from wordweft.core.arrays import Floats, Ids
from wordweft.core.kernel import inlined, prefetch

DRIFT: Final = 10.0  # words from the diagonal, at which a link is e times less likely
MOST_TENSION: Final = 160  # beyond which the exponentials would overflow
REACH: Final = 11  # a jump of d places has column REACH + d in a table of jumps
LEAP: Final = 2 * REACH + 1  # the column of all longer jumps, which share it evenly
FEWEST_LEAPS: Final = 8  # but among no fewer places than this
_ARRIVALS: Final = LEAP + 1  # the column of a table of moves at which they begin
_MOVES: Final = 3 * WIDTH
# WIDTH words' moves make a tile, with the words in its lanes. Its jumps become the band as each
# word leaves by it, and its arrivals the band as each is reached by it. These are their centres.
_TILE: Final = _MOVES * WIDTH
_LEAVING: Final = REACH * WIDTH
_REACHING: Final = (_ARRIVALS + REACH) * WIDTH


def moves_of(jumps: Floats, arrivals: Floats) -> Floats:
    """Both in one table, with a row for each kind of word, the start's, and one of zeros.

    `jumps` goes by the kind jumped from, and has a last row for the sentence's start. `arrivals`
    goes by the kind jumped to, and weighs near jumps between words.
    """
    moves = aligned(len(jumps) + 1, _MOVES, fill=0)
    moves[:-1, :_ARRIVALS], moves[:-2, _ARRIVALS : _ARRIVALS + LEAP] = jumps, arrivals
    return moves


class Trellis(NamedTuple):
    """Room for one pair. p(i → k) is leap[i] + a band near the diagonal, so the cost is linear."""

    tiles: Floats  # with one more on either side
    spare: Floats  # a tile
    linked: Floats  # the chance of each link, given the rows so far
    leap: Floats
    future: Floats
    state: Floats  # an old row and a new one, between margins of zeros
    likelihoods: Floats

    @classmethod
    def of(cls, longest: int, largest: int) -> Self:
        tiles = aligned(_MOVES * longest + 2 * _TILE, fill=0)
        rows = aligned(4, 2 * longest + 3 * WIDTH, fill=0)
        return cls(tiles, aligned(_TILE), aligned(largest), *rows)


@inlined
def diagonal(cells: Floats, nulls: Floats, l: int, m: int, trellis: Trellis) -> None:
    """Words tend to stand at the same relative position as their translations.

    The prior is the lesser of two exponentials, each a column's factor times a row's.
    """
    _, _, _, rising, falling, inside, likelihoods = trellis
    tension, width = min((l + m) / 2 / DRIFT, MOST_TENSION), padded(l)
    ratio, step = np.exp(tension * (0.5 / l - 0.5)), np.exp(tension / l)
    for i in range(width):
        rising[i], falling[i], inside[WIDTH + i] = ratio, 1 / ratio, i < l
        ratio *= step if i + 1 < l else 1
    ratio, step = np.exp(tension * (0.5 - 0.5 / m)), np.exp(-tension / m)
    for j in range(m):
        priors = mass = broadcast(0)
        for k in range(0, width, WIDTH):
            ahead = load(rising, k) * broadcast(ratio)
            behind = load(falling, k) * broadcast(1 / ratio)
            prior = smaller(ahead, behind) + broadcast(1e-6)  # exp(-tension · distance from it)
            weighed = load(cells, j * width + k) * prior
            store(cells, j * width + k, weighed)
            priors, mass = priors + prior * load(inside, WIDTH + k), mass + weighed
        (whole, linked), ratio = totals(priors, mass), ratio * step
        likelihoods[j] = likelihood = linked / whole + nulls[j]
        nulls[j] /= likelihood
        for k in range(j * width, j * width + l, WIDTH):
            store(cells, k, load(cells, k) * broadcast(np.float32(1) / (whole * likelihood)))


@inlined
def forward_backward(
    cells: Floats,
    nulls: Floats,
    l: int,
    m: int,
    moves: Floats,
    kinds: Ids,
    trellis: Trellis,
    upcoming: Floats,
) -> None:
    """Each link jumps from the one before, and a word without a link stays where that was.

    It is scaled at every row, so that long pairs cannot underflow. It needs nothing from memory,
    and so meanwhile fetches the beginning of `upcoming`.
    """
    _lay_out_ends(moves, kinds, l, trellis)
    _lay_out_band(moves, kinds, l, trellis)
    _forward(cells, nulls, m, padded(l), trellis, upcoming)
    _backward(cells, nulls, m, padded(l), trellis)


@inlined
def _lay_out_ends(moves: Floats, kinds: Ids, l: int, trellis: Trellis) -> None:
    """The first jump becomes the state, and the last the future. `leap` counts the far places."""
    _, _, _, leap, closing, state, _ = trellis
    last = padded(l) - WIDTH
    store(leap, last, broadcast(0))
    store(closing, last, broadcast(0))
    for k in (WIDTH + last, WIDTH + padded(l), 2 * (WIDTH + padded(l))):
        store(state, k, broadcast(0))
    for i in range(l):
        leap[i] = max(l - i - REACH - 1, 0) + max(i - REACH, 0)
        state[WIDTH + i] = moves[len(moves) - 2, LEAP] / np.float32(FEWEST_LEAPS)
        closing[i] = moves[np.uint32(kinds[i]), LEAP] / np.float32(FEWEST_LEAPS)
    for i in range(min(l, REACH)):
        state[WIDTH + i] = moves[len(moves) - 2, REACH + 1 + i]
        closing[l - 1 - i] = moves[np.uint32(kinds[l - 1 - i]), REACH + 1 + i]


@inlined
def _lay_out_band(moves: Floats, kinds: Ids, l: int, trellis: Trellis) -> None:
    """What the band holds beyond the sentence's ends meets only cells of zero."""
    tiles, spare, _, leap, _, _, _ = trellis
    for i in range(0, l, WIDTH):
        for n in range(WIDTH):
            kind = kinds[np.uint64(i + n)] if i + n < l else len(moves) - 1
            for k in range(0, _MOVES, WIDTH):
                store(spare, n * _MOVES + k, load(moves, kind * _MOVES + k))
        for k in range(0, _MOVES, WIDTH):
            transpose(spare, k, _MOVES, tiles, _tile(i) + k * WIDTH, WIDTH)
    for d in range(REACH + 1):
        store(tiles, _tile(padded(l)) + _REACHING + d * WIDTH, broadcast(0))
    for i in range(0, l, WIDTH):
        tile, distant = _tile(i), load(leap, i)
        shear(tiles, tile + _REACHING, WIDTH, _TILE, spare, _LEAVING, REACH)
        each = load(tiles, tile + LEAP * WIDTH) / larger(distant, broadcast(FEWEST_LEAPS))
        mass = each * distant + broadcast(1e-30)  # for the padding, which has none
        for d in range(0, LEAP * WIDTH, WIDTH):
            mass += load(tiles, tile + d) * load(spare, d)
        scale = broadcast(1) / mass
        store(leap, i, each * scale)
        for d in range(0, LEAP * WIDTH, WIDTH):
            store(tiles, tile + d, (load(tiles, tile + d) * load(spare, d) - each) * scale)
    for i in range(0, l, WIDTH):
        shear(tiles, _tile(i) + _LEAVING, -WIDTH, _TILE, tiles, _tile(i) + _REACHING, REACH)


@inlined
def _tile(i: int) -> int:
    return _TILE + i * _MOVES


@inlined
def _forward(
    cells: Floats, nulls: Floats, m: int, width: int, trellis: Trellis, upcoming: Floats
) -> None:
    """The state is the chance of standing at each column, given the rows so far, before scaling.

    Each row's scale is applied in the next, which can thus begin without waiting for it. At the
    end, the state is cleared and the future scaled, for the way back.
    """
    tiles, _, linked, leap, future, state, likelihoods = trellis
    far, scale, old, new = np.float32(0), np.float32(1), WIDTH, 2 * WIDTH + width
    for j in range(m):
        leapt, staying = broadcast(far), broadcast(nulls[j] * scale)
        mass = leaping = broadcast(0)
        for k in range(0, width, WIDTH):
            own, cell = load(state, old + k), j * width + k
            near = banded(state, old + k, tiles, _tile(k) + _REACHING, REACH)
            reached = (leapt + near if j else own) * (load(cells, cell) * broadcast(scale))
            store(linked, cell, reached)
            prefetch(upcoming, cell)
            reached += own * staying
            store(state, new + k, reached)
            mass += reached
            leaping += reached * load(leap, k)
        likelihood, far = totals(mass, leaping)
        likelihoods[j], scale, old, new = likelihood, np.float32(1) / likelihood, new, old
    mass = broadcast(0)
    for k in range(0, width, WIDTH):
        mass += load(state, old + k) * load(future, k)
        store(state, WIDTH + k, broadcast(0))
    share = broadcast(1 / (scale * totals(mass, mass)[0]))
    for k in range(0, width, WIDTH):
        store(future, k, load(future, k) * share)


@inlined
def _backward(cells: Floats, nulls: Floats, m: int, width: int, trellis: Trellis) -> None:
    """`future` is the chance of the rows to come, given each column; the state, of this one too."""
    tiles, _, linked, leap, futures, state, likelihoods = trellis
    far, null, old, new = np.float32(0), np.float32(1), WIDTH, 2 * WIDTH + width
    for j in range(m - 1, -1, -1):
        leapt, scale = broadcast(far), broadcast(np.float32(1) / likelihoods[j])
        mass = leaping = broadcast(0)
        for k in range(0, width, WIDTH):
            cell, near = j * width + k, banded(state, old + k, tiles, _tile(k) + _LEAVING, REACH)
            future = (leapt * load(leap, k) + load(futures, k) * broadcast(null) + near) * scale
            emitted, posterior = future * load(cells, cell), future * load(linked, cell)
            store(futures, k, future)
            store(state, new + k, emitted)
            store(cells, cell, posterior)
            leaping += emitted
            mass += posterior
        has_link, far = totals(mass, leaping)
        null, nulls[np.uint64(j)] = nulls[np.uint64(j)], np.float32(1) - has_link
        old, new = new, old
