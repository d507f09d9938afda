"""What files say of each pair beside its text, and how our own exports head it."""

import re
from collections.abc import Iterable

from wordweft.core.messages import Notice
from wordweft.core.words.lines import Lines, cleaned

Columns = dict[str, Lines]  # by name, each with a row for each pair

MOST_FIELDS = 200
FIXED = "id", "document", "source", "target", "checked", "excluded", "note"  # an export's columns
_CLASHED = re.compile(r"(.+?)(?: \(metadata\))+")


class SparseColumns:
    """Fields that any pair may be the first to have."""

    def __init__(self) -> None:
        self.columns: Columns = {}
        self.notices: list[Notice] = []

    def add(self, row: int, named: Iterable[tuple[str, str]]) -> None:
        """Rows come in order. A name's several values are joined."""
        values: dict[str, list[str]] = {}
        for name, value in named:
            values.setdefault(cleaned(name), []).append(value.strip())
        for name, own in values.items():
            if name not in self.columns and len(self.columns) == MOST_FIELDS:
                self.notices = [
                    Notice(f"Only the first {MOST_FIELDS} kinds of property were read.")
                ]
                continue
            lines = self.columns.setdefault(name, Lines())
            lines.pad(row)
            lines.append("; ".join(filter(None, own)))


def is_filled(lines: Lines) -> bool:
    return any(block.strip() for block in lines.blocks)


def headings_for(names: Iterable[str]) -> list[str]:
    """For fields that follow the fixed columns. A name that is taken gets ` (metadata)`."""
    return [name + " (metadata)" * _is_fixed(name) for name in names]


def as_before_export(columns: Columns) -> Columns:
    """Fields get their names back. A fixed column stays as one if it tells pairs apart."""
    fields = {
        name.removesuffix(" (metadata)") if _is_fixed(name) else name: lines
        for name, lines in columns.items()
        if name not in FIXED
    }
    for name in (name for name in FIXED if name in columns):
        values = {value.casefold() for value in columns[name]} - {""}
        if len(values) > 1 or (name != "document" and values - {"false"}):
            free = name
            while free in fields:
                free += " (Wordweft)"
            fields[free] = columns[name]
    return fields


def _is_fixed(name: str) -> bool:
    clashed = _CLASHED.fullmatch(name)
    return (clashed[1] if clashed else name).casefold() in FIXED
