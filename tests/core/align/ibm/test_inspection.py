import pytest
from pytest import approx

from tests.core.align.ibm.naive import invented_corpus, trained
from wordweft.core.align.ibm.inspection import inspect
from wordweft.core.corpus.corpus import Corpus

CORPUS = invented_corpus(400)


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("ibm1", ("translation",)),
        ("ibm2", ("translation", "alignment")),
        ("hmm", ("translation", "jumps")),
        ("ibm3", ("translation", "fertility", "distortion", "alignment")),
    ],
)
def test_a_model_says_which_tables_it_has(name, tables):
    assert inspect(trained(invented_corpus(5), name).model).names == tables


def test_other_models_have_none():
    assert inspect(None) is None


def test_the_tables_show_how_the_corpus_was_made():
    model = trained(CORPUS, "ibm3").model
    forward, reverse = inspect(model), inspect(model, reverse=True)
    t = forward.translations("s0", most=2)
    assert set(t.labels) == {"t0", "extra"} and t.values[0] >= t.values[1]
    assert t.values.sum() + t.rest == approx(1)
    assert reverse.translations("t7").labels[0] == "s7"
    assert [forward.fertility(word).values.argmax() for word in ("s0", "s7")] == [2, 1]
    assert forward.distortion(5, 5).values.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]
    assert forward.translations("unheard").labels == ()
    jumps = inspect(trained(CORPUS, "hmm").model).jumps()
    assert jumps.labels[jumps.values.argmax()] == "+1"


def test_lengths_come_commonest_first_as_the_direction_sees_them():
    model = trained(Corpus.of([("a", "x"), ("a", "x y"), ("b", "y z")]), "ibm2").model
    assert inspect(model).lengths() == [(1, 2, 2), (1, 1, 1)]
    assert inspect(model, reverse=True).lengths(most=1) == [(2, 1, 2)]
