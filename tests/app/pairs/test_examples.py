"""Pairs as interlinear examples."""

import re
from dataclasses import replace
from html import unescape

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import wordweft
from tests.app.pairs.glossed import annotated, glossed
from wordweft.app.cli.main import wordweft as command
from wordweft.app.exports.examples import choosing, html, latex
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.pairs.interlinear import Style, example, gloss_runs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import InputError
from wordweft.core.ragged import Texts


def tiers(project, **style):
    made = example(project, 0, Style(**style))
    return [["".join(run.text for run in cell) for cell in tier.cells] for tier in made.tiers]


def test_glosses_take_the_place_of_links_unless_both_are_asked_for():
    lines = [["Hunde", "bellen."], ["Hund-e", "bell-en"], ["dog-PL", "bark-3PL"]]
    assert tiers(glossed()) == lines
    more = [["Hund", "bellen"], ["Dogs", "bark"]]
    assert tiers(glossed(), layers=("lemma",), with_links=True) == lines + more
    assert tiers(glossed(), top="target") == [["Dogs", "bark."], ["Hunde", "bellen"]]


def test_a_text_that_is_aligned_on_morphemes_is_set_by_word(tmp_path):
    lines = [r"\_sh v3.0  400  Text", r"\ref 1", r"\tx wulunu     taa", r"\mb wulo -nu   taa"]
    lines += [r"\ge dog  -PL   go", r"\ft The dogs go"]
    (path := tmp_path / "text.txt").write_text("\n".join(lines), encoding="utf-8")
    project = wordweft.read(path, morphemes=True)
    assert project.text[0].source.tokens == ("wulo", "-nu", "taa")
    project = wordweft.correct(project, 0, [(0, 1), (1, 1), (2, 2)])
    expected = [["wulunu", "taa"], ["wulo-nu", "taa"], ["dog-PL", "go"], ["dogs", "go"]]
    assert tiers(project, with_links=True) == expected
    assert example(project, 0, Style("target")).translation == "‘wulunu taa’"


def test_punctuation_joins_its_word():
    project = annotated('( a ) , " b " - c & d', "x")
    assert tiers(project) == [["(a),", '"b"', "-", "c", "&", "d"]]


def test_possible_shared_and_parted_links_show():
    links = [(0, 0), (1, 1), (1, 3), (2, 4), (3, 4)]
    project = annotated("I not sweet potato oh", "je ne mange pas patate", links)
    project = project.with_review(0, Review().corrected(0, 0, "possible"))
    assert tiers(project)[1] == ["(je)", "ne … pas", "patate1", "patate1", ""]


@pytest.mark.parametrize(
    ("gloss", "labels"),
    [
        ("go.out-3SG.F", ["3SG", "F"]),
        ("I", []),
        ("Moussa=TOP", ["TOP"]),
        ("1SG>2\\PST", ["1SG", "PST"]),
        ("быть-ПРОШ", ["ПРОШ"]),
        ("狗", []),
    ],
)
def test_grammatical_labels_are_in_small_capitals(gloss, labels):
    runs = gloss_runs(gloss)
    assert [run.text for run in runs if run.kind == "small capitals"] == labels
    assert "".join(run.text for run in runs) == gloss


def test_latex_has_the_syntax_of_expex():
    assert (
        "\\ex\n\\begingl\n\\gla Hunde bellen. //\n\\glb Hund-e bell-en //\n"
        "\\glb \\mbox{dog-\\textsc{pl}} \\mbox{bark-\\textsc{3pl}} //\n"
        "\\glft ‘Dogs bark .’ //\n\\endgl\n\\xe\n"
    ) in latex.document([example(glossed(), 0, Style())])


def test_latex_keeps_a_number_from_turning_round_in_arabic():
    made = example(annotated("12 x", "ذهب 12", [(0, 1)]), 0, Style())
    number = "\\foreignlanguage{righttoleft}{\\foreignlanguage{english}{12}}"
    assert f"\\glb \\mbox{{{number}}} {{}} //" in latex.document([made])


