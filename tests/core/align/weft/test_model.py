import pytest

from tests.core.align.weft.corpora import (
    SOURCE_WORDS,
    TARGET_WORDS,
    agreement,
    as_bytes,
    chosen,
    shuffled_pairs,
    trained,
)
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.core.work import finish

PAIRS, RIGHT = shuffled_pairs(300)
E, F = SOURCE_WORDS, TARGET_WORDS


@pytest.fixture(scope="module")
def model():
    return trained(Corpus.of(PAIRS)).model


def test_new_text_is_aligned_whatever_else_has_been_or_comes_with_it(model):
    pairs, right = shuffled_pairs(50, seed=1)
    alone = finish(model.align(Corpus.of(pairs[:1])))
    together = finish(model.align(Corpus.of([*pairs, ("never seen", "jamais vu")])))
    assert agreement(chosen(together)[:-1], right) > 0.97
    assert as_bytes(together.candidates.between(0, 1)) == as_bytes(alone.candidates)
    assert as_bytes(finish(model.align(Corpus.of(pairs[:1]))).candidates) == as_bytes(
        alone.candidates
    )


@pytest.mark.parametrize(
    "pair",
    [(f"{E[0]}s {E[1]}s", f"{F[1]}ut {F[0]}ut"), ("Washington 1984", "1984 Вашингтон")],
    ids=["prefixes", "cognates"],
)
def test_unknown_words_are_linked_against_the_diagonal(model, pair):
    assert chosen(finish(model.align(Corpus.of([pair])))) == [{(0, 1), (1, 0)}]


@pytest.mark.parametrize("reverse", [False, True])
def test_an_explanation_shows_what_each_link_rests_on(model, reverse):
    pair = Corpus.of([(f"{E[0]} {E[1]}s Tom", f"{F[1]}ut {F[0]} Tom")])
    links = [Link(0, 1), Link(1, 0), Link(2, 2), Link(2, 1)]
    factors = model.explain(pair, links, reverse).factors
    value = {factor.label: factor.value for factor in factors}
    assert {factor.link for factor in factors} == {link[:2] for link in links}

    seen = sum(source.split().count(E[0]) for source, _ in PAIRS)
    assert value[f"count({E[0]}, {F[0]})"] == pytest.approx(seen, rel=0.15)
    assert value[f"count({E[1]}s, {F[1]}ut)"] == 0
    assert value[f"count({E[1][:5]}-, {F[1][:5]}-)"] > 10
    assert value["likeness(tom, tom)"] == 1
    wrong = f"lift(tom | {F[0]})" if reverse else f"lift({F[0]} | tom)"
    assert value["lift(tom | tom)"] > 1 >= value[wrong]
    assert 0 < value["jump(-1)"] < 1


def test_a_pair_without_links_or_words_has_nothing_to_explain(model):
    assert model.explain(Corpus.of([("a", "b")]), []).factors == ()
    assert model.explain(Corpus.of([("a", "")]), []).factors == ()
