"""Tab-separated text, for files and for the clipboard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from wordweft.core.formats.tables.formulas import inert_text
from wordweft.core.formats.tables.table import Cell, Table


def chunks(table: Table) -> Iterator[str]:
    """No quoting: a line is a row, and a quotation mark is text."""
    for row in chain([table.header], table.rows):
        yield "\t".join(map(inert_text, row)) + "\n"


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """A selection of cells, to be pasted into a spreadsheet."""
    return "\n".join("\t".join(map(_pasteable, row)) for row in rows)


def _pasteable(cell: Cell) -> str:
    """A spreadsheet reads on from an opening quotation mark, through cells and rows."""
    text = inert_text(cell)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
