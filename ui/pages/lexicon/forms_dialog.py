"""The forms in one group, and the ways to regroup them. Each change is one step of Undo."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import forms
from wordweft.core.corpus.corpus import SideName
from wordweft.core.lexicon.forms import FormGroups, Member
from wordweft.core.messages import counted
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, holder, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column


class FormsDialog(Dialog):
    def __init__(
        self, bar: GroupingBar, session: Session, words: Sequence[tuple[SideName, str]]
    ) -> None:
        """`words` are those whose groups it offers."""
        super().__init__(bar.window(), "Forms of a word", "Close")
        self._bar, self._session = bar, session
        self._head, self._members = "", list[Member]()
        self._followed = {each: each[1] for each in words}  # a word by which each group is found
        self.word = Choice("Word", {each: f"{each[1]} ({each[0]})" for each in words})
        self.table, self.about, self.banner = TableView("Forms"), muted(), Banner()
        self.name, self.other = QLineEdit(), QLineEdit(placeholderText="Another word")
        self.rename, self.part = button("Re&name"), button("&Part the chosen forms")
        self.move_there, self.join = button("&Move the chosen to it"), button("&Join it to these")
        self.reset = button("&Reset")
        self._controls = self._lay_out()
        self.word.chosen.connect(self._show)
        bar.changed.connect(self._show)
        self.confirm.clicked.connect(self.accept)
        self.name.returnPressed.connect(self.rename.click)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.other.textChanged.connect(self._enable)
        self._on(self.rename, "naming a group", forms.rename, self.name.text)
        self._on(self.part, "parting forms", forms.part, self._chosen)
        self._on(self.move_there, "moving forms", forms.move, self._chosen, self.other.text)
        self._on(self.join, "joining groups", forms.join, self.other.text)
        self._on(self.reset, "resetting a group", forms.reset)
        self._show()
        self.table.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field must not close it."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _on(
        self,
        control: QPushButton,
        title: str,
        change: Callable[..., Project],
        *inputs: Callable[[], object],
    ) -> None:
        control.clicked.connect(lambda: self._change(title, change, *(read() for read in inputs)))

    def _groups(self) -> FormGroups | None:
        return self._bar.groups.side(self.word.key[0]) if self._bar.groups else None

    def _chosen(self) -> list[Member]:
        return [self._members[row] for row in sorted(self.table.selected_rows().tolist())]

    def _change(self, title: str, change: Callable[..., Project], *given: object) -> None:
        staying = [each for each in self._members if each not in self._chosen()] or self._members
        with self.banner.catching():
            project = change(self._session.current, self._groups(), self._head, *given)
            self._followed[self.word.key] = staying[0].word
            self.other.clear()
            self.table.setFocus()
            self._session.edit(title, project)

    def _show(self) -> None:
        groups = self._groups()
        head = groups and groups.head_of(self._followed[self.word.key])
        self._controls.setEnabled(bool(head))
        if not (groups and head):
            self.about.setText("Grouping forms…")
            return
        self._head, self._members = head, (members := groups.members(head))
        columns = [
            Column("Form", lambda row: members[row].word),
            Column("Count", lambda row: members[row].tokens, ",", "In the whole text."),
        ]
        self.table.set_table(columns, len(members))
        self.name.setText(head)
        self.about.setText(f"{counted(len(members), 'form')}, grouped {groups.method}.")
        self._enable()

    def _enable(self) -> None:
        chosen, typed = len(self.table.selected_rows()), bool(self.other.text().strip())
        self.part.setEnabled(0 < chosen < len(self._members))
        self.move_there.setEnabled(typed and chosen > 0)
        self.join.setEnabled(typed)

    def _lay_out(self) -> QWidget:
        self.name.setAccessibleName("Name of the group")
        self.other.setAccessibleName("Another word")
        self.part.setToolTip("Make them a group of their own")
        self.move_there.setToolTip("Put them in that word's group, or in a new one of that name")
        self.join.setToolTip("Bring all the forms of that word into this group")
        self.reset.setToolTip("Forget your changes to this group")
        controls = holder(
            stacked(
                across(self.name, self.rename, self.part, self.reset, grow=self.name),
                across(self.other, self.move_there, self.join, grow=self.other),
            )
        )
        self.arrange(
            across(self.word, self.about, grow=self.about), self.banner, self.table, controls
        )
        self.cancel.hide()
        self.resize(580, 520)
        return controls
