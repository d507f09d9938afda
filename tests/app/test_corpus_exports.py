import csv
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordweft
from tests.core.formats.saving import lines, put
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.reviews import Review
from wordweft.core.formats.links.reading import read_gold, read_links
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore")
FILES = [("pairs", "p.tsv"), ("pairs", "p.csv"), ("pairs", "p.xlsx"), ("tmx", "p.tmx")]
ANIMALS = {"cat": "chat", "dog": "chien", "bird": "oiseau", "horse": "cheval"}
VERBS = {"sleeps": "dort", "runs": "court", "eats": "mange"}
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def essence(project):
    whole = project.text.whole
    rows = [(row["id"], row["source"], row["target"]) for row in wordweft.pairs(project)]
    return rows, {name: list(values) for name, values in whole.metadata}


def exported(project, name, path, **options):
    return wordweft.export(project, name, path, **options)[0]


@pytest.fixture
def awkward(tmp_path):
    said = {
        "note": "=1+1",
        "Source": "a, b",
        "de": "Die Katze ist da.",
        "x-kind": "'x",
        "kind": "NA",
    }
    pairs = [('=SUM(A1) "so"', "- Oui & <non>"), ("'Tis &amp;amp; ]]>", '@home \\"a\\"'), ("a", "")]
    records = (
        {"id": f"GEN 1:{n}", "en": s, "fr": t, "note (metadata)": "x", **said}
        for n, (s, t) in enumerate(pairs, 1)
    )
    paths = put(tmp_path, {"in.jsonl": lines(map(json.dumps, records))})
    return wordweft.read(*paths, source="en", target="fr")


@pytest.mark.parametrize(("name", "file"), FILES)
def test_text_and_metadata_read_back(tmp_path, awkward, name, file):
    assert len(essence(awkward)[1]) == 8
    assert essence(wordweft.read(exported(awkward, name, tmp_path / file))) == essence(awkward)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.text("a é\"',;|=-&<>\\~\xa0\n", max_size=8)] * 2), max_size=4))
def test_any_text_reads_back(tmp_path_factory, pairs):
    project, folder = wordweft.from_pairs([("a", "b"), *pairs]), tmp_path_factory.mktemp("out")
    for name, file in FILES:
        assert essence(wordweft.read(exported(project, name, folder / file))) == essence(project)


