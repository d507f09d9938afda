"""A table, and what every format does to its cells."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Integral

Cell = str | int | float

# What ends a line or a cell in some reader, and what XML and TeX cannot hold at all.
_BREAKS = "\t\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]  # read once, as the file is written


def cell_text(cell: Cell) -> str:
    """The cell on one line. A number has six significant digits, and NaN is an empty cell."""
    if isinstance(cell, str):
        return cell if cell.isprintable() else _UNPRINTABLE.sub(_visible, cell)
    if isinstance(cell, int | Integral):
        return str(cell)
    return "" if math.isnan(cell) else f"{cell:.6g}"


def run_on(row: Sequence[Cell], most: int) -> Iterator[Sequence[Cell]]:
    """The row and, where a cell has over `most` UTF-16 characters, further rows with the rest."""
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
