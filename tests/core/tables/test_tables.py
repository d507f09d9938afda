import csv
import io
import re
import tempfile
import zipfile
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from wordweft.core.messages import InputError
from wordweft.core.tables import latex, xlsx
from wordweft.core.tables.formulas import inert_text, inert_texts, restored_text
from wordweft.core.tables.registry import TABLE_FORMATS, table_chunks
from wordweft.core.tables.table import PackedRows, Table, cell_text, cell_texts
from wordweft.core.tables.tsv import clipboard_text

HOSTILE = ["NULL", "({", "|||", "=1+1", "<b>", "\\", "$", '"', '"=A1"', "-ing", "@x", "{=1}"]
HOSTILE += ["<r>&</r>", "_x0041_", "\0", "\x1b", "\t", "\r\n", "\u2028", "\uffff", "语", "[1]", "%"]
words = st.lists(st.sampled_from(HOSTILE) | st.text(min_size=1, max_size=3), min_size=1, max_size=3)
tables = st.lists(st.tuples(words.map("".join), words.map("".join)), min_size=1, max_size=5)
EVERY_HOSTILE = [(word, word) for word in HOSTILE]


def written(rows, suffix, title="Title"):
    chunks = table_chunks(Table(title, ["a", "b"], iter(rows)), suffix)
    return b"".join(c.encode() if isinstance(c, str) else c for c in chunks)


def expected(rows, text):
    return [["a", "b"]] + [[text(cell) for cell in row] for row in rows]


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    ]


@pytest.mark.parametrize("word", ["=1+1", "+A1", "-ing", "@SUM(A1)", " =1", '"=1"', "\t=1", "-1+1"])
def test_what_could_be_a_formula_is_marked_as_text(word):
    assert inert_text(word) == "'" + word.replace("\t", " ")


@pytest.mark.parametrize("word", ["-", "--", "=", "+", "@", "-5", "+1,000.5", "a=b", '"', "'s", ""])
def test_ordinary_words_and_punctuation_stay(word):
    assert inert_text(word) == word


@given(st.text("'-=+@a1 \""))
def test_the_guard_against_formulas_can_be_taken_off(word):
    assert restored_text(inert_text(word)) == word


def test_a_cell_with_a_quotation_mark_anywhere_is_quoted():
    assert written([('"', 'a"b'), ("#", "'")], ".tsv") == b'a\tb\n""""\t"a""b"\n#\t\'\n'


def test_numbers_and_control_characters():
    cells = [np.int64(12345678), -3, np.float32(0.1), -1e-9, float("nan"), "a\nb\0"]
    assert list(map(inert_text, cells)) == ["12345678", "-3", "0.1", "-1e-09", "", "a b␀"]


@given(tables)
@example(EVERY_HOSTILE)
def test_plain_text_keeps_a_row_to_a_line(rows):
    wanted = expected(rows, inert_text)
    assert list(csv.reader(written(rows, ".tsv").decode().splitlines(), "excel-tab")) == wanted
    text = written(rows, ".CSV").decode()
    assert text[0] == "\ufeff" and list(csv.reader(text[1:].splitlines())) == wanted
    assert list(csv.reader(clipboard_text(rows).splitlines(), "excel-tab")) == wanted[1:]


@given(tables)
@example(EVERY_HOSTILE)
def test_a_workbook_holds_the_words_as_text(rows):
    data = written(rows, ".xlsx", title=rows[0][0])
    assert sheets(data) == [expected(rows, cell_text)]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_a_workbook_runs_on_past_its_limits(monkeypatch):
    long = "word " * 8_000 + "𠀀" * 20_000
    [sheet] = sheets(written([(1, long)], ".xlsx"))
    assert "".join(row[1] for row in sheet[1:]) == long
    assert max(len(row[1].encode("utf-16-le")) for row in sheet) <= 2 * 32_767
    monkeypatch.setattr(xlsx, "MOST_ROWS", 3)
    assert sheets(written([(n, np.float32(0.1)) for n in range(3)], ".xlsx")) == [
        [["a", "b"], [0, 0.1], [1, 0.1]],
        [["a", "b"], [2, 0.1]],
    ]


def test_a_sheet_states_its_extent():
    book = zipfile.ZipFile(io.BytesIO(written([(1, "")] * 600, ".xlsx")))
    assert b'<dimension ref="A1:B601"/>' in book.read("xl/worksheets/sheet1.xml")


