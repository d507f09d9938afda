import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import laid_out, shuffled_pairs, trained
from tests.core.align.weft.test_hmm import by_matrices, by_the_diagonal, chain, seeds, shapes
from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft.attachment import BestLinks
from wordweft.core.align.weft.hmm import LEAP, REACH
from wordweft.core.align.weft.maximisation import counts_of
from wordweft.core.align.weft.posteriors import NOISE, NULL_ODDS, posteriors_of
from wordweft.core.align.weft.priors import Lifts
from wordweft.core.align.weft.state import EmState
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, REVERSE, Link, Links


def naive_direction(lifts, language, given, made, before, constants, by_jumps):
    """`lifts` and `before`, the last pass's links, have the generated words running down."""
    nulls = np.full(len(made), NULL_ODDS)
    if not by_jumps:
        return by_the_diagonal(lifts + NOISE, nulls)
    ours, theirs = language
    weights = ours.fertility[given] * np.exp(constants.penalty * (0.5 - before.sum(axis=0)))
    emissions = lifts * weights * np.exp(constants.persistence * before) + NOISE
    moves = chain(ours.jumps, ours.arrivals, ours.vocabulary.kinds[given])
    return by_matrices(emissions, nulls * theirs.null_odds[made], *moves)


@given(shapes(36, 36), st.booleans(), seeds)
def test_cells_flags_and_fits_equal_those_of_dense_matrices(sizes, by_jumps, seed):
    rng, (texts, _) = np.random.default_rng(seed), shuffled_pairs(len(sizes), 36, seed)
    corpus = Corpus.of(
        (" ".join(e.split()[:l]), " ".join(f.split()[:m]))
        for (e, f), (l, m) in zip(texts, sizes, strict=True)
    )
    model = trained(corpus).model
    parameters, (shard,) = model.parameters, model._shards(corpus)
    ahead, back = ([rng.exponential(size=size) ** 4 for size in sizes] for _ in range(2))
    (forward, layout), (reverse, _) = laid_out(ahead), laid_out(back)
    previous = Links.of(
        [Link(*rng.integers(size), rng.random()) for _ in range(3)] for size in sizes
    )
    how = by_jumps, 0.04, previous if by_jumps else None
    cells, fits = posteriors_of(parameters, shard, layout, Lifts(forward, reverse), *how)

    both, constants = (parameters.source, parameters.target), parameters.constants
    for pair, (l, m) in enumerate(sizes):
        (e, f), before = (side.words_in(pair) for side in corpus.sides), np.zeros((l, m))
        for link in previous[pair]:
            before[link[:2]] = link.confidence
        naive = (
            naive_direction(ahead[pair].T, both, e, f, before.T, constants, by_jumps),
            naive_direction(back[pair], both[::-1], f, e, before, constants, by_jumps),
        )
        (down, _), (across, _), own = *naive, slice(*cells.offsets[pair : pair + 2])
        sums, found = down[:, :-1].T + across[:, :-1], np.zeros((l, m), np.bool_)
        i, j = cells.source[own], cells.target[own]
        found[i, j] = True
        assert np.array_equal(np.argwhere(found), np.column_stack((i, j)))
        assert found[sums > 0.0401].all() and not found[sums < 0.0399].any()
        assert cells.forward[own] == pytest.approx(down[j, i], abs=1e-4)
        assert cells.reverse[own] == pytest.approx(across[i, j], abs=1e-4)
        flags = FORWARD * (down.argmax(axis=1)[j] == i) + REVERSE * (across.argmax(axis=1)[i] == j)
        assert cells.flags[own].tolist() == flags.tolist()
        for fit, (posteriors, likelihood) in zip(fits[:, pair], naive, strict=True):
            added = (constants.penalty - 1) / 2 * posteriors[:, :-1].sum()
            added += (constants.persistence - constants.penalty) * before.sum()
            expected = np.log(likelihood / (1 + NULL_ODDS) ** len(posteriors)) - by_jumps * added
            assert fit == pytest.approx(expected, abs=1e-2)


def test_the_first_of_equal_cells_is_best():
    (shard,) = EmState.of(TrainingData(Corpus.of([("a b", "x y z")]))).shards
    best, _ = BestLinks.of(Links.of([[(0, 0, 0.1), (0, 1, 0.5), (0, 2, 0.5)]]), shard)
    assert (best.partners.tolist(), best.strengths.tolist()) == ([1, 0], [0.5, 0])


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
