import json

import pytest

from tests.core.formats.saving import lines, pairs_of, read, xlsx

PAIRS = [("the cat sleeps", "le chat dort"), ("a dog runs", "un chien court")]
TABLE = [
    ("id", "Speaker", "en", "fr", "year", "unused"),
    ("s1", "Ann", *PAIRS[0], "1999", ""),
    ("s2", "", *PAIRS[1], "1999", ""),
]


def metadata(reading):
    return {name: list(values) for name, values in reading.metadata}


def treebank(*sentences):
    """A sentence is its id and its words, each as form/lemma/part of speech."""
    return lines(
        f"# sent_id = {label}\n"
        + lines(
            "\t".join([str(n), *word.split("/"), *"_" * 6])
            for n, word in enumerate(words.split(), 1)
        )
        for label, words in sentences
    )


@pytest.mark.parametrize(
    "files",
    [
        {"c.tsv": lines(map("\t".join, TABLE))},
        {"c.csv": "My corpus\n" + lines(map(";".join, TABLE))},
        {"c.xlsx": xlsx(One=TABLE)},
        {"c.jsonl": lines(json.dumps(dict(zip(TABLE[0], row, strict=True))) for row in TABLE[1:])},
    ],
)
def test_other_columns_are_metadata(tmp_path, files):
    reading = read(tmp_path, files)
    assert pairs_of(reading) == PAIRS
    assert metadata(reading) == {"Speaker": ["Ann", ""], "year": ["1999", "1999"]}


def test_metadata_stays_with_its_row_past_blank_rows_and_repeated_headers(tmp_path):
    rows = [TABLE[0], TABLE[2], (), TABLE[0], TABLE[1], ()]
    reading = read(tmp_path, {"c.tsv": lines(map("\t".join, rows))}, swap=True)
    assert metadata(reading)["Speaker"] == ["", "", "Ann"]
    assert pairs_of(reading)[2] == PAIRS[0][::-1]


def test_two_clean_columns_have_none(tmp_path):
    reading = read(tmp_path, {"c.tsv": lines(map("\t".join, PAIRS))})
    assert reading.metadata == reading.layers == ()


def test_a_flag_of_a_record_is_never_a_side(tmp_path):
    records = ({"ok": bool(n), "a": s, "b": t} for n, (s, t) in enumerate(PAIRS))
    reading = read(tmp_path, {"c.jsonl": lines(map(json.dumps, records))})
    assert (pairs_of(reading), metadata(reading)) == (PAIRS, {"ok": ["false", "true"]})


def test_records_that_pair_by_id_bring_their_metadata(tmp_path):
    sides = [
        [{"id": f"s{n}", "text": pair[side], "year": 1990 + n} for n, pair in enumerate(PAIRS)]
        for side in (0, 1)
    ]
    sides[1][0]["author"] = "Bo"
    files = {"a.jsonl": sides[0], "b.jsonl": sides[1][::-1]}
    reading = read(tmp_path, {name: lines(map(json.dumps, side)) for name, side in files.items()})
    assert metadata(reading) == {"year": ["1990", "1991"], "author": ["Bo", ""]}


def test_a_units_properties_notes_and_history(tmp_path):
    texts = '<tuv xml:lang="en"><seg>a</seg></tuv><tuv xml:lang="fr">{}<seg>b</seg></tuv>'
    said = '<prop type="x-domain">law</prop><prop type="x-domain">tax</prop><note>Hm</note>'
    units = (
        f"<tu>{texts.format('')}</tu><tu changeid='Ann'>{said}{texts.format('')}</tu>"
        f"<tu>{texts.format('<note>free</note>')}</tu><tu>{texts.format('')}</tu>"
    )
    header = '<header srclang="en"><prop type="x-all">no</prop></header>'
    assert metadata(read(tmp_path, {"c.tmx": f"<tmx>{header}<body>{units}</body></tmx>"})) == {
        "x-domain": ["", "law; tax", "", ""],
        "note": ["", "Hm", "", ""],
        "changeid": ["", "Ann", "", ""],
        "note (fr)": ["", "", "free", ""],
    }


@pytest.mark.parametrize(
    ("label", "place"),
    [
        ("GEN 2:{}", ("GEN", "2")),
        ("1 John 3:{}", ("1 John", "3")),
        ("Song of Songs 3:{}", ("Song of Songs", "3")),
        ("b.MAT.12.{}", ("MAT", "12")),
        ("Genesis\t4\t{}", ("Genesis", "4")),
        ("4000500{}", ("40", "5")),
        ("doc.1.{}", None),
        ("2024010{}", None),
        ("s{}", None),
    ],
)
def test_a_verse_has_a_book_and_a_chapter(tmp_path, label, place):
    sides = (lines(f"{label.format(n)}\t{word} {n}" for n in (1, 2, 3)) for word in ("in", "au"))
    found = metadata(read(tmp_path, dict(zip("ab", sides, strict=True))))
    assert found == ({"book": [place[0]] * 3, "chapter": [place[1]] * 3} if place else {})


def test_layers_follow_their_sentences_and_sides(tmp_path):
    files = {
        "en.conllu": treebank((1, "Cats/cat/NOUN ran/run/VERB"), (2, "Oh/_/_")),
        "fr.conllu": treebank((2, "Ah/_/INTJ"), (1, "Chats/_/NOUN")),
    }
    reading = read(tmp_path, files, swap=True, lemmas=True)
    layers = {
        (layer.side, layer.name): [layer.of_row(reading.corpus, row) for row in (0, 1)]
        for layer in reading.layers
    }
    assert layers == {
        ("source", "upos"): [["NOUN"], ["INTJ"]],
        ("target", "lemma"): [["cat", "run"], [""]],
        ("target", "upos"): [["NOUN", "VERB"], [""]],
    }
    assert reading.corpus.target.words == ("cat", "oh", "run")
