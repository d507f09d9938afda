"""Gettext catalogues."""

import re
from collections.abc import Iterator, Sequence

import polib

from wordweft.core.corpus.lines import unbroken
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import Rows
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import Notice
from wordweft.core.work import Work

_LINES_AT_ONCE = 500
_CHARSET = re.compile(r'^"Content-Type:.{0,40}charset=([\w-]+)', re.MULTILINE)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, rows, fuzzy, untranslated = files[0], Rows(), 0, 0
    if charset := _CHARSET.search(file.opening):
        file.declares(charset[1])
    for catalogue in _catalogues(file):
        rows.names = "source", catalogue.metadata.get("Language") or rows.names[1]
        for entry in catalogue:
            translation = entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr
            if entry.obsolete or not (entry.msgid or entry.msgctxt):
                continue
            if not translation:
                untranslated += 1
            elif entry.fuzzy:
                fuzzy += 1
            else:
                rows.add(entry.msgid, translation)
        yield file.progress
    if fuzzy or untranslated:
        rows.notices.append(
            Notice(f"Entries left out: {fuzzy:,} fuzzy and {untranslated:,} untranslated.")
        )
    return rows


def _catalogues(file: InputFile) -> Iterator[polib.POFile]:
    """The file in runs of whole entries, since polib cannot stream."""
    lines: list[str] = []
    done, translated = 0, False
    for line in (line for block in file.blocks() for line in unbroken(block)[:-1].split("\n")):
        start = line.lstrip()
        if translated and start.startswith(("#", "msgid", "msgctxt")):
            translated = False
            if len(lines) >= _LINES_AT_ONCE:
                yield _parsed(file, lines, done)
                done, lines = done + len(lines), []
        translated = translated or start.startswith("msgstr")
        lines.append(line)
    if not file.cut:
        yield _parsed(file, lines, done)


def _parsed(file: InputFile, lines: list[str], before: int) -> polib.POFile:
    try:
        # polib takes a string for a path if it can: the line ends rule that out.
        return polib.pofile("\n".join(["", *lines, ""]), encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        place = re.search(r"line (\d+)", str(error))
        raise file.error(
            before + (int(place[1]) - 1 if place else 1),
            'this entry is not valid PO. It needs msgid "..." and then msgstr "...", with \\" '
            "for a quotation mark inside.",
        ) from error
