"""A look-up's translations, as a table and as a bar chart."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.views.lexicon.translations import Findings
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.lexicon.breakdown import Breakdown
from wordweft.core.lexicon.lookup import Lookup
from wordweft.core.lexicon.tables import ALL_OCCURRENCES
from wordweft.ui.figures.bars import Bar, Panel, PanelBars
from wordweft.ui.figures.bars_view import BarChart
from wordweft.ui.text import side_direction
from wordweft.ui.widgets.layouts import side_by_side, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column

ALL: Final = -1  # the row above the ranks
CHARTED: Final = 20
CHARTED_BY_GROUP: Final = 10
CHARTED_GROUPS: Final = 12
NAME_WIDTH, GROUP_WIDTH, NUMBER_WIDTH = 130, 112, 64  # so that two groups need no scrolling
COUNT: Final = "The occurrences that are linked to exactly these words."
CONFIDENCE: Final = "How sure the aligner is of these links, on average. Your own count as 100%."


class Ranking(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.table, self.chart = TableView("Translations"), BarChart("Chart of translations")
        self._columns: list[Column] = []
        self.setLayout(stacked(side_by_side(self.table, self.chart, 60)))
        self.table.row_changed.connect(self._choose)
        self.chart.bar_activated.connect(self.table.select_row)

    @property
    def rank(self) -> int | None:
        """None while all the translations are chosen."""
        row = self.table.current_row()
        return None if row == ALL else row

    def show_findings(self, found: Findings, rank: int | None) -> None:
        lookup, by = found.lookup, found.breakdown
        self._columns, self._rows = _columns(lookup, by), np.arange(ALL, len(lookup))
        self._is_annotated = False
        self.table.set_table(self._columns, self._rows)
        most = CHARTED_BY_GROUP if by else CHARTED
        bars = [_bar(lookup, number) for number in range(lookup.ranks_for(most))]
        which = (
            f"The {most} commonest translations" if len(lookup.linked) > most else "Translations"
        )
        title, scope = f"{which} of “{lookup.query}”", found.scope.replace(", ", "\n", 1)
        if by:
            panels = _panels(bars, by)
            some = f" (the {len(panels)} with most)" * (len(panels) < len(by.names))
            self.chart.set_figure(PanelBars(panels, f"{title} by {by.field}{some}{scope}"))
        else:
            self.chart.set_bars(bars, title + scope)
        with QSignalBlocker(self):
            self.table.select_row(ALL if rank is None else rank)

    def annotate(self, column: Column | None) -> None:
        """Show one more column beside the translations, or no longer."""
        if column or self._is_annotated:
            (name, *others), row = self._columns, self.table.current_row()
            bar, self._is_annotated = self.table.verticalScrollBar(), bool(column)
            scrolled = bar.value()
            self.table.set_table([name, *filter(None, [column]), *others], self._rows)
            bar.setValue(scrolled)
            self.table.select_quietly(row)

    def _choose(self, row: int) -> None:
        self.chart.set_current(row)
        self.chosen.emit()


def _bar(lookup: Lookup, rank: int) -> Bar:
    count = int(lookup.counts[rank])
    note = f"{count:,} ({lookup.shares[rank]:.1%})"
    return Bar(lookup.translation(rank), count, note, muted=rank not in lookup.linked)


def _panels(bars: list[Bar], by: Breakdown) -> list[Panel]:
    """A bar's length is its share, so that groups of any size can be compared."""

    def panel(group: int) -> Panel:
        cells = zip(bars, by.counts[:, group], np.nan_to_num(by.shares[:, group]), strict=False)
        own = [replace(bar, value=p, note=f"{n:,} ({p:.1%})" if n else "0") for bar, n, p in cells]
        return Panel(by.names[group], f"n = {by.totals[group]:,}", own)

    return [panel(g) for g in np.sort(np.argsort(-by.totals, kind="stable")[:CHARTED_GROUPS])]


def _columns(lookup: Lookup, by: Breakdown | None) -> list[Column]:
    def cell(values: np.ndarray, of_all: float | None) -> Callable[[int], object]:
        return lambda row: of_all if row == ALL else values[row]

    def text(row: int) -> str:
        return ALL_OCCURRENCES if row == ALL else lookup.translation(row)

    found = lookup.everywhere
    direction = side_direction(found.index.corpus, OTHER_SIDE[found.side])
    name = Column(
        "Translation", text, help="… stands for other words in between.", direction=direction
    )
    count = Column("Count", cell(lookup.counts, len(lookup.everywhere)), ",", COUNT)
    share = Column("Share", cell(lookup.shares, 1), ".1%", "Of all the occurrences.")
    if by is None:
        sure = Column("Confidence", cell(lookup.confidences, None), ".0%", CONFIDENCE)
        return [name, count, share, sure]
    columns, share = (
        [replace(name, width=NAME_WIDTH)],
        replace(share, title="%", width=NUMBER_WIDTH),
    )
    for group, (title, total) in enumerate(zip(by.names, by.totals, strict=True)):
        counts, shares = (
            cell(by.counts[:, group], total),
            cell(by.shares[:, group], 1 if total else None),
        )
        width = GROUP_WIDTH * (len(title) > 10)
        columns.append(Column(title, counts, ",", f"The count in {title}.", width=width))
        columns.append(replace(share, value=shares, help=f"Of the occurrences in {title}."))
    return [*columns, replace(count, title="All"), share]
