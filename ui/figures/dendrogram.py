"""A tree that grows from the left, with a label and some words at each leaf."""

from collections.abc import Sequence
from math import floor, log10
from typing import Final

from PySide6.QtCore import QLineF, QPointF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from wordweft.ui.text import SMALL, direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours
from wordweft.ui.widgets.tokens import reading_order

ROW: Final = 17
MARGIN: Final = 12
GAP: Final = 7
TREE_WIDTH: Final = 280
WORDS_WIDTH: Final = 300  # at most
AXIS_HEIGHT: Final = 48
MOST_TICKS: Final = 6


class DendrogramFigure:
    """Node n is leaf n, and the joins, each of two nodes at a height, are numbered on."""

    def __init__(
        self,
        leaves: Sequence[tuple[str, Sequence[str]]],
        joins: Sequence[tuple[int, int, float]],
        axis: str,
    ) -> None:
        self.labels = [shortened(label, 10) for label, _ in leaves]
        self.words = [_line_of(words) for _, words in leaves]
        self.joins, self.axis = joins, axis
        self._highest = max((height for *_, height in joins), default=0) or 1
        widest = max(width_of(label, SMALL) for label in self.labels)
        self._words_left = MARGIN + TREE_WIDTH + widest + 2 * GAP

    def size(self) -> QSizeF:
        width = self._words_left + max(map(_width, self.words)) + MARGIN
        return QSizeF(round(width), 2 * MARGIN + ROW * len(self.labels) + AXIS_HEIGHT)

    def paint(self, painter: QPainter, theme: Colours) -> None:
        points = [QPointF(self._x(0), MARGIN + ROW * (n + 0.5)) for n in range(len(self.labels))]
        for point, label, words in zip(points, self.labels, self.words, strict=True):
            write(painter, point.x() + GAP, point.y(), label, SMALL, theme.muted)
            left = self._words_left
            for word in words:
                write(painter, left, point.y(), word, SMALL, theme.text)
                left += _width([word])
        painter.setPen(QPen(theme.text, 1))
        for first, second, height in self.joins:
            ends, x = (points[first], points[second]), self._x(height)
            corners = [QPointF(x, end.y()) for end in ends]
            painter.drawPolyline([ends[0], *corners, ends[1]])
            points.append(QLineF(*corners).center())
        self._paint_axis(painter, theme, MARGIN + ROW * len(self.labels) + GAP)

    def _x(self, height: float) -> float:
        return MARGIN + TREE_WIDTH * (1 - height / self._highest)

    def _paint_axis(self, painter: QPainter, theme: Colours, top: float) -> None:
        unit = 10 ** floor(log10(self._highest / MOST_TICKS))
        step = next(s * unit for s in (1, 2, 5, 10) if s * unit * MOST_TICKS >= self._highest)
        for tick in (n * step for n in range(int(self._highest / step) + 1)):
            write(painter, self._x(tick), top + 14, f"{tick:g}", SMALL, theme.muted, anchor=0.5)
            painter.drawLine(QLineF(self._x(tick), top, self._x(tick), top + 4))
        painter.drawLine(QLineF(MARGIN, top, self._x(0), top))
        write(painter, MARGIN + TREE_WIDTH / 2, top + 32, self.axis, SMALL, theme.muted, anchor=0.5)


def _line_of(words: Sequence[str]) -> list[str]:
    """Those that fit, from left to right."""
    line = [shortened(word, 12) for word in words]
    while _width(line) > WORDS_WIDTH:
        line.pop()
    direction = direction_of(line)
    ordered = [line[place] for place in reading_order(line, direction)]
    return ordered[::-1] if direction == Qt.LayoutDirection.RightToLeft else ordered


def _width(words: Sequence[str]) -> float:
    return sum(width_of(word, SMALL) + GAP for word in words)
