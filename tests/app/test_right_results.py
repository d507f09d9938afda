"""Figures that users would trust, through the API: what is counted, and what is scored."""

import lzma
from pathlib import Path

import numpy as np
import pytest

import wordweft
from tests.app.projects import PAIRS, clustered, trained
from wordweft import ExportOptions, InputError, NoticeWarning, ReadOptions
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.classes.view import open_classes
from wordweft.app.views.lexicon.translations import EntryFinder, EntryQuery, search
from wordweft.app.workflows import imports
from wordweft.app.workflows.measuring import measure
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
CHECKED = ExportOptions(only="checked")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(text, name="c.tsv", **options):
    Path(name).write_text(text, encoding="utf-8")
    return wordweft.read(name, options=ReadOptions(**options))


def lines(path):
    return Path(path).read_text(encoding="utf-8").splitlines()


def cells(project, row):
    return [link[:2] for link in project.links[row]]


def found(project, query, side=None):
    return len(finish(search(project, query, side)).lookup.everywhere)


def test_every_count_uses_the_pairs_that_are_aligned_and_not_excluded():
    extra = [("book " * 30, "Buch " * 30), ("book scroll", "")]
    project = Project.of(Corpus.of([*PAIRS, *extra]))
    project = wordweft.align(project, wordweft.AlignSettings(max_length=20))
    project = clustered(project).with_review(2, Review(excluded=True))  # since the run
    told = "Left out: 4 of 13 pairs (1 excluded, 2 with an empty side, 1 not aligned)."

    findings = finish(search(project, "book"))
    assert (findings.lookup.counts.tolist(), findings.lookup.left_out) == ([3], 32)
    assert told in findings.summary
    entry = finish(EntryFinder().find(project, EntryQuery(word="book"))).entry(0)
    assert entry[:4] == ("book", "buch", 3, 1)
    view = finish(open_classes(project))
    assert view.source.counts[project.corpus.source.id_of["book"]] == 3
    assert view.source.ties.sum() == len(project.links.source) - len(project.links[2])
    assert not any("scroll" in words for words in wordweft.word_classes(project).values())
    for name in "lexicon", "classes", "class-words", "templates", "moses-lex", "mkcls", "tbx":
        with pytest.warns(NoticeWarning) as notices:
            wordweft.export(project, name, name)
        assert told in [str(notice.message) for notice in notices]
    assert any(line.startswith("scroll\t") for line in lines("mkcls/source.classes"))


def test_a_pair_that_the_run_left_out_counts_once_it_is_aligned():
    project = trained(project=Project.of(Corpus.of(PAIRS)).with_review(4, Review(excluded=True)))
    included = project.with_review(4, Review())
    assert [found(each, "book") for each in (project, included)] == [3, 3]
    assert found(wordweft.correct(included, 4, [(1, 1)]), "book") == 4


def test_classes_are_out_of_date_just_while_their_links_differ():
    project = clustered(trained())
    approved = wordweft.correct(project, 0, project.links[0]).with_review(1, Review(note="ok"))
    changed = wordweft.correct(project, 0, [(0, 3), (3, 0)])
    excluded = project.with_review(0, Review(excluded=True))
    assert [p.outdates(p.grouping) for p in (approved, changed, excluded)] == [False, True, True]
    assert wordweft.score_classes(approved) == project.grouping.clustering.perplexity
    assert wordweft.score_classes(changed).training > wordweft.score_classes(project).training
    with pytest.warns(NoticeWarning, match="out of date.* is now .* and was"):
        wordweft.export(changed, "classes", "classes.html")
    assert "out of date" in Path("classes.html").read_text(encoding="utf-8")
    assert not (again := wordweft.cluster(changed)).outdates(again.grouping)


def test_classes_of_an_old_project_are_found_out_of_date_by_their_score():
    packed = (Path(__file__).parent / "storage/version-1.weft.xz").read_bytes()
    Path("old.weft").write_bytes(lzma.decompress(packed))
    project = wordweft.correct(wordweft.open_project("old.weft"), 1, [(0, 3)])
    with pytest.warns(NoticeWarning, match="out of date"):
        wordweft.word_classes(project)


