"""Approve or reject a look-up's translations, and see the pairs that lack an approved one."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QWidget

from wordweft.app.views.lexicon.glossary import TermCheck, check_lookup, citation, is_term, judged
from wordweft.app.views.searching import query_state
from wordweft.app.workflows.glossary import with_note
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.lexicon.edits import APPROVED, REJECTED, Status, Term
from wordweft.core.lexicon.lookup import Lookup
from wordweft.ui.pages.lexicon.entry_dialog import EntryDialog
from wordweft.ui.pages.lexicon.forms_dialog import FormsDialog
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.pages.lexicon.ranking import Ranking
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button, toggle_button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

MARKS = {APPROVED: "✓ approved", REJECTED: "✗ rejected"}
STEPS = {APPROVED: "approving", REJECTED: "rejecting", None: "withdrawing from the glossary"}
NO_TERM = "The glossary is for one word or phrase, not for a pattern."


def add_verdict_actions(
    table: QWidget, judge: Callable[[Status | None], object], note: Callable[[], object]
) -> list[QAction]:
    return [
        add_action(table, "Approve for the glossary", "check", partial(judge, APPROVED), "A"),
        add_action(table, "Reject", "close", partial(judge, REJECTED), "R"),
        add_action(table, "Note…", "edit", note, "N"),
        add_action(table, "Withdraw from the glossary", "undo", partial(judge, None), "Del"),
    ]


def ask_for_note(parent: QWidget, session: Session, term: Term) -> None:
    box = QInputDialog(parent)
    box.setWindowTitle("Note")
    box.setLabelText("Your note on this rendering")
    box.setTextValue(term.note)
    box.resize(480, box.sizeHint().height())
    box.textValueSelected.connect(
        lambda text: session.edit("the note", with_note(session.current, term, text))
    )
    box.finished.connect(box.deleteLater)
    box.open()


class Verdicts(QWidget):
    """A line on how the glossary is followed. `approve` and `reject` are for its owner to place."""

    checked = Signal()  # `check` has come, or the user has asked for its pairs or for the others

    def __init__(
        self, session: Session, task: Task, ranking: Ranking, grouping: GroupingBar
    ) -> None:
        super().__init__()
        self._session, self._task, self._ranking, self._grouping = session, task, ranking, grouping
        self._lookup: Lookup | None = None
        self._asked: object = None
        self.check: TermCheck | None = None  # while the glossary has the word
        self.approve, self.reject = button("Approve", "check"), button("Reject", "close")
        self.summary = muted()
        self.lacking = toggle_button("List them", "Show the pairs that lack an approved rendering")
        self.commands = [
            *add_verdict_actions(ranking.table, self._judge, self._write_note),
            add_action(ranking.table, "Another rendering…", "add", self._add, "O"),
            add_action(ranking.table, "Forms…", "join", self._show_forms, "F"),
        ]
        self.setLayout(across(self.summary, self.lacking, grow=self.summary))
        self.hide()
        for own, action in zip((self.approve, self.reject), self.commands, strict=False):
            own.setToolTip(f"{action.text()} ({action.shortcut().toString()})")
            own.clicked.connect(lambda: ranking.table.setFocus())
            own.clicked.connect(action.trigger)
        self.lacking.clicked.connect(self.checked)
        ranking.table.selectionModel().selectionChanged.connect(self._enable)
        grouping.changed.connect(self.refresh)

    def show_lookup(self, lookup: Lookup | None) -> None:
        """None while no look-up is on view, or the next is awaited."""
        self._lookup, self.check = lookup, None
        self.refresh()

    def refresh(self) -> None:
        project, lookup, groups = self._session.current, self._lookup, self._grouping.groups
        terms = project.lexicon_edits.glossary
        if (asked := (lookup, groups, terms, query_state(project))) == self._asked:
            return
        self._asked = asked
        self._task.cancel()
        self._enable()
        if lookup and terms and is_term(lookup):
            self.summary.setText("Checking the glossary…")
            if groups:
                self._task.start(partial(check_lookup, project, lookup), self._show)
        elif lookup:
            self._show(None)

    def _show(self, check: TermCheck | None) -> None:
        lookup = self._lookup
        assert lookup is not None
        self.check = check if check and check.check.terms else None
        is_pattern = bool(self._session.current.lexicon_edits.glossary) and not is_term(lookup)
        self.summary.setText(self.check.summary if self.check else NO_TERM * is_pattern)
        self.setVisible(bool(self.summary.text()))
        was_listed = self.lacking.isChecked()
        any_lack = bool(self.check and self.check.has_approved and len(self.check.lacking))
        self.lacking.setVisible(any_lack)
        self.lacking.setChecked(was_listed and any_lack)

        def mark(row: int) -> str:
            term = check and check.verdict(lookup, row)
            return MARKS[term.status] + " ✎" * bool(term.note) if term else ""

        def note(row: int) -> str:
            return term.note if (term := check and check.verdict(lookup, row)) else ""

        width = self.fontMetrics().horizontalAdvance(f"{MARKS[APPROVED]} ✎") + 24
        column = Column("Glossary", mark, tooltip=note, width=width)
        self._ranking.annotate(column if self.check else None)
        self._enable()
        if was_listed:
            self.checked.emit()

    def _ranks(self) -> list[int]:
        lookup, rows = self._lookup, self._ranking.table.selected_rows()
        return rows[np.isin(rows, lookup.linked)].tolist() if lookup else []

    def _term(self) -> Term | None:
        check, lookup, rank = self.check, self._lookup, self._ranking.rank
        return check.verdict(lookup, rank) if check and lookup and rank is not None else None

    def _enable(self) -> None:
        approve, reject, note, withdraw, other, forms = self.commands
        other.setEnabled(bool(self._lookup and is_term(self._lookup)))
        chosen = other.isEnabled() and bool(self._ranks())
        for action, own in (approve, self.approve), (reject, self.reject):
            action.setEnabled(chosen)
            own.setVisible(chosen)
        note.setEnabled(self._term() is not None)
        withdraw.setEnabled(chosen and self.check is not None)
        forms.setVisible(self._grouping.is_on)

    def _judge(self, status: Status | None) -> None:
        assert self._lookup is not None
        groups, whole = self._grouping.groups, self._grouping.is_on
        project = judged(self._session.current, groups, self._lookup, self._ranks(), status, whole)
        self._session.edit(STEPS[status], project)

    def _write_note(self) -> None:
        if term := self._term():
            ask_for_note(self, self._session, term)

    def _add(self) -> None:
        assert self._lookup is not None
        found = self._lookup.everywhere
        EntryDialog(self, self._session, found.side, citation(found, found.side)).open()

    def _show_forms(self) -> None:
        if lookup := self._lookup:
            found, rank = lookup.everywhere, self._ranking.rank
            example = int(lookup.examples[rank or 0])
            sides = [OTHER_SIDE[found.side], found.side][:: 1 if rank is not None else -1]
            words = [(side, word) for side in sides for word in found.words(example, side)]
            FormsDialog(self._grouping, self._session, list(dict.fromkeys(words))).open()
