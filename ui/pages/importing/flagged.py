"""The list of the user's work that no longer fits the text."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import flags
from wordweft.app.workflows.flags import Flagged
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

NONE = "All your work fits the text."
MEANING = (
    "The text or the classes changed under this work, which is kept until you dismiss it. "
    "Dismissing accepts a whole pair as it now stands, and lets go of what is gone."
)


class FlaggedWork(QWidget):
    counted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._listing = session, Task(self)
        self._asked: object = None
        self._items: list[Flagged] = []
        self._place = 0  # where the keyboard was, to go on from there
        self.table = TableView("Flagged work")
        self.open, self.dismiss = button("Show the pair", "alignments"), button("Dismiss", "check")
        self.export = button("Export…", "export")
        bottom = across(self.open, self.dismiss, None, self.export)
        self.setLayout(stacked(muted(MEANING), self.table, bottom, grow=self.table, top=4))
        self.table.row_activated.connect(self.open.click)
        self.table.selectionModel().selectionChanged.connect(self._show_buttons)
        self.open.clicked.connect(self._open)
        self.dismiss.clicked.connect(self._dismiss)
        self.export.clicked.connect(self._export)
        add_action(self.table, "Dismiss", "check", self._dismiss, QKeySequence.StandardKey.Delete)

    def refresh(self) -> None:
        project = self._session.current
        asked = project.text, project.edits, project.team, project.kept_gold, project.grouping
        if asked != self._asked:
            self.forget()
            self._asked = asked
            self._listing.call(lambda: flags.flagged(project), lambda f: self._show(project, f))

    def forget(self) -> None:
        self._listing.cancel()
        self._asked, self._place = None, max(self.table.currentIndex().row(), 0)
        self.table.empty_text = "Looking…"
        self.table.set_rows(0)
        self._show_buttons()

    def _show(self, project: Project, items: list[Flagged]) -> None:
        def label(n: int) -> str:
            return "" if (row := items[n].row) is None else project.text.label(row)

        def column(name: str, width: int = 0) -> Column:
            return Column(name.title(), lambda n: getattr(items[n], name), width=width)

        widths = map(self.fontMetrics().horizontalAdvance, {item.problem for item in items})
        widest = max(widths, default=100)
        self._items, self.table.empty_text = items, NONE
        told = *map(column, ("work", "source", "target")), column("problem", widest + 24)
        self.table.set_table([Column("Pair", label, width=90), *told], len(items))
        self.table.select_place(self._place)
        self._show_buttons()
        self.counted.emit(len(items))

    def _chosen(self) -> list[Flagged]:
        return [self._items[n] for n in self.table.selected_rows().tolist()]

    def _show_buttons(self) -> None:
        chosen = self._chosen()
        self.open.setEnabled(bool(chosen) and chosen[0].row is not None)
        self.dismiss.setEnabled(bool(chosen))
        self.export.setEnabled(len(self.table.shown_rows()) > 0)

    def _open(self) -> None:
        self._session.go(Place("alignments", self._chosen()[0].row))

    def _dismiss(self) -> None:
        self._session.dismiss_flags(self._chosen())

    def _export(self) -> None:
        table = flags.flagged_table(self._session.current)
        save_table(self, self._session, table, "the flagged work")
