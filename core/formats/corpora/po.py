"""Gettext catalogues."""

import gettext
import re
from collections.abc import Iterator, Sequence

import polib

from wordweft.core.formats.corpora.accelerators import MARKERS, marker_of, without_accelerators
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.messages import Notice
from wordweft.core.words.languages import language_in
from wordweft.core.work import Work

_LINES_AT_ONCE = 500
_CHARSET = re.compile(r'^"Content-Type:.{0,40}charset=([\w-]+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))")
_BYTES = re.compile("[\udc80-\udcff]")
_BREAKS = re.compile("[\x00-\x1f\x85\u2028\u2029]")  # polib would end a line at some


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, rows, fuzzy, untranslated = files[0], RawPairs(), 0, 0
    charset = _CHARSET.search(file.opening)
    encoding = file.declares(charset[1] if charset else "")
    header: dict[str, str] = {}
    for catalogue in _catalogues(file):
        header |= catalogue.metadata
        for entry in catalogue:
            forms = entry.msgstr_plural
            translation = forms.get(_singular(header, len(forms)), "") if forms else entry.msgstr
            if entry.obsolete or not (entry.msgid or entry.msgctxt):
                continue
            if not translation:
                untranslated += 1
            elif entry.fuzzy:
                fuzzy += 1
            else:
                rows.add(_decoded(entry.msgid, encoding), _decoded(translation, encoding))
        yield file.progress
    rows = yield from _without_keys(file, rows, header.get("X-Accelerator-Marker", ""))
    rows.names = "source", header.get("Language") or "target"
    if fuzzy or untranslated:
        rows.notices.append(
            Notice(f"Entries left out: {fuzzy:,} fuzzy and {untranslated:,} untranslated.")
        )
    return rows


def _singular(header: dict[str, str], count: int) -> int:
    """Which of a message's `count` forms is that for n = 1."""
    rule = re.search(r"plural\s*=([^;]+)", header.get("Plural-Forms", ""))
    try:
        return int(gettext.c2py(rule[1].strip() if rule else "")(1))  # it allows only arithmetic
    except (ValueError, ArithmeticError):
        # With all six of CLDR's forms, or Arabic's, the first is for zero.
        return int(count == 6 or (count > 2 and language_in(header.get("Language", "")) == "ar"))


def _without_keys(file: InputFile, rows: RawPairs, declared: str) -> Work[RawPairs]:
    pairs = zip(rows.source, rows.target, strict=True)
    marker = declared if declared in tuple(MARKERS) else marker_of(pairs)
    if not marker:
        return rows
    plain = RawPairs()
    for pair in zip(rows.source, rows.target, strict=True):
        plain.add(*without_accelerators(pair, marker))
        if len(plain) % ROWS_PER_REPORT == 0:
            yield file.progress
    return plain


def _catalogues(file: InputFile) -> Iterator[polib.POFile]:
    """The file in runs of whole entries, since polib cannot stream."""
    lines: list[str] = []
    done, translated = 0, False
    for line in file.lines():
        line = _ESCAPE.sub(_known_escape, _BREAKS.sub(" ", line))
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


def _known_escape(escape: re.Match[str]) -> str:
    """One of C's escapes as polib takes it. A byte beyond ASCII waits as a surrogate."""
    octal, hexadecimal, letter = escape.groups()
    if letter:
        return {"a": " ", "b": " ", "'": "'", "?": "?"}.get(letter, escape[0])
    byte = (int(octal, 8) if octal else int(hexadecimal, 16)) % 256
    if byte > 127:
        return chr(0xDC00 + byte)
    return "\\" * (chr(byte) in '\\"') + max(chr(byte), " ")


def _decoded(text: str, encoding: str) -> str:
    if not _BYTES.search(text):
        return text
    return re.sub(
        "[\x00-\x7f\udc80-\udcff]+",
        lambda run: run[0].encode("ascii", "surrogateescape").decode(encoding, "replace"),
        text,
    )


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
