import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import laid_out
from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft.agreement import DirectionPosteriors, best_cells, sparse_posteriors
from wordweft.core.align.weft.hmm import LEAP, REACH
from wordweft.core.align.weft.maximisation import counts_of
from wordweft.core.align.weft.state import EmState
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, REVERSE, Link, Links


def as_posteriors(tables):
    """The last column of each table is no link."""
    nulls = np.concatenate([table[:, -1] for table in tables])
    return DirectionPosteriors(*laid_out([table[:, :-1] for table in tables]), nulls)


@given(st.lists(st.tuples(st.integers(1, 20), st.integers(1, 20)), min_size=1), st.integers(0, 99))
def test_the_kept_cells_and_best_links_equal_a_plain_search(sizes, seed):
    rng = np.random.default_rng(seed)
    forward = [rng.dirichlet(np.full(l + 1, 0.2), m).astype(np.float32) for l, m in sizes]
    reverse = [rng.dirichlet(np.full(m + 1, 0.2), l).astype(np.float32) for l, m in sizes]
    cells = sparse_posteriors(as_posteriors(forward), as_posteriors(reverse), 0.04)
    links = cells.links(cells.forward - cells.reverse)
    for pair, (ahead, back) in enumerate(zip(forward, reverse, strict=True)):
        assert links[pair] == [
            Link(
                i,
                j,
                ahead[j, i] - back[i, j],
                FORWARD * (ahead[j].argmax() == i) + REVERSE * (back[i].argmax() == j),
            )
            for i, j in np.ndindex(sizes[pair])
            if ahead[j, i] + back[i, j] > 0.04
        ]


def test_the_first_of_equal_cells_is_best_and_a_tie_with_no_link_is_none():
    positions, values = np.int16([0, 0, 0, 1, 3]), np.float32([0.1, 0.4, 0.4, 0.5, 0.2])
    highest = np.float32([0, 0.5, 0.3, -1e-8])  # rounding can leave the last below zero
    best = best_cells(positions, values, np.array([0, 5]), np.array([0, 4]), highest)
    assert best.tolist() == [1, -1, -1, 4]
    assert highest.tolist() == np.float32([0.4, 0.5, 0.3, 0.2]).tolist()


def test_jumps_are_counted_between_best_links_by_the_words_that_they_leave_and_reach():
    (shard,) = EmState.of(TrainingData(Corpus.of([("a b c" + " c" * 20, "v w x y z")]))).shards
    best = [Link(i, j, 1, FORWARD) for i, j in [(0, 0), (1, 1), (1, 3), (22, 4)]]
    jumps, arrivals = counts_of(shard, Links.of([[*best, Link(5, 2, 0.1)]])).order[0].jumps
    a, b, start = 1, 2, len(jumps) - 1
    assert np.argwhere(jumps).tolist() == [
        [a, REACH + 1],
        [b, REACH],
        [b, LEAP],
        [start, REACH + 1],
    ]
    assert np.argwhere(arrivals).tolist() == [[0, LEAP], [a, REACH + 1], [b, REACH], [b, REACH + 1]]
    assert jumps.sum() == arrivals.sum() == 4
