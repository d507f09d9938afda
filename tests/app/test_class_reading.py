import math
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import wordweft
from tests.app.projects import plain
from tests.app.tagged import treebank
from wordweft.app.cli.main import wordweft as commands
from wordweft.app.project.inheriting import Inheritance
from wordweft.app.views.classes import comparison
from wordweft.app.views.classes.rows import searched_within
from wordweft.app.views.classes.survey import survey
from wordweft.app.views.classes.view import unscored_view
from wordweft.app.views.pairs.showing import token_classes
from wordweft.app.workflows import class_editing as editing
from wordweft.app.workflows.class_importing import import_classes
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.classes import FIRST_CLASS, read_classes
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    return wordweft.cluster(treebank(tmp_path_factory.mktemp("treebank")), classes=4, pure=True)


def class_of(project, word, side="target"):
    return next(n for n, words in wordweft.word_classes(project, side).items() if word in words)


def named(project, word, name):
    number = class_of(project, word) - FIRST_CLASS
    return replace(project, edits=editing.named(project, project.grouping, "target", number, name))


def scored_as_given(project, folder):
    """Its perplexity once its class lists are read back as another tool's."""
    files = dict(zip(("source", "target"), wordweft.export(project, "mkcls", folder), strict=True))
    work = import_classes(project, files, project.grouping.clustering.settings, False)
    return finish(work).clustering.perplexity


def test_a_merge_and_a_split_hold_everywhere_and_are_saved(sample_project, tmp_path):
    before = wordweft.word_classes(sample_project, "target")
    days, trains = class_of(sample_project, "monday"), class_of(sample_project, "train")
    project = named(named(sample_project, "monday", "Days"), "train", "Travel")
    project = wordweft.merge_classes(project, "days", "train")
    after = wordweft.word_classes(project, "target")
    assert trains not in after and set(after[days]) == {*before[days], *before[trains]}
    assert finish(unscored_view(project)).target.name(days - FIRST_CLASS) == "Days + Travel"
    assert token_classes(project, "target", 0)[6] == days - FIRST_CLASS  # train
    merged = wordweft.score_classes(project)
    assert merged.training > wordweft.score_classes(sample_project).training
    assert merged == pytest.approx(scored_as_given(project, tmp_path / "merged"))

    project = wordweft.split_class(project, days, side="target")
    assert class_of(project, "train") != class_of(project, "monday")
    assert wordweft.score_classes(project).training < merged.training
    assert wordweft.score_classes(project) == pytest.approx(
        scored_as_given(project, tmp_path / "s")
    )
    wordweft.save_project(project, tmp_path / "p.weft")
    again = wordweft.swap_sides(wordweft.open_project(tmp_path / "p.weft"))
    assert wordweft.word_classes(again, "source") == wordweft.word_classes(project, "target")


def test_a_merged_class_stays_gone_when_new_words_come(sample_project, tmp_path):
    classes = wordweft.word_classes(sample_project, "target")
    largest, smallest = (pick(classes, key=lambda n: len(classes[n])) for pick in (max, min))
    project = wordweft.merge_classes(sample_project, smallest, largest, "target")
    project = wordweft.insert_pair(project, 0, "我喜欢茶。", "I like zebras.")
    lists, _ = read_classes(wordweft.export(project, "mkcls", tmp_path)[1])
    assert largest - FIRST_CLASS not in lists.values()
    assert sum(map(len, wordweft.class_kinds(project, "target").values())) == len(classes) - 1


def test_given_words_are_split_off_and_keep_their_pins(sample_project):
    project, ids = sample_project, sample_project.corpus.target.id_of
    days = class_of(project, "monday")
    other = next(w for w in wordweft.word_classes(project, "target")[days] if w != "monday")
    asked = project.grouping, "target", [ids["monday"]], days - FIRST_CLASS, True
    project = replace(project, edits=editing.placed(project, *asked))
    project = wordweft.split_class(project, "monday", ["Monday", other])
    new = class_of(project, "monday")
    assert set(wordweft.word_classes(project, "target")[new]) == {"monday", other}
    pins = project.class_edits(project.grouping).pins
    assert [(pin.word, pin.number) for pin in pins] == [("monday", new - FIRST_CLASS)]


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda p: wordweft.merge_classes(p, "monday", "Monday"), "Choose two classes"),
        (lambda p: wordweft.merge_classes(p, "monday", "火车"), "No target class"),
        (lambda p: wordweft.merge_classes(p, 2, 999), "No source class"),
        (lambda p: wordweft.split_class(p, "monday", ["train"]), "'train' is not in class"),
        (lambda p: wordweft.split_class(p, "monday", []), "Each half needs a word"),
        (
            lambda p: wordweft.split_class(wordweft.split_class(p, "monday", "monday"), "monday"),
            "one word",
        ),
        (wordweft.score_tags, "no parts of speech"),
        (wordweft.compared, "no comparison"),
    ],
)
def test_what_cannot_be_done_is_explained(sample_project, edit, complaint):
    with pytest.raises(wordweft.InputError, match=complaint):
        edit(sample_project)


