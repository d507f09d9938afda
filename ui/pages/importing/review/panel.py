"""The review's keys and buttons, around the view of the pairs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.beads import doubts_in, following
from wordweft.app.views.pairs.chosen import row_now
from wordweft.app.workflows import editing, mending, pairing
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.tables.tsv import clipboard_text
from wordweft.core.text.text import Text
from wordweft.ui.pages.importing.review.split_dialog import SplitSentencesDialog
from wordweft.ui.pages.importing.review.view import BeadView, Cursor
from wordweft.ui.place import Place
from wordweft.ui.session import PAIRING_AGAIN, Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button, icon_button, menu_button
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.worker import Task

FIX, UNFIX = "Fix as right", "Unfix"
HINT = "N: next doubtful · Enter: fix as right, and go on · M: merge · S: split · O: no translation"


class Review(QWidget):
    counted = Signal(int)  # the doubtful places

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._counting = session, Task(self)
        self._text: Text | None = None  # on view
        self._counted: Text | None = None
        self.view, self.left = BeadView(), body(wrap=False)
        self.row = 0  # of the cursor in the session's text, also while hidden
        self._add_actions()
        self._lay_out()
        self.view.moved.connect(self._follow_cursor)
        self.view.activated.connect(self.links.trigger)
        session.text_changed.connect(self._keep_place)

    def refresh(self) -> None:
        project = self._session.current
        self.again.setEnabled(not self._session.busy)
        if (text := project.text) is not self._counted:
            self._counted = text
            self._counting.call(partial(doubts_in, text), self._show_count)
        if text is not self._text and self.isVisible():
            self._text = text
            self.view.show_project(project, self.view.at._replace(row=self.row))

    def showEvent(self, event: QShowEvent) -> None:
        if self._session.project:
            self.refresh()

    def forget(self) -> None:
        self._counting.cancel()
        self._text, self._counted, self.row = None, None, 0
        self.view.show_project(None, Cursor())

    def turn_to(self, row: int | None) -> None:
        """By default to the first doubtful place, unless the user has been somewhere."""
        self.refresh()
        if row is None and not self.row:
            row = following(pairing.doubtful_rows(self._session.current.text), -1, 1)
        if row is not None and row != self.row:
            self.view.move_to(Cursor(row, self.view.at.side))
        self.view.setFocus()

    def _keep_place(self, old: Text) -> None:
        """After a mend the cursor stays in its row, whichever pair has the old one's id."""
        new, row = self._session.current.text, self.row
        self.row = min(row_now(row - 1, old, new) + 1, row_now(row, old, new)) if row else 0

    def _follow_cursor(self) -> None:
        self.row = self.view.at.row
        self.fix.setText(UNFIX if self.view.bead.state == "fixed" else FIX)
        self._fixing.setText(self.fix.text())

    def _show_count(self, doubts: int | None) -> None:
        none = "The files were paired already" if doubts is None else "None doubtful"
        for step in self._steps:
            step.setVisible(bool(doubts))
        self.left.setText(f"{doubts:,} doubtful" if doubts else none)
        self.counted.emit(doubts or 0)

    def _go_on(self, step: int) -> None:
        row = following(pairing.doubtful_rows(self._session.current.text), self.row, step)
        if row is None:
            self._session.reported.emit("No pair is doubtful.")
        else:
            self.view.move_to(Cursor(row, self.view.at.side))

    def _edit(self, title: str, change: Callable[[Project, int], Project]) -> None:
        row, at = self.row, self.view.at
        self._session.try_edit(title, lambda project: change(project, row))
        self.view.move_to(at)

    def _fix(self, fixed: bool) -> None:
        title = "fixing a pair" if fixed else "unfixing a pair"
        self._edit(title, partial(mending.fix, fixed=fixed))

    def _confirm(self) -> None:
        self._fix(True)
        self._go_on(1)

    def _merge(self) -> None:
        self._edit("merging pairs", partial(editing.merge_pairs, fix=True))

    def _split(self) -> None:
        row, side, sentence = self.view.at
        SplitSentencesDialog(self, self._session, row, [(SIDES[side], sentence)]).open()

    def _move(self, by: int) -> None:
        side = SIDES[self.view.at.side]
        self._edit("moving a boundary", partial(mending.move_boundary, side=side, by=by))

    def _omit(self) -> None:
        _, side, sentence = self.view.at
        side = side if self.view.bead.sides[side] else 1 - side
        self._edit(
            "marking an omission", partial(mending.omit, side=SIDES[side], sentence=sentence)
        )

    def _pair_again(self) -> None:
        project = self._session.current
        number = project.text[self.row].document
        name = next(each.name for each in project.documents if each.number == number)
        change = partial(pairing.pair_again, name=name)
        self._session.edit_slowly(PAIRING_AGAIN, "Pairing the sentences", change)

    def _copy(self) -> None:
        texts = [side.text for side in self._session.current.text.wording(self.row)]
        QApplication.clipboard().setText(clipboard_text([texts]))

    def _add_actions(self) -> None:
        def add(text: str, icon_name: str, act: Callable[[], object], *keys: str) -> QAction:
            return add_action(self.view, text, icon_name, act, *keys)

        self.next = add("Next doubtful place", "down", partial(self._go_on, 1), "N")
        self.previous = add("Previous doubtful place", "up", partial(self._go_on, -1), "Shift+N")
        self.confirm = add("Fix as right, and go on", "check", self._confirm, "Return", "Enter")
        self.fix = add(FIX, "check", lambda: self._fix(self.fix.text() == FIX), "F")
        self.merge = add("Merge with the next pair", "join", self._merge, "M")
        self.split = add("Split the pair…", "split", self._split, "S")
        later, earlier = partial(self._move, 1), partial(self._move, -1)
        self.take = add("Take this side's next sentence into the pair", "down", later, "Ctrl+Down")
        self.give = add("Give this side's last sentence to the next pair", "up", earlier, "Ctrl+Up")
        self.omit = add("This sentence has no translation", "close", self._omit, "O")
        self.again = add("Pair the rest of this document again", "run", self._pair_again, "P")
        show = "Show the words and their links"
        self.links = add(
            show, "alignments", lambda: self._session.go(Place("alignments", self.row)), "L"
        )
        add_action(self.view, "Copy the pair", "copy", self._copy, QKeySequence.StandardKey.Copy)

    def _button(self, text: str, action: QAction) -> QPushButton:
        made = button(text)
        made.setToolTip(tooltip(f"{action.text()} ({_keys(action)})"))
        made.clicked.connect(partial(self._press, action))
        return made

    def _press(self, action: QAction) -> None:
        self.view.setFocus()
        action.trigger()

    def _lay_out(self) -> None:
        self._steps = []
        for icon_name, action in ("up", self.previous), ("down", self.next):
            self._steps.append(step := icon_button(icon_name, f"{action.text()} ({_keys(action)})"))
            step.clicked.connect(partial(self._press, action))
        self._fixing, more = self._button(FIX, self.fix), menu_button("More")
        more.menu().addActions([self.take, self.give, self.omit, self.again, self.links])
        more.menu().aboutToShow.connect(self.view.setFocus)
        edits = self._fixing, self._button("Merge", self.merge), self._button("Split…", self.split)
        top = across(*self._steps, self.left, None, *edits, more)
        self.setLayout(stacked(top, self.view, muted(HINT), grow=self.view, top=4))


def _keys(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
