from dataclasses import replace

import numpy as np
import pytest

from tests.core.formats.saving import put, read
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.classes import read_classes
from wordweft.core.formats.links import giza, pharaoh
from wordweft.core.formats.links.reading import read_gold, read_links
from wordweft.core.links.links import FORWARD, POSSIBLE, Link, Links
from wordweft.core.messages import InputError
from wordweft.core.ragged import Texts
from wordweft.core.work import finish

CORPUS = Corpus.of([("a b", "x y z"), ("c d e", "u v w")])


def positions(links):
    return [[link[:2] for link in links[row]] for row in range(len(links))]


def links_in(folder, text):
    return finish(read_links(*put(folder, {"l.txt": text}), CORPUS))


def gold_in(folder, text, **options):
    return finish(read_gold(*put(folder, {"g.txt": text}), CORPUS, **options))


def test_pharaoh_in_any_order_and_spelling(tmp_path):
    links = links_in(tmp_path, "\ufeff1p2\t0?0  0-0 \r\n2?1:0.25\r\n\r\n")
    assert links[0] == [Link(0, 0), Link(1, 2, 1, POSSIBLE)]
    assert links[1] == [Link(2, 1, 0.25, POSSIBLE)]


def test_pharaoh_as_printed():
    links = Links.of([[], [Link(0, 10, 0.984), Link(12345, 9, 1, POSSIBLE)], []])
    assert b"".join(pharaoh.link_lines(links)) == b"\n0-10 12345?9\n\n"
    assert b"".join(pharaoh.link_lines(links, True)) == b"\n0-10:0.98 12345?9:1.00\n\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0-0\n", "1 line but the corpus has 2"),
        ("0-0\n\n0-0\n", "3 lines"),
        ("0-0\n1-x\n", "line 2: '1-x'"),
        ("0-0\n0-3\n", "line 2: a link points outside"),
        ("0-0\n0-65536\n", "line 2"),
        ("0-0\n0-" + "9" * 30, "line 2"),
        ("1 1 1 S\n3 1 1 S\n", "line 2: the corpus has no sentence 3"),
        ("# Sentence pair (1)\nx y\nNULL ({ }) a ({ 1 }) b ({ 2 })\n", "other tokens"),
        ("# Sentence pair (1)\nx y z\nNULL ({ }) a ({ 4 }) b ({ })\n", "line 3: positions"),
        ("# Sentence pair (1)\nx y z\nNULL ({ }) a a ({ 1 }) b ({ })\n", "line 3: expected"),
    ],
)
def test_faulty_links_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        links_in(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("0-0 1-2\n", "as written"),
        ("1-1 2-3\n", "as one-based"),
        ("0-0 2-1\n", "with its sides swapped"),
        ("1-1 3-2\n", "as one-based with its sides swapped"),
        ("01 1 1 S\n01 2 3\n01 0 2 P\n", "as written"),
    ],
)
def test_gold_takes_the_first_reading_that_fits(tmp_path, text, reading):
    gold = gold_in(tmp_path, text)
    assert positions(gold.links) == [[(0, 0), (1, 2)]]
    assert gold.rows.tolist() == [0]
    assert gold.notices[0].text == f"g.txt was read {reading}."
    assert "covers 1 of the 2 pairs" in gold.notices[1].text


def test_wpt_gold_may_be_declared_zero_based(tmp_path):
    assert positions(gold_in(tmp_path, "1 0 0 S\n1 1 2 S\n", base=0).links) == [[(0, 0), (1, 2)]]


@pytest.mark.parametrize(
    "line", ["a b\tx y z\t{}", "a b\tx y z\t{}\t", "17\t{}", "1 2\t3 4 5\t{}", "{}\t"]
)
def test_links_may_follow_other_columns(tmp_path, line):
    text = f"{line}\n{line}\n".format("0-0\t1-2", "")
    assert positions(links_in(tmp_path, text)) == [[(0, 0), (1, 2)], []]


def test_gold_that_fits_no_reading_is_refused_at_its_line(tmp_path):
    with pytest.raises(InputError, match=r"g\.txt, line 2"):
        gold_in(tmp_path, "1-1\n7-1\n")
    with pytest.raises(InputError, match="line 1"):
        gold_in(tmp_path, "2-3\n", base=0)


def test_a_far_better_reading_leaves_the_choice_to_the_user(tmp_path):
    corpus, found = Corpus.of([("a b c", "x y z")] * 10), Links.of([[(0, 1), (1, 0)]] * 10)
    (path := tmp_path / "gold.txt").write_text("1-2 2-1\n" * 10, encoding="utf-8")
    with pytest.raises(InputError, match="far better with the links when read as one-based"):
        finish(read_gold(path, corpus, compared=found))
    for base, first in (0, (1, 2)), (1, (0, 1)):
        assert finish(read_gold(path, corpus, base, compared=found)).links[0][0][:2] == first


def test_ids_before_the_links_name_their_pairs(tmp_path):
    corpus, path = Corpus.of([("a b c", "x y z")] * 3), tmp_path / "gold.txt"
    labelled = replace(corpus, ids=Texts.of(["s1", "s2", "s3"]))
    for given, text, rows in (
        (labelled, "s3\t0-1\ns1\t0-2\n", [2, 0]),
        (corpus, "3\t0-1\n1\t0-2\n", [2, 0]),
        (corpus, "0\t0-1\n1\t0-2\n", [0, 1]),
    ):
        path.write_text(text, encoding="utf-8")
        gold = finish(read_gold(path, given))
        assert [gold.links[gold.rows.tolist().index(row)][0].target for row in rows] == [1, 2]


def test_a3_gives_each_target_word_once():
    links = Links.of([[Link(0, 0, 0.9), Link(1, 0, 0.5, FORWARD), Link(1, 2, 0.5)], []])
    assert giza.unfitting(links) == 1
    assert b"".join(giza.a3_lines(CORPUS, links, np.array([0.25, 1]))).decode().split("\n")[:3] == [
        "# Sentence pair (1) source length 2 target length 3 alignment score : 0.25",
        "x y z",
        "NULL ({ 2 }) a ({ }) b ({ 1 3 })",
    ]


def test_an_a3_file_of_the_other_direction_is_turned_round(tmp_path):
    links = Links.of([[(1, 2)], [(0, 1)]])
    reverse = b"".join(giza.a3_lines(CORPUS.swapped(), links.swapped(), np.ones(2)))
    assert positions(links_in(tmp_path, reverse)) == positions(links)
    assert positions(read(tmp_path, {"r": reverse}, swap=True).links) == positions(links)


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("1\t7\r\nof\t12\r\nOn\t12\r\n", 5, 10),
        ("1 0 55\n\nof 2 40\nOn 2 2\n", "0", 0),
        ("01\t1\t9\n1\tof\t4\n1\tOn\t2", 0, 1),
    ],
)
def test_class_files(tmp_path, text, one, other):
    assert read_classes(*put(tmp_path, {"classes": text}))[0] == {
        "1": one,
        "of": other,
        "On": other,
    }


@pytest.mark.parametrize("text", ["a\t2\nb\n", "a\t2\nb\tc\n", "a\t2\na\t3\n"])
def test_faulty_class_files_are_refused(tmp_path, text):
    with pytest.raises(InputError, match="line 2"):
        read_classes(*put(tmp_path, {"classes": text}))