def test_a_name_outranks_words_that_hold_its_letters(sample_project):
    for name in "ing", "ingredients":
        project = named(sample_project, "monday", name)
        found = searched_within(finish(unscored_view(project)).target, "ing").numbers
        assert len(found) > 3 and found[0] == class_of(project, "monday") - FIRST_CLASS


def test_brown_paths_are_the_tree_of_the_edited_classes(sample_project, tmp_path):
    project = wordweft.merge_classes(sample_project, "monday", "train")
    files = wordweft.export(project, "brown", tmp_path)
    assert [file.name for file in files] == ["source.paths", "target.paths"]
    lines = [line.split("\t") for line in files[1].read_text("utf-8").splitlines()]
    side, words_at = project.corpus.target, defaultdict(list)
    assert {word: int(n) for _, word, n in lines} == dict(zip(side.words, side.counts, strict=True))
    for path, word, _ in lines:
        words_at[path].append(word)
    classes = wordweft.word_classes(project, "target")
    assert list(words_at) == sorted(words_at)
    assert sum(2.0 ** -len(path) for path in words_at) == 1  # a full tree, with no class inside
    kinds = wordweft.class_kinds(project, "target")
    assert len(kinds) == 12
    for prefix, numbers in kinds.items():
        under = [words for path, words in words_at.items() if path.startswith(prefix)]
        assert under == [classes[number] for number in numbers]
    assert len(set(read_classes(files[1])[0].values())) == len(classes)


def test_a_profile_tells_neighbours_endings_translations_and_tags(tagged):
    rows = [row for row in wordweft.class_profiles(tagged) if row["side"] == "source"]
    verbs = next(row for row in rows if "talked" in row["words"])
    assert verbs["comes_before"].startswith("(end) ")
    assert "station" in verbs["comes_after"] and "sprach" in verbs["translations"]
    assert verbs["endings"] == "-ed (100%)"
    assert verbs["parts_of_speech"].startswith("VERB")
    assert verbs["example_1"].count("[") == 1


def test_excluded_pairs_are_no_part_of_a_profile(sample_project):
    side, project = sample_project.corpus.target, sample_project
    for row in range(len(side)):
        if "on" in side.tokens(row):
            project = project.with_review(row, replace(project.review(row), excluded=True))

    def days(project):
        rows = wordweft.class_profiles(project)
        return next(row for row in rows if "monday" in row["words"].split())

    assert days(sample_project)["comes_after"].startswith("on ")
    profile = days(project) | {"words": ""}  # its members stay
    assert " on " not in " ".join(["", *map(str, profile.values())])


def test_uniformity_follows_the_edits(tagged):
    def judged(project):
        surveyed = finish(survey(project, finish(unscored_view(project)))).sides["source"]
        return surveyed.uniformity[class_of(project, "talked", "source") - FIRST_CLASS]

    mixed = wordweft.merge_classes(tagged, "talked", "joyful")
    words = [tagged.corpus.source.id_of[word] for word in ("nation", "motion", "a")]
    number = class_of(tagged, "talked", "source") - FIRST_CLASS
    edits = editing.placed(mixed, mixed.grouping, "source", words, number, False)
    assert judged(replace(mixed, edits=edits)) < judged(tagged)


