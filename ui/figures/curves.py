"""Line plots. pyqtgraph is slow to import, so import this module only when a plot is wanted."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QPainter
from PySide6.QtWidgets import QFrame, QToolTip, QVBoxLayout

from wordweft.core.work import CurvePoint
from wordweft.ui.figures.plot_canvas import Canvas, PlotLines, Series
from wordweft.ui.figures.view import FigureActions
from wordweft.ui.theme import Colours, colours
from wordweft.ui.widgets.actions import new_menu
from wordweft.ui.widgets.labels import tooltip


class CurveFigure(PlotLines):
    def size(self) -> QSizeF:
        return QSizeF(600, 380)

    def paint(self, painter: QPainter, theme: Colours) -> None:
        canvas = Canvas()
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.resize(self.size().toSize())
        canvas.show()
        canvas.draw(self, theme)
        for _ in range(2):  # the axes learn their widths by being painted
            canvas.grab()
            canvas.plot.layout.activate()
        page = QRectF(QPointF(), self.size())
        for item in canvas.scene().items():
            if hasattr(item, "setExportMode"):  # symbols as shapes, not cached pixels
                item.setExportMode(True, {"antialias": True})
        canvas.scene().render(painter, page, page)
        canvas.deleteLater()


class CurvePlot(QFrame):
    """Any series of points, such as perplexity against the number of classes."""

    def __init__(self, name: str, x_title: str, y_title: str) -> None:
        super().__init__()
        self.figure = CurveFigure(x_title, y_title)
        self._canvas = Canvas()
        self._canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(name)
        self.setProperty("card", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 180)
        self.figure_actions = FigureActions(self, lambda: self.figure)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addWidget(self._canvas)
        self.set_series(())

    def set_series(
        self, series: Sequence[Series], stages: Sequence[tuple[str, float]] = ()
    ) -> None:
        self.figure = replace(self.figure, series=series, stages=stages)
        self._canvas.draw(self.figure, colours())
        latest = (f"{line.name}: {line.y[-1]:,.2f}" for line in series if len(line.y))
        self.setAccessibleDescription("; ".join(latest))

    def set_titles(self, x_title: str, y_title: str) -> None:
        self.figure = replace(self.figure, x_title=x_title, y_title=y_title)
        self._canvas.draw(self.figure, colours())

    def describe(self, point: QPoint) -> str:
        """The value of each series at the x nearest to that point."""
        on_canvas = self._canvas.mapToScene(self._canvas.mapFrom(self, point))
        pointed = self._canvas.plot.vb.mapSceneToView(on_canvas).x()
        readings = [
            (x, f"{line.name}: {y:,.2f}")
            for line in self.figure.series
            for x, y in zip(line.x, line.y, strict=True)
            if isfinite(y)
        ]
        if not readings:
            return ""
        nearest = min((x for x, _ in readings), key=lambda x: abs(x - pointed))
        lines = [reading for x, reading in readings if x == nearest]
        return "\n".join([f"{self.figure.x_title}: {nearest:,g}", *lines])

    def sizeHint(self) -> QSize:
        return QSize(480, 320)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = new_menu(self)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.describe(event.pos())), self)
            return True
        if event.type() == QEvent.Type.StyleChange:
            self._canvas.draw(self.figure, colours())
        return super().event(event)


class PerplexityPlot(CurvePlot):
    """Curves that grow while a run goes on, with its stages marked."""

    def __init__(self, name: str = "Perplexity", x_title: str = "Iteration") -> None:
        super().__init__(name, x_title, "Perplexity")

    def set_points(self, points: Sequence[CurvePoint]) -> None:
        curves: dict[str, list[CurvePoint]] = {point.curve: [] for point in points}
        stages: list[tuple[str, float]] = []
        for point in sorted(points, key=lambda point: point.step):
            curves[point.curve].append(point)
            if not stages or stages[-1][0] != point.stage:
                stages.append((point.stage, point.step - 0.5))
        series = [
            Series(name, [point.step for point in own], [point.perplexity for point in own])
            for name, own in curves.items()
        ]
        self.set_series(series, stages)