@pytest.mark.parametrize(
    "links",
    [[(4, 0)], [(0, 4)], [(-1, 0)], [(0.5, 1)], [(0, 1, 2)], [3], "0-0", None, [(10**30, 0)]],
)
def test_a_link_outside_its_pair_is_refused_where_it_is_made(links):
    with pytest.raises(InputError):
        wordweft.correct(trained(), 0, links)


def test_no_route_puts_a_stray_link_in_a_project():
    project = trained()
    for row in -1, len(PAIRS), "1":
        with pytest.raises(InputError, match="no row"):
            wordweft.correct(project, row, [])
    with pytest.raises(InputError, match="outside its pair"):
        project.with_review(4, Review(approved=((2, 0),)))
    side = project.corpus.source
    for array in project.links.source, project.links.offsets, side.word_ids, side.counts:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 99


def test_correcting_sets_just_those_links_and_keeps_the_note():
    project = trained().with_review(0, Review(note="mine"))
    project = wordweft.correct(project, 0, np.array([[0, 3], [1, 1], [1, 1]]))
    assert cells(project, 0) == cells(wordweft.align(project), 0) == [(0, 3), (1, 1)]
    assert (project.review(0).note, project.review(0).checked) == ("mine", True)


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize(
    ("name", "path", "gold"),
    [
        ("pharaoh", "gold", "gold/links.txt"),
        ("pharaoh", "gold/", "gold"),
        ("pharaoh", "mine.txt", "mine.txt"),
        ("wpt", "gold", "gold/corpus.wa"),
        ("giza", "gold", "gold/forward.A3"),
    ],
)
def test_checked_pairs_leave_as_gold_and_come_back_to_their_rows(labelled, name, path, gold):
    rows = [f"s{n}\t" * labelled + f"{e}\t{f}\n" for n, (e, f) in enumerate(PAIRS, 1)]
    plain = wordweft.align(read("".join(rows)))
    checked = wordweft.correct(wordweft.correct(plain, 8, [(2, 0)]), 4, [(0, 0), (1, 1)])
    files = wordweft.export(checked, name, path, CHECKED)
    (ids,) = (file for file in files if file.name.endswith("ids.txt"))
    assert lines(ids) == (["s5", "s9"] if labelled else ["5", "9"])
    standard, _ = finish(imports.gold(plain, Path(gold)))
    assert standard.rows.tolist() == [4, 8]
    assert (wordweft.score(plain, gold).sure, wordweft.score(plain, gold).missed) == (3, 1)


def test_gold_for_other_pairs_is_refused_and_none_is_no_export():
    with pytest.raises(InputError, match="No pair is checked"):
        wordweft.export(trained(), "pharaoh", "none/", CHECKED)
    assert not Path("none").exists()
    wordweft.export(wordweft.correct(trained(), 4, [(0, 0)]), "pharaoh", "gold", CHECKED)
    with pytest.raises(InputError, match="no pair has the id '5' and these tokens"):
        wordweft.score(trained(project=Project.of(Corpus.of(PAIRS[::-1]))), "gold/links.txt")


def test_a_models_links_do_not_pass_for_gold(sample_project):
    project = wordweft.correct(sample_project, 0, [(0, 0)])
    wordweft.export(project, "pharaoh", "out")
    Path("lone.txt").write_bytes(Path("out/links.txt").read_bytes())
    wordweft.export(tiny := trained(), "pharaoh", "tiny")
    for scored, gold in (project, "out/links.txt"), (project, "lone.txt"), (tiny, "tiny/links.txt"):
        with pytest.raises(InputError, match="holds a model's links"):
            wordweft.score(scored, gold)


