"""The legend and the stages' names, in a strip above a plot where they hide no curve."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from wordweft.ui.text import SMALL, shortened, width_of, write
from wordweft.ui.theme import Colours, colours

LINE: Final = 20
GAP: Final = 10
_SYMBOLS: Final = "o", "s", "t1", "d", "t"
_DASHES: Final = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
)


def style_of(index: int, theme: Colours) -> tuple[QPen, str]:
    """The pen and the symbol of a plot's series."""
    colour, dashes = theme.series[index % len(theme.series)], _DASHES[index % len(_DASHES)]
    return pg.mkPen(colour, width=2, style=dashes), _SYMBOLS[index % len(_SYMBOLS)]


class Key(pg.GraphicsWidget):
    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__()
        self._view = view
        self.describe((), (), colours())
        view.sigResized.connect(self._make_room)

    def describe(
        self, names: Sequence[str], stages: Sequence[tuple[str, float]], theme: Colours
    ) -> None:
        self._names, self._stages, self._theme = list(map(shortened, names)), stages, theme
        self._make_room()

    def _places(self) -> list[QPointF]:
        places, x, y = [], 0.0, LINE / 2
        for name in self._names:
            width = width_of(name, SMALL) + 50
            if x and x + width > self._view.width() + 16:
                x, y = 0, y + LINE
            places.append(QPointF(x, y))
            x += width
        return places

    def _make_room(self) -> None:
        legend = max((place.y() + LINE / 2 for place in self._places()), default=0)
        self.setFixedHeight(legend + (LINE if self._stages else 0) + 4)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        for index, (name, place) in enumerate(zip(self._names, self._places(), strict=True)):
            pen, symbol = style_of(index, self._theme)
            painter.setPen(pen)
            painter.drawLine(QLineF(place, place + QPointF(28, 0)))
            painter.save()
            painter.translate(place + QPointF(14, 0))
            drawSymbol(painter, symbol, 7, pg.mkPen(None), pg.mkBrush(pen.color()))
            painter.restore()
            write(painter, place.x() + 34, place.y(), name, SMALL, self._theme.text)
        if self._stages:
            self._paint_stages(painter)

    def _paint_stages(self, painter: QPainter) -> None:
        low, high = self._view.viewRange()[0]
        starts = [(start - low) / (high - low) * self.width() for _, start in self._stages[1:]]
        spans = zip(self._stages, pairwise([0, *starts, self.width()]), strict=True)
        middle, free = self.height() - LINE / 2, self.width()
        # From the right, so that a brief last stage borrows room from the one before it.
        for (name, _), (left, right) in reversed(list(spans)):
            width = width_of(name, SMALL)
            start = min((left + right - width) / 2, free - width)
            if start >= -GAP and start + width > left:
                write(painter, start, middle, name, SMALL, self._theme.muted)
                free = start - GAP
