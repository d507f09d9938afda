"""Tab-separated text, for files and for the clipboard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wordweft.core.tables.formulas import inert_text
from wordweft.core.tables.table import Cell, Table


def chunks(table: Table) -> Iterator[str]:
    """A line is a row."""
    for row in chain([table.header], table.rows):
        yield ("\t".join(map(_field, row)) or '""') + "\n"


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """A selection of cells, to be pasted into a spreadsheet."""
    return "\n".join("\t".join(map(_pasteable, row)) for row in rows)


def _field(cell: Cell) -> str:
    """R reads on from any quotation mark, through cells and rows."""
    text = inert_text(cell)
    return _quoted(text) if '"' in text else text


def _pasteable(cell: Cell) -> str:
    """A spreadsheet does so only from an opening one."""
    text = inert_text(cell)
    return _quoted(text) if text.startswith('"') else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
