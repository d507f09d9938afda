"""Lines on axes, drawn by pyqtgraph."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Final

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from wordweft.ui.figures.plot_key import Key, style_of
from wordweft.ui.text import SMALL, font_of
from wordweft.ui.theme import Colours

LOG_RATIO: Final = 12  # values that span more than this factor get a log scale
MOST_SYMBOLS: Final = 60  # on one line
_ROUND: Final = np.array([1, 2, 5, 10])


@dataclass(frozen=True)
class Series:
    name: str
    x: Sequence[float]
    y: Sequence[float]  # NaN leaves a gap
    errors: Sequence[float] = ()  # half the height of each point's error bar


@dataclass(frozen=True)
class PlotLines:
    x_title: str
    y_title: str
    series: Sequence[Series] = ()
    stages: Sequence[tuple[str, float]] = ()  # each one's name, and the x at which it starts

    @property
    def logarithmic(self) -> bool:
        values = [y for line in self.series for y in line.y if isfinite(y)]
        return bool(values) and min(values) > 0 and max(values) > LOG_RATIO * min(values)


class _Axis(pg.AxisItem):
    """Plain numbers, on a log scale too, and few enough to read."""

    whole = False  # ticks only at whole numbers

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = max(2, size / (34 if self.orientation == "left" else 64))
        if self.logMode:
            powers = np.arange(np.floor(low), np.ceil(high) + 1)
            decades = high - low
            marks = [1, 2, 5] if 3 * decades <= room else [1, 3] if decades < 2 else [1]
            ticks = (powers[:: max(1, int(decades / room)), None] + np.log10(marks)).ravel()
        else:
            least = max((high - low) / room, 1 if self.whole else 1e-12)
            step = next(s for s in 10 ** np.floor(np.log10(least)) * _ROUND if s >= least)
            ticks = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0
        return [(1, [tick for tick in ticks.tolist() if low <= tick <= high])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{10**value if self.logMode else value:,.9g}" for value in values]


class Canvas(pg.GraphicsView):
    """Turns lines into pyqtgraph's items."""

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent")
        axes = {side: _Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        self.plot = pg.PlotItem(axisItems=axes, enableMenu=False)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.layout.setContentsMargins(8, 6, 16, 6)
        self.setCentralItem(self.plot)
        self._key = Key(self.plot.vb)
        self.plot.layout.removeItem(self.plot.titleLabel)
        self.plot.layout.addItem(self._key, 0, 1)
        self.plot.layout.setRowMaximumHeight(0, 400)

    def draw(self, figure: PlotLines, theme: Colours) -> None:
        self.plot.clear()
        logarithmic = figure.logarithmic
        y_title = f"{figure.y_title} (log)" if logarithmic else figure.y_title
        for side, title in ("bottom", figure.x_title), ("left", y_title):
            self._dress_axis(self.plot.getAxis(side), title, theme, bool(figure.series))
        self.plot.getAxis("left").setGrid(255)
        self.plot.getAxis("left").setLogMode(logarithmic)
        xs = [x for line in figure.series for x in line.x]
        self.plot.getAxis("bottom").whole = all(float(x).is_integer() for x in xs)
        heights = [
            height
            for index, line in enumerate(figure.series)
            for height in self._add_line(line, index, logarithmic, theme)
        ]
        self.plot.setRange(xRange=_span(xs, 0.04), yRange=_span(heights, 0.07), padding=0)
        self._key.describe([line.name for line in figure.series], figure.stages, theme)
        for _, start in figure.stages[1:]:
            pen = pg.mkPen(theme.border, width=1, style=Qt.PenStyle.DashLine)
            self.plot.addItem(pg.InfiniteLine(start, pen=pen))

    def _dress_axis(self, axis: _Axis, title: str, theme: Colours, numbered: bool) -> None:
        axis.setPen(theme.border if axis.orientation == "bottom" else theme.base)
        axis.setTickPen(theme.grid)
        axis.setTextPen(theme.muted)
        axis.setZValue(-1000)
        axis.setStyle(tickFont=font_of(SMALL), tickTextOffset=6, tickAlpha=255, showValues=numbered)
        axis.setStyle(autoReduceTextSpace=False, hideOverlappingLabels=False)
        axis.enableAutoSIPrefix(False)
        axis.label.setFont(font_of(SMALL))
        axis.setLabel(html.escape(title), color=theme.muted.name())

    def _add_line(self, line: Series, index: int, logarithmic: bool, theme: Colours) -> list[float]:
        """Returns the heights that it reaches."""
        x, y = np.array(line.x, float), np.array(line.y, float)
        errors = np.nan_to_num(line.errors) if len(line.errors) else np.zeros_like(y)
        low, high = y - errors, y + errors
        if logarithmic:
            low, y, high = np.log10([np.maximum(low, y / LOG_RATIO), y, high])
        pen, symbol = style_of(index, theme)
        self.plot.addItem(pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True))
        known = np.flatnonzero(np.isfinite(y))
        dotted = known[:: 1 + len(known) // MOST_SYMBOLS]
        look = {"symbol": symbol, "size": 7, "pen": None, "brush": pen.color(), "antialias": True}
        self.plot.addItem(pg.ScatterPlotItem(x[dotted], y[dotted], **look))
        if len(known) and errors.any():
            reach = {"top": (high - y)[known], "bottom": (y - low)[known]}
            thin = pg.mkPen(pen.color(), width=1.2)
            beam = np.ptp(x) / 70
            self.plot.addItem(pg.ErrorBarItem(x=x[known], y=y[known], beam=beam, pen=thin, **reach))
        return [*low[known], *high[known]]


def _span(values: Sequence[float], margin: float) -> tuple[float, float]:
    low, high = min(values, default=0), max(values, default=1)
    spare = (high - low) * margin or 1
    return low - spare, high + spare
