from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tests.core.align.ibm.naive import t_of, trained, uniform_tables
from wordweft.core.align.ibm import model3
from wordweft.core.align.ibm.em import iterate
from wordweft.core.align.ibm.fertility import Fertility
from wordweft.core.align.ibm.inspection import inspect
from wordweft.core.align.ibm.steps import BUILT_IN, Steps
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.core.work import finish

# The starting t, then for each step P(a1), P(a2) and the new t: rows B, C by columns X, Y.
ONE_TO_ONE = [
    (
        [[0.5, 0.5], [0.5, 0.5]],
        [((0.5, 0.5), [[0.25, 0.75], [0.5, 0.5]]), ((0.25, 0.75), [[0.125, 0.875], [0.75, 0.25]])],
    ),
    ([[0.4, 0.6], [0.7, 0.3]], [((0.2222, 0.7778), [[0.1111, 0.8889], [0.7778, 0.2222]])]),
]


@pytest.mark.parametrize(("start", "expected"), ONE_TO_ONE)
def test_one_to_one_by_hand(start, expected):
    state = Steps.start().starting_from(start)
    for probabilities, t in expected:
        state = state.step()
        assert [a.origins for a in state.alignments[0]] == [(1, 2), (2, 1)]
        assert [a.probability for a in state.alignments[0]] == approx(probabilities, abs=5e-5)
        state = state.step()
        assert np.array(state.tables[0].values) == approx(np.array(t), abs=5e-5)


@pytest.mark.parametrize(("start", "expected"), ONE_TO_ONE)
def test_one_to_one_as_the_compiled_model3_cut_down(start, expected):
    corpus = Corpus.of(BUILT_IN)
    assert (corpus.source.words, corpus.target.words) == (("b", "c"), ("y", "x"))
    direction, cut_down = uniform_tables(corpus, "Model 3")
    entries = np.array([[0.5, 0.5], *start])[:, ::-1].ravel()
    t = replace(cut_down.translation, entries=entries, base=np.zeros(4))
    cut_down = replace(cut_down, fertility=Fertility(np.tile(np.eye(10)[1], (4, 1)), p1=0))
    batch = direction.shards[0].batch
    for probabilities, table in expected:
        tables = replace(cut_down, translation=t)
        links_of_b = model3.e_step(tables, batch, t.cells(batch)).posteriors[2:4]
        assert links_of_b == approx(probabilities, abs=5e-5)
        tables = finish(iterate(tables, model3.e_step, direction)).tables
        found = [[t_of(tables, row, word) for word in (1, 0)] for row in (1, 2)]
        assert np.array(found) == approx(np.array(table), abs=5e-5)
        t = tables.translation


def test_model3_lists_its_factors_in_the_textbooks_order():
    corpus = Corpus.of([("我 喜欢 机器学习", "I like machine learning")], keep_case=True)
    links = [Link(0, 0), Link(1, 1), Link(2, 2), Link(2, 3)]
    factors = trained(corpus, "ibm3").model.explain(corpus, links).factors
    assert [factor.label for factor in factors] == [
        *["n(1 | 我)", "n(1 | 喜欢)", "n(2 | 机器学习)"],
        *["t(I | 我)", "t(like | 喜欢)", "t(machine | 机器学习)", "t(learning | 机器学习)"],
        *["d(1 | 1, 3, 4)", "d(2 | 2, 3, 4)", "d(3 | 3, 3, 4)", "d(4 | 3, 3, 4)"],
        *["2!", "p1^0", "p0^4", "C(4, 0)"],
    ]


def one_plain_step(pairs):
    return inspect(trained(Corpus.of(pairs), "ibm1", (1,), smoothing=False).model)


def test_a_repeated_word_counts_twice():
    t = one_plain_step([("a", "x x y")]).translations("a")
    assert t.labels == ("x", "y")
    assert t.values == approx([2 / 3, 1 / 3])


def test_words_that_never_meet_have_no_probability():
    model = one_plain_step([("a", "x"), ("b", "y")])
    for word, translation in ("ax", "by"):
        t = model.translations(word)
        assert (t.labels, t.values.tolist(), t.rest) == ((translation,), [1], 0)
    assert model.translations(None).values == approx([0.5, 0.5])
    assert t_of(model.tables, model.given.id_of("a") + 1, model.made.id_of("y")) == 0
