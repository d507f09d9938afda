from pathlib import Path

import pytest

import wordweft as api
from tests.app.projects import linked, texts


@pytest.fixture
def saved(wordweft):
    """With the first pair checked."""
    wordweft("align s.txt t.txt --save p.weft")
    api.save_project(api.correct(api.open_project("p.weft"), 0, [(1, 1), (3, 0)]), "p.weft")
    Path("more.tsv").write_text("a small child\tein kleines Kind\n", encoding="utf-8")
    return lambda: api.open_project("p.weft")


def test_add_aligns_the_new_pairs_and_keeps_the_work(wordweft, saved):
    assert "2 documents, 12 pairs. This run is behind" in wordweft("add p.weft more.tsv").err
    assert "child-Kind" in linked(saved(), 11) and linked(saved(), 0) == "house-Haus small-das"
    assert len(wordweft("align p.weft").out.splitlines()) == 12
    before = Path("p.weft").read_bytes()
    for line in "more.tsv", "missing.tsv", "p.weft", "more.tsv --replace other":
        wordweft(f"add p.weft {line}", status=2)
    wordweft("add more.tsv s.txt t.txt", status=2)
    assert Path("p.weft").read_bytes() == before


def test_a_document_is_replaced_and_removed_and_what_is_flagged_is_listed(wordweft, saved):
    wordweft("add p.weft more.tsv")
    Path("more.tsv").write_text("a big child\tein großes Kind\n", encoding="utf-8")
    wordweft("add p.weft more.tsv --replace more.tsv")
    assert texts(saved())[11:] == [("a big child", "ein großes Kind")]
    assert "flagged" in wordweft("remove p.weft s.txt").err
    assert "house–Haus" in wordweft("flagged p.weft").out.splitlines()[1]


def test_a_project_is_split_anew_and_swapped(wordweft, saved):
    wordweft("retokenise p.weft --keep-case")
    wordweft("swap p.weft")
    assert "Haus" in saved().corpus.source.words and linked(saved(), 0) == "das-small Haus-house"
    assert "It had --keep-case" in wordweft("retokenise p.weft --word-characters #").err


def test_a_pair_is_retyped_split_merged_inserted_and_deleted(wordweft, saved):
    before = texts(saved())
    wordweft("edit p.weft 1 --split 2 2")
    assert texts(saved())[:2] == [("the house", "das Haus"), ("is small", "ist klein")]
    wordweft("edit p.weft 1 --merge")
    assert texts(saved()) == before and "house-Haus" in linked(saved(), 0)
    wordweft("edit p.weft 1 --insert after --source", "a book", "--target", "ein Buch")
    wordweft("edit p.weft 2 --target", "das Buch")
    assert texts(saved())[1] == ("a book", "das Buch") and "book-Buch" in linked(saved(), 1)
    wordweft("edit p.weft 2 --source", "")
    assert texts(saved())[1] == ("", "das Buch")
    wordweft("edit p.weft 2 --delete")
    assert texts(saved()) == before

    held = Path("p.weft").read_bytes()
    for line in (
        *("1", "1 --merge --delete", "1 --source a --split 1 1", "1 --insert after --merge"),
        *("1 --split 0 0", "1 --split 99 1", "1-2 --delete", "99 --delete", "11 --merge"),
    ):
        wordweft(f"edit p.weft {line}", status=2)
    assert Path("p.weft").read_bytes() == held


def test_a_document_is_paired_again(wordweft, saved):
    wordweft("pair-again p.weft 2", status=2)
    wordweft("pair-again p.weft 1")
    assert "pairing" in saved().text[1].metadata and linked(saved(), 0) == "house-Haus small-das"
