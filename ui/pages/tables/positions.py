"""Where translations stand, as a heat map for sentences of chosen lengths."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from wordweft.app.views.model_tables import Direction, positions
from wordweft.core.align.ibm.inspection import HeatMap, Inspection
from wordweft.core.messages import counted
from wordweft.ui.figures.heat_map import HeatMapView
from wordweft.ui.pages.tables.panel import Panel
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across
from wordweft.ui.worker import Task

LONGEST = 200
DISTORTION = (
    "Distortion",
    "d(j | i, l, m)",
    "Each row is a place i in the {given} sentence, and shows where in the {made} sentence its "
    "translation goes. A diagonal means that the languages order words alike.",
)
ALIGNMENT = (
    "Alignment",
    "a(i | j, l, m)",
    "Each column is a place j in the {made} sentence, and shows which place in the {given} "
    "sentence it comes from. A diagonal means that the languages order words alike.",
)


class Positions(Panel):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._direction: Direction | None = None
        self._symbol = ""
        self.lengths = {
            side: QSpinBox(minimum=1, maximum=LONGEST, suffix=" words")
            for side in ("source", "target")
        }
        self.evidence = muted()
        self.map = HeatMapView("Positions")
        row = across()
        for side, field in self.lengths.items():
            add_labelled(row, f"{side.capitalize()} length", field, "")
            field.valueChanged.connect(self._read)
        row.addWidget(self.evidence, 1)
        self.column.addLayout(row)
        self.column.addWidget(self.map, 1)

    def is_by_word(self, direction: Direction) -> bool:
        return False

    def show_table(self, direction: Direction, word: str | None) -> None:
        tables = direction.tables
        assert isinstance(tables, Inspection)
        if self._direction is None:
            commonest = tables.lengths(1)[0]
            for side, length in (direction.side, commonest.l), (direction.other_side, commonest.m):
                with QSignalBlocker(self.lengths[side]):
                    self.lengths[side].setValue(length)
        self._direction = direction
        name, self._symbol, meaning = DISTORTION if "distortion" in tables.names else ALIGNMENT
        self.title.setText(f"{name} {self._symbol}")
        self.meaning.setText(meaning.format(given=direction.side, made=direction.other_side))
        self._read()

    def _read(self) -> None:
        direction = self._direction
        assert direction is not None and isinstance(direction.tables, Inspection)
        tables = direction.tables
        l, m = (self.lengths[side].value() for side in (direction.side, direction.other_side))
        self.task.call(lambda: positions(tables, l, m), self._show)

    def _show(self, found: tuple[HeatMap, int]) -> None:
        table, pairs = found
        self.map.set_values(table.values, table.rows, table.columns, self._symbol)
        self.evidence.setText(f"Training had {counted(pairs, 'pair')} of these lengths.")
