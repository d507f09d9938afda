"""Bar charts: lying down for ranked words, standing up for histograms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Final, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPen

from wordweft.ui.text import SMALL, TEXT, chip, direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours

MARGIN: Final = 12
ROW: Final = 26
LINE: Final = 16  # of small text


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
        self.bars, self._caption = bars, [shortened(line, 36) for line in caption.splitlines()]
        self._most = max((bar.value for bar in bars), default=0) or 1
        self._footer = 4 + LINE * len(self._caption) if caption else 0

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
            for place, line in enumerate(self._caption):
                write(painter, size.width() / 2, y + LINE * place, line, SMALL, theme.muted, 0.5)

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
        for each, room in self._bars_in(index, slot.adjusted(left - slot.left(), 0, 0, 0)):
            length = max(1, (room.width() - self._widest_figure - 12) * each.value / self._most)
            fill = theme.border if each.muted else theme.accent
            if each.value:
                chip(painter, QRectF(room.left(), y - 8, length, 16), fill)
            write(painter, room.left() + length + 7, y, each.figure, SMALL, theme.muted)
        painter.save()
        painter.setLayoutDirection(direction_of(bar.label.split()))
        ink = theme.muted if bar.muted else theme.text
        write(painter, left - 9, y, shortened(bar.label), TEXT, ink, anchor=1)
        painter.restore()

    def _bars_in(self, index: int, room: QRectF) -> list[tuple[Bar, QRectF]]:
        return [(self.bars[index], room)]


class Panel(NamedTuple):
    title: str
    note: str
    bars: Sequence[Bar]


class PanelBars(RankedBars):
    """Ranked bars in a panel for each group, side by side and on one scale."""

    HEADING: Final = 2 * LINE + 6

    def __init__(self, panels: Sequence[Panel], caption: str = "") -> None:
        super().__init__(panels[0].bars, caption)
        self.panels, every = panels, [bar for panel in panels for bar in panel.bars]
        self._most = max(bar.value for bar in every) or 1
        self._widest_figure = max(width_of(bar.figure, SMALL) for bar in every)

    def size(self) -> QSizeF:
        return (self.least_size() + QSizeF(50 * len(self.panels), 0)).expandedTo(QSizeF(480, 0))

    def least_size(self) -> QSizeF:
        titles = (width_of(shortened(panel.title, 12), SMALL) + 12 for panel in self.panels)
        width = self._widest_label + 14 + len(self.panels) * max(self._widest_figure + 56, *titles)
        return QSizeF(ceil(width) + 2 * MARGIN, super().least_size().height() + self.HEADING)

    def slot(self, index: int, size: QSizeF) -> QRectF:
        return super().slot(index, size).translated(0, self.HEADING)

    def paint_part(self, painter: QPainter, size: QSizeF, seen: QRectF, theme: Colours) -> None:
        super().paint_part(painter, size, seen, theme)
        row = self.slot(0, size).adjusted(round(self._widest_label) + 14, 0, 0, 0)
        for panel, (_, room) in zip(self.panels, self._bars_in(0, row), strict=True):
            write(painter, room.left(), MARGIN + 8, shortened(panel.title, 12), SMALL, theme.text)
            write(painter, room.left(), MARGIN + 8 + LINE, panel.note, SMALL, theme.muted)

    def _bars_in(self, index: int, room: QRectF) -> list[tuple[Bar, QRectF]]:
        width = room.width() / len(self.panels)
        first = QRectF(room.left(), room.top(), width, room.height())
        return [(p.bars[index], first.translated(width * n, 0)) for n, p in enumerate(self.panels)]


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
