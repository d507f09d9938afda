"""The whole glossary, with the pairs that follow each entry and those that do not."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.views.lexicon.glossary import HEADER, usage_of
from wordweft.app.views.searching import query_state
from wordweft.app.workflows import glossary
from wordweft.core.lexicon.edits import Status
from wordweft.core.lexicon.glossary import Usage
from wordweft.ui.asking import ANY_FILE, choose_file
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.lexicon.entry_dialog import EntryDialog
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.pages.lexicon.verdicts import MARKS, STEPS, add_verdict_actions, ask_for_note
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

EMPTY = "The glossary is empty. Look up a word above and approve a translation, or read a glossary."
HINT = (
    "Double-click an entry for the pairs that lack an approved rendering. Right-click to change it."
)
COUNTS = (
    "The pairs that have the source word, in any of its forms.",
    "Those of them that have this rendering.",
    "Those of them that have no approved rendering.",
)
FILES = f"Glossaries (*.tsv *.csv *.xlsx *.ods *.txt *.tbx *.lift);;{ANY_FILE}"


class GlossaryView(QWidget):
    opened = Signal(object)  # Term

    def __init__(self, session: Session, task: Task, grouping: GroupingBar) -> None:
        super().__init__()
        self._session, self._task, self._grouping = session, task, grouping
        self._asked: object = None
        self.usage: list[Usage] = []
        self.summary, self.hint, self.table = body(), muted(), TableView("Glossary")
        self.add, self.read = button("Add…", "add"), button("Read a glossary…", "open")
        self.export = button("Export…", "export")
        top = across(self.summary, self.add, self.read, self.export, grow=self.summary)
        self.setLayout(stacked(top, self.table, self.hint, grow=self.table))
        add_verdict_actions(self.table, self._judge, self._write_note)
        self.table.row_activated.connect(lambda row: self.opened.emit(self.usage[row].term))
        self.add.clicked.connect(lambda: EntryDialog(self, session).open())
        self.read.clicked.connect(self._read)
        self.export.clicked.connect(lambda: ExportDialog(self, session, "glossary").open())

    def refresh(self) -> None:
        project, groups = self._session.current, self._grouping.groups
        terms = project.lexicon_edits.glossary
        if (asked := (terms, groups, query_state(project))) != self._asked:
            self._asked = asked
            self._task.cancel()
            self.table.empty_text = "Checking the glossary…" if terms else EMPTY
            self.export.setEnabled(bool(terms))
            if groups or not terms:
                self._task.start(partial(usage_of, project), self._show)

    def _show(self, usage: list[Usage]) -> None:
        row = self.table.current_row()
        chosen = None if row is None else self.usage[row].term[:2]
        self.usage = usage
        self.table.set_table(
            [
                Column(HEADER[0], lambda n: usage[n].term.source),
                Column(HEADER[1], lambda n: usage[n].term.target),
                Column(HEADER[2], lambda n: MARKS[usage[n].term.status], width=120),
                Column(
                    HEADER[3], lambda n: usage[n].term.note, tooltip=lambda n: usage[n].term.note
                ),
                *(
                    Column(title, partial(lambda at, n: usage[n][at], place), ",", about)
                    for place, (title, about) in enumerate(zip(HEADER[4:], COUNTS, strict=True), 1)
                ),
            ],
            len(usage),
        )
        if usage:
            same = (n for n, each in enumerate(usage) if each.term[:2] == chosen)
            self.table.select_row(next(same, min(row or 0, len(usage) - 1)))
        sizes = glossary.sizes_of([each.term for each in usage])
        self.summary.setText(f"The glossary has {sizes}. The approved ones guide the next run.")
        self.hint.setText(f"{self._session.current.left_out} {HINT}".strip() * bool(usage))

    def _judge(self, status: Status | None) -> None:
        old = [self.usage[row].term for row in self.table.selected_rows().tolist()]
        new = [term._replace(status=status) for term in old] if status else []
        self._session.edit(STEPS[status], glossary.with_terms(self._session.current, new, old))

    def _write_note(self) -> None:
        if (row := self.table.current_row()) is not None:
            ask_for_note(self, self._session, self.usage[row].term)

    def _read(self) -> None:
        if path := choose_file(self, "Read a glossary", FILES):
            self._session.bring("reading a glossary", lambda p: glossary.with_file(p, path))
