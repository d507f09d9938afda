"""How far the annotators agree, and the pairs that are left to settle."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.team import Colleague
from wordweft.app.views import agreement
from wordweft.app.views.pairs import reference
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.app.workflows import merging, settling
from wordweft.core.messages import counted
from wordweft.core.tables.table import Cell
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.pages.colleagues import SendDialog, merge_work
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button, menu_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.empty import EmptyState
from wordweft.ui.widgets.labels import muted, subheading, tooltip
from wordweft.ui.widgets.layouts import across, holder, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

HOW = (
    "To see how far two people agree, send a colleague some pairs, check the same pairs "
    "yourself, and merge the file that comes back."
)
ORIGINALS = "The figures are of each one's own links, whatever you settle."
SHOWN = {
    "Pair": 80,
    "State": 130,
    "Only yours": 0,
    "Only theirs": 0,
    "Your note": 0,
    "Their note": 0,
}
Rows = list[Sequence[Cell]]


class AnnotatorsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._task = session, Task(self)
        self._shown: tuple[object, ...] = ()
        self._rows = np.arange(0)  # of the listed pairs
        self.send = button("Send pairs…", "export")
        self.merge = button("Merge a colleague's work…", "import")
        self.export, self._how = menu_button("Export", "export"), EmptyState(HOW, "", "compare")
        self.figures = TableView("Agreement between annotators")
        self.colleague, self.left = Choice("Colleague"), muted(wrap=False)
        self.pairs = TableView("Disagreements")
        self.settle = button("Settle", "alignments", primary=True)
        self.accept, self.remove = button(""), button("Remove their work", "close")
        self._lay_out()
        self._task.failed.connect(session.failed)
        self.send.clicked.connect(lambda: SendDialog(self.window(), session).open())
        self.merge.clicked.connect(lambda: merge_work(self, session))
        self.colleague.chosen.connect(self.refresh)
        self.settle.clicked.connect(self._settle)
        self.pairs.row_activated.connect(self._settle)
        self.accept.clicked.connect(self._accept)
        self.remove.clicked.connect(self._remove)
        self.export.menu().addAction("The agreement…", self._export_figures)
        self.export.menu().addAction("The disagreements…", self._export_pairs)

    def refresh(self) -> None:
        project = self._session.current
        colleagues = project.team.colleagues
        for part in self.send, self.merge:
            part.setEnabled(not self._session.busy)
        names = {each.name: each.name for each in colleagues}
        new = [name for name in names if name not in self.colleague.keys]
        self.colleague.offer(names)
        if new:
            self.colleague.show_value(new[-1])
        self._how.setVisible(not colleagues)
        for shown_part in self._results, self.export:
            shown_part.setVisible(bool(colleagues))
        shown = project.text, project.edits, project.team, project.run, self.colleague.key
        if shown != self._shown:
            self._shown, self.pairs.empty_text = shown, "Comparing…"
            self._task.cancel()
            self.pairs.set_rows(0)
            for part in self.settle, self.accept:
                part.setEnabled(False)
            if colleagues:
                self._task.call(partial(_compared, project, self._chosen()), self._fill)

    def _fill(self, found: tuple[Rows, list[settling.Case], Rows, int]) -> None:
        figures, cases, told, only_theirs = found
        self.figures.set_table(
            [
                Column(title, partial(_cell, figures, place), number_format, help)
                for place, (title, number_format, help) in enumerate(agreement.AGREEMENT)
            ],
            len(figures),
        )
        line = self.figures.verticalHeader().defaultSectionSize()
        self.figures.setFixedHeight(line * (min(len(figures), 6) + 1) + 20)
        values = {t: partial(_cell, told, agreement.DISAGREEMENTS.index(t)) for t in SHOWN}
        self.pairs.empty_text = "You agree on every pair that they checked."
        self.pairs.set_table(
            [Column(t, value, tooltip=value, width=SHOWN[t]) for t, value in values.items()],  # type: ignore[arg-type]
            len(told),
        )
        self.pairs.select_row(0)
        self._rows = np.array([each.row for each in cases], np.int64)
        left = sum(each.state in settling.UNSETTLED for each in cases)
        self.left.setText(
            f"{counted(left, 'pair')} to settle" if left else "Nothing left to settle"
        )
        self.settle.setText("Settle them" if left else "Show them")
        self.settle.setEnabled(bool(cases))
        self.accept.setText(f"Accept the {counted(only_theirs, 'pair')} that only they checked")
        self.accept.setVisible(only_theirs > 0)
        self.accept.setEnabled(True)

    def _chosen(self) -> Colleague:
        return self._session.current.team.require(self.colleague.key)

    def _settle(self) -> None:
        chosen = ChosenPairs("To settle", self._rows[self.pairs.shown_rows()])
        row, key = int(self._rows[self.pairs.current_row() or 0]), reference.key_of(self._chosen())
        self._session.go(Place("alignments", row, chosen=chosen, other_run=key))

    def _accept(self) -> None:
        project, colleague = self._session.current, self._chosen()
        rows = settling.only_theirs(project, colleague)
        self._session.edit(
            "accepting their pairs", settling.settle(project, colleague, rows, "theirs")
        )

    def _remove(self) -> None:
        name = self.colleague.key
        remark = f"Removed {name}'s work. Undo brings it back."
        self._session.try_edit(
            "removing a colleague's work", lambda p: merging.remove(p, name), remark
        )

    def _export_figures(self) -> None:
        table = agreement.agreement_table(self._session.current)
        save_table(self, self._session, table, "the agreement")

    def _export_pairs(self) -> None:
        table = agreement.disagreements_table(self._session.current, [self._chosen()])
        save_table(self, self._session, table, "the disagreements")

    def _lay_out(self) -> None:
        self.accept.setToolTip(
            tooltip("Until you do, their links are not exported or learnt from.")
        )
        self.remove.setToolTip(tooltip("The links that you settled stay."))
        head = across(subheading("Disagreements with"), self.colleague, self.left, None)
        foot = across(self.settle, self.accept, None, self.remove)
        parts = muted(ORIGINALS), self.figures, head, self.pairs, foot
        self._results = holder(stacked(*parts, grow=self.pairs))
        top = across(self.send, self.merge, None, self.export)
        self.setLayout(stacked(top, self._how, self._results, grow=self._results, top=4))


def _compared(
    project: Project, colleague: Colleague
) -> tuple[Rows, list[settling.Case], Rows, int]:
    cases = agreement.disagreements(project, colleague)
    told: Rows = [agreement.disagreement_row(project, colleague, each) for each in cases]
    figures = list(agreement.agreement_table(project).rows)
    return figures, cases, told, len(settling.only_theirs(project, colleague))


def _cell(rows: Rows, place: int, row: int) -> Cell:
    return rows[row][place]
