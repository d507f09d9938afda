"""Tab-separated text, for files and for the clipboard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wordweft.core.tables.formulas import inert_text, inert_texts
from wordweft.core.tables.table import Cell, Column, PackedRows, Table, batches, lines
from wordweft.core.work import in_order


def chunks(table: Table) -> Iterator[str | bytes]:
    """A line is a row."""
    if not isinstance(table.rows, PackedRows):
        yield from _lines(chain([table.header], table.rows))
        return
    from wordweft.core.tables.packed import packed_lines  # numba would slow the window's start

    yield from _lines([table.header])
    yield from in_order(lambda columns: packed_lines(columns, _fields), table.rows.batches)


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """A selection of cells, to be pasted into a spreadsheet."""
    return "\n".join("\t".join(map(_pasteable, row)) for row in rows)


def _lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    for columns in batches(rows):
        yield "\n".join([line or '""' for line in lines(map(_fields, columns), "\t")]) + "\n"


def _fields(column: Column) -> list[str]:
    """R reads on from any quotation mark, through cells and rows."""
    return [_quoted(text) if '"' in text else text for text in inert_texts(column)]


def _pasteable(cell: Cell) -> str:
    """A spreadsheet does so only from an opening one."""
    text = inert_text(cell)
    return _quoted(text) if text.startswith('"') else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
