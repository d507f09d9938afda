import csv
import re
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from tests.app.bibles import bible
from wordweft import InputError
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.views.classes.view import unscored_view
from wordweft.app.workflows.narrowing import narrowed
from wordweft.core.ragged import Texts
from wordweft.core.text.labels import Labelling, beginning_with, first_parts, only_value
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with warnings.catch_warnings(action="ignore"):
        return wordweft.cluster(bible(tmp_path_factory.mktemp("bible")), classes=3)


def ids(project, where):
    return ", ".join(pair["id"] for pair in wordweft.pairs(project, where=where))


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        ("MRK 1", "MRK 1:1, MRK 1:2"),
        ("id=mrk 1*", "MRK 1:1, MRK 1:2, MRK 10:1"),
        (["MRK 10", "LUK 2"], "MRK 10:1, LUK 2:1"),
        ("document=luke.tsv", "LUK 1:1, LUK 1:2, LUK 2:1"),
        ("Document = Luke", "LUK 1:1, LUK 1:2, LUK 2:1"),
        (["genre=speech", "document=mark"], "MRK 1:2, MRK 10:1"),
        (["genre!=speech", "genre!=story"], "LUK 2:1"),
        ("genre=", "LUK 2:1"),
    ],
)
def test_which_pairs_a_subcorpus_has(project, where, wanted):
    assert ids(project, where) == wanted


@pytest.mark.parametrize(
    ("where", "told"),
    [
        ("author=x", "no field 'author'. It has: document; id; genre"),
        ("genre=poem", "There are: story; speech; .none."),
        ("MR", "no pair whose id begins with “MR”"),
        (["MRK", "document=luke"], "no pair whose"),
        ({"genre": "story"}, "as text"),
    ],
)
def test_a_wrong_one_is_refused(project, where, told):
    with pytest.raises(InputError, match=told):
        wordweft.lookup(project, "should", where=where)


@given(
    st.lists(st.text("aB1 :é", max_size=4), min_size=1), st.text("ab1 é", min_size=1, max_size=2)
)
def test_labels_equal_a_naive_reading(labels, beginning):
    texts = Texts.of(labels)
    goes_on = r"\d" if beginning[-1].isdigit() else "[aBé]" if beginning[-1].isalpha() else "$^."
    wanted = [bool(re.match(f"(?i:{beginning})(?!{goes_on})", each)) for each in labels]
    assert beginning_with(texts, beginning).tolist() == wanted
    assert list(first_parts(texts)) == [re.split("[ :]", each)[0] for each in labels]
    values, of_row = Labelling.of(texts)
    assert (values, [values[n] for n in of_row]) == (tuple(dict.fromkeys(labels)), labels)
    assert only_value(texts) == (labels[0] if len(values) == 1 else None)


def test_every_count_follows_it(project):
    def counts(rows, name):
        return {row[name]: row["count"] for row in rows if row["count"]}

    where = "document=luke"
    found = wordweft.lookup(project, "should", where=where)
    assert counts(found, "translation") == {"debe": 1, "(no link)": 1}
    lines = wordweft.concordance(project, "should", where=where)
    assert [(row["pair"], row["expected_place"]) for row in lines] == [
        ("LUK 1:1", ""),
        ("LUK 1:2", "Ella vendrá"),
    ]
    assert counts(wordweft.lexicon(project, word="should", where=where), "target") == {"debe": 1}
    assert counts(wordweft.class_words(project, where=where), "word")["should"] == 2
    one_word = wordweft.templates(project, 1, 1, 1, where=where)
    assert sum(row["count"] for row in one_word) == 11
    rows = wordweft.class_profiles(project, where="LUK 2")
    profiles = str([cell for row in rows for name, cell in row.items() if "example" in name])
    assert "must" in profiles and "should" not in profiles


