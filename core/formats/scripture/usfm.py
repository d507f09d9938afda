"""The verses of a USFM or USX file, without all that stands around and within them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordweft.core.formats.corpora.markup import elements
from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.scripture.books import PERIPHERAL
from wordweft.core.messages import Notice
from wordweft.core.work import Work

_MARKER = re.compile(r"\\\+?([A-Za-z][A-Za-z0-9]*(?:-[se]\b)?|(?=\*))(\*|\s?)")
# Paragraphs that are no part of a verse: identification, introductions, titles and headings.
_APART = re.compile(
    r"(?:id|ide|usfm|sts|rem|restore|periph|h|toca?|mte?|ms|mr|s|sr|r|d|sp|sd|cl|cp|cd|qa|qd|lit"
    r"|imte?|is|ip[ciqr]?|im[iq]?|iq|ib|ili|iot?|iex|ie)\d*"
)
_PARAGRAPH = re.compile(
    r"(?:p|m|po|pr|cls|pm[ocr]?|pi|mi|nb|pc|ph|b|q|qr|qc|qm|lh|li|lf|lim|tr|t[hc][cr]?)\d*"
)
# Left out up to their end: notes, references, figures, sidebars and other numbers of a verse.
_ASIDES = {"f", "fe", "ef", "x", "ex", "fm", "rq", "fig", "ca", "va", "vp", "cat", "pro", "esb"}
_WITH_ATTRIBUTES = {"w", "rb", "xt", "jmp", "ref", "k", "tl", "wl", ""}
_NUMBER = re.compile(r"\s*(\d{1,3})(?!\d)[a-z]?(?:\u200f?[-–,]\u200f?(\d{1,3})[a-z]?)*\u200f?\s?")
_BOOK = re.compile(r'\\id\s+(\w{3})\b|<book\s[^<>]*code="(\w{3})"')


class Verse(NamedTuple):
    book: str
    chapter: int
    first: int
    last: int  # of a range
    text: str


def book_in(opening: str) -> str:
    """The code of a file's first book."""
    return (found[1] or found[2]).upper() if (found := _BOOK.search(opening)) else ""


def read_verses(file: InputFile, notices: list[Notice]) -> Work[list[Verse]]:
    pieces, is_xml = [], file.opening.lstrip().startswith("<")
    for piece in _from_usx(file.uncut()) if is_xml else file.uncut().chunks():
        pieces.append(piece)
        yield file.progress
    verses, unclosed = list[Verse](), list[str]()
    for verse in _verses(file, "".join(pieces), unclosed):
        if verse.book not in PERIPHERAL:
            text = verse.text.replace("~", " ").replace("//", " ")
            verses.append(verse._replace(text=re.sub(r"[ \t\r\n]+", " ", text).strip()))
        if len(verses) % 100 == 0:
            yield file.progress
    if unclosed:
        told = f"{file.name}: a note is never closed in {', '.join(unclosed[:10])}, "
        notices.append(Notice(f"{told}so the rest of that verse was left out with it."))
    return verses


def _verses(file: InputFile, text: str, unclosed: list[str]) -> Iterator[Verse]:
    book, chapter, numbers, pieces = "", 0, (0, 0), list[str]()
    aside, apart, markers = "", True, _MARKER.finditer(text + "\\id ")
    marker = next(markers)
    for following in *markers, None:
        name, closes = marker[1], marker[2] == "*"
        content = text[marker.end() : following.start() if following else None]
        if name in ("id", "c", "v") and not closes:
            if numbers[1]:
                yield Verse(book, chapter, *numbers, "".join(pieces))
                unclosed += [f"{book} {chapter}:{numbers[0]}"] * bool(aside)
            numbers, pieces, aside, apart = (0, 0), [], "", name != "v"
            number = _NUMBER.match(content)
            if name == "id":
                book, chapter = content.strip()[:3].upper(), 0
            elif not (number and book) and book not in PERIPHERAL:
                problem = f"\\{name} has no number" if book else "no \\id names the book before it"
                raise file.error(text.count("\n", 0, marker.start()) + 1, f"{problem}. Add it.")
            elif number and name == "c":
                chapter = int(number[1])
            elif number:
                numbers = int(number[1]), max(int(number[1]), int(number[2] or 0))
                content, chapter = content[number.end() :], chapter or 1
        elif aside:
            aside = "" if (closes and name == aside) or name == "esbe" else aside
        elif name in _ASIDES and not closes:
            aside = name
        elif _APART.fullmatch(name):  # translationStudio's \s5 only marks a chunk
            apart = (
                apart or name != "s5" or bool(marker[2] != "\n" and content.split("\n")[0].strip())
            )
        elif _PARAGRAPH.fullmatch(name):
            apart, content = False, f" {content}"
        if name.endswith(("-s", "-e")) and not closes:  # a milestone, perhaps with no \* of its own
            content = "" if following and not following[1] else content.partition("\n")[2]
        elif following and following[2] == "*":  # attributes stand just before a closing marker
            words, _, attributes = content.partition("|")  # but | also serves for a danda
            content = words if following[1] in _WITH_ATTRIBUTES or "=" in attributes else content
        elif following and following[1] in ("zaln-e", "k-e"):
            content = content.rstrip("\r\n")
        if not (aside or apart):
            pieces.append(content)
        marker = following or marker


def _from_usx(file: InputFile) -> Iterator[str]:
    """USX has the same markers, as the styles of its elements."""
    roots = []
    for element in elements(file, ("usx",), {"usx"}):
        roots += [] if element is None else [element]
        yield ""
    try:
        yield _markers(roots[-1])
    except RecursionError:
        raise limits.too_deep(file.name) from None


def _markers(element: Element) -> str:
    style, number = element.get("style", ""), element.get("number") or element.get("code", "")
    if element.tag in ("note", "figure", "sidebar") or (
        element.tag in ("verse", "chapter") and not number
    ):
        return ""
    inner = (element.text or "") + "".join(_markers(each) + (each.tail or "") for each in element)
    if element.tag in ("book", "chapter", "verse"):
        return f"\\{style or element.tag[0]} {number} "
    if element.tag in ("para", "row", "cell"):
        return f"\n\\{style} {inner}"
    return " " if element.tag == "optbreak" else inner * (style not in _ASIDES)