def test_a_workbook_keeps_each_kind_of_cell():
    rows = [(True, np.int64(7)), (float("nan"), 1e-9), ("", " a "), (float("inf"), "_x0041_x0042_")]
    assert sheets(written(rows, ".xlsx"))[0][1:] == [
        [True, 7],
        ["", 1e-9],
        ["", " a "],
        ["", "_x0041_x0042_"],
    ]


def test_a_cancelled_workbook_leaves_no_scratch_files(tmp_path, monkeypatch):
    scratch = tempfile.NamedTemporaryFile
    monkeypatch.setattr(xlsx, "TemporaryFile", lambda: scratch(dir=tmp_path))
    chunks = table_chunks(Table("t", ["a"], [["x"]] * 3), ".xlsx")
    next(chunks)
    assert list(tmp_path.iterdir())
    chunks.close()
    assert not list(tmp_path.iterdir())


@given(st.lists(words.map("".join) | st.integers() | st.floats() | st.booleans(), min_size=1))
def test_a_column_is_written_as_its_cells_are(cells):
    for column in cells, *([c for c in cells if type(c) is kind] for kind in (str, int, float)):
        assert list(cell_texts(column)) == list(map(cell_text, column))
        assert list(inert_texts(column)) == list(map(inert_text, column))


def test_rows_may_differ_in_length():
    assert written([("x",), ("",), ("x", "y", "z")], ".tsv") == b'a\tb\nx\n""\nx\ty\tz\n'


class Cells(HTMLParser):
    def __init__(self):
        super().__init__()
        self.rows, self.inside = [], False

    def handle_starttag(self, tag, attrs):
        self.inside = tag in ("td", "th")
        if tag == "tr":
            self.rows.append([])

    def handle_endtag(self, tag):
        self.inside = False

    def handle_data(self, data):
        if self.inside:
            self.rows[-1].append(data)


@given(tables)
@example(EVERY_HOSTILE)
def test_no_word_becomes_html(rows):
    page = Cells()
    page.feed(written(rows, ".html", title="<tr>").decode())
    assert page.rows == expected(rows, cell_text)


@given(tables)
@example([*EVERY_HOSTILE, ("--", "^^5c")])
def test_no_word_becomes_latex(rows):
    meanings = {command: character for character, command in latex.COMMANDS.items()} | {
        "\\kern0pt{}": ""
    }
    command = re.compile("|".join(map(re.escape, meanings)))
    lines = written(rows, ".tex").decode().split("\\endfoot\n")[1].splitlines()[:-2]
    for line, row in zip(lines, rows, strict=True):
        for cell, word in zip(line.removesuffix(" \\\\").split(" & "), row, strict=True):
            assert not re.search(r"[\\{}$&#^_%~\[*]", command.sub("", cell)) and "--" not in cell
            assert command.sub(lambda match: meanings[match[0]], cell) == cell_text(word)


def test_latex_names_the_fonts_that_its_words_need_and_breaks_long_cells():
    western = written([("café", "word " * 1000)], ".tex").decode()
    assert "lualatex" not in western and western.count("word ") == 1000
    assert max(map(len, western.splitlines())) < 500
    chinese = written([("语", "λ")], ".tex").decode()
    assert "lualatex" in chinese and "CJK SC" in chinese and "Arabic" not in chinese


@pytest.mark.parametrize("suffix", TABLE_FORMATS)
def test_a_table_may_be_empty(suffix):
    assert written([], suffix)


def test_an_unknown_extension_is_refused_at_once():
    with pytest.raises(InputError, match=r"\.docx.*\.xlsx"):
        table_chunks(Table("t", ["a"], []), ".docx")


@given(tables)
@example(EVERY_HOSTILE)
@example([(f"{sign}=1", "") for sign in "'\x85\xa0\u1680\u2003\u3000\ufeff "])
def test_packed_rows_are_written_as_any_others(pairs):
    rows = [(first.replace("\n", " "), 7, second) for first, second in pairs]
    first, *others = zip(*rows, strict=True)
    packed = PackedRows([["\n".join([*first, ""]).encode(), *others]] * 2)
    assert list(packed) == 2 * rows
    heading, *lines = table_chunks(Table("", "abc", packed), ".tsv")
    plain = table_chunks(Table("", "abc", 2 * rows), ".tsv")
    assert heading + b"".join(lines).decode() == "".join(plain)
