"""Measuring and drawing words so that they come out alike on a screen and in a file."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final
from unicodedata import east_asian_width

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QApplication

from wordweft.app.views.han_forms import HanForms, han_forms
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.words.direction import runs_leftward

TEXT: Final = 14  # pixels
SMALL: Final = 12
COMMON_WORDS: Final = 50  # that tell which way a language runs
LONGEST: Final = 20  # ems: more than any word needs, but not a web address
_MIRRORED: Final = dict(zip("()[]{}<>«»", ")(][}{><»«", strict=True))
_UNDRAWABLE: Final = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")  # and illegal in SVG
# Those of Linux, macOS and Windows.
FAMILIES: Final[dict[HanForms, tuple[str, ...]]] = {
    "simplified": ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei UI"),
    "traditional": ("Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei UI"),
    "japanese": ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI"),
    "korean": ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}


@cache
def font_of(size: int) -> QFont:
    """Sized in pixels and unhinted, so its widths hold at any resolution."""
    font = QFont([QFontInfo(QFont()).family(), *QFont().families()[1:]])
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _metrics(size: int) -> QFontMetricsF:
    return QFontMetricsF(font_of(size))


@lru_cache(maxsize=20_000)
def width_of(text: str, size: int) -> float:
    return _metrics(size).horizontalAdvance(text)


@lru_cache(maxsize=20_000)
def shortened(text: str, ems: float = LONGEST) -> str:
    """One line of text, cut in the middle if it is longer than that."""
    line = _UNDRAWABLE.sub(" ", text)
    if width_of(line, TEXT) <= ems * TEXT:
        return line
    return _metrics(TEXT).elidedText(line, Qt.TextElideMode.ElideMiddle, ems * TEXT)


def forget_fonts() -> None:
    """After the application's font has changed."""
    for remembered in font_of, _metrics, width_of, shortened:
        remembered.cache_clear()


def write(
    painter: QPainter, x: float, middle: float, text: str, size: int, ink: QColor, anchor: float = 0
) -> None:
    """Draw text whose left end (anchor 0), centre (0.5) or right end (1) is at x."""
    leftward = painter.layoutDirection() == Qt.LayoutDirection.RightToLeft
    if leftward and painter.paintEngine().type() == QPaintEngine.Type.SVG:
        text = _MIRRORED.get(text, text)  # alone in an SVG file, a bracket has no direction
    painter.setFont(font_of(size))
    painter.setPen(ink)
    painter.drawText(QPointF(x - anchor * width_of(text, size), middle + 0.36 * size), text)


def chip(painter: QPainter, box: QRectF, fill: QColor) -> None:
    """A rounded patch, as behind a word."""
    radius = min(4, box.height() / 4, box.width() / 4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def units(text: str) -> int:
    """Its length as Qt counts it, in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2


def dressed(text: str, start: int, stop: int, look: QTextCharFormat) -> QTextLayout.FormatRange:
    """Those characters of the text in that look, for its layout."""
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = units(text[:start]), units(text[start:stop]), look
    return made


def side_direction(corpus: Corpus, side: SideName) -> Qt.LayoutDirection:
    return direction_of(corpus.side(side).words[:COMMON_WORDS])


def is_wide(word: str) -> bool:
    """Whether it is Chinese, Japanese or Korean, which stand upright in a vertical line."""
    return bool(word) and all(east_asian_width(character) in "WF" for character in word)


def direction_of(words: Iterable[str]) -> Qt.LayoutDirection:
    leftward = runs_leftward(words)
    return Qt.LayoutDirection.RightToLeft if leftward else Qt.LayoutDirection.LeftToRight


def suit_fonts_to(corpus: Corpus) -> None:
    """Chinese, Japanese and Korean share characters but draw them differently.

    Qt would choose by the desktop's language, and draw Chinese in Japanese shapes.
    """
    forms, font = han_forms(corpus), QApplication.font()
    family = next(filter(QFontDatabase.hasFamily, FAMILIES[forms]), None) if forms else None
    if family and family not in font.families():
        font.setFamilies([QFontInfo(font).family(), family])
        QApplication.setFont(font)
        forget_fonts()
