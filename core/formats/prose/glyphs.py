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
UNKNOWN = "\ufffd"
_END_HYPHEN = "\x02"  # pdfium's code for a hyphen at the end of a line
_WORD = re.compile(r"[^ \r\n\x02]+\x02?|\x02")
_NO_CHARACTER = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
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
    after: str  # the white space before it; empty on a page with right-to-left text


class Glyphs(NamedTuple):
    runs: list[Run]
    height: float
    unmapped: int  # characters whose font does not say what they are
    askew: int  # characters that were left out, as of a watermark


def glyphs_of(page: PdfPage) -> Glyphs:
    text_page = page.get_textpage()
    try:
        return _Page(text_page.raw, page.get_bbox()).glyphs()
    finally:
        text_page.close()


class _Page:
    def __init__(self, handle: Any, box: tuple[float, float, float, float]) -> None:
        self._handle, self._box = handle, box
        self._count = max(pdfium.FPDFText_CountChars(handle), 0)
        codes = map(pdfium.FPDFText_GetUnicode, repeat(handle), range(self._count))
        self._text = "".join([chr(code) if code < 0x110000 else UNKNOWN for code in codes])
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(200)
        self._flow = self._direction()

    def glyphs(self) -> Glyphs:
        handle, text = self._handle, self._text
        is_by_glyph = bool(RIGHT_TO_LEFT.search(text))
        objects = list(map(_object_of, repeat(handle), range(self._count)))
        styles: dict[int, tuple[float, float, bool] | None] = {}
        runs, unmapped, askew, done = [], 0, 0, 0
        for start, stop in self._glyph_spans() if is_by_glyph else self._word_spans(objects):
            if objects[start] not in styles:
                styles[objects[start]] = self._style(start)
            if not (style := styles[objects[start]]):
                askew += stop - start
                continue
            unmapped += (stop - start) * (pdfium.FPDFText_HasUnicodeMapError(handle, start) > 0)
            first = self._extent(start)
            last = self._extent(stop - 1) if stop - start > 1 else first
            word = _NO_CHARACTER.sub(UNKNOWN, text[start:stop]).replace(_END_HYPHEN, "-")
            after = "" if is_by_glyph else self._space(done, start)
            runs.append(Run(word, min(first[0], last[0]), max(first[1], last[1]), *style, after))
            done = stop
        left, bottom, right, top = self._box
        return Glyphs(runs, top - bottom if self._flow == _ACROSS else right - left, unmapped, askew)

    def _word_spans(self, objects: list[int]) -> Iterator[tuple[int, int]]:
        for word in _WORD.finditer(self._text):
            start, stop = word.span()
            if objects[start] == objects[stop - 1]:
                yield start, stop
                continue
            for _, alike in groupby(objects[start:stop]):
                yield start, (start := start + len(list(alike)))

    def _glyph_spans(self) -> Iterator[tuple[int, int]]:
        """pdfium's order and added spaces are not to be trusted where directions mix."""
        for at, character in enumerate(self._text):
            if character not in " \r\n" or not pdfium.FPDFText_IsGenerated(self._handle, at):
                yield at, at + 1

    def _space(self, start: int, stop: int) -> str:
        """A space for a typed one, a tab for one that pdfium takes a gap for, or LF."""
        if start == stop:
            return ""
        if self._text[start] == "\r":
            return "\n"
        is_typed = self._text[start - 1] < "\u0e00" or not pdfium.FPDFText_IsGenerated(self._handle, start)
        return " " if is_typed else "\t"

    def _direction(self) -> tuple[int, int]:
        """In which most characters follow one another: a page may be turned, or set vertically."""
        votes: Counter[tuple[int, int]] = Counter({_ACROSS: 1})
        for at in range(0, self._count - 1, self._count // 40 + 1):
            if self._text[at : at + 2].isalpha():
                (x, y), (next_x, next_y) = self._origin(at), self._origin(at + 1)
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

    def _style(self, at: int) -> tuple[float, float, bool] | None:
        """The baseline, size and weight of a text object, unless it lies askew."""
        handle, matrix = self._handle, self._matrix
        pdfium.FPDFText_GetMatrix(handle, at, matrix)
        if self._flow == _ACROSS and abs(matrix.b) > 0.2 * abs(matrix.a):
            return None
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(pdfium.FPDFText_GetFontSize(handle, at)) * scale
        self._font[0] = b"\0"
        pdfium.FPDFText_GetFontInfo(handle, at, self._font, len(self._font), None)
        (x, y), (left, _, right, top) = self._origin(at), self._box
        depth = top - y if self._flow == _ACROSS else right - x if self._flow == _DOWN else x - left
        if not math.isfinite(size + depth):
            return None
        return depth, max(round(size, 1), 0.1), bool(_BOLD.search(self._font.value))
