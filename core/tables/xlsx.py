"""An Excel workbook. What passes Excel's limits runs on: a cell below, a table on a new sheet."""

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from wordweft.core.tables.table import Cell, Table, cell_text, run_on

MOST_ROWS = 1_048_576
MOST_CHARACTERS = 32_767


def chunks(table: Table) -> Iterator[bytes]:
    """Empty chunks while the workbook is made, since a zip file is whole only at its end."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            yield from _fill(book, table)
            yield from _close(book)
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()  # or Windows could not remove the folder
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")


def _fill(book: Workbook, table: Table) -> Iterator[bytes]:
    sheet, line = _add_sheet(book, table), 1
    for row in table.rows:
        for cells in run_on(row, MOST_CHARACTERS):
            if line == MOST_ROWS:
                sheet, line = _add_sheet(book, table), 1
            _write_row(sheet, line, cells)
            line += 1
        yield b""


def _close(book: Workbook) -> Iterator[bytes]:
    with ThreadPoolExecutor(1) as pool:
        closing = pool.submit(book.close)
        while wait([closing], timeout=0.05).not_done:
            yield b""
    try:
        closing.result()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps


def _add_sheet(book: Workbook, table: Table) -> Worksheet:
    name = re.sub(r"[\[\]:*?/\\']", " ", cell_text(table.title))[:26].strip() or "Table"
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet(name if number == 1 else f"{name} ({number})")
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(table.header) - 1, 20)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    _write_row(sheet, 0, [cell_text(name) for name in table.header])
    return sheet


def _write_row(sheet: Worksheet, line: int, cells: Sequence[Cell]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, bool):
            sheet.write_boolean(line, column, cell)
        elif not isinstance(cell, str):
            if math.isfinite(cell):
                sheet.write_number(line, column, float(str(cell)))  # a float32's 0.1 stays 0.1
        elif cell.startswith("<r>") and cell.endswith("</r>"):
            # XlsxWriter would pass this on as raw XML; letter by letter it is escaped.
            sheet.write_rich_string(line, column, *cell)
        elif cell:
            sheet.write_string(line, column, cell)
