"""Comma-separated text, with the byte-order mark by which Excel knows UTF-8."""

import re
from collections.abc import Iterator
from itertools import chain

from wordweft.core.tables.formulas import inert_text
from wordweft.core.tables.table import Cell, Table

# Spreadsheets may split at semicolons too, which the csv module cannot be told to quote.
_NEEDS_QUOTES = re.compile(r'[",;]')


def chunks(table: Table) -> Iterator[str]:
    yield "\ufeff"
    for row in chain([table.header], table.rows):
        yield (",".join(map(_field, row)) or '""') + "\n"


def _field(cell: Cell) -> str:
    text = inert_text(cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
