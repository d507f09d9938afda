import math

import pytest
from hypothesis import assume, given
from pytest import approx

from tests.core.align.ibm.naive import parameter, tiny_corpora, uniform_tables
from wordweft.core.align.ibm.em import STAGES, iterate
from wordweft.core.align.ibm.explanation import explain
from wordweft.core.align.ibm.steps import VARIANTS, Steps
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def in_engine_terms(corpus, name):
    table, outcome, given = name
    if table in "tn":
        row = 0 if given[0] is None else corpus.source.id_of[given[0]] + 1
        return table, row, corpus.target.id_of[outcome] if table == "t" else outcome
    if table == "a":
        return table, (given[0] - 1, *given[1:]), outcome
    return (table, given, outcome - 1) if table == "d" else (table, None, outcome)


@pytest.mark.parametrize("variant", ["Model 1", "Model 2"])
@given(tiny_corpora(3, 3))
def test_the_steps_are_those_of_the_compiled_engine(variant, pairs):
    corpus, state = Corpus.of(pairs), Steps.start(pairs, variant)
    direction, tables = uniform_tables(corpus, variant)
    for _ in range(3):
        tables, perplexity, _ = finish(iterate(tables, STAGES[variant].e_step, direction))
        assert state.step().perplexity == approx(perplexity)
        state = state.step().step()
        for name, value in state.parameters.items():
            assert parameter(tables, *in_engine_terms(corpus, name)) == approx(value, abs=1e-9)


@given(tiny_corpora(3, 3))
def test_model3_weighs_each_alignment_as_the_engine_does(pairs):
    corpus = Corpus.of(pairs[:1])
    direction, tables = uniform_tables(corpus, "Model 3")
    tables = finish(iterate(tables, STAGES["Model 3"].transfer, direction)).tables
    start = Steps.start(pairs[:1], "Model 3")
    values = {name: parameter(tables, *in_engine_terms(corpus, name)) for name in start.parameters}
    assume(values["p", 0, ()] > 1e-6)
    for alignment in Steps(start.pairs, "Model 3", values).step().alignments[0]:
        links = [Link(i - 1, j) for j, i in enumerate(alignment.origins) if i]
        found = explain(tables, direction.shards[0].batch, corpus, links, reverse=False)
        assert math.exp(found.log_probability) == approx(alignment.joint)


@pytest.mark.parametrize("variant", VARIANTS)
def test_perplexity_falls_and_rows_sum_to_one(variant):
    state = Steps.start([("the house", "das Haus"), ("the book", "das Buch")], variant)
    perplexities = []
    for _ in range(5):
        weighed = state.step()
        perplexities.append(weighed.perplexity)
        state = weighed.step()
        for row in (row for grid in state.tables for row in grid.values):
            assert sum(row) == approx(1)
    assert perplexities == sorted(perplexities, reverse=True)


def test_steps_alternate_and_can_be_taken_back():
    start = Steps.start().starting_from([["1/4", "0,75"], [" .5", 0.5]])
    weighed = start.step()
    after = weighed.step()
    assert [state.next_step for state in (start, weighed, after)] == ["E", "M", "E"]
    assert (after.iterations, after.previous, after.reset()) == (1, weighed, start)
    assert start.counts == after.counts == ()
    assert weighed.counts[0][2:] == (("B", "C"), ("X", "Y"), ((0.25, 1.75), (0.75, 0.25)))
    assert weighed.formula(0, weighed.alignments[0][0]) == "t(X | B) 0.25 × t(Y | C) 0.5"


def test_a_word_spelt_null_is_an_ordinary_word():
    assert len(Steps.start([("NULL", "x"), ("", " ")], "Model 1").tables[0].rows) == 2


@pytest.mark.parametrize(
    ("pairs", "variant", "message"),
    [
        ([("a b c d e", "v w x y z")], "Model 1", "7,776 alignments"),
        ([("a " * 100_000, "x " * 100_000)], "Model 3", "Pair 1 has too many alignments"),
        ([("a", "x")] * 21, "Model 1", "21 pairs"),
        ([("a", "x"), ("b", " ")], "Model 2", "Pair 2 has an empty side"),
        ([("a b", "x")], "one-to-one", "2 words against 1"),
        ([("", "")], "Model 1", "at least one pair"),
    ],
)
def test_a_corpus_that_cannot_be_listed_is_refused(pairs, variant, message):
    with pytest.raises(InputError, match=message):
        Steps.start(pairs, variant)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[0.5, 0.5]], "2 rows of 2 numbers"),
        ([[0.5, 0.5], [0.9, 0.3]], "“C” sums to 1.2"),
        ([[1.5, -0.5], [0.5, 0.5]], "“1.5” in the row of “B”"),
        ([["half", 0.5], [0.5, 0.5]], "“half”"),
        ([["1/0", "nan"], [0.5, 0.5]], "“1/0”"),
        ([[1, 0], [0.5, 0.5]], "no alignment can turn “B” into “Y”"),
    ],
)
def test_a_bad_starting_table_is_refused(table, message):
    with pytest.raises(InputError, match=message):
        Steps.start().starting_from(table)
