import random

import pytest

import wordweft
from tests.core.formats.saving import pairs_of, put, read, refusal, told
from wordweft.core.messages import InputError

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
MARKED = r"""\id MRK a test
\h Mark
\mt1 The Title
\ip An introduction \bk here\bk*.
\c 1
\s1 A heading
\r (Luke 3:1)
\p
\v 1 The \w dog|lemma="dog"\w*\f + \fr 1:1 \ft A \+nd note\+nd*.\f* ran\x - \xo 1:1 \xt Job 1:1\x*
\q1 far \fig A dog|src="d.png"\fig*\wj away| and\wj*
\s2 Another heading
\p back.
\v 2 \va 3\va* \zaln-s |x-strong="G1"\*\w It|x-occurrence="1"\w*\zaln-e\*
\zaln-s |x-strong="G2"
\w slept|x-occurrence="1"\w*
\zaln-e\*.
"""
USX = """<usx version="3.0"><book code="MRK" style="id">x</book><chapter number="1" style="c"/>
<para style="s1">Titre</para><para style="p"><verse number="1" style="v"/>Le <char style="w"
lemma="x">chien</char><note style="f">note</note></para><para style="q1">court<verse eid="MRK 1:1"/>
<verse number="2" style="v"/>Il dort</para></usx>"""


def book(code, *verses):
    return f"\\id {code}\n\\c 1\n\\p\n" + "".join(f"\\v {verse}\n" for verse in verses)


def test_only_the_verses_are_read(tmp_path):
    reading = read(tmp_path, {"a.sfm": MARKED, "b.usx": USX})
    assert list(reading.corpus.source.original) == ["The dog ran far away| and back.", "It slept."]
    assert list(reading.corpus.target.original) == ["Le chien court", "Il dort"]
    assert list(reading.corpus.ids) == ["MRK 1:1", "MRK 1:2"]


def test_ranges_and_parts_are_joined_on_both_sides(tmp_path):
    source = book("MRK", "1-2 a b", "3 c", "4a d", "4b e", "5 f", "6 g")
    reading = read(tmp_path, {"a": source, "b": book("MRK", "1 A", "2-3 B C", "4 D", "6 G")})
    assert pairs_of(reading) == [("a b c", "A B C"), ("d e", "D"), ("f", ""), ("g", "G")]
    assert reading.corpus.label(0) == "MRK 1:1-3"
    assert "b lacks: MRK 1:5" in told(reading)


@pytest.mark.parametrize(
    "ids", [("MRK 1:2\t", "MRK 1:1\t"), ("Mark 1:2 ", "Mark 1:1 "), ("41001002\t", "41001001\t")]
)
def test_a_verse_a_line_pairs_by_its_ids(tmp_path, ids):
    files = {"a.usfm": book("MRK", "1 a", "2 b"), "b.txt": f"{ids[0]}B\n{ids[1]}A\nLUK 1:1\tC\n"}
    project = wordweft.read(put(tmp_path, files))
    assert list(project.corpus.target.original) == ["A", "B"]
    assert "only b.txt has: LUK" in project.documents[0].notices[0].text
    assert "must begin with its verse" in refusal(tmp_path, files | {"b.txt": "A\nB\n"})


@pytest.mark.parametrize("title", [False, True])
def test_another_versification_is_not_paired_by_number(tmp_path, title):
    sizes = random.Random(1).choices(range(3, 30), k=12)
    longer = [9, *sizes] if title else [*sizes, 9]
    source, target = (
        book("PSA", *(f"{n} {'word ' * size}" for n, size in enumerate(own, 1)))
        for own in (sizes, longer)
    )
    reading = read(tmp_path, {"a": source, "b": target}, one_sided=True)
    assert reading.corpus.two_sided.sum() == (0 if title else 12)
    assert "PSA 1 (12 and 13 verses)" in told(reading)


def test_a_short_draft_is_paired_as_far_as_it_goes(tmp_path):
    reading = read(tmp_path, {"a": book("GEN", "1 a", "2 b"), "b": book("GEN", "1 A")})
    assert pairs_of(reading) == [("a", "A"), ("b", "")]


def test_paratext_folders_pair_by_book(tmp_path):
    for name, books in {"ONE": ("42MRK", "43LUK", "41MAT"), "TWO": ("41MAT", "42MRK")}.items():
        (tmp_path / name).mkdir()
        put(tmp_path / name, {f"{b}{name}.SFM": book(b[2:], f"1 {name}") for b in books})
        put(tmp_path / name, {"custom.vrs": "MAT 1:25\n", "A0FRT.SFM": "\\id FRT\n\\mt1 Preface\n"})
    for paths in [tmp_path], [tmp_path / "ONE", tmp_path / "TWO"], sorted(tmp_path.glob("*/4*")):
        project = wordweft.read(paths)
        assert list(project.corpus.ids) == ["MAT 1:1", "MRK 1:1"]
        assert project.text[0].target.text == "TWO"
        assert "only ONE has: LUK" in " ".join(map(str, project.documents[0].notices))
    lines = put(tmp_path, {"x.txt": "MAT 1:1\tone\nLUK 1:1\ttwo\n"})
    assert list(wordweft.read(*lines, tmp_path / "ONE").corpus.ids) == ["MAT 1:1", "LUK 1:1"]


def test_three_versions_in_one_folder_are_asked_about(tmp_path):
    put(tmp_path, {f"41MAT{name}.SFM": book("MAT", f"1 {name}") for name in ("A", "B", "C")})
    with pytest.raises(InputError, match="versions: A, B, C"):
        wordweft.read(tmp_path)
    assert wordweft.read(tmp_path, source="C", target="A").text[0].source.text == "C"


def test_different_books_are_not_paired(tmp_path):
    assert "a has MAT and b has MRK" in refusal(
        tmp_path, {"a": book("MAT", "1 a"), "b": book("MRK", "1 b")}
    )
