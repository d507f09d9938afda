"""The filters of the pair list, folded away until they are asked for."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from wordweft.app.views.pairs.listing import DIFFERING, STATUSES, PairQuery
from wordweft.app.views.sides import side_heading
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.search.pairs import RANGED, PairFilter
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import body, tooltip


class PairMeasure(NamedTuple):
    title: str
    help: str
    share: bool = True  # from 0 to 1, and shown in percent; else a count


MEASURES = {
    "length": PairMeasure("Length", "The words of the longer side.", False),
    "score": PairMeasure("Score", "How much the pair looks like a translation. Higher is better."),
    "confidence": PairMeasure("Confidence", "The mean confidence of its links. Higher is better."),
    "unlinked": PairMeasure("Unlinked", "The words of both sides that have no link.", False),
    "reordering": PairMeasure("Reordering", "How many links cross: 0% in step, 100% reversed."),
    DIFFERING: PairMeasure(
        "Differ", "The links on which the two disagree. Lower is better.", False
    ),
}
NOTES = "notes"
PLACES = {
    "anywhere": "Either side",
    "source": "Source",
    "target": "Target",
    "id": "Pair numbers or labels",
    NOTES: "Your notes",
}


class Bound(QLineEdit):
    """One end of a range. Left empty, it is open."""

    def __init__(self, measure: PairMeasure, end: str) -> None:
        super().__init__(placeholderText=f"{end} %" if measure.share else end)
        self._unit = 100 if measure.share else 1
        self.setValidator(QRegularExpressionValidator("[0-9]{0,6}", self))
        self.setAccessibleName(f"{measure.title} {end}")
        self.setToolTip(tooltip(measure.help))

    def bound(self) -> float | None:
        return int(self.text()) / self._unit if self.text() else None

    def set_bound(self, bound: float | None) -> None:
        self.setText("" if bound is None else str(round(bound * self._unit)))


class PairFilters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 2)
        self._grid.setVerticalSpacing(4)
        self.where = self._add_choice("Search in", PLACES)
        self.status = self._add_choice("Status", {k: s.title for k, s in STATUSES.items()})
        self.ranges = {name: self._add_range(MEASURES[name]) for name in RANGED}

    def name_sides(self, corpus: Corpus) -> None:
        self.where.offer(PLACES | {side: side_heading(corpus, side) for side in SIDES})

    def applied(self, query: PairQuery, text: str) -> PairQuery:
        in_notes = self.where.key == NOTES
        fields: dict[str, Any] = {n: (a.bound(), b.bound()) for n, (a, b) in self.ranges.items()}
        wanted = PairFilter(text, "anywhere" if in_notes else self.where.key, **fields)
        return replace(query, wanted=wanted, in_notes=in_notes, status=self.status.key)

    def show_query(self, query: PairQuery) -> None:
        where = NOTES if query.in_notes else query.wanted.where
        self.where.show_value(where)
        self.status.show_value(query.status)
        for name, ends in self.ranges.items():
            for end, bound in zip(ends, getattr(query.wanted, name), strict=True):
                end.set_bound(bound)

    def in_force(self) -> int:
        ranges = [any(end.bound() is not None for end in ends) for ends in self.ranges.values()]
        return [self.where.currentIndex() > 0, self.status.currentIndex() > 0, *ranges].count(True)

    def _add_choice(self, name: str, titles: dict[str, str]) -> Choice:
        box = Choice(name, titles, letters=12)
        box.chosen.connect(self.changed)
        row = self._grid.rowCount()
        self._grid.addWidget(body(name, wrap=False), row, 0)
        self._grid.addWidget(box, row, 1, 1, 2)
        return box

    def _add_range(self, measure: PairMeasure) -> tuple[Bound, Bound]:
        row, label = self._grid.rowCount(), body(measure.title, wrap=False)
        label.setToolTip(tooltip(measure.help))
        self._grid.addWidget(label, row, 0)
        ends = Bound(measure, "from"), Bound(measure, "to")
        for column, end in enumerate(ends, 1):
            self._grid.addWidget(end, row, column)
            end.textEdited.connect(self.changed)
        return ends
