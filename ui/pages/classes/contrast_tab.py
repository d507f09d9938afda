"""The classes on view beside those of another clustering, from any run."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from wordweft.app.project.project import Project
from wordweft.app.views.classes.rows import Contrast, contrast
from wordweft.app.views.classes.view import ClassView
from wordweft.ui.pages.classes.clustering_bar import described
from wordweft.ui.pages.classes.rows_table import RowsTable, own_column, partners_column, size_column
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.empty import EmptyState
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across, holder, stacked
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
        self._contrasting = Task(self)
        self.other, self.language = Choice("The other clustering", letters=6), Choice("Language")
        self.summary = muted()
        self.table = RowsTable("Two clusterings side by side")
        self.alone = EmptyState(ALONE, "Compare methods", "compare")
        self._lay_out()
        self.other.chosen.connect(self._contrast)
        self.language.chosen.connect(self._contrast)
        self.table.row_opened.connect(self._choose)

    def show_view(self, project: Project, view: ClassView) -> None:
        if self._shown == (project, view):
            return
        self._shown, chosen = (project, view), self.other.key
        self.language.offer({each.side: f"{each.side.title()} words" for each in view.sides})
        titles = {
            grouping: f"{run.title} · " * (len(project.runs) > 1) + described(number, grouping)
            for run in project.runs
            for number, grouping in enumerate(run.groupings, 1)
            if grouping.key != view.grouping.key
        }
        self.other.offer(titles)
        if titles and chosen not in titles:
            self.other.show_value(list(titles)[-1])
        self._views.setCurrentIndex(0 if titles else 1)
        self._contrast()

    def _contrast(self) -> None:
        assert self._shown is not None
        if self.other.key is None:
            self._contrasting.cancel()
            return
        (project, view), other = self._shown, self.other.key
        own = view.side(self.language.key)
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
        top = across(body("Beside", wrap=False), self.other, self.language, grow=self.other)
        self._views = QStackedLayout(self)
        self._views.addWidget(
            holder(stacked(top, self.summary, self.table, grow=self.table, top=2))
        )
        self._views.addWidget(self.alone)
