"""Bibles with a verse a line: joined verses, and a file of references that labels the pairs."""

from wordweft.core.corpus.lines import Lines
from wordweft.core.formats.corpora.plain import read_lines
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import Rows
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work

_RANGE = "<range>"


def join_ranges(rows: Rows) -> None:
    """Where either side says `<range>`, move both sides' text up to the verse before."""
    blocks = rows.source.blocks + rows.target.blocks
    if not any(b"<" in block and _RANGE.encode() in block for block in blocks):
        return
    sides = list(rows.source), list(rows.target)
    joined, first = [], 0
    for row, verses in enumerate(zip(*sides, strict=True)):
        if _RANGE not in map(str.strip, verses):
            first = row
            continue
        joined.append(row)
        for side, verse in zip(sides, verses, strict=True):
            side[row] = ""
            if verse.strip() not in ("", _RANGE):
                side[first] += f" {verse.strip()}"
    if joined:
        rows.source, rows.target = map(Lines.of, sides)
        text = (
            f"{counted(len(joined), 'verse')} marked {_RANGE} went into the verse before, on "
            "both sides, and left an empty row."
        )
        rows.notices.append(Notice(text, tuple(joined)))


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
