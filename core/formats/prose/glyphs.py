"""The text of a PDF page as runs of glyphs with their places, from pdfium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# pdfium misplaces right-to-left text, and the tone marks of Thai and Lao.
BY_GLYPH = re.compile(f"{RIGHT_TO_LEFT.pattern}|[\u0e01-\u0eff]")
INDIC = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")  # with Tibetan, Myanmar, Khmer
UNKNOWN = "\ufffd"
MUCH = 0.3  # of a page's characters
_END_HYPHEN = "\x02"  # pdfium's code for a hyphen at the end of a line
_WORD = re.compile(r"[^ \r\n\x02]+\x02?|\x02")
_NO_CHARACTER = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OLD_FONT = re.compile("[a-z]{3}")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|-bd|cmbx|sfbx", re.IGNORECASE)
_ACROSS, _DOWN, _UP = (1, 0), (0, -1), (0, 1)

# As an address, which can be compared, and with no pointer object made for each character.
_object_of = ctypes.cast(
    pdfium.FPDFText_GetTextObject,
    ctypes.CFUNCTYPE(ctypes.c_void_p, pdfium.FPDF_TEXTPAGE, ctypes.c_int),
)


class Run(NamedTuple):
    """A word or less, in one font. The page is turned so that its lines are level."""

    text: str
    left: float
    right: float
    y: float  # of the baseline, from the top
    size: float
    is_bold: bool
    after: str  # the white space before it; empty on a page that is read glyph by glyph


class Glyphs(NamedTuple):
    runs: list[Run]
    height: float
    unmapped: int  # characters whose font does not say what they are
    askew: int  # characters that were left out, as of a watermark
    is_vertical: bool


def glyphs_of(page: PdfPage) -> Glyphs:
    text_page = page.get_textpage()
    try:
        return _Page(page, text_page.raw).glyphs()
    finally:
        text_page.close()


class _Page:
    def __init__(self, page: PdfPage, handle: Any) -> None:
        self._page, self._handle = page, handle
        self._count = max(pdfium.FPDFText_CountChars(handle), 0)
        codes = map(pdfium.FPDFText_GetUnicode, repeat(handle), range(self._count))
        self._text = "".join([chr(code) if code < 0x110000 else UNKNOWN for code in codes])
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(200)
        self._flow = self._direction()

    def glyphs(self) -> Glyphs:
        objects = list(map(_object_of, repeat(self._handle), range(self._count)))
        unmapped = self._mark_unmapped()
        is_by_glyph = self._flow == _DOWN or bool(BY_GLYPH.search(self._text))
        left, bottom, right, top = self._page.get_bbox()
        height = top - bottom if self._flow == _ACROSS else right - left
        edge = {_ACROSS: -top, _DOWN: -right, _UP: left}[self._flow]
        styles: dict[int, tuple[float, float, bool] | None] = {}
        runs, askew, done = [], 0, 0
        for start, stop in self._glyph_spans(objects) if is_by_glyph else self._word_spans(objects):
            if objects[start] not in styles:
                styles[objects[start]] = self._style(start, edge)
            if not (style := styles[objects[start]]):
                askew += stop - start
                continue
            first = self._extent(start)
            last = self._extent(stop - 1) if stop - start > 1 else first
            word = self._text[start:stop].replace(_END_HYPHEN, "-")
            is_lost = (
                word == " " and first[1] - first[0] < 0.1 * style[1] + 0.2
            )  # the gap will tell
            if 0 <= style[0] <= height + style[1] and not is_lost:
                after = "" if is_by_glyph else self._space(done, start)
                runs.append(
                    Run(word, min(first[0], last[0]), max(first[1], last[1]), *style, after)
                )
                done = stop
        return Glyphs(runs, height, unmapped, askew, self._flow == _DOWN)

    def _mark_unmapped(self) -> int:
        """For these pdfium gives the font's own code, which is right only in some old fonts."""
        flags = map(pdfium.FPDFText_HasUnicodeMapError, repeat(self._handle), range(self._count))
        unmapped = bytes(map(bool, flags))
        count, letters = unmapped.count(1), list(self._text)
        if count < MUCH * self._count:  # else the page is judged as a whole
            for start, stop in map(re.Match.span, re.finditer(b"\x01+", unmapped)):
                if not _OLD_FONT.search(self._text, start, stop):
                    letters[start:stop] = UNKNOWN * (stop - start)
        self._text = _NO_CHARACTER.sub(UNKNOWN, "".join(letters))
        return count

    def _word_spans(self, objects: list[int]) -> Iterator[tuple[int, int]]:
        for word in _WORD.finditer(self._text):
            start, stop = word.span()
            if objects[start] == objects[stop - 1]:
                yield start, stop
                continue
            for _, alike in groupby(objects[start:stop]):
                yield start, (start := start + len(list(alike)))

    def _glyph_spans(self, objects: list[int]) -> Iterator[tuple[int, int]]:
        """In the order in which they were drawn, and without the spaces that pdfium adds."""
        drawn = self._page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])
        ranks = {ctypes.addressof(each.raw.contents): rank for rank, each in enumerate(drawn)}
        for at in sorted(range(self._count), key=lambda at: ranks.get(objects[at], 0)):
            if self._text[at] not in " \r\n" or not pdfium.FPDFText_IsGenerated(self._handle, at):
                yield at, at + 1

    def _space(self, start: int, stop: int) -> str:
        """A space for a typed one, a tab for one that pdfium takes a gap for, or LF."""
        if start == stop:
            return ""
        if self._text[start] == "\r":
            return "\n"
        is_spaced = max(self._text[start - 1], self._text[stop]) < "\u0900"
        return " " if is_spaced or not pdfium.FPDFText_IsGenerated(self._handle, start) else "\t"

    def _direction(self) -> tuple[int, int]:
        """In which most characters follow one another: a page may be turned, or set vertically."""
        votes: Counter[tuple[int, int]] = Counter({_ACROSS: 3})
        inked = [at for at, character in enumerate(self._text) if character > " "]
        step = len(inked) // 40 + 1
        for at, following in zip(inked[::step], inked[1::step], strict=False):
            (x, y), (next_x, next_y) = self._origin(at), self._origin(following)
            is_level = abs(next_x - x) >= abs(next_y - y)
            votes[_ACROSS if is_level else _DOWN if next_y < y else _UP] += 1
        return votes.most_common(1)[0][0]

    def _origin(self, at: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, at, self._x, self._y)
        return self._x.value, self._y.value

    def _extent(self, at: int) -> tuple[float, float]:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, at, rect)
        if self._flow == _ACROSS:
            return rect.left, rect.right
        return (rect.bottom, rect.top) if self._flow == _UP else (-rect.top, -rect.bottom)

    def _style(self, at: int, edge: float) -> tuple[float, float, bool] | None:
        """The baseline, size and weight of a text object, unless it lies askew."""
        handle, matrix = self._handle, self._matrix
        pdfium.FPDFText_GetMatrix(handle, at, matrix)
        if self._flow == _ACROSS and abs(matrix.b) > 0.2 * abs(matrix.a):
            return None
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        size = abs(pdfium.FPDFText_GetFontSize(handle, at)) * scale
        self._font[0] = b"\0"
        pdfium.FPDFText_GetFontInfo(handle, at, self._font, len(self._font), None)
        x, y = self._origin(at)
        depth = (-y if self._flow == _ACROSS else -x if self._flow == _DOWN else x) - edge
        if not math.isfinite(size + depth):
            return None
        return depth, max(round(size, 1), 0.1), bool(_BOLD.search(self._font.value))
