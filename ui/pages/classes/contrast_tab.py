"""The classes on view beside those of another clustering, from any run."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from wordweft.app.class_rows import Contrast, contrast
from wordweft.app.classes import ClassView
from wordweft.app.project import Project
from wordweft.app.runs import Grouping
from wordweft.core.cluster.clustering import SIDES
from wordweft.ui.pages.classes.choosing import described, narrow_combo
from wordweft.ui.pages.classes.rows_table import (
    RowsTable,
    own_column,
    partners_column,
    size_column,
)
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.worker import Task

ALONE = (
    "There is only one clustering so far. Make classes again with other settings, "
    "open one from the Compare page, or import another tool's."
)


class ContrastTab(QWidget):
    class_chosen = Signal(str, int)  # side and number, in the clustering on view

    def __init__(self) -> None:
        super().__init__()
        self.rows: Contrast | None = None
        self._shown: tuple[Project, ClassView] | None = None
        self._others: Sequence[Grouping] = ()
        self._contrasting = Task(self)
        self.other, self.language = narrow_combo("The other clustering"), QComboBox()
        self.language.setAccessibleName("Language")
        self.language.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.summary = muted()
        self.table = RowsTable("Two clusterings side by side", ALONE)
        self._lay_out()
        self.other.activated.connect(self._contrast)
        self.language.activated.connect(self._contrast)
        self.table.row_opened.connect(self._choose)

    def show_view(self, project: Project, view: ClassView) -> None:
        if self._shown == (project, view):
            return
        self._shown, chosen = (project, view), self.other.currentData()
        if not self.language.count():
            self.language.addItems([f"{classes.side.title()} words" for classes in view.sides])
        titles = {
            grouping: f"{run.title} · " * (len(project.runs) > 1) + described(number, grouping)
            for run in project.runs
            for number, grouping in enumerate(run.groupings, 1)
            if grouping.key != view.grouping.key
        }
        self._others = list(titles)
        self.other.clear()
        for grouping, title in titles.items():
            self.other.addItem(title, grouping.key)
        place = self.other.findData(chosen)
        self.other.setCurrentIndex(place if place >= 0 else len(titles) - 1)
        for part in self.other, self.language:
            part.setEnabled(bool(titles))
        self._contrast()

    def _contrast(self) -> None:
        assert self._shown is not None
        if not self._others:
            self._contrasting.cancel()
            self.summary.clear()
            self.table.set_table([], 0)
            return
        (project, view), other = self._shown, self._others[self.other.currentIndex()]
        own = view.side(SIDES[self.language.currentIndex()])
        self._contrasting.call(lambda: contrast(project, own, other), self._show)

    def _show(self, rows: Contrast) -> None:
        self.rows = rows
        self.summary.setText(
            f"With the classes paired off, the two agree on {rows.agreement:.0%} of the words. "
            "Pale words are not in the classes across from them."
        )
        holders = "The classes that hold its words, each with its share of them"
        self.table.show_rows(
            rows,
            [
                own_column(rows, "The clustering on view", "Each class with its words"),
                partners_column(rows, "Where the other one puts those words", holders),
                size_column(rows),
            ],
        )

    def _choose(self, row: int) -> None:
        assert self.rows is not None
        self.class_chosen.emit(self.rows.own.side, row)

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(body("Beside", wrap=False))
        top.addWidget(self.other, 1)
        top.addWidget(self.language)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.addLayout(top)
        column.addWidget(self.summary)
        column.addWidget(self.table, 1)
