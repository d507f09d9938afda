"""Bar charts: lying down for ranked words, standing up for histograms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Final

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPen

from wordweft.ui.text import SMALL, TEXT, chip, direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours

MARGIN: Final = 12
ROW: Final = 26


@dataclass(frozen=True)
class Bar:
    label: str
    value: float  # zero or more
    note: str = ""  # written at the bar's end, in place of the value
    muted: bool = False  # for a bar that is not like the others, such as "not translated"

    @property
    def figure(self) -> str:
        return self.note or (f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}")


class BarFigure:
    """A subclass says where each bar's slot is, and paints the bar in it."""

    def __init__(self, bars: Sequence[Bar] = (), caption: str = "") -> None:
        self.bars, self._caption = bars, shortened(caption, 32)
        self._most = max((bar.value for bar in bars), default=0) or 1
        self._footer = 20 if caption else 0

    def size(self) -> QSizeF:
        raise NotImplementedError

    def least_size(self) -> QSizeF:
        """Below this, a view must scroll."""
        raise NotImplementedError

    def slot(self, index: int, size: QSizeF) -> QRectF:
        """The room of one bar and its labels, in a chart of that size."""
        raise NotImplementedError

    def _paint_bar(self, painter: QPainter, index: int, slot: QRectF, theme: Colours) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, theme: Colours) -> None:
        self.paint_part(painter, self.size(), QRectF(QPointF(), self.size()), theme)

    def paint_part(self, painter: QPainter, size: QSizeF, seen: QRectF, theme: Colours) -> None:
        for index in range(len(self.bars)):
            if (slot := self.slot(index, size)).intersects(seen):
                self._paint_bar(painter, index, slot, theme)
        if self.bars:
            y = self.slot(len(self.bars) - 1, size).bottom() + 12
            write(painter, size.width() / 2, y, self._caption, SMALL, theme.muted, anchor=0.5)

    @cached_property
    def _widest_figure(self) -> float:
        return max((width_of(bar.figure, SMALL) for bar in self.bars), default=0)

    @cached_property
    def _widest_label(self) -> float:
        return max((width_of(shortened(bar.label), TEXT) for bar in self.bars), default=0)


class RankedBars(BarFigure):
    def size(self) -> QSizeF:
        return (self.least_size() + QSizeF(220, 0)).expandedTo(QSizeF(480, 0))

    def least_size(self) -> QSizeF:
        width = ceil(self._widest_label + self._widest_figure) + 80
        return QSizeF(width + 2 * MARGIN, ROW * len(self.bars) + self._footer + 2 * MARGIN)

    def slot(self, index: int, size: QSizeF) -> QRectF:
        return QRectF(MARGIN, MARGIN + ROW * index, size.width() - 2 * MARGIN, ROW)

    def _paint_bar(self, painter: QPainter, index: int, slot: QRectF, theme: Colours) -> None:
        bar, y = self.bars[index], slot.center().y()
        left = round(slot.left() + self._widest_label) + 14
        length = max(1, (slot.right() - left - self._widest_figure - 12) * bar.value / self._most)
        chip(painter, QRectF(left, y - 8, length, 16), theme.border if bar.muted else theme.accent)
        write(painter, left + length + 7, y, bar.figure, SMALL, theme.muted)
        painter.save()
        painter.setLayoutDirection(direction_of(bar.label.split()))
        ink = theme.muted if bar.muted else theme.text
        write(painter, left - 9, y, shortened(bar.label), TEXT, ink, anchor=1)
        painter.restore()


class Histogram(BarFigure):
    def size(self) -> QSizeF:
        width = len(self.bars) * ceil(max(self._widest_label, self._widest_figure) + 8)
        return QSizeF(max(480, width + 2 * MARGIN), 280)

    def least_size(self) -> QSizeF:
        return QSizeF(6 * len(self.bars) + 2 * MARGIN, 100)

    def slot(self, index: int, size: QSizeF) -> QRectF:
        width = min(80, (size.width() - 2 * MARGIN) / len(self.bars))
        left = size.width() / 2 + (index - len(self.bars) / 2) * width
        return QRectF(left, MARGIN, width, size.height() - 2 * MARGIN - self._footer)

    def _paint_bar(self, painter: QPainter, index: int, slot: QRectF, theme: Colours) -> None:
        bar, x, floor = self.bars[index], slot.center().x(), round(slot.bottom()) - 22
        height = (floor - slot.top() - 20) * bar.value / self._most
        box = QRectF(x - 0.38 * slot.width(), floor - height, 0.76 * slot.width(), height)
        painter.fillRect(box, theme.border if bar.muted else theme.accent)
        painter.setPen(QPen(theme.border, 1))
        painter.drawLine(QLineF(slot.left(), floor + 0.5, slot.right(), floor + 0.5))
        # In a crowded chart only some bars are labelled, and only the tallest has its value.
        if index % ceil((self._widest_label + 4) / slot.width()) == 0:
            write(painter, x, floor + 12, shortened(bar.label), SMALL, theme.text, anchor=0.5)
        if self._widest_figure + 4 <= slot.width() or index == self._tallest:
            write(painter, x, box.top() - 9, bar.figure, SMALL, theme.muted, anchor=0.5)

    @cached_property
    def _tallest(self) -> int:
        return max(range(len(self.bars)), key=lambda index: self.bars[index].value)