def test_no_score_counts_a_taught_pair_by_any_route():
    Path("gold.txt").write_text("0-3\n0-0 1-1\n", encoding="utf-8")
    two = Project.of(Corpus.of(PAIRS[:2]))
    teacher = wordweft.align(wordweft.correct(trained(), 0, [(0, 3)]))
    between = wordweft.align(Project.of(Corpus.of(PAIRS[4:])), using=teacher)
    wordweft.save_project(between, "between.weft")
    twice = trained(project=Project.of(Corpus.of(PAIRS + PAIRS[:1])))
    corrected = wordweft.correct(trained(), 0, [(0, 3)])
    wordweft.export(corrected, "pharaoh", "out")
    for project in (
        teacher,
        wordweft.align(two, using=teacher),
        wordweft.align(two, using=wordweft.open_project("between.weft")),
        wordweft.align(wordweft.correct(twice, len(PAIRS), [(0, 3)])),
        corrected.with_run(finish(imports.links(corrected, Path("out/links.txt")))),
    ):
        with pytest.warns(NoticeWarning, match="1 pair that the run was taught"):
            assert wordweft.score(project, "gold.txt").pairs == 1
    with pytest.raises(InputError, match="no gold to score"):
        measure(teacher, teacher.checked_pairs())


def test_a_model_is_not_used_backwards_or_on_another_language(sample_project):
    with pytest.raises(InputError, match="other way round"):
        wordweft.align(Project.of(sample_project.corpus.swapped()), using=sample_project)
    with pytest.raises(InputError, match="another language"):
        wordweft.align(Project.of(Corpus.of([(f, f) for _, f in PAIRS] * 4)), using=sample_project)


@pytest.mark.parametrize("model", ["weft", "ibm1"])
def test_a_model_knows_its_words_in_any_spelling(model):
    pairs = [("can't street", "kann Straße"), ("can't", "kann"), ("street", "Straße")] * 3
    teacher = trained(model, Project.of(Corpus.of([*pairs, ("a b", "c d")])))
    new = [
        Project.of(Corpus.of([pair]))
        for pair in [("street can’t a", "kann c STRASSE"), ("street can't a", "kann c Straße")]
    ]
    odd, usual = (wordweft.align(each, using=teacher).run.trained.candidates[0] for each in new)
    assert odd == usual


def test_a_search_overlooks_accents_only_if_nothing_matches_exactly():
    king, reigned = "מֶלֶךְ", "מָלַךְ"
    pairs = [("él el café", f"{king} {reigned}"), ("STRASSE Straße Maße Masse", "Işık ışık ΟΔΟΣ")]
    project = trained(project=Project.of(Corpus.of(pairs)))
    counts = {"el": 1, "él": 1, "cafe": 1, "cafè": 0, "מלך": 2, king: 1, "strasse": 2, "Straße": 2}
    counts |= {"STRASSE": 2, "masse": 1, "maße": 1, "IŞIK": 2, "Işı*": 2, "οδός": 1, "el cafe": 1}
    assert {query: found(project, query) for query in counts} == counts
    assert "accents" in finish(search(project, "cafe")).summary


def test_new_text_is_split_by_the_rules_of_the_models_corpus():
    french = read("I love you\tje t'aime\nthe man\tl'homme\n")
    assert french.corpus.target.tokens(0) == ["je", "t'", "aime"]
    assert read("bread\tt'anta\n").corpus.target.tokens(0) == ["t'anta"]
    named = read("t'as\tyou have\n", languages="en,French", swap=True)
    assert named.corpus.target.tokens(0) == ["t'", "as"]
    assert french.text.splitting.languages[1] == named.text.splitting.languages[1] == "fr"


def test_class_files_and_moses_tables_have_every_token_as_typed():
    text = (
        "The Street can’t\tDie STRASSE İki\nthe street can't\tdie Straße iki\nThe end\tdas Ende\n"
    )
    project = wordweft.cluster(read(text))
    for name in "pharaoh", "mkcls", "moses-lex":
        wordweft.export(project, name, "out")
    for side in "source", "target":
        classes = dict(line.split("\t") for line in lines(f"out/{side}.classes"))
        for token in " ".join(lines(f"out/{side}.tok")).split():
            assert classes[token] == classes[token.lower()]
    assert classes["STRASSE"] == classes["Straße"]
    entries = {tuple(line.split()[:2]) for line in lines("out/lex.e2f")}
    linked = {link[:2] for row in range(3) for link in wordweft.linked_words(project, row)}
    assert ("The", "Die") in linked <= entries