def test_scores_follow_it(project, tmp_path):
    (gold := tmp_path / "gold.txt").write_text("0-0 1-1 2-2\n" * 6)
    scores = [wordweft.score(project, gold, where=where) for where in ("MRK", "LUK", None)]
    assert [(score.pairs, score.missed) for score in scores] == [(3, 0), (3, 2), (6, 2)]


def test_translations_are_counted_by_any_field(project):
    rows = wordweft.lookup(project, "should", by="document")
    assert [
        (r["translation"], r["mark.tsv"], r["luke.tsv"], r["luke.tsv share"]) for r in rows
    ] == [
        ("debe", 2, 1, 0.5),
        ("debería", 1, 0, 0),
        ("(no link)", 0, 1, 0.5),
    ]
    first = wordweft.lookup(project, "must|should", by="genre", where="LUK")[0]
    assert (first["story"], first["speech"], first["(none)"]) == (1, 0, 1)
    assert wordweft.lookup(project, "should", by="id")[0]["MRK"] == 2


def test_it_changes_no_training_class_or_saved_file(project, tmp_path):
    part = narrowed(project, "LUK 2")
    for train, read in (
        (lambda p: wordweft.align(p, model="ibm1"), lambda p: p.links.keys()),
        (lambda p: wordweft.cluster(p, classes=4), lambda p: p.grouping.clustering.source),
    ):
        assert np.array_equal(read(train(part)), read(train(project)))
    whole, view = (finish(unscored_view(each)) for each in (project, part))
    assert view.source.sizes.tolist() == whole.source.sizes.tolist() and not view.out_of_date
    largest = int(whole.source.sizes.argmax()) + 2
    halves = [wordweft.split_class(each, largest).edits.classes for each in (project, part)]
    assert halves[0] == halves[1]
    wordweft.save_project(part, tmp_path / "p.weft")
    assert len(wordweft.pairs(wordweft.open_project(tmp_path / "p.weft"))) == 6


def test_it_follows_an_edit(project):
    part = wordweft.delete_pair(narrowed(project, ["MRK", "genre=speech"]), 0)
    part = wordweft.set_text(part, 0, "source", "He should go now.")
    assert part.in_view.tolist() == [True, True, False, False, False]
    assert part.labelling("genre").values == ("speech", "story", "")


def test_an_export_is_narrowed_only_if_asked_and_says_which(project, tmp_path):
    def lines(of, name, **options):
        paths = wordweft.export(of, name, f"{tmp_path}/{name}/", **options)
        return {path.name: path.read_text("utf-8-sig").splitlines() for path in paths}

    with pytest.warns(wordweft.NoticeWarning, match="of the whole corpus"):
        whole = lines(narrowed(project, "LUK"), "pharaoh")
    with pytest.warns(wordweft.NoticeWarning, match="Sub-corpus of 3 of 6 pairs"):
        part = lines(project, "pharaoh", where="LUK")
    assert part == {name: every[3:] for name, every in whole.items()}
    assert len(list(csv.reader(lines(project, "pairs", where="MRK 1")["pairs.tsv"]))) == 3
    checked = wordweft.correct(wordweft.correct(project, 0, [(0, 1)]), 4, [(1, 0)])
    assert lines(checked, "pharaoh", where="LUK", only="checked")["ids.txt"] == ["LUK 1:2"]
    project = wordweft.approve(project, project.corpus.source.words[0], "x", side="source")
    for name, kind in EXPORTS.items():
        if "where" in kind.options:
            assert lines(project, name, where="LUK", min_count=1) != lines(
                project, name, min_count=1
            )
        else:
            with pytest.raises(InputError, match="cannot be limited to a sub-corpus"):
                lines(project, name, where="LUK")


def test_a_query_knows_the_classes_as_the_user_left_them(project):
    number = next(n for n, words in wordweft.word_classes(project).items() if "should" in words)
    split = wordweft.split_class(project, number, ["should"])
    (new,) = (n for n, words in wordweft.word_classes(split).items() if words == ["should"])
    assert len(wordweft.concordance(split, f"[class={new}] :linked ! debe", "source")) == 2
