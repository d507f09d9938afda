"""A look-up's translations, as a table and as a bar chart."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from wordweft.core.lexicon.lookup import Lookup
from wordweft.ui.figures.bars import Bar
from wordweft.ui.figures.bars_view import BarChart
from wordweft.ui.widgets.layouts import side_by_side, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column

ALL: Final = -1  # the row above the ranks
CHARTED: Final = 20
COUNT: Final = "The occurrences that are linked to exactly these words."
CONFIDENCE: Final = "How sure the aligner is of these links, on average. Your own count as 100%."


class Ranking(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.table, self.chart = TableView("Translations"), BarChart("Chart of translations")
        self.setLayout(stacked(side_by_side(self.table, self.chart, 50)))
        self.table.row_changed.connect(self._choose)
        self.chart.bar_activated.connect(self.table.select_row)

    @property
    def rank(self) -> int | None:
        """None while all the translations are chosen."""
        row = self.table.current_row()
        return None if row == ALL else row

    def show_lookup(self, lookup: Lookup, rank: int | None) -> None:
        def cell(values: np.ndarray, of_all: float | None) -> Callable[[int], object]:
            return lambda row: of_all if row == ALL else values[row]

        def name(row: int) -> str:
            return "(all occurrences)" if row == ALL else lookup.translation(row)

        columns: Sequence[Column] = (
            Column("Translation", name, help="… stands for other words in between."),
            Column("Count", cell(lookup.counts, len(lookup.everywhere)), ",", COUNT),
            Column("Share", cell(lookup.shares, 1), ".1%", "Of all the occurrences."),
            Column("Confidence", cell(lookup.confidences, None), ".0%", CONFIDENCE),
        )
        self.table.set_table(columns, np.arange(ALL, len(lookup)))
        bars = [_bar(lookup, number) for number in range(lookup.ranks_for(CHARTED))]
        some = len(lookup.linked) > CHARTED
        which = f"The {CHARTED} commonest translations" if some else "Translations"
        self.chart.set_bars(bars, f"{which} of “{lookup.query}”")
        with QSignalBlocker(self):
            self.table.select_row(ALL if rank is None else rank)

    def _choose(self, row: int) -> None:
        self.chart.set_current(row)
        self.chosen.emit()


def _bar(lookup: Lookup, rank: int) -> Bar:
    count = int(lookup.counts[rank])
    note = f"{count:,} ({lookup.shares[rank]:.1%})"
    return Bar(lookup.translation(rank), count, note, muted=rank not in lookup.linked)
