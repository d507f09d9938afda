"""Bibles with a verse a line: joined verses, and a file of references that labels the pairs."""

import re

from wordweft.core.formats.corpora.plain import read_lines
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.rows import Rows
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.lines import Lines
from wordweft.core.work import Work

_RANGE = "<range>"
_REFERENCE = re.compile(r"(.*?)\d+[:._ ]\d+[a-z]?|(\d\d?)\d{6}")  # GEN 1:1, or 01001001


def join_ranges(rows: Rows) -> None:
    """Where either side says `<range>`, move both sides' text up to the verse before."""
    blocks = rows.source.blocks + rows.target.blocks
    if not any(b"<" in block and _RANGE.encode() in block for block in blocks):
        return
    sides = list(rows.source), list(rows.target)
    books = [""] * len(rows) if rows.ids is None else list(map(_book, rows.ids))
    joined, first = [], 0
    for row in range(len(rows)):
        marked = [side for side in sides if side[row].strip() == _RANGE]
        for side in marked:
            side[row] = ""
        # A range goes on from a verse of its own book, and not from a gap in the translation.
        if books[row] != books[first] or not any(side[first].strip() for side in marked):
            first = row
            continue
        joined.append(row)
        for side in sides:
            verse, side[row] = side[row].strip(), ""
            side[first] += f" {verse}" if verse else ""
    rows.source, rows.target = map(Lines.of, sides)
    if joined:
        text = (
            f"{counted(len(joined), 'verse')} marked {_RANGE} went into the verse before, on "
            "both sides, and left an empty row."
        )
        rows.notices.append(Notice(text, tuple(joined)))


def _book(label: str) -> str:
    reference = _REFERENCE.fullmatch(label)
    return reference[reference.lastindex or 0] if reference else ""


def label_from(file: InputFile, rows: Rows, partial: bool) -> Work[None]:
    """Label the pairs with the file's lines. `partial` rows are only the first of the corpus."""
    ids = yield from read_lines(file)
    count = len(ids)
    if count < len(rows) or not (ids.cut(len(rows)) or partial):
        raise InputError(
            f"{file.name} has {counted(count, 'line')} but the corpus has "
            f"{counted(len(rows), 'pair')}. Give one id for each pair."
        )
    rows.label(ids)
    rows.notices += file.notices()