def naive_tag_score(project, classes):
    side, (layer,) = (
        project.corpus.source,
        [x for x in project.text.whole.layers if x.side == "source"],
    )
    tags_of = defaultdict(Counter)
    for row in range(len(side)):
        for form, tag in zip(side.tokens(row), layer.of_row(project.corpus, row), strict=True):
            tags_of[form][tag] += 1
    of = {form: classes[side.id_of[form]] for form in tags_of}
    words = [(of[form], tags.most_common(1)[0][0]) for form, tags in tags_of.items()]
    tokens = [(of[form], tag) for form, tags in tags_of.items() for tag in tags.elements()]

    def right(items):
        best = {group: n for (group, _), n in reversed(Counter(items).most_common())}
        return 100 * sum(best.values()) / len(items)

    def entropy(items):
        return -sum(n / len(items) * math.log(n / len(items)) for n in Counter(items).values())

    apart = sum(entropy(each) for each in zip(*tokens, strict=True))
    return right(words), right(tokens), 200 * (apart - entropy(tokens)) / apart


def test_classes_are_scored_by_the_tags(tagged):
    project = wordweft.split_class(wordweft.merge_classes(tagged, "the", "joyful"), "talked")
    classes = finish(unscored_view(project)).source.of_word
    assert wordweft.score_tags(project) == pytest.approx(naive_tag_score(project, classes))
    assert wordweft.score_tags(project).words < 90


def test_a_comparison_has_tag_scores_and_is_kept(tagged, tmp_path):
    project = wordweft.compare(tagged, classes=[(3, 5)], seeds=2, effort=0.1)
    rows = wordweft.compared(project)
    hybrid = project.comparison.grouping(2)
    expected = naive_tag_score(project, hybrid.clustering.source)
    found = [rows[2][f"source_{key}"] for key in ("words_right", "tokens_right", "v_measure")]
    assert rows[2]["method"] == "hybrid" and found == pytest.approx(expected, abs=1e-3)
    wordweft.save_project(project, tmp_path / "p.weft")
    again = wordweft.open_project(tmp_path / "p.weft")
    assert plain(again.comparison) == plain(project.comparison)
    assert comparison.staleness(again) == ""
    turned = wordweft.compared(wordweft.swap_sides(again))[2]
    assert (turned["classes"], turned["target_v_measure"]) == ("5:3", found[2])
    for changed in wordweft.correct(again, 0, [(0, 1)]), wordweft.delete_pair(again, 0):
        assert "text or links have changed" in comparison.staleness(changed)
        with pytest.warns(wordweft.NoticeWarning, match="comparison is out of date"):
            wordweft.export(changed, "comparison", tmp_path / "table.csv")
    assert "Run 1" in comparison.staleness(wordweft.align(again, model="ibm1"))


@pytest.mark.parametrize("classes", [1, 3])
def test_one_language_alone_has_a_tree_and_profiles(classes, tmp_path):
    project = wordweft.Project.of(Corpus.of([("a b c", ""), ("b c d", "")]))
    project = wordweft.cluster(project, classes=classes, monolingual=True)
    assert len(wordweft.class_profiles(project)) == classes
    assert wordweft.class_kinds(project, "target") == {}
    (file,) = wordweft.export(project, "brown", tmp_path)
    assert len(np.unique(list(read_classes(file)[0].values()))) == classes


def test_the_commands_read_merge_and_split(tagged, tmp_path):
    wordweft.save_project(tagged, path := tmp_path / "p.weft")

    def run(name, *arguments):
        result = CliRunner().invoke(commands, [name, str(path), *arguments], catch_exceptions=False)
        return result.stdout

    assert run("classes", "--kinds", "2").count("Kind ") == 2
    assert "Endings: -ed (100%)" in run("classes", "talked")
    assert "Perplexity" in run("merge-classes", "the", "talked")
    assert len(wordweft.word_classes(wordweft.open_project(path))) == 3
    assert run("split-class", "the").count("source class") == 2
    halves = wordweft.word_classes(wordweft.open_project(path)).values()
    assert sorted(halves) == sorted(wordweft.word_classes(tagged).values())
    assert "Target V-measure" in run("compare", "--classes", "3", "--effort", "0.1")


def test_a_name_follows_all_the_words_of_a_merged_class(sample_project):
    classes = wordweft.word_classes(sample_project, "target")
    both = {*classes[class_of(sample_project, "monday")], *classes[class_of(sample_project, "the")]}
    project = wordweft.merge_classes(named(sample_project, "the", "Mixed"), "monday", "the")
    assert [set(company.words) for company in Inheritance.of(project).companies] == [both]
