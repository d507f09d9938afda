"""Every source class against every target class, as shades."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.views.classes.heat_map import ClassHeatMap, heat_map
from wordweft.app.views.classes.view import ClassView
from wordweft.ui.figures.heat_map import HeatMapView
from wordweft.ui.text import is_wide
from wordweft.ui.widgets.buttons import action_button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.worker import Task


class HeatTab(QWidget):
    pair_chosen = Signal(int, int)  # a source class and a target class

    def __init__(self) -> None:
        super().__init__()
        self.shown: ClassHeatMap | None = None
        self._view: ClassView | None = None
        self._ordering = Task(self)
        self.caption = muted(
            "Source classes down, target classes across. Click a cell to open both."
        )
        self.map = HeatMapView("Source classes against target classes")
        tools = self.map.zoom_out, self.map.zoom_in, self.map.fit, self.map.figure_actions.save
        top = across(self.caption, *map(action_button, tools), grow=self.caption)
        self.setLayout(stacked(top, self.map, grow=self.map, top=2))
        self.map.cell_activated.connect(self._choose)

    def show_view(self, view: ClassView) -> None:
        if view is not self._view:
            self._view = view
            self._ordering.call(partial(heat_map, view), self._show)

    def _show(self, made: ClassHeatMap) -> None:
        self.shown = made
        across = list(map(_upright, made.column_labels))
        self.map.set_values(made.shares, made.row_labels, across, "Share of links")

    def _choose(self, row: int, column: int) -> None:
        assert self.shown is not None
        self.pair_chosen.emit(self.shown.rows[row], self.shown.columns[column])


def _upright(label: str) -> str:
    """With wide spaces between its words, a Chinese label stands upright."""
    spaced = label.replace(" ", "\u3000")
    return spaced if is_wide(spaced) else label
