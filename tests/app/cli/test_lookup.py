"""`lookup`, and the exports of the lexicon and the templates."""

import csv
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.app.bibles import bible
from tests.app.projects import PAIRS, clustered, with_links
from wordweft.app.project.edits import ClassEdits, Placement
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import writing
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.work import finish

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@pytest.fixture(autouse=True)
def project(wordweft):
    """Linked word for word, but the user has unlinked the first "house" and regrouped nouns."""
    links = Links.of([(n, n) for n in range(len(source.split()))] for source, _ in PAIRS)
    corpus = Corpus.of(PAIRS)
    corpus = replace(corpus, source=replace(corpus.source, name="news.eng.txt"))
    made = clustered(with_links(Project.of(corpus), Alignment.given(links)), method="hybrid")
    made = made.with_review(0, Review().corrected(1, 1, "none"))
    edits = ClassEdits().named("source", 3, "nouns")
    for word in "house", "book", "child":
        edits = replace(edits, placements=(*edits.placements, Placement("source", word, 3, False)))
    made = replace(made, edits=made.edits.with_classes(made.grouping.key, edits))
    finish(writing.save(made, Path("p.weft")))


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="," if name.endswith("csv") else "\t"))


def test_lookup_ranks_translations_with_their_examples(wordweft):
    lines = [line.strip() for line in wordweft("lookup p.weft House --examples 1").out.split("\n")]
    assert lines[0] == (
        "The source (en) has 3 occurrences of “House”, with 1 translation. "
        "Left out: 1 of 11 pairs (1 with an empty side)."
    )
    assert lines[2:8] == [
        "2   66.7%  haus",
        "2: the [house] is big",
        "das [Haus] ist groß",
        "1   33.3%  (no link, usual translation present)",
        "1: the [house] is small",
        "{das Haus ist} klein",
    ]


def test_lookup_finds_the_language_and_takes_phrases_and_patterns(wordweft):
    assert "2  100.0%  the book" in wordweft("lookup p.weft das Buch").out
    assert "3  100.0%  big" in wordweft("lookup p.weft gro*").out
    assert "1 more, together 33.3%" in wordweft("lookup p.weft house --top 1").out
    assert "(--side target)" in wordweft("lookup p.weft buch --side source", status=2).err
    assert "Try: house" in wordweft("lookup p.weft huose", status=2).err


def test_lookup_writes_every_occurrence(wordweft):
    wordweft("lookup p.weft book --top 1 --examples 0 --out book.csv --sort left")
    assert [(row["Pair"], row["Left"], row["Translation"]) for row in rows("book.csv")] == [
        ("5", "a", "Buch"),
        ("7", "the child reads a", "Buch"),
        ("3", "the", "Buch"),
        ("10", "the", "Buch"),
    ]
    assert ".xlsx" in wordweft("lookup p.weft book --out book.pdf", status=2).err


def test_the_lexicon_counts_corrected_links_and_can_be_narrowed(wordweft):
    wordweft("export p.weft --format lexicon --out all.tsv")
    counts = {(row["Source"], row["Target"]): int(row["Count"]) for row in rows("all.tsv")}
    assert (counts["house", "haus"], counts["big", "großes"]) == (2, 1)
    wordweft("export p.weft --format lexicon --out some.tsv --min-count 2 --word b*")
    assert [row["Target"] for row in rows("some.tsv")] == ["buch", "groß"]
    assert "no entry" in wordweft("export p.weft --format lexicon --out no.tsv --word zz").err


def test_moses_tables_go_in_a_folder_or_under_their_own_names(wordweft):
    wordweft("export p.weft --format moses-lex --out model")
    assert "NULL house 0.3333333\n" in Path("model/lex.f2e").read_text(encoding="utf-8")
    wordweft("export p.weft --format moses-lex --out my.e2f")
    assert Path("my.e2f").read_bytes() == Path("model/lex.e2f").read_bytes()
    assert Path("my.f2e").read_bytes() == Path("model/lex.f2e").read_bytes()


def test_tbx_takes_a_language_from_the_corpus_and_asks_for_the_other(wordweft):
    assert "--target-language" in wordweft("export p.weft --format tbx --out a.tbx").err
    outcome = wordweft("export p.weft --format tbx --out a.tbx --target-language de --word child")
    assert "language" not in outcome.err
    terms = ElementTree.parse("a.tbx").iter("langSet")
    assert [(t.get(LANGUAGE), t.findtext("tig/term")) for t in terms] == [
        ("en", "child"),
        ("de", "kind"),
    ]


def test_templates_have_the_users_classes_and_names(wordweft):
    wordweft("export p.weft --format templates --out t.tsv --max-words 1")
    nouns = [row for row in rows("t.tsv") if row["Source classes"] == "[5: nouns]"]
    assert sum(int(row["Count"]) for row in nouns) == 10  # eleven nouns, less the unlinked one
    wordweft(
        "export p.weft --format templates --out t.tsv --min-words 3 --word liest --min-count 1"
    )
    assert rows("t.tsv")
    assert all("liest" in row["Target example"] for row in rows("t.tsv"))
    assert all(len(row["Source example"].split()) in (3, 4) for row in rows("t.tsv"))
    refused = wordweft("export p.weft --format templates --out t.tsv --min-words 5", status=2)
    assert "--max-words" in refused.err


def test_lookup_by_a_field_and_in_a_subcorpus(wordweft, tmp_path):
    finish(writing.save(bible(tmp_path), Path("b.weft")))
    lines = wordweft("lookup b.weft must|should --by document --top 1").out.splitlines()
    assert [line.split() for line in lines[3:5]] == [
        ["debe", "2", "66.7", "2", "66.7", "4", "66.7"],
        ["(all", "occurrences)", "3", "100.0", "3", "100.0", "6", "100.0"],
    ]
    told = wordweft("lookup b.weft should --by genre --out t.tsv --where", "MRK 1").err
    assert "Sub-corpus of 2 of 6 pairs" in told
    assert Path("t.tsv").read_text("utf-8-sig").splitlines()[:2] == [
        "Translation\tstory\tstory %\tspeech\tspeech %\tAll\tAll %",
        "debe\t1\t100.0\t0\t0.0\t1\t50.0",
    ]
    assert "It has: document; id; genre" in wordweft("lookup b.weft go --by x", status=2).err
    assert "character 2" in wordweft("lookup b.weft [go]", status=2).err
    wordweft("export b.weft --format lexicon --out l.tsv --where document=luke --word should")
    assert len(Path("l.tsv").read_text("utf-8-sig").splitlines()) == 2
    wordweft("export b.weft --format giza-tables --out g --where LUK", status=2)


def test_a_text_in_one_language_has_examples_with_no_place_to_expect(wordweft):
    wordweft("cluster s.txt --monolingual --classes 2 --out o --save one.weft")
    assert "[house]" in wordweft("lookup one.weft house|nothing --out lines.tsv").out
