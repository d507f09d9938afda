"""Bibles with a verse a line: joined verses, and a file of references that labels the pairs."""

import re
from itertools import islice

from wordweft.core.formats.corpora.plain import read_lines
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.lines import Lines
from wordweft.core.work import Work

RANGE = "<range>"
_REFERENCE = re.compile(r"(.*?)\d+[:._ ]\d+[a-z]?|(\d\d?)\d{6}")  # GEN 1:1, or 01001001
_NAMED = re.compile(  # 1 John 3:16, GEN_1_1, b.GEN.1.1
    r"(?:b\.)?((?:\d\.? ?)?[^\W\d_][^\d:/]*?)[ ._]*(\d{1,3})([:._ ])\d{1,3}(?:[-–]\d+|[a-z])?"
)
_NUMBERED = re.compile(r"(0?[1-9]|[1-8]\d)(?!000)(0\d\d|1[0-5]\d)(?!000)[01]\d\d")
_BIBLICAL = re.compile(  # how the books' English names and their codes begin
    r"[1-3] ?(sa|k[ig]|ch|co|th|ti|pe|jo|jn)|gen|exo|lev|num|deu|jos|jdg|jud|rut|ez[erk]|neh|est"
    r"|job|ps|pro(v|$)|ecc|sng|song|isa|jer|lam|dan|hos|jo[ehln]|amo|oba|mic|na[hm]|hab|ze[cp]|hag"
    r"|ma[lt]|mark|mrk|luk|jhn|acts?$|rom|gal|eph|ph[ilmp]|col|tit(us|$)|heb|ja[ms]|rev(el|$)",
    re.IGNORECASE,
)
_SAMPLE = 100  # ids


def join_ranges(rows: RawPairs) -> None:
    """Where either side says `<range>`, move both sides' text up to the verse before."""
    blocks = rows.source.blocks + rows.target.blocks
    if not any(b"<" in block and RANGE.encode() in block for block in blocks):
        return
    sides = list(rows.source), list(rows.target)
    books = [""] * len(rows) if rows.ids is None else list(map(_book, rows.ids))
    joined, first = [], 0
    for row in range(len(rows)):
        marked = [side for side in sides if side[row].strip() == RANGE]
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
            f"{counted(len(joined), 'verse')} marked {RANGE} went into the verse before, on "
            "both sides, and left an empty row."
        )
        rows.notices.append(Notice(text, tuple(joined)))


def _book(label: str) -> str:
    reference = _REFERENCE.fullmatch(label)
    return reference[reference.lastindex or 0] if reference else ""


def add_books_and_chapters(rows: RawPairs) -> None:
    """As metadata, if the ids are references. A table's own columns of those names come first."""
    taken = {name.casefold() for name in rows.metadata}
    first = list(map(_place, islice(rows.ids or (), _SAMPLE)))
    if rows.ids is None or sum(book != "" for book, _ in first) <= 0.8 * len(first):
        return
    books, chapters = Lines(), Lines()
    for book, chapter in map(_place, rows.ids):
        books.append(book)
        chapters.append(chapter)
    found = {"book": books, "chapter": chapters}
    rows.metadata |= {name: lines for name, lines in found.items() if name not in taken}


def _place(label: str) -> tuple[str, str]:
    """Without a colon, only a Bible's book tells a verse from `doc.1.2`."""
    if numbered := _NUMBERED.fullmatch(label):
        return str(int(numbered[1])), str(int(numbered[2]))
    named = _NAMED.fullmatch(label)
    if named and (named[3] == ":" or _BIBLICAL.match(named[1])):
        return named[1], str(int(named[2]))
    return "", ""


def label_from(file: InputFile, rows: RawPairs, partial: bool) -> Work[None]:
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