WORDS = st.lists(st.text("aB/\\{}%#&_^~$+@[]<>-=.'é房ب\ufffd", min_size=1, max_size=4), min_size=1)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(WORDS)
def test_any_character_stays_text(words):
    glosses = [f"{word} {word}" for word in words]
    made = example(annotated(" ".join(words), " ".join(words), gloss=glosses), 0, Style())
    for line in re.findall(r"^\\gl[ab].*", latex.document([made]), re.MULTILINE):
        bare = re.sub(r"\\[{}%#&_$]", "x", line)
        while (plainer := re.sub(r"\{[^{}]*\}", "x", bare)) != bare:
            bare = plainer
        _, *items, end = bare.split(" ")
        assert len(items) == len(made.tiers[0].cells) and end == "//" and line.count("//") == 1
        assert all(re.fullmatch(r"(\\mbox)?[\w.-]+", item) for item in items)
    assert "\ufffd" not in latex.document([made])
    page = html.document([made]).partition("<body>")[2]
    assert made.translation in unescape(re.sub("<[^>]*>", "", page))


def test_html_breaks_a_long_example_into_tables_that_fit_a_page():
    words = [f"كلمة{n}" for n in range(40)]
    page = html.document([example(annotated(" ".join(words), "x", [(0, 0)]), 0, Style())])
    rows = re.findall("<tr>.*", page)
    assert all(sum(map(int, re.findall(r'width="(\d+)', row))) < 575 for row in rows)
    assert re.findall(r"كلمة\d+", page) == words and page.count("(1)") == 1
    assert page.count('<table dir="rtl" border="0"') == page.count("<table") > 3


def labelled(*ids):
    corpus = Corpus.of([(f"w{n}", "x") for n in range(1, 5)])
    return Project.of(replace(corpus, ids=Texts.of(ids)) if ids else corpus)


@pytest.mark.parametrize(
    ("ids", "pairs", "expected"),
    [
        ((), "4, 1-2", "412"),
        ((), "", "1234"),
        (("a-1", "a-2", "b, c", "MRK 1:1"), "a-2 - MRK 1:1, 1", "2341"),
        (("a-1", "a-2", "b, c", "MRK 1:1"), "b, c", "3"),
        (("10", "20", "1", "40"), "1,20", "32"),
    ],
)
def test_pairs_are_named_by_id_or_number(tmp_path, ids, pairs, expected):
    (path,) = wordweft.export(labelled(*ids), "examples", tmp_path / "e.tex", pairs=pairs)
    assert "".join(re.findall(r"gla w(\d)", path.read_text(encoding="utf-8"))) == expected


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("e.tex", {"pairs": "2"}, "from 10 to 40"),
        ("e.tex", {"pairs": "40-10"}, "no pair or range"),
        ("e.tex", {"pairs": ","}, "no pair or range"),
        ("e.tex", {"layers": "lemma"}, "no layer 'lemma'"),
        ("e.tex", {"top": "left"}, "'source' or 'target'"),
        ("e.pdf", {"pairs": "10"}, ".tex or .html"),
        ("e.tex", {}, "3 examples at most"),
    ],
)
def test_bad_choices_are_refused(tmp_path, monkeypatch, name, options, message):
    monkeypatch.setattr(choosing, "MOST_EXAMPLES", 3)
    with pytest.raises(InputError, match=message):
        wordweft.export(labelled("10", "20", "30", "40"), "examples", tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_command_writes_what_the_call_does(tmp_path):
    wordweft.save_project(glossed(), project := tmp_path / "p.weft")
    options = "--format examples --pairs 1 --layers lemma --with-links --top source --out"
    ran = CliRunner().invoke(
        command, ["export", str(project), *options.split(), f"{tmp_path}/a.html"]
    )
    assert ran.exit_code == 0, ran.output
    wordweft.export(glossed(), "examples", tmp_path / "b.html", layers="lemma", with_links=True)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
