from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import laid_out
from wordweft.core.align.weft import hmm
from wordweft.core.align.weft.grid import transposed
from wordweft.core.align.weft.hmm import DRIFT, FEWEST_LEAPS, LEAP, REACH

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


def check_hmm(sizes, seed, naive):
    rng = np.random.default_rng(seed)
    matrices = [rng.exponential(size=size) ** 3 for size in sizes]
    cells, layout = laid_out(matrices)
    nulls = rng.random(layout.rows[-1], np.float32)
    jumps = rng.dirichlet(np.full(LEAP + 1, 2.0), 4).astype(np.float32)
    kinds, unlinked = rng.integers(3, size=layout.columns[-1], dtype=np.int32), nulls.copy()
    arrivals = rng.uniform(0.1, 5, (3, LEAP)).astype(np.float32)
    likelihoods = hmm.forward_backward(cells, layout, unlinked, jumps, arrivals, kinds)
    for pair, matrix in enumerate(matrices):
        rows, columns = (
            slice(*layout.rows[pair : pair + 2]),
            slice(*layout.columns[pair : pair + 2]),
        )
        posteriors, likelihood = naive(matrix, nulls[rows], *chain(jumps, arrivals, kinds[columns]))
        found = np.column_stack([layout.matrix(cells, pair), unlinked[rows]])
        assert found == pytest.approx(posteriors, abs=1e-4)
        assert likelihoods[rows].prod(dtype=float) == pytest.approx(likelihood, rel=1e-3)


@given(shapes(4, 3), seeds)
def test_forward_backward_equals_enumeration(sizes, seed):
    check_hmm(sizes, seed, by_enumeration)


@given(shapes(12, 70), seeds)
def test_the_band_equals_the_full_transition_matrix(sizes, seed):
    check_hmm(sizes, seed, by_matrices)


@given(shapes(30, 40), seeds)
def test_the_diagonal_equals_its_formula(sizes, seed):
    matrices = [np.random.default_rng(seed).random(size) for size in sizes]
    cells, layout = laid_out(matrices)
    hmm.diagonal(cells, layout, np.full(layout.rows[-1], 0.1, np.float32))
    for pair, matrix in enumerate(matrices):
        down, across = ((np.arange(n) + 0.5) / n for n in matrix.shape)
        prior = np.exp(-np.abs(down[:, None] - across) * np.mean(matrix.shape) / DRIFT)
        joint = matrix * prior / prior.sum(axis=1, keepdims=True)
        expected = joint / (joint.sum(axis=1, keepdims=True) + 0.1)
        assert layout.matrix(cells, pair) == pytest.approx(expected, abs=1e-4)


@given(shapes(20, 40), seeds)
def test_weighing_and_transposing_equal_numpy_and_weighing_clears_the_padding(sizes, seed):
    rng = np.random.default_rng(seed)
    matrices = [rng.random(size, np.float32) for size in sizes]
    cells, layout = laid_out(matrices)
    _, turned = laid_out([matrix.T for matrix in matrices])
    found = transposed(cells, layout, turned)
    assert all(np.array_equal(turned.matrix(found, n), m.T) for n, m in enumerate(matrices))

    weights = [rng.random(columns, np.float32) for _, columns in sizes]
    cells[cells == 0] = 7
    hmm.weigh(cells, layout, np.concatenate(weights), np.float32(0.25))
    expected, _ = laid_out([m * w + 0.25 for m, w in zip(matrices, weights, strict=True)])
    assert cells == pytest.approx(expected)
