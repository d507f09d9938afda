"""Comma-separated text, with the byte-order mark by which Excel knows UTF-8."""

from collections.abc import Iterator
from itertools import chain

from wordweft.core.tables.formulas import inert_texts
from wordweft.core.tables.table import Column, Table, batches, lines


def chunks(table: Table) -> Iterator[str]:
    yield "\ufeff"
    for columns in batches(chain([table.header], table.rows)):
        yield "\n".join([line or '""' for line in lines(map(_fields, columns), ",")]) + "\n"


def _fields(column: Column) -> list[str]:
    """Spreadsheets may split at semicolons too, which the csv module cannot be told to quote."""
    return [
        '"' + text.replace('"', '""') + '"' if '"' in text or "," in text or ";" in text else text
        for text in inert_texts(column)
    ]
