"""Tab-separated text, for files and for the clipboard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wordweft.core.tables.formulas import inert_text, inert_texts
from wordweft.core.tables.table import Cell, Column, Table, batches, lines


def chunks(table: Table) -> Iterator[str]:
    """A line is a row."""
    for columns in batches(chain([table.header], table.rows)):
        yield "\n".join([line or '""' for line in lines(map(_fields, columns), "\t")]) + "\n"


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """A selection of cells, to be pasted into a spreadsheet."""
    return "\n".join("\t".join(map(_pasteable, row)) for row in rows)


def _fields(column: Column) -> list[str]:
    """R reads on from any quotation mark, through cells and rows."""
    return [_quoted(text) if '"' in text else text for text in inert_texts(column)]


def _pasteable(cell: Cell) -> str:
    """A spreadsheet does so only from an opening one."""
    text = inert_text(cell)
    return _quoted(text) if text.startswith('"') else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
