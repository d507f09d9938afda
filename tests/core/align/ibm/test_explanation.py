import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.core.align.ibm.naive import (
    MODELS,
    NaivePair,
    invented_corpus,
    random_tables,
    tiny_corpora,
    trained,
)
from wordweft.core.align.ibm.explanation import explain
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, Link


@pytest.mark.parametrize("stage", MODELS.values())
@given(tiny_corpora(), st.integers(0, 1000))
@settings(max_examples=15)
def test_the_factors_multiply_to_the_probability_of_every_alignment(stage, pairs, seed):
    corpus = Corpus.of(pairs[:1])
    direction, tables = random_tables(corpus, stage, seed)
    pair = NaivePair(tables, corpus, 0)
    for a in pair.every_alignment():
        links = [Link(i - 1, j) for j, i in enumerate(a) if i]
        explanation = explain(tables, direction.shards[0].batch, corpus, links, reverse=False)
        product = math.prod(factor.value for factor in explanation.factors)
        assert math.exp(explanation.log_probability) == approx(product, rel=1e-9, abs=0)
        if pair.probability(a):
            assert product == approx(pair.probability(a), rel=1e-9, abs=0)
        else:
            assert "ruled out" in [factor.label for factor in explanation.factors]


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("reverse", [False, True])
def test_a_wrong_link_is_less_probable_and_its_factors_name_its_cell(name, reverse):
    model = trained(invented_corpus(200), name).model
    pair = Corpus.of([("s1 s2 s3", "t1 t3 t2 unheard")])
    right = model.explain(pair, [Link(0, 0), Link(1, 2), Link(2, 1)], reverse)
    wrong = model.explain(pair, [Link(0, 2), Link(1, 0), Link(2, 1)], reverse)
    assert -math.inf < wrong.log_probability < right.log_probability
    cells = {factor.label: factor.link for factor in wrong.factors}
    assert cells["t(s1 | t2)" if reverse else "t(t2 | s1)"] == (0, 2)


def test_the_note_names_the_links_that_a_direction_cannot_express():
    pair = Corpus.of([("a b", "x")])
    model, links = trained(pair, "ibm3").model, [Link(0, 0), Link(1, 0, 0.5, FORWARD)]
    forward = model.explain(pair, links)
    assert forward.note.endswith("leaves out 1 link: a (1) – x (1).")
    assert forward.factors == model.explain(pair, links[1:]).factors
    assert model.explain(pair, links, reverse=True).note == ""


def test_every_factor_of_a_very_long_pair_is_a_positive_number():
    model = trained(invented_corpus(20), "ibm3", smoothing=False).model
    pair = Corpus.of([("s1 s2", "t1 " * 3000)])
    explanation = model.explain(pair, [Link(0, j) for j in range(2200)])
    assert all(0 < factor.value < math.inf for factor in explanation.factors)


def test_a_pair_with_an_empty_side_has_no_factors():
    model = trained(invented_corpus(5), "hmm").model
    assert model.explain(Corpus.of([("s1", "")]), []).factors == ()
