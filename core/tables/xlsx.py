"""An Excel workbook. What passes Excel's limits runs on: a cell below, a table on a new sheet.

XlsxWriter makes the workbook and each sheet's headings. It takes many times longer over a cell than
all else in an export, so the rows below them are added as markup (ECMA-376, part 1, 18.3.1.4).
"""

import math
import re
from collections.abc import Iterator
from html import escape
from io import BytesIO
from itertools import chain, count
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from wordweft.core.tables.table import (
    Cell,
    Column,
    Table,
    batches,
    cell_text,
    cell_texts,
    escaped,
    lines,
    within,
)

MOST_ROWS = 1_048_576
MOST_CHARACTERS = 32_767
SHEET = "xl/worksheets/sheet{}.xml"
_SPACED = ' xml:space="preserve"'
_LIKE_A_CODE = re.compile("_(?=x[0-9a-fA-F]{4}_)")  # Excel would read _x0041_ as A


def chunks(table: Table) -> Iterator[bytes]:
    """Empty chunks while the workbook is made, since a zip file is whole only at its end."""
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as book:
            yield from _fill(book, table)
            sheets = book.namelist()
            with _headed(table, len(sheets)) as rest:
                for name in rest.namelist():
                    if name not in sheets:
                        book.writestr(name, rest.read(name))
        yield from _pieces(file)


def _fill(book: ZipFile, table: Table) -> Iterator[bytes]:
    rest = (within(columns, MOST_CHARACTERS) for columns in batches(table.rows))
    columns = next(rest, [])
    for number in count(1):
        with TemporaryFile() as rows:  # a sheet begins by saying how many it has
            line = 1
            while columns and line < MOST_ROWS:
                fitting = min(len(columns[0]), MOST_ROWS - line)
                rows.write(_rows([column[:fitting] for column in columns], line + 1))
                line, left = line + fitting, [column[fitting:] for column in columns]
                columns = left if left[0] else next(rest, [])
                yield b""
            yield from _add_sheet(book, table, number, rows, line)
        if not columns:
            return


def _add_sheet(
    book: ZipFile, table: Table, number: int, rows: IO[bytes], last: int
) -> Iterator[bytes]:
    name = SHEET.format(number)
    extent = f'<dimension ref="A1:{xl_col_to_name(max(len(table.header) - 1, 0))}{last}"/>'
    with _headed(table, number) as headed:
        xml = re.sub(b"<dimension [^>]*>", extent.encode(), headed.read(name))
    opening, mark, ending = xml.partition(b"</sheetData>")
    with book.open(name, "w", force_zip64=rows.tell() + len(xml) > ZIP64_LIMIT) as sheet:
        for piece in chain([opening], _pieces(rows), [mark, ending]):
            sheet.write(piece)
            yield b""


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(1 << 20), b"")


def _headed(table: Table, sheets: int) -> ZipFile:
    """A workbook of that many sheets, each with only the headings."""
    name = re.sub(r"[\[\]:*?/\\']", " ", cell_text(table.title))[:26].strip() or "Table"
    with Workbook(data := BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for number in range(1, sheets + 1):
            sheet = book.add_worksheet(name if number == 1 else f"{name} ({number})")
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(table.header) - 1, 20)
            sheet.set_row(0, None, bold)
            for column, title in enumerate(map(cell_text, table.header)):
                if title.startswith("<r>") and title.endswith("</r>"):
                    # XlsxWriter would pass this on as raw XML; letter by letter it is escaped.
                    sheet.write_rich_string(0, column, *title)
                else:
                    sheet.write_string(0, column, title)
    return ZipFile(data)


def _rows(columns: list[Column], first: int) -> bytes:
    numbers = list(map(str, range(first, first + len(columns[0]))))
    cells = (_cells(column, xl_col_to_name(n), numbers) for n, column in enumerate(columns))
    rows = zip(numbers, lines(cells, ""), strict=True)
    return "".join([f'<row r="{number}">{row}</row>' for number, row in rows]).encode()


def _cells(column: Column, letter: str, numbers: list[str]) -> list[str]:
    words = cell_texts([cell if isinstance(cell, str) else "" for cell in column])
    return [
        f'<c r="{letter}{number}" t="inlineStr"><is><t{_SPACED * (text != text.strip())}>'
        f"{text}</t></is></c>"
        if text
        else _number(cell, letter + number)
        for number, cell, text in zip(numbers, column, escaped(words, _as_text), strict=True)
    ]


def _as_text(text: str) -> str:
    return _LIKE_A_CODE.sub("_x005F_", escape(text, quote=False))


def _number(cell: Cell, place: str) -> str:
    if isinstance(cell, bool):
        return f'<c r="{place}" t="b"><v>{cell:d}</v></c>'
    if isinstance(cell, str) or not math.isfinite(cell):
        return ""
    return f'<c r="{place}"><v>{cell!s}</v></c>'  # by str, a float32's 0.1 stays 0.1
