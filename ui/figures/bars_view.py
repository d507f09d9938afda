"""A bar chart on screen."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from wordweft.ui.figures.bars import Bar, BarFigure, Histogram, PanelBars, RankedBars
from wordweft.ui.figures.view import ACTIVATING_KEYS, FigureView
from wordweft.ui.text import chip
from wordweft.ui.theme import colours


class BarChart(FigureView):
    bar_activated = Signal(int)

    figure: BarFigure

    def __init__(self, name: str = "Bar chart", vertical: bool = False) -> None:
        super().__init__(name)
        self._kind = Histogram if vertical else RankedBars
        self.set_bars(())

    def set_bars(self, bars: Sequence[Bar], caption: str = "") -> None:
        self.set_figure(self._kind(bars, caption))

    def set_figure(self, figure: BarFigure) -> None:
        self.figure = figure
        self._current: int | None = None
        self._pointed: int | None = None
        self._scroll_to(QPointF())
        self._arrange()

    def set_current(self, index: int) -> None:
        """Mark one bar as chosen, and bring it into view."""
        if not 0 <= index < len(self.figure.bars):
            return
        self._current = index
        slot, room = self.slot(index), self.viewport().size()
        across = min(0, slot.left()) + max(0, slot.right() - room.width())
        across *= slot.width() <= room.width()  # or its label would be scrolled away
        down = min(0, slot.top()) + max(0, slot.bottom() - room.height())
        self._scroll_to(self._scrolled() + QPointF(across, down))
        self.setAccessibleDescription(self._describe(index))
        self.viewport().update()

    def slot(self, index: int) -> QRectF:
        """Where a bar and its labels are in the viewport."""
        return self.figure.slot(index, self._size()).translated(-self._scrolled())

    def _size(self) -> QSizeF:
        return self.figure.least_size().expandedTo(QSizeF(self.viewport().size()))

    def _arrange(self) -> None:
        hidden = self._size() - QSizeF(self.viewport().size())
        self._scroll_over(hidden.width(), hidden.height())

    def _paint(self, painter: QPainter) -> None:
        theme = colours()
        for index, fill in (self._pointed, theme.grid), (self._current, theme.selection):
            if index is not None:
                chip(painter, self.slot(index), fill)
        painter.translate(-self._scrolled())
        seen = QRectF(self._scrolled(), self.viewport().size())
        self.figure.paint_part(painter, self._size(), seen, theme)

    def _bar_at(self, point: QPointF) -> int | None:
        size, point = self._size(), point + self._scrolled()
        indices = range(len(self.figure.bars))
        return next((n for n in indices if self.figure.slot(n, size).contains(point)), None)

    def _describe(self, index: int) -> str:
        bar = self.figure.bars[index]
        if isinstance(self.figure, PanelBars):
            parts = (f"{each.title}: {each.bars[index].figure}" for each in self.figure.panels)
            return "\n".join([bar.label, *parts])
        return f"{bar.label}\n{bar.figure}"

    def _tip_at(self, point: QPointF) -> str:
        index = self._bar_at(point)
        return "" if index is None else self._describe(index)

    def _hover(self, point: QPointF | None) -> None:
        index = None if point is None else self._bar_at(point)
        if index != self._pointed:
            self._pointed = index
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._bar_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.set_current(index)
            self.bar_activated.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Right):
            self.set_current(0 if self._current is None else self._current + 1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Left):
            self.set_current((self._current or 1) - 1)
        elif event.key() in ACTIVATING_KEYS and self._current is not None:
            self.bar_activated.emit(self._current)
        else:
            super().keyPressEvent(event)
