"""From a file to its paragraphs: the one way in for running text."""

import re
from importlib import import_module
from typing import NamedTuple

from wordweft.core.formats.files import OLD_OFFICE, ZIP, limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose.draft import MARKS, RAISED, Draft
from wordweft.core.formats.prose.layout import BULLET
from wordweft.core.formats.prose.plain import rejoined
from wordweft.core.formats.prose.wrapping import SOFT_HYPHEN, unwrapped
from wordweft.core.messages import InputError, Notice
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Progress, Work, portion

_READERS = {"html": "webpage", None: "plain"}  # the other modules are named as their kinds
_BINARY = ("docx", "odt", "pdf")
_MEMBER = re.compile(rb"PK\x03\x04.{26}(word|xl|ppt)/", re.DOTALL)
_MEDIA_TYPE = re.compile(rb"application/(?:vnd\.oasis\.opendocument\.([a-z]+)|(epub)\+zip)")
_PROLOGUE = r"\s*+(?:(?:<\?[^<>]*+>|<!--(?s:.*?)-->)\s*+)*+"
_HTML = re.compile(_PROLOGUE + r"<(?:!DOCTYPE\s+html|html[\s>])", re.IGNORECASE)
_FLAT_ODT = re.compile(_PROLOGUE + r"<office:document\s[^<>]*opendocument\.text")
_CUE = re.compile(r"\s*+(?:WEBVTT\s|(?:\d+\s++)?\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d:\d\d.*\n)")
_PAIR = re.compile(r"[^\t\n]*[^\s>]\t|.* \|\|\| ")  # a corpus whose first line has markup in it

_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True))
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_SPACES = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]{2,}|[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# After a stop, a raised number is no power and no tone.
_NOTE_MARK = re.compile(
    rf"(?<=[^\d{RAISED}][.,;:!?”»。，])[{RAISED}]+(?:,[{RAISED}]+)*(?![{RAISED}A-Za-z])"
)


class Prose(NamedTuple):
    paragraphs: list[Paragraph]
    notices: tuple[Notice, ...] = ()  # what was left out or assumed
    language: str = ""  # a code, if the file says
    encoding: str = ""  # of a text file


def kind_of(file: InputFile) -> str | None:
    """Its format, if it can only be running text: docx, odt, pdf, html or subtitles.

    A document that cannot be read, such as RTF, is refused by its name.
    """
    head, extension = file.head, file.extension
    if head.startswith(ZIP):
        return _zipped_kind(file)
    if head.startswith(OLD_OFFICE):
        if extension == ".docx" and "EncryptedPackage".encode("utf-16-le") in head:
            raise limits.locked(file.name)
        if extension in (".doc", ".docx") or "WordDocument".encode("utf-16-le") in head:
            raise _unread(file, "in Word's old format (DOC)")
        return None
    if head.startswith(b"{\\rtf"):
        raise _unread(file, "in Rich Text Format (RTF)")
    if head.startswith(b"%PDF-") or (extension == ".pdf" and b"%PDF-" in head[:1024]):
        return "pdf"
    if extension[1:] in _BINARY and (not head or b"\0" in head[:1024]):
        return extension[1:]  # a damaged one, as its reader will say
    opening = file.opening
    if _CUE.match(opening):
        return "subtitles"
    if _FLAT_ODT.match(opening):
        return "odt"
    if extension in (".html", ".htm", ".xhtml") and re.search(r"<[A-Za-z]", opening):
        return "html"
    return "html" if _HTML.match(opening) and not _PAIR.match(opening[:1000]) else None


def _zipped_kind(file: InputFile) -> str | None:
    if media := _MEDIA_TYPE.search(file.head[:200]):
        if media[2]:
            raise _unread(file, "an e-book (EPUB)")
        return "odt" if media[1] == b"text" else None
    if member := _MEMBER.search(file.head):
        return "docx" if member[1] == b"word" else None
    return file.extension[1:] if file.extension in (".docx", ".odt") else None


def _unread(file: InputFile, what: str) -> InputError:
    return InputError(
        f"{file.name} is {what}, which cannot be read. Save it as DOCX, ODT or plain text."
    )


def read_prose(file: InputFile) -> Work[Prose]:
    """Plain text, unless `kind_of` tells otherwise."""
    kind = kind_of(file)
    reader = import_module(f"{__package__}.{_READERS.get(kind, kind)}")
    draft: Draft = yield from portion(reader.read(file), 0, 0.9)
    if kind in ("docx", "odt"):
        draft.paragraphs = rejoined(draft.paragraphs)
    texts = unwrapped([paragraph.text for paragraph in draft.paragraphs])
    paragraphs: list[Paragraph] = []
    for number, (text, found) in enumerate(zip(texts, draft.paragraphs, strict=True)):
        if len(text) > limits.LINE_LENGTH:
            raise limits.too_long(f"{file.name}, paragraph {len(paragraphs) + 1}")
        if kind:
            text, marks = _NOTE_MARK.subn("", text)
            draft.left_out[MARKS] += marks
        if text := _tidied(text):
            paragraphs.append(Paragraph(text, found.is_heading))
        if number % 1000 == 0:
            yield Progress("Reading", 0.9 + 0.1 * number / len(texts))
    if not paragraphs:
        raise InputError(f"{file.name} has no text in it. Check that it is the right file.")
    if kind in _BINARY:
        return Prose(paragraphs, tuple(draft.notices(file.name)), draft.language)
    notices = (*file.notices(), *draft.notices(file.name))
    return Prose(paragraphs, notices, draft.language, file.encoding)


def _tidied(text: str) -> str:
    text = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text.replace(SOFT_HYPHEN, ""))
    text = _SPACES.sub(" ", cleaned(text)).strip()
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text
