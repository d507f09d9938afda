from itertools import product

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import laid_out
from wordweft.core.align.weft import hmm
from wordweft.core.align.weft.hmm import DRIFT, FEWEST_LEAPS, LEAP, REACH

forward_backward = numba.njit(hmm.forward_backward.py_func)
diagonal = numba.njit(hmm.diagonal.py_func)
seeds = st.integers(0, 10_000)


def shapes(rows, columns):
    return st.lists(
        st.tuples(st.integers(1, rows), st.integers(1, columns)), min_size=1, max_size=3
    )


def jump(row, step, leaps=FEWEST_LEAPS):
    return row[REACH + step] if abs(step) <= REACH else row[LEAP] / max(leaps, FEWEST_LEAPS)


def chain(jumps, arrivals, kinds):
    """The opening, transition and closing weights, written out in full."""
    l, moves = len(kinds), []
    for i, kind in enumerate(kinds):
        leaps = sum(abs(k - i) > REACH for k in range(l))
        weights = [
            arrivals[kinds[k], REACH + k - i] if abs(k - i) <= REACH else 1 for k in range(l)
        ]
        moves.append([jump(jumps[kind], k - i, leaps) * weights[k] for k in range(l)])
    opening = np.array([jump(jumps[-1], i + 1) for i in range(l)], float)
    closing = np.array([jump(jumps[kind], l - i) for i, kind in enumerate(kinds)], float)
    return opening, np.array(moves, float) / np.sum(moves, axis=1, keepdims=True), closing


def by_enumeration(emissions, nulls, opening, moves, closing):
    m, l = emissions.shape
    posteriors, likelihood = np.zeros((m, l + 1)), 0
    for path in product(product(range(l), (True, False)), repeat=m):
        weight = opening[path[0][0]]
        for j, (i, linked) in enumerate(path):
            if j:
                before = path[j - 1][0]
                weight *= moves[before, i] if linked else before == i
            weight *= emissions[j, i] if linked else nulls[j]
        likelihood += weight
        for j, (i, linked) in enumerate(path):
            posteriors[j, i if linked else l] += weight * closing[path[-1][0]]
    return posteriors / posteriors[0].sum(), likelihood


def by_matrices(emissions, nulls, opening, moves, closing):
    linked = [np.diag(emissions[0]), *(moves * row for row in emissions[1:])]
    steps = [link + null * np.eye(len(moves)) for link, null in zip(linked, nulls, strict=True)]
    before, after = [opening], [closing]
    for step, late_step in zip(steps, steps[::-1], strict=True):
        before.append(before[-1] @ step)
        after.insert(0, late_step @ after[0])
    links = np.array([before[j] @ link * after[j + 1] for j, link in enumerate(linked)])
    links /= opening @ after[0]
    return np.column_stack([links, 1 - links.sum(axis=1)]), before[-1].sum()


def by_the_diagonal(emissions, nulls):
    down, across = ((np.arange(n) + 0.5) / n for n in emissions.shape)
    prior = np.exp(-np.abs(down[:, None] - across) * np.mean(emissions.shape) / DRIFT)
    joint = np.column_stack([emissions * prior / prior.sum(axis=1, keepdims=True), nulls])
    return joint / joint.sum(axis=1, keepdims=True), joint.sum(axis=1).prod()


def check_hmm(sizes, seed, naive):
    """One trellis serves the pairs in turn, as in training."""
    rng, trellis = np.random.default_rng(seed), hmm.Trellis.of(80, 80 * 80)
    jumps = rng.dirichlet(np.full(LEAP + 1, 2.0), 4).astype(np.float32)
    arrivals = rng.uniform(0.1, 5, (3, LEAP)).astype(np.float32)
    for m, l in sizes:
        matrix, nulls = rng.exponential(size=(m, l)) ** 3, rng.random(m, np.float32)
        (cells, layout), kinds = laid_out([matrix]), rng.integers(3, size=l, dtype=np.int32)
        posteriors, likelihood = naive(matrix, nulls, *chain(jumps, arrivals, kinds))
        forward_backward(cells, nulls, l, m, hmm.moves_of(jumps, arrivals), kinds, trellis, cells)
        assert np.column_stack([layout.matrix(cells, 0), nulls]) == pytest.approx(
            posteriors, abs=1e-4
        )
        assert trellis.likelihoods[:m].prod(dtype=float) == pytest.approx(likelihood, rel=1e-3)


@given(shapes(4, 3), seeds)
def test_forward_backward_equals_enumeration(sizes, seed):
    check_hmm(sizes, seed, by_enumeration)


@given(shapes(12, 70), seeds)
def test_the_band_equals_the_full_transition_matrix(sizes, seed):
    check_hmm(sizes, seed, by_matrices)


@pytest.mark.parametrize(("m", "l"), [(3, 2000), (2000, 3), (2000, 2000)])
def test_the_diagonal_of_a_very_long_pair_does_not_overflow(m, l):
    (cells, layout), nulls = laid_out([np.ones((m, l))]), np.full(m, 0.25, np.float32)
    diagonal(cells, nulls, l, m, hmm.Trellis.of(2000, 1))
    matrix = layout.matrix(cells, 0)
    assert matrix.sum(axis=1) == pytest.approx(0.8, abs=1e-4)
    assert np.abs((matrix.argmax(axis=1) + 0.5) / l - (np.arange(m) + 0.5) / m).max() <= 0.51 / l
