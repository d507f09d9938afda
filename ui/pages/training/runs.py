"""The project's runs: switch between them, name, delete and compare them, or bring one in."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from wordweft.app.project.runs import Run
from wordweft.app.views.sizes import link_count
from wordweft.core.messages import counted
from wordweft.ui.asking import ask
from wordweft.ui.pages import other_runs
from wordweft.ui.pages.training import wording
from wordweft.ui.pages.training.relinking import Relinking
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, tooltip
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

LONGEST_NAME = 60
SAVED_MODEL = "Align this corpus by the model of another project, with no training"
IMPORT = "Add another tool's links for this corpus as a run"


class RunsPanel(QWidget):
    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session = session
        self._runs: tuple[Run, ...] | None = None
        self._named = ""  # the key of the run whose name is in the field
        self.saved_model = button("Use a saved model…", "open")
        self.saved_model.setToolTip(tooltip(SAVED_MODEL))
        self.import_links = button("Import links…", "import")
        self.import_links.setToolTip(tooltip(IMPORT))
        self.table = TableView(
            "Runs", "Each press of Run adds a run here, and keeps the earlier ones."
        )
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name of the run")
        self.delete = button("Delete run…")
        self.relinking = Relinking(session, task)
        self._details = QWidget()
        self._lay_out()
        add_action(self.table, "Rename", "edit", self._begin_naming, "F2")
        add_action(self.table, "Delete…", "close", self._delete, QKeySequence.StandardKey.Delete)
        self.table.row_changed.connect(self._switch)
        self.table.row_activated.connect(self._begin_naming)
        self.name.editingFinished.connect(self._rename)
        self.delete.clicked.connect(self._delete)
        self.saved_model.clicked.connect(partial(other_runs.use_saved_model, self, session))
        self.import_links.clicked.connect(
            partial(other_runs.import_links, self, session, show=True)
        )

    def refresh(self) -> None:
        project, run = self._session.current, self._session.current.run
        with QSignalBlocker(self.table):
            if project.runs != self._runs:
                self._runs = project.runs
                self.table.set_table(_columns(project.runs), len(project.runs))
            if run:
                self.table.select_row(project.runs.index(run))
        for part in self.saved_model, self.import_links, self.delete:
            part.setEnabled(not self._session.busy)
        for part in self.saved_model, self.import_links:
            part.setVisible(not project.is_one_sided)
        self._details.setVisible(run is not None)
        if run:
            if not self.name.isModified():
                self._named = run.key
                self.name.setText(run.name)
            self.name.setPlaceholderText(replace(run, name="").title)
            self.relinking.show_run(run)

    def _switch(self, row: int) -> None:
        project = self._session.current
        self._session.update(project.with_run(project.runs[row]))

    def _begin_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        project, name = self._session.project, " ".join(self.name.text().split())
        if self.name.isModified() and project:
            self.name.setModified(False)
            runs = (replace(r, name=name) if r.key == self._named else r for r in project.runs)
            self._session.update(replace(project, runs=tuple(runs)))

    def _delete(self) -> None:
        run = self._session.current.run
        if run is None or self._session.busy:
            return
        classes = counted(len(run.groupings), "clustering")
        also = f", its {classes} and any names and moves that you gave their classes"
        question = (
            f"Delete “{run.title}”{also if run.groupings else ''}? This cannot be undone. "
            "Your corrections of links and your notes are kept."
        )
        if ask(self, question, "Delete"):
            self._session.update(self._session.current.without_run(run.key))

    def _lay_out(self) -> None:
        top = across(self.saved_model, self.import_links, None)
        naming = across(body("Name", wrap=False), self.name, self.delete, grow=self.name)
        self._details.setLayout(stacked(naming, self.relinking, gap=12, top=4))
        self.setLayout(stacked(top, self.table, self._details, grow=self.table, top=4))


def _columns(runs: tuple[Run, ...]) -> list[Column]:
    links = [link_count(run) for run in runs]
    return [
        Column("Run", lambda row: runs[row].name or f"Run {runs[row].number}", width=150),
        Column("Settings", lambda row: wording.settings_of(runs[row])),
        Column("Links", links.__getitem__, ",", "Before your corrections"),
        Column(
            "Checked",
            lambda row: len(runs[row].guidance.taught_rows()),
            ",",
            "How many checked pairs it learned from",
        ),
        Column("Seconds", lambda row: runs[row].seconds or None, ",.1f", "To align"),
    ]
