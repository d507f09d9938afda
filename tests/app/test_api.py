import numpy as np
import pytest

import wordweft
from tests.app.projects import PAIRS, linked, texts
from wordweft import InputError

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        np.array,
        lambda pairs: [(source.split(), target.split()) for source, target in pairs],
        lambda pairs: [{"target": target, "source": source} for source, target in pairs],
    ],
)
def test_pairs_come_from_memory_in_any_usual_shape(shape):
    assert texts(wordweft.from_pairs(shape(PAIRS))) == PAIRS


def test_given_tokens_keep_their_positions():
    project = wordweft.from_pairs([(["New York", "isn't", "small."], ["a", "b"])])
    assert len(project.corpus.source.tokens(0)) == 3


@pytest.mark.parametrize(
    "pairs",
    [
        None,
        [],
        "ab",
        ["ab"],
        [("a", None)],
        [("a", "b", "c")],
        [{"en": "a", "de": "b"}],
        [(["a", ""], ["b"])],
        [(["a"], "b")],
    ],
)
def test_other_shapes_are_refused(pairs):
    with pytest.raises(InputError):
        wordweft.from_pairs(pairs)


def test_settings_are_keywords(sample_project):
    project = wordweft.align(wordweft.from_pairs(PAIRS), model="hmm", schedule=[3, np.int64(2)])
    assert (project.run.settings.model, project.run.settings.schedule) == ("hmm", (3, 2))
    made = wordweft.cluster(project, classes=(3, 4), method="hybrid").grouping.clustering.settings
    assert (made.source_classes, made.target_classes, made.method) == (3, 4, "hybrid")
    new = wordweft.align(wordweft.from_pairs([("咖啡", "coffee")]), using=sample_project)
    assert linked(new, 0) == "咖啡-coffee"


@pytest.mark.parametrize(
    "call",
    [
        lambda p: wordweft.align(p, modell="hmm"),
        lambda p: wordweft.align(p, "hmm"),
        lambda p: wordweft.align(p, threshold="high"),
        lambda p: wordweft.align(p, schedule=3),
        lambda p: wordweft.cluster(p, classes="50"),
        lambda p: wordweft.cluster(p, classes=(1, 2, 3)),
        lambda p: wordweft.retokenise(p, swap=True),
        lambda p: wordweft.retokenise(p, word_characters=5),
        lambda p: wordweft.read(5),
    ],
)
def test_a_wrong_setting_is_refused(sample_project, call):
    with pytest.raises(InputError):
        call(sample_project)


def test_tables_are_plain_rows(sample_project):
    p = sample_project
    tables = [wordweft.lookup(p, "train"), wordweft.concordance(p, "train"), wordweft.lexicon(p)]
    for rows in (*tables, wordweft.class_words(p), wordweft.templates(p), wordweft.pairs(p)):
        assert len({tuple(row) for row in rows}) == 1
        assert {type(cell) for row in rows for cell in row.values()} <= {
            str,
            int,
            float,
            bool,
            type(None),
        }
    assert tables[0][0]["translation"] == "火车"


def test_reprs_are_short(sample_project):
    p = wordweft.correct(sample_project, 0, [(0, 0)])
    things = p, p.run, p.run.model, p.links, p.corpus, p.grouping, p.grouping.clustering, p.text
    assert max(len(repr(each)) for each in (*things, p.documents, wordweft.score(p))) < 80
