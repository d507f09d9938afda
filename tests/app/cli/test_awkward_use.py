"""Degenerate corpora, unwritable places, pipes and closed streams."""

import json
import os
import sys
import threading
from pathlib import Path

import pytest

from tests.core.formats.saving import put
from wordweft.app.workflows import reading
from wordweft.core.align.registry import MODELS

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs FIFOs and any file name")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("text", ["a\n", "a b c\n" * 12, "\na b\n\n"])
def test_degenerate_corpora_get_a_line_for_each_pair(wordweft, model, text):
    put(Path(), {"s.txt": text, "t.txt": text})
    wordweft(f"run s.txt t.txt --model {model} --out out")
    assert Path("out/links.txt").read_bytes().count(b"\n") == text.count("\n")
    json.loads(Path("out/summary.json").read_bytes(), parse_constant=pytest.fail)


def test_notices_list_their_pairs_once(wordweft):
    put(Path(), {"s.txt": "a\n\na b c\n", "t.txt": "x\ny\nz\n"})
    empty, long = wordweft("align s.txt t.txt --max-length 2").err.splitlines()
    assert empty.endswith("(Pair 2.)")
    assert long.count("3") == 1


def test_one_file_is_enough_for_a_monolingual_run(wordweft):
    wordweft("run s.txt --monolingual --out out")
    assert b"house\t" in Path("out/source.classes").read_bytes()


def test_given_classes_keep_their_numbers(wordweft):
    put(Path(), {"s.txt": "a b\nc d\n", "k": "a\t7\nb\t7\nc\t12\nd\t1\n"})
    wordweft("cluster s.txt --monolingual --source-classes k --as-given --out out")
    assert Path("out/source.classes").read_bytes() == b"a\t7\nb\t7\nc\t12\nd\t2\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out s.txt/below", "not a folder"),
        ("--save s.txt/p.weft", "not a folder"),
        ("--out out --save out/links.txt", "another name"),
        ("--out out --save out", "another name"),
    ],
)
def test_a_bad_place_is_refused_before_the_work(wordweft, monkeypatch, options, cause):
    monkeypatch.delattr(reading, "read")
    assert cause in wordweft(f"align s.txt t.txt {options}", status=2).err
    assert sorted(path.name for path in Path().iterdir()) == ["s.txt", "t.txt"]


def test_a_project_among_text_files_is_named(wordweft):
    assert "p.weft is a project" in wordweft("read p.weft t.txt", status=2).err


@pytest.mark.parametrize("option", ["--threshold", "--effort", "--held-out"])
def test_nan_is_no_setting(wordweft, option):
    assert "linked" not in wordweft(f"run s.txt t.txt --out out {option} nan", status=2).err


def test_case_is_not_kept_for_a_model_that_folded_it(wordweft):
    wordweft("align s.txt t.txt --save p.weft")
    assert "folded" in wordweft("align s.txt t.txt --using p.weft --keep-case", status=2).err


def test_a_final_slash_makes_a_folder(wordweft):
    wordweft("align s.txt t.txt --save p.weft")
    wordweft("export p.weft --format pharaoh --out v1.2/")
    wordweft("export p.weft --format lexicon --out new/")
    assert Path("v1.2/links.txt").is_file()
    assert Path("new/lexicon.tsv").is_file()


def test_the_guessed_encoding_of_ids_is_named(wordweft):
    put(Path(), {"c.tsv": "a\tx\n", "ids": "Genèse, première leçon\n".encode("cp1252")})
    assert "Genèse" in wordweft("read c.tsv --ids ids").err


def test_closed_streams(wordweft, monkeypatch):
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stderr", None)
        assert wordweft("read s.txt t.txt").out
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stdout", None)
        assert "closed" in wordweft("read s.txt t.txt", status=2).err


@posix_only
def test_a_file_behind_a_stream_is_not_replaced(wordweft):
    wordweft("align s.txt t.txt --save p.weft")
    with Path("log").open("ab") as log:
        wordweft(f"export p.weft --format lexicon --out /dev/fd/{log.fileno()}", status=2)
    assert not Path("log").read_bytes()


@posix_only
def test_a_fifo_is_opened_once(wordweft):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[b"a\tx\n"], daemon=True).start()
    assert wordweft("read pipe").out == "a\tx\n"


@posix_only
def test_a_file_name_that_is_not_unicode(wordweft):
    name = Path("s.txt").rename(os.fsdecode(b"caf\xe9.txt"))
    wordweft(f"run {name} t.txt --out out")
    json.loads(Path("out/summary.json").read_bytes())
    for table in "xlsx", "html":
        wordweft(f"export out/project.weft --format classes --out c.{table}")


@pytest.mark.parametrize("line", ["read", "run s.txt t.txt --out"])
def test_a_path_that_the_system_refuses(wordweft, line):
    assert "too long" in wordweft(line, "x" * 300, status=2).err
