"""A run of tokens on one line: set out, cut to fit around what is highlighted, and drawn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontInfo, QPainter

from wordweft.ui.text import chip, direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours

ELLIPSIS: Final = "…"


@dataclass(frozen=True, eq=False)
class Tokens:
    words: Sequence[str]
    highlighted: Collection[int] = ()
    boxed: bool = False  # draw each token's boundary
    classes: Sequence[int] = ()  # to colour the tokens by; negative for none

    def __str__(self) -> str:
        return " ".join(self.words)


def fitting(widths: Sequence[float], anchor: range, room: float, ellipsis: float) -> range:
    """The tokens that fit, growing evenly on both sides of the `anchor` tokens."""
    if sum(widths) <= room:
        return range(len(widths))
    start, stop = anchor.start, anchor.start + 1
    used, before, after = widths[start], 0.0, 0.0

    def fits(extra: float, start: int, stop: int) -> bool:
        return used + extra + ellipsis * ((start > 0) + (stop < len(widths))) <= room

    while True:
        earlier = start > 0 and fits(widths[start - 1], start - 1, stop)
        later = stop < len(widths) and fits(widths[stop], start, stop + 1)
        if later and (stop in anchor or not earlier or after <= before):
            used, after = used + widths[stop], after + widths[stop] * (stop not in anchor)
            stop += 1
        elif earlier:
            start -= 1
            used, before = used + widths[start], before + widths[start]
        else:
            return range(start, stop)


def reading_order(words: Sequence[str], direction: Qt.LayoutDirection) -> list[int]:
    """Positions from the line's start. A name in the other direction's script keeps its order."""

    def is_foreign(position: int) -> bool:
        word = words[position]
        return any(map(str.isalpha, word)) and direction_of([word]) != direction

    runs = groupby(range(len(words)), is_foreign)
    return [position for foreign, run in runs for position in list(run)[:: -1 if foreign else 1]]


def paint_tokens(painter: QPainter, room: QRectF, tokens: Tokens, theme: Colours) -> None:
    size = QFontInfo(painter.font()).pixelSize()
    padding, gap = (4, 3) if tokens.boxed or len(tokens.classes) else (2, 0.5)
    ems = max(2, (room.width() - 2 * padding) // size - 2)
    words = [shortened(word, ems) for word in tokens.words]
    widths = [width_of(word, size) + 2 * padding + gap for word in words]
    ellipsis = width_of(ELLIPSIS, size) + 2 * padding + gap
    shown = fitting(widths, _anchor(tokens), room.width(), ellipsis)

    direction = direction_of(tokens.words)
    order = reading_order(words[shown.start : shown.stop], direction)
    line = [
        (words[position], widths[position], theme.text, _fill(tokens, position, theme))
        for position in (shown[place] for place in order)
    ]
    cut = [(ELLIPSIS, ellipsis, theme.muted, None)]
    line = [*cut * (shown.start > 0), *line, *cut * (shown.stop < len(words))]
    along = 0.0
    height = min(room.height() - 4, size + 9)
    painter.setLayoutDirection(direction)
    for word, width, ink, fill in line:
        leftward = direction == Qt.LayoutDirection.RightToLeft
        left = room.right() - along - width + gap if leftward else room.left() + along
        box = QRectF(left, room.center().y() - height / 2, width - gap, height)
        if fill:
            chip(painter, box, fill)
        if fill == theme.highlight:  # underlined too, as colour is never the only signal
            painter.fillRect(box.adjusted(1, height - 1.5, -1, 0), theme.missed)
        write(painter, box.center().x(), box.center().y(), word, size, ink, anchor=0.5)
        along += width


def _anchor(tokens: Tokens) -> range:
    """The tokens that must be seen."""
    if len(tokens.highlighted):
        return range(min(tokens.highlighted), max(tokens.highlighted) + 1)
    return range(1)


def _fill(tokens: Tokens, position: int, theme: Colours) -> QColor | None:
    if position in tokens.highlighted:
        return theme.highlight
    if len(tokens.classes) and tokens.classes[position] >= 0:
        return theme.of_class(int(tokens.classes[position]))
    veil = QColor(theme.muted)
    veil.setAlphaF(0.16)  # so that it shows on a selected row too
    return veil if tokens.boxed else None
