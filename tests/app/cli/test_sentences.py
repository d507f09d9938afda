"""Running text, from its files to a project and out again."""

import textwrap
from pathlib import Path

import numpy as np
import pytest

import wordweft as api
from wordweft.app.workflows import reading
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.pairing import PairingNeeded
from wordweft.core.sentences import pairing
from wordweft.core.sentences.bitext import Pairing
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")

SAMPLE = [line.split("\t")[:2] for line in api.SAMPLE.read_text("utf-8").splitlines()[1:]]
CHINESE, ENGLISH = ([pair[n] for pair in SAMPLE] for n in (0, 1))


def put(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def paragraphs(sentences, size, gap=" "):
    return [gap.join(sentences[at : at + size]) + "\n" for at in range(0, len(sentences), size)]


def chapter(start, source="a.zh", target="a.en"):
    put(source, paragraphs(CHINESE[start : start + 60], 4, ""))
    put(target, paragraphs(ENGLISH[start : start + 60], 4))


@pytest.fixture
def engine(wordweft, monkeypatch):
    """Pairs the first two sentences with one, and then one with one. It records its calls."""
    calls = []

    def pair(bitexts, threads=None, encoder=None):
        calls.append(bitexts)
        yield from ()
        return list(map(paired, bitexts))

    def paired(bitext):
        cuts, ends = [(0, 0), (2, 1)], (len(bitext.source), len(bitext.target))
        while cuts[-1] != ends:
            cuts.append((min(cuts[-1][0] + 1, ends[0]), min(cuts[-1][1] + 1, ends[1])))
        confidences = np.append(0.5, np.full(len(cuts) - 2, 0.987))
        return Pairing(*np.array(cuts).T, confidences, "Other" not in bitext.source[0].text)

    monkeypatch.setattr(pairing, "pair", pair)
    put("x.txt", ["他来了。她走了。", "", "好。"])
    put("y.txt", ["He came and she left. Good.", "", "The end."])
    put("other.txt", ["Other things. More of them."])
    return calls


XY = "他来了。她走了。\tHe came and she left.\n好。\tGood.\n\tThe end.\n"


def test_the_real_engine_pairs_paragraphs(wordweft):
    chapter(0)
    lines = wordweft("sentences a.zh a.en").out.splitlines()
    assert len({*lines} & {*map("\t".join, SAMPLE[:60])}) > 50
    assert wordweft("sentences a.zh a.en --swap").out.splitlines() == [
        "\t".join(line.split("\t")[::-1]) for line in lines
    ]


def test_pairs_are_printed_as_typed(wordweft, engine):
    outcome = wordweft("sentences x.txt y.txt --beads b")
    assert outcome.out == XY
    assert "2 pairs and 1 omission, of which 1 is doubtful. (Pair 1.)" in outcome.err
    assert Path("b/1.txt").read_text("utf-8") == "0,1\t0\n2\t1\n\t2\n"


def test_beads_count_blank_lines_too(wordweft, engine):
    put("x.txt", ["", "One. Two.", "", "Three\tfour.", "Five."])
    outcome = wordweft("sentences x.txt y.txt --sentence-per-line --beads b")
    assert outcome.out.startswith("One. Two. Three four.\tHe came and she left. Good.\n")
    assert Path("b/1.txt").read_text("utf-8") == "1,3\t0\n4\t2\n"
    assert [each.opens for each in engine[0][0].source] == ["paragraph", "paragraph", "sentence"]


def test_a_project_keeps_sentences_and_confidences(wordweft, engine):
    api.save_project(api.read("y.txt", "x.txt", documents=True, swap=True), "p.weft")
    project = api.open_project("p.weft")
    assert project.documents[0].format == "documents"
    assert project.documents[0].options.documents
    first = project.text[0]
    assert first.target.text == "He came and she left. Good."
    assert list(first.layers["target", "opens"]) == ["paragraph", *[""] * 5, "sentence", ""]
    assert first.layers["source", "opens"][0] == "paragraph"
    assert [row["pairing"] for row in api.pairs(project)] == ["0.50", "0.99", "0.99"]
    assert [notice.rows for notice in project.reading_notices()] == [(0,)]


@pytest.mark.parametrize("name", ["out.tmx", "out.tsv", "out.csv", "out.xlsx"])
def test_exports_read_back(wordweft, engine, name):
    assert not wordweft("sentences x.txt y.txt --languages zh,en --out", name).out
    rows = api.pairs(api.read(name))
    assert "".join(f"{row['source']}\t{row['target']}\n" for row in rows) == XY
    assert float(rows[0]["pairing"]) == 0.5


def test_inputs_are_not_replaced(wordweft, engine):
    chapter(0, "zh/1.txt", "en/1.txt")
    assert "is an input" in wordweft("sentences zh en --beads en", status=2).err
    assert "is an input" in wordweft("sentences x.txt y.txt --out y.txt", status=2).err
    assert not engine


@pytest.mark.parametrize(
    "inputs",
    ["zh en", "zh/1.txt en/1.txt zh/2.txt en/2.txt", "zh/1.txt zh/2.txt en/1.txt en/2.txt"],
)
def test_all_documents_are_paired_at_once(wordweft, engine, inputs):
    for n in 1, 2:
        chapter(60 * n, f"zh/{n}.txt", f"en/{n}.txt")
    wordweft(f"read {inputs} --documents")
    ((first, second),) = engine
    assert (first.source[0].text, second.target[0].text) == (CHINESE[60], ENGLISH[120])


def test_files_go_in_the_order_given(wordweft, engine):
    chapter(0, "one/a.txt", "one/b.txt")
    chapter(60, "two/a.txt", "two/b.txt")
    wordweft("sentences one/a.txt one/b.txt two/a.txt two/b.txt")
    assert [each.target[0].text for each in engine[0]] == [ENGLISH[0], ENGLISH[60]]
    assert "has no translation" in wordweft("sentences one/a.txt one/b.txt x.txt", status=2).err


def test_a_project_teaches_what_is_added_the_right_way_round(wordweft, engine):
    chapter(300)
    project = api.add(api.from_pairs(SAMPLE[:200]), "a.en", "a.zh", documents=True)
    ((new, known),) = engine
    assert len(known.fixed) == 200
    assert (new.source[0].text, known.source[0].text) == (CHINESE[300], CHINESE[0])
    assert project.text[200].source.text.startswith(CHINESE[300])


def test_a_revised_version_keeps_fixed_pairs(wordweft):
    chapter(0)
    rows = api.pairs(api.read("a.zh", "a.en", documents=True))
    odd = rows[0]["source"] + rows[1]["source"], rows[0]["target"]
    put("mended.tsv", ["zh\ten\tpairing", "\t".join([*odd, "fixed"])])
    project = api.read("mended.tsv", source="zh", target="en")
    project = api.replace_document(project, "1", "a.zh", "a.en", documents=True)
    first = api.pairs(api.replace_document(project, "1", "a.zh", "a.en"))[0]
    assert (first["source"], first["target"], first["pairing"]) == (*odd, "fixed")


def test_unrelated_texts_are_named(wordweft, engine):
    error = wordweft("read other.txt y.txt --documents", status=2).err
    assert "other.txt and y.txt do not seem to be translations" in error
    assert "More of them.\tHe came" in wordweft("sentences other.txt y.txt --pair-anyway").out
    outcome = wordweft("sentences x.txt y.txt other.txt y.txt")
    assert outcome.out.startswith(XY + "Other things.\t\nMore of them.\t\n\tHe came")
    assert "other.txt and y.txt do not seem" in outcome.err
    assert len(api.read("x.txt", "y.txt", "other.txt", "y.txt", documents=True).text) == 8


def test_a_table_of_paragraphs_is_told_of_and_cured(wordweft):
    sides = paragraphs(CHINESE[:120], 8, ""), paragraphs(ENGLISH[:120], 8)
    rows = (f"{a.strip()}\t{b.strip()}\tp{n}" for n, (a, b) in enumerate(zip(*sides, strict=True)))
    put("p.tsv", ["zh\ten\tplace", *rows])
    (notice,) = [n for n in api.read("p.tsv").reading_notices() if n.needs_pairing]
    assert "whole paragraphs" in notice.text
    rows = {row["source"]: row for row in api.pairs(api.read("p.tsv", documents=True))}
    assert (rows[CHINESE[9]]["target"], rows[CHINESE[9]]["place"]) == (ENGLISH[9], "p1")
    assert not any(notice.needs_pairing for notice in api.read(api.SAMPLE).reading_notices())


def test_one_document_is_split(wordweft, engine):
    project = api.read("y.txt", documents=True, one_sided=True)
    assert [row["source"] for row in api.pairs(project)][1:] == ["Good.", "The end."]
    assert "only one side" in wordweft("sentences y.txt", status=2).err


@pytest.mark.parametrize("lost", [5, 100, 195])
def test_unequal_files_say_where_they_part(wordweft, lost):
    lines = [" ".join(["word"] * n) for n in np.random.default_rng(0).integers(1, 40, 200)]
    put("a.txt", lines)
    put("b.txt", lines[:lost] + lines[lost + 1 :])
    with pytest.raises(PairingNeeded, match="--documents") as refusal:
        api.read("a.txt", "b.txt")
    assert abs(refusal.value.row - lost) <= 2
    assert f"line {refusal.value.row + 1}." in str(refusal.value)


def test_wrapped_lines_are_not_taken_for_pairs(wordweft):
    put("a.txt", textwrap.wrap(" ".join(ENGLISH), 70)[:40])
    put("b.txt", textwrap.wrap("".join(CHINESE), 30)[:40])
    for files in "a.txt b.txt", "b.txt a.txt":
        assert f"{files[:5]} is running text" in wordweft(f"read {files}", status=2).err
    assert len(wordweft("read a.txt b.txt --format text").out.splitlines()) == 40


def test_a_preview_pairs_nothing(wordweft, engine):
    project = finish(reading.preview([Path("x.txt"), Path("y.txt")], ReadOptions(documents=True)))
    assert (len(project.text), project.documents[0].format, engine) == (0, "documents", [])


def test_the_python_call_takes_paths_texts_and_lists(wordweft, engine):
    rows = api.pair_sentences("x.txt", Path("y.txt"))
    assert rows[2] == {"document": 1, "source": "", "target": "The end.", "confidence": 0.987}
    target = ["He came and she left.", "Good.", "The end."]
    assert api.pair_sentences("他来了。她走了。\n\n好。", target) == rows
    for given in ("x.txt", "missing.txt"), ("x.txt", target), (target,), (target, [1]), ("", ""):
        with pytest.raises(api.InputError):
            api.pair_sentences(*given)