def test_the_table_has_distinct_headings_and_no_formula(tmp_path, awkward):
    project = awkward.with_review(1, Review(excluded=True, note="Two\nlines"))
    with exported(project, "pairs", tmp_path / "p.tsv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    assert header[:7] == ["id", "document", "source", "target", "checked", "excluded", "note"]
    assert len({name.lower() for name in header}) == len(header) == 15
    assert rows[1][4:7] == ["False", "True", "Two lines"]
    assert not any(cell.startswith(("=", "-", "@")) for row in rows for cell in row)
    again = essence(wordweft.read(tmp_path / "p.tsv"))[1]
    assert (again["note"][1], again["note (Wordweft)"][1]) == ("=1+1", "Two lines")


def test_the_memory_follows_its_specification(tmp_path, awkward):
    project = awkward.with_review(0, Review(note="Look"))
    root = ElementTree.parse(exported(project, "tmx", tmp_path / "p.tmx")).getroot()
    required = "creationtool creationtoolversion segtype o-tmf adminlang srclang datatype"
    assert set(root[0].attrib) == set(required.split())
    unit = root.find("body/tu")
    assert (unit.get("tuid"), unit.findtext("note")) == ("GEN_1:1", "Look")
    assert [part.get(LANGUAGE) for part in unit[-2:]] == [root[0].get("srclang"), "fr"]
    assert all(part.get("type").startswith("x-") for part in root.iter("prop"))


@pytest.mark.parametrize("pair", [("a\x1bb", "c"), (["a\x1bb"], ["c"])])
def test_unknown_languages_and_control_characters_are_told_of(tmp_path, pair):
    project = wordweft.from_pairs([pair])
    with pytest.warns(Warning) as told:
        path = exported(project, "tmx", tmp_path / "p.tmx")
    assert all(w in str([t.message for t in told]) for w in ("source language", "control char"))
    assert ElementTree.parse(path).findtext("body/tu/tuv/seg") == "a␛b"
    path = exported(project, "tmx", path, source_language="en", target_language="English")
    assert wordweft.pairs(wordweft.read(path))[0]["target"] == "c"


@pytest.fixture(params=["as read", "edited", "swapped"])
def lived_in(request, tmp_path):
    """Three documents with the same ids, and two checked pairs whose ids differ."""
    (folder := tmp_path / "in").mkdir()
    for verb, verbe in VERBS.items():
        rows = (
            f"{n}\tThe {animal} {verb} now.\tLe {bête} {verbe}."
            for n, (animal, bête) in enumerate(ANIMALS.items(), 1)
        )
        put(folder, {f"{verb}.tsv": "id\ten\tfr\n" + lines(rows)})
    project = wordweft.cluster(wordweft.align(wordweft.read(folder), model="hmm"), classes=2)
    if request.param != "as read":
        project = wordweft.insert_pair(project, 1, "A new cat.", "Un chat.")
        project = wordweft.split_pair(wordweft.delete_pair(project, 3), 0, 2, 2)
        project = wordweft.set_text(project, 4, "target", "Le gros cheval mange.")
        project = wordweft.join_tokens(project, 6, "source", 0, 2)
    project = wordweft.correct(wordweft.correct(project, 6, [(0, 1)]), 11, [(1, 2), (2, 0)])
    return wordweft.swap_sides(project) if request.param == "swapped" else project


def cells(project):
    return [[link[:2] for link in project.links_in(row)] for row in range(len(project.text))]


@pytest.mark.parametrize("name", ["pharaoh", "wpt", "giza"])
def test_checked_pairs_are_found_again_as_gold(tmp_path, lived_in, name):
    path = exported(lived_in, name, f"{tmp_path}/out/", only="checked")
    gold = finish(read_gold(path, lived_in.corpus))
    assert gold.rows.tolist() == [6, 11]
    assert [[link[:2] for link in gold.links[n]] for n in (0, 1)] == cells(lived_in)[6::5][:2]


def test_links_and_tokens_read_back(tmp_path, lived_in):
    tokens = [[side.tokens(row) for row in range(len(side))] for side in lived_in.corpus.sides]
    links, *sides = wordweft.export(lived_in, "pharaoh", tmp_path / "out")[:3]
    read = wordweft.read(*sides, tokenised=True)
    linked = wordweft.read(exported(lived_in, "wpt", tmp_path / "c.wa"))
    a3 = wordweft.read(exported(lived_in, "giza", tmp_path / "c.A3"))
    for again in read, linked, a3:
        assert [[s.tokens(row) for row in range(len(s))] for s in again.corpus.sides] == tokens
    assert all(
        set(own) <= set(every) for own, every in zip(cells(a3), cells(lived_in), strict=True)
    )
    for path in links, tmp_path / "c.wa":
        found = finish(read_links(path, lived_in.corpus))
        assert [[link[:2] for link in found[n]] for n in range(len(found))] == cells(lived_in)


def test_every_export_is_written(tmp_path, lived_in):
    lived_in = wordweft.compare(lived_in, classes=2)
    lived_in = wordweft.approve(lived_in, "house", "Haus", side="source")
    for name in EXPORTS:
        paths = wordweft.export(lived_in, name, f"{tmp_path}/{name}/", min_count=1)
        assert all(path.stat().st_size for path in paths)
    words = {row["source"] for row in wordweft.lexicon(lived_in)}
    classes = (tmp_path / "mkcls/source.classes").read_text(encoding="utf-8").split("\n")
    assert words <= {line.split("\t")[0] for line in classes}


@pytest.mark.parametrize(("name", "file"), FILES)
def test_checked_pairs_keep_their_ids_and_documents(tmp_path, lived_in, name, file):
    again = wordweft.read(exported(lived_in, name, tmp_path / file, only="checked"))
    rows = [row for row in wordweft.pairs(lived_in) if row["checked"]]
    pairs, metadata = essence(again)
    assert pairs == [(row["id"], row["source"], row["target"]) for row in rows]
    assert metadata["document"] == [row["document"] for row in rows]


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
@pytest.mark.parametrize(
    ("names", "codes"),
    [
        (("1984-en.txt", "1984-de.txt"), ["en", "de"]),
        (("novel (English).txt", "romance_pt-BR.txt"), ["en", "pt-BR"]),
        (("let-it-be.txt", "lass-es-sein.txt"), ["und-x-source", "und-x-target"]),
        (("a-it.txt", "b-it.txt"), ["und-x-source", "und-x-target"]),
    ],
)
def test_a_memory_takes_its_languages_from_the_names_of_the_files(tmp_path, names, codes):
    for name in names:
        (tmp_path / name).write_text("a b\n")
    project = wordweft.read(*(tmp_path / name for name in names))
    (path,) = wordweft.export(project, "tmx", tmp_path / "out.tmx")
    assert re.findall('xml:lang="([^"]*)"', path.read_text(encoding="utf-8")) == codes
