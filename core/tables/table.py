"""A table, and what every format does to its cells."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, zip_longest
from numbers import Integral
from typing import cast

Cell = str | int | float
Column = Sequence[Cell]

ROWS_AT_ONCE = 250  # few enough that a table whose rows come slowly can still be cancelled

# What ends a line or a cell in some reader, and what XML and TeX cannot hold at all.
_BREAKS = "\t\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]  # read once, as the file is written


@dataclass(frozen=True, eq=False)
class PackedRows:
    """Rows of several cells that are made column by column, many at a time.

    A column may be UTF-8 with a line for each cell, from which a file is made far sooner.
    """

    batches: Iterable[Sequence[Column | bytes]]

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        for batch in self.batches:
            columns = (split_lines(each) if isinstance(each, bytes) else each for each in batch)
            yield from zip(*columns, strict=True)


def split_lines(column: bytes) -> list[str]:
    return column.decode().split("\n")[:-1]


def cell_text(cell: Cell) -> str:
    """The cell on one line. A number has six significant digits, and NaN is an empty cell."""
    if isinstance(cell, str):
        return cell if cell.isprintable() else _UNPRINTABLE.sub(_visible, cell)
    if isinstance(cell, int | Integral):
        return str(cell)
    return "" if math.isnan(cell) else f"{cell:.6g}"


def batches(rows: Iterable[Sequence[Cell]]) -> Iterator[list[Column]]:
    """The columns of some rows at a time. A column is checked far sooner than each of its cells."""
    for _, alike in groupby(rows, len):
        while batch := list(islice(alike, ROWS_AT_ONCE)):
            yield list(zip(*batch, strict=True))


def cell_texts(column: Column) -> Sequence[str]:
    """`cell_text` of each."""
    kinds, texts = set(map(type, column)), cast(Sequence[str], column)
    if kinds == {str} and "".join(texts).isprintable():
        return texts
    if kinds == {float}:
        return [f"{cell:.6g}" if cell == cell else "" for cell in column]
    return list(map(str if kinds <= {int, bool} else cell_text, column))


def escaped(texts: Sequence[str], escape: Callable[[str], str]) -> list[str]:
    """In one call, for an `escape` that leaves line ends as they are."""
    return escape("\n".join(texts)).split("\n")


def lines(columns: Iterable[Sequence[str]], between: str) -> Iterator[str]:
    return map(between.join, zip(*columns, strict=True))


def within(columns: list[Column], most: int) -> list[Column]:
    """With further rows for the rest of any cell that has over `most` UTF-16 characters."""
    if all(2 * len(cell) <= most for c in columns for cell in c if isinstance(cell, str)):
        return columns
    rows = (part for row in zip(*columns, strict=True) for part in _run_on(row, most))
    return list(zip(*rows, strict=True))


def _run_on(row: Sequence[Cell], most: int) -> Iterator[Sequence[Cell]]:
    pieces = (_pieces(cell_text(c), most) if isinstance(c, str) else [c] for c in row)
    return zip_longest(*pieces, fillvalue="")


def _pieces(text: str, most: int) -> Iterator[str]:
    """Cut after a space, where there is one."""
    start = 0
    while True:
        fitting = text[start : start + most].encode("utf-16-le")[: 2 * most]
        piece = fitting.decode("utf-16-le", "ignore")
        if start + len(piece) == len(text):
            yield piece
            return
        piece = piece[: piece.rfind(" ") + 1] or piece
        yield piece
        start += len(piece)


def _visible(match: re.Match[str]) -> str:
    """A space for a break, and Unicode's picture of any other control character."""
    character = match[0]
    if character in _BREAKS:
        return " "
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"
