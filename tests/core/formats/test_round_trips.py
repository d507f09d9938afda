from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.formats.saving import every_format, pairs_of, put, read
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.formats.classes import mkcls_lines, read_classes
from wordweft.core.formats.corpora.reading import preview_corpus
from wordweft.core.formats.links import giza, pharaoh, wpt
from wordweft.core.formats.links.reading import read_links
from wordweft.core.formats.links.tokens import token_lines
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.registry import FORMATS, RUNNING_TEXT
from wordweft.core.links.links import POSSIBLE, Link, Links
from wordweft.core.ragged import Texts
from wordweft.core.work import finish

HOSTILE = ["NULL", "({", "})", "=1+1", "<b>", "</s>", "\\", "$", "#", '"', "1", "0-0", "&amp;", "_"]
WORDS = st.sampled_from([*HOSTILE, "|||", "5\xa0kg", "\u3000", "Été", "中", "a,b;c", "😀"])
PAIRS = [("The cat sleeps .", "Le chat dort ."), (" ".join(HOSTILE), "à , côté ; 中")] * 2
SAVED = every_format(PAIRS)
READ_WHOLE = "xlsx", "ods", "flextext", "elan", "toolbox", "cldf", "usfm"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("trips")


@st.composite
def aligned(draw):
    sides = st.lists(WORDS, max_size=5)
    pairs = [*draw(st.lists(st.tuples(sides, sides), max_size=4)), (["end"], ["fin"])]
    links = [
        [
            Link(i, j, draw(st.sampled_from([0.25, 1])), draw(st.sampled_from([0, POSSIBLE])))
            for i in range(len(source))
            for j in range(len(target))
            if draw(st.booleans())
        ]
        for source, target in pairs
    ]
    source, target = (Side.of("side", [pair[side] for pair in pairs]) for side in (0, 1))
    return Corpus(source, target), Links.of(links)


def tokens(corpus):
    return [(corpus.source.tokens(row), corpus.target.tokens(row)) for row in range(len(corpus))]


def listed(links, confidence=False):
    rows = map(links.__getitem__, range(len(links)))
    return [[link if confidence else link._replace(confidence=1) for link in row] for row in rows]


@given(aligned(), st.booleans())
def test_tokens_and_pharaoh(folder, example, confidences):
    corpus, links = example
    files = {n: b"".join(token_lines(corpus.side(n))) for n in ("source", "target")}
    assert tokens(read(folder, files, tokenised=True).corpus) == tokens(corpus)
    for chunks in (
        pharaoh.link_lines(links, confidences),
        pharaoh.pair_lines(corpus, links, confidences),
    ):
        back = finish(read_links(*put(folder, {"links": b"".join(chunks)}), corpus))
        assert listed(back, True) == listed(links, confidences)


@given(aligned())
def test_a3(folder, example):
    corpus, links = example
    reading = read(folder, {"A3": b"".join(giza.a3_lines(corpus, links, np.ones(len(corpus))))})
    assert tokens(reading.corpus) == tokens(corpus)
    assert len(reading.links.source) == len(links.source) - giza.unfitting(links)
    for back, written in zip(listed(reading.links), listed(links), strict=True):
        assert {link[:2] for link in back} <= {link[:2] for link in written}
        assert sorted(link.target for link in back) == sorted({link.target for link in written})


@given(aligned(), st.sampled_from(["000{}", "GEN 1:{}", "same"]))
def test_wpt(folder, example, label):
    corpus, links = example
    corpus = replace(corpus, ids=Texts.of(map(label.format, range(len(corpus)))))
    files = {
        "c.e": b"".join(wpt.sentence_lines(corpus, "source")),
        "c.f": b"".join(wpt.sentence_lines(corpus, "target")),
        "c.wa": b"".join(wpt.wa_lines(corpus, links)),
    }
    reading = read(folder, files)
    assert tokens(reading.corpus) == tokens(corpus)
    assert listed(reading.links) == listed(links)
    assert reading.corpus.label(0) == wpt.sentence_ids(corpus)[0]
    if len(links.source):
        assert listed(finish(read_links(folder / "c.wa", corpus))) == listed(links)


@given(st.lists(WORDS, min_size=1, unique=True), st.integers(1, 12))
def test_mkcls(folder, words, count):
    classes = [number % count for number in range(len(words))]
    (path,) = put(folder, {"classes": b"".join(mkcls_lines(words, classes))})
    assert read_classes(path)[0] == dict(zip(words, classes, strict=True))


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_corpus(tmp_path, name):
    corpus, expected = read(tmp_path, SAVED[name], tokenised=True).corpus, Corpus.of(PAIRS)
    for side, same in ((corpus.source, expected.source), (corpus.target, expected.target)):
        assert (side.forms, side.words) == (same.forms, same.words)
        assert side.word_ids.tolist() == same.word_ids.tolist()
        assert side.offsets.tolist() == same.offsets.tolist()


def test_every_format_of_the_registry_is_tried(tmp_path):
    tried = {read(tmp_path, files).format for files in SAVED.values()}
    assert tried == set(FORMATS) - {RUNNING_TEXT}


@pytest.fixture(scope="module")
def long_pairs():
    pairs = [(f"{'long' * 40} {number}", f"{'été' * 40} {number}") for number in range(2500)]
    return pairs, every_format(pairs)


@pytest.mark.parametrize("name", SAVED)
def test_a_preview_is_the_start_of_the_corpus(tmp_path, long_pairs, name):
    pairs, saved = long_pairs
    reading = finish(preview_corpus(put(tmp_path, saved[name]), ReadOptions(tokenised=True)))
    assert pairs_of(reading) == pairs[: len(reading.corpus)]
    assert reading.complete == (len(reading.corpus) == len(pairs)) == (name in READ_WHOLE)
