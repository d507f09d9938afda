"""One class with all its words, where it is read, named, merged and split."""

from dataclasses import replace
from functools import partial
from typing import Final

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QTabBar, QWidget

from wordweft.app.project.runs import KeptClustering
from wordweft.app.views.classes.view import ClassView, SideClasses
from wordweft.app.workflows import class_editing as editing
from wordweft.core.cluster.browse import Standing
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import counted
from wordweft.ui.icons import icon
from wordweft.ui.pages.classes.cells import Member, MemberDelegate
from wordweft.ui.pages.classes.loader import Loader
from wordweft.ui.pages.classes.move_dialog import MoveDialog
from wordweft.ui.pages.classes.profile_table import ProfileTable
from wordweft.ui.pages.classes.regrouping import ask_to_merge, ask_to_split
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import menu_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import literal
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

LONGEST_NAME: Final = 60
NEXT_BEST: Final = 3  # its column
PIN: Final = "Pin, to stay when classes are made again"


class MembersPanel(QWidget):
    """The table's rows are word ids."""

    word_chosen = Signal(str)  # the side

    def __init__(self, session: Session, loader: Loader, side: SideName) -> None:
        super().__init__()
        self._session, self._loader, self.side = session, loader, side
        self._view: ClassView | None = None
        self._fit: Standing | None = None
        self._members = [0]  # word ids
        self._counts: object = None  # those that the table has
        self.number = 0
        self.chooser = Choice(f"{side.title()} class", letters=6)
        self.name = QLineEdit(maxLength=LONGEST_NAME, placeholderText="Name this class")
        self.name.setAccessibleName(f"Name of the {side} class")
        self.table = TableView(f"Words of the {side} class")
        self.profile = ProfileTable(session, f"Profile of the {side} class")
        self._describing = Task(self)
        self.tabs, self._tables = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName(f"Views of the {side} class")
        for title, table in ("Words", self.table), ("Profile", self.profile):
            self.tabs.addTab(title)
            self._tables.addWidget(table)
        self.move_words = add_action(
            self.table, "Move to another class…", "next", self._ask_where, "M"
        )
        self.pin = add_action(self.table, PIN, "pin", self._toggle_pin, "P")
        self.merge = add_action(self.table, "Merge this class…", "join", self._merge, "J")
        self.split = add_action(self.table, "Split this class…", "split", self._split, "S")
        self.commands = menu_button("Actions")
        menu = self.commands.menu()
        self.sentences = menu.addAction(icon("alignments"), "Show the word's sentences")
        menu.addActions([self.move_words, self.pin])
        menu.addSeparator()
        menu.addActions([self.merge, self.split])
        self._lay_out()
        self._connect()

    @property
    def classes(self) -> SideClasses:
        assert self._view is not None
        return self._view.side(self.side)

    @property
    def word(self) -> str:
        """The current one, if any."""
        row = self.table.current_row()
        return "" if row is None else self.classes.language.words[row]

    def show_view(self, view: ClassView, fit: Standing | None) -> None:
        self._fit = fit
        if view is self._view:
            self.table.refresh()
            return
        if self._view and view.grouping is not self._view.grouping:
            self._rename()
        self._view, current = view, self.table.currentIndex()
        self.chooser.offer({n: self.classes.sketch(n) for n in self.classes.numbers})
        if self.number in self.classes.numbers:
            self.open_class(self.number)
        else:  # emptied: go where its words went
            self.open_class(int(self.classes.of_word[self._members[0]]))
        if current.isValid() and self.table.current_row() is None:  # ready to move the next word
            self.table.select_place(current.row())

    def open_class(self, number: int) -> None:
        if number != self.number or not self.name.isModified():
            self._rename()
            self.name.setText(self.classes.name(number))
        self.number = number
        self.chooser.show_value(number)
        members = self.classes.members(number).tolist()
        if members != self._members or self.classes.counts is not self._counts:
            self._members, self._counts = members, self.classes.counts
            self.table.set_table(self._columns(), members)
        self.table.refresh()
        self._enable()
        self._describe()

    def open_word(self, word: int) -> None:
        self.open_class(int(self.classes.of_word[word]))
        self.table.select_row(word)

    def focus_words(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.table.setFocus()

    def _change_tab(self, index: int) -> None:
        self._tables.setCurrentIndex(index)
        self._enable()
        self._describe()

    def _describe(self) -> None:
        if self._tables.currentWidget() is not self.profile:
            return
        surveyed = self._loader.surveyed(self.side)
        if surveyed and (usage := self._loader.usage(self.side)):
            work = partial(usage.profile, surveyed, self.number)
            self._describing.call(work, self.profile.show_profile)
        else:
            self._describing.cancel()
            self.profile.show_profile(None)

    def _columns(self) -> list[Column]:
        counts = self.classes.counts
        firmness = "How much worse it would fit in its next-best class. 0% means just as well"
        next_best = "The class where it fits best, other than its own"
        return [
            Column("Word", self._member, delegate=MemberDelegate),
            Column("Count", counts.__getitem__, ",", "How often it occurs", sort_key=counts),
            Column("Firmness", self._firmness, ".0%", firmness),
            Column("Next best", self._next_best_sketch, help=next_best),
        ]

    def _member(self, word: int) -> Member:
        placement = self.classes.placements.get(word)
        mark = ("pin" if placement.pinned else "next") if placement else ""
        return Member(self.classes.language.words[word], mark)

    def _firmness(self, word: int) -> float | None:
        return float(self._fit.firmness[word]) if self._fit else None

    def _next_best(self, word: int) -> int | None:
        number = int(self._fit.next_best[word]) if self._fit else None
        return number if number in self.classes.numbers else None

    def _next_best_sketch(self, word: int) -> str | None:
        number = self._next_best(word)
        return None if number is None else self.classes.sketch(number)

    def _chosen(self) -> list[int]:
        return self.table.selected_rows().tolist()

    def _enable(self) -> None:
        chosen = self._chosen() if self._tables.currentWidget() is self.table else []
        if self._view:
            self.merge.setEnabled(len(self.classes.numbers) > 1)
            self.split.setEnabled(len(self._members) > 1)
        for part in self.sentences, self.move_words, self.pin:
            part.setEnabled(bool(chosen))
        self.pin.setText("Unpin" if chosen and self.classes.all_pinned(chosen) else PIN)

    def _choose_word(self) -> None:
        self.word_chosen.emit(self.side)

    def _rename(self) -> None:
        if self._view and self.name.isModified():
            self.name.setModified(False)
            which = self._view.grouping, self.side, self.number
            edits = editing.named(self._session.current, *which, self.name.text())
            self._session.edit("naming a class", replace(self._session.current, edits=edits))

    def _toggle_pin(self) -> None:
        if self._view and (words := self._chosen()):
            pinned = not self.classes.all_pinned(words)
            doing = "pinning" if pinned else "unpinning"
            self._place(doing, self._view.grouping, words, self.number, pinned)

    def _ask_where(self) -> None:
        if self._view and (words := self._chosen()):
            dialog = MoveDialog(self, self.classes, words, self._next_best(words[0]))
            dialog.chosen.connect(partial(self._place, "moving", self._view.grouping, words))
            dialog.open()

    def _place(
        self, doing: str, grouping: KeptClustering, words: list[int], number: int, pinned: bool
    ) -> None:
        edits = editing.placed(self._session.current, grouping, self.side, words, number, pinned)
        self._session.edit(
            f"{doing} {counted(len(words), 'word')}", replace(self._session.current, edits=edits)
        )
        if number != self.number:
            moved = counted(len(words), "word")
            self._session.reported.emit(f"Moved {moved} to class {self.classes.label(number)}.")

    def _merge(self) -> None:
        ask_to_merge(self, self._session, self._loader, self.side, self.number)

    def _split(self) -> None:
        ask_to_split(self, self._session, self._loader, self.side, self.number, self._chosen())

    def _show_sentences(self) -> None:
        if self.word:
            self._choose_word()
            self._session.go(Place("alignments", side=self.side, word=self.word))

    def _activate(self, word: int, column: int) -> None:
        if column == NEXT_BEST and (number := self._next_best(word)) is not None:
            self.open_class(number)
        else:
            self._show_sentences()

    def _fill_menu(self, word: int, _: int, menu: QMenu) -> None:
        add_word_actions(menu, self._session, self.side, self.word)
        if (number := self._next_best(word)) is not None:
            sketch = literal(self.classes.sketch(number))
            menu.addAction(f"Open its next-best class, {sketch}", partial(self.open_class, number))

    def _connect(self) -> None:
        self.chooser.chosen.connect(self.open_class)
        self.tabs.currentChanged.connect(self._change_tab)
        self._loader.described.connect(self._describe)
        self.name.editingFinished.connect(self._rename)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.row_changed.connect(self._choose_word)
        self.table.row_activated.connect(self._activate)
        self.table.menu_requested.connect(self._fill_menu)
        self.sentences.triggered.connect(self._show_sentences)

    def _lay_out(self) -> None:
        top = across(self.chooser, self.name)
        top.setStretch(0, 3)
        top.setStretch(1, 2)
        middle = across(self.tabs, None, self.commands)
        self.setLayout(stacked(top, middle, self._tables, grow=self._tables, gap=4))
