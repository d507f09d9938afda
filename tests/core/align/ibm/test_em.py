"""The compiled E-steps and M-steps against enumeration."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from pytest import approx

from tests.core.align.ibm.naive import (
    NaivePair,
    invented_corpus,
    no_counts,
    parameter,
    random_tables,
    tiny_corpora,
    uniform_tables,
)
from wordweft.core.align.ibm import model2, model3
from wordweft.core.align.ibm.em import STAGES, iterate
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

seeds = st.integers(0, 1000)
LONG_JUMPS = [(" ".join("abcd" * 5), "x y z")]


def by_pair(batch, cells):
    return np.split(cells, batch.cell_offsets[1:-1])


def best_alignments(stage, tables, batch):
    best = stage.decode(tables, batch, tables.translation.cells(batch))[1]
    return [tuple(a.tolist()) for a in np.split(best, batch.target_offsets[1:-1])]


def assert_normalised_counts(tables, counts):
    for (name, condition), row in counts.items():
        total = sum(row.values())
        for outcome, count in row.items():
            value = parameter(tables, name, condition, outcome)
            if value is not None and total > 1e-4:
                assert value == approx(count / total, abs=1e-6), (name, condition, outcome)


@pytest.mark.parametrize("name", STAGES)
@given(tiny_corpora(), seeds)
@example(LONG_JUMPS, 0)
def test_likelihood_posteriors_and_one_step_equal_enumeration(name, pairs, seed):
    corpus, stage = Corpus.of(pairs), STAGES[name]
    direction, tables = random_tables(corpus, name, seed)
    batch, counts = direction.shards[0].batch, no_counts()
    found = stage.e_step(tables, batch, tables.translation.cells(batch))
    for row, best in enumerate(best_alignments(stage, tables, batch)):
        pair = NaivePair(tables, corpus, row)
        alignments = pair.neighbourhood(best) if name == "Model 3" else pair.every_alignment()
        likelihood, posteriors = pair.count(alignments, counts)
        assert found.log_likelihoods[row] == approx(math.log(likelihood))
        assert by_pair(batch, found.posteriors)[row] == approx(posteriors.ravel(), abs=1e-8)
        assert pair.probability(best) == approx(
            max(map(pair.probability, alignments)), rel=1e-9, abs=0
        )
    assert_normalised_counts(finish(iterate(tables, stage.e_step, direction)).tables, counts)


@given(st.integers(0, 1000))
def test_model3_climbs_by_the_steepest_steps_from_model2s_best(seed):
    corpus = invented_corpus(1, seed, longest=8)
    direction, tables = random_tables(corpus, "Model 3", seed)
    batch, pair = direction.shards[0].batch, NaivePair(tables, corpus, 0)
    (here,) = best_alignments(STAGES["Model 2"], tables, batch)
    assume(pair.probability(here) > 0)
    while (better := max(pair.neighbourhood(here), key=pair.probability)) != here:
        here = better
    assert best_alignments(STAGES["Model 3"], tables, batch) == [here]


@given(tiny_corpora(), seeds)
def test_model3_starts_from_the_counts_of_all_model2s_alignments(pairs, seed):
    corpus, counts = Corpus.of(pairs), no_counts()
    direction, tables = random_tables(corpus, "Model 3", seed)
    for row in range(len(corpus)):
        pair = NaivePair(replace(tables, fertility=None), corpus, row)
        pair.count(pair.every_alignment(), counts)
    if counts["p", None][0] < 0:  # Model 2 may give NULL more words than any p1 can
        del counts["p", None]
    assert_normalised_counts(finish(iterate(tables, model3.transfer, direction)).tables, counts)


@pytest.mark.parametrize("name", ["Model 1", "Model 2", "HMM"])
@given(tiny_corpora(12, 12), seeds)
def test_plain_em_never_lowers_the_likelihood(name, pairs, seed):
    direction, tables = uniform_tables(Corpus.of(pairs), name)
    fixed_jumps = random_tables(Corpus.of(pairs), name, seed)[1].jumps
    perplexities = []
    for _ in range(8):
        tables = replace(tables, jumps=fixed_jumps)
        tables, perplexity, _ = finish(iterate(tables, STAGES[name].e_step, direction))
        perplexities.append(perplexity)
    assert np.diff(perplexities).max() < 1e-8


def test_model2_starts_where_model1_ended():
    corpus = invented_corpus(30)
    direction, tables = random_tables(corpus, "Model 1", 0)
    second = replace(uniform_tables(corpus, "Model 2")[1], translation=tables.translation)
    before = finish(iterate(tables, STAGES["Model 1"].e_step, direction)).perplexity
    assert finish(iterate(second, model2.e_step, direction)).perplexity == approx(before)
