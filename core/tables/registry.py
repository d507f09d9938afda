"""The table formats on offer. Light to import: a writer is loaded when it is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from wordweft.core.messages import InputError
from wordweft.core.tables.table import Table


@dataclass(frozen=True)
class TableFormat:
    title: str
    module: str  # under wordweft.core.tables


TABLE_FORMATS = {
    ".tsv": TableFormat("Tab-separated text", "tsv"),
    ".csv": TableFormat("Comma-separated text", "csv"),
    ".xlsx": TableFormat("Excel workbook", "xlsx"),
    ".html": TableFormat("Web page", "html"),
    ".tex": TableFormat("LaTeX", "latex"),
}
OTHER_SUFFIXES = {"": ".tsv", ".txt": ".tsv", ".tab": ".tsv", ".htm": ".html", ".latex": ".tex"}


def table_format(suffix: str) -> TableFormat:
    """The format that a file's extension, such as `.xlsx`, asks for."""
    found = TABLE_FORMATS.get(OTHER_SUFFIXES.get(suffix.lower(), suffix.lower()))
    if found is None:
        raise InputError(
            f"A table cannot be written as {suffix}. "
            f"End the file's name with one of {', '.join(TABLE_FORMATS)}."
        )
    return found


def table_chunks(table: Table, suffix: str) -> Iterator[str | bytes]:
    """The table as the chunks of a file with this extension, for `write_files`."""
    writer = import_module(f"wordweft.core.tables.{table_format(suffix).module}")
    return writer.chunks(table)
