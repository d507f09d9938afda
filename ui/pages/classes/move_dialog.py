"""Choose a class: one for some words to move to, or one to merge with."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.app.views.classes.rows import Rows, searched_within
from wordweft.app.views.classes.view import SideClasses
from wordweft.core.messages import counted
from wordweft.ui.pages.classes.rows_table import RowsTable, own_column, size_column
from wordweft.ui.text import shortened
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import body
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.worker import Task


class ClassDialog(Dialog):
    """A list of classes with a search. A subclass arranges it and says what `_choose` does."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        confirm: str,
        classes: SideClasses,
        but: int | None = None,
    ) -> None:
        super().__init__(parent, title, confirm)
        self._classes, self._but, self._searching = classes, but, Task(self)
        self.question = body()
        self.search = SearchField("Find a class by one of its words, or by name")
        self.table = RowsTable("Classes", "No word or class name holds that.")
        self.resize(600, 540)

        self.search.searched.connect(self._search)
        self.search.results_wanted.connect(self.table.setFocus)
        self.table.row_activated.connect(self._choose)
        self.confirm.clicked.connect(self._confirm)
        self.finished.connect(self._searching.cancel)
        self._show(Rows(classes, classes))

    def _search(self, text: str) -> None:
        self._searching.call(lambda: searched_within(self._classes, text), self._show)

    def _show(self, rows: Rows) -> None:
        numbers = [number for number in rows.numbers if number != self._but]
        self.table.set_table([own_column(rows, "Class", ""), size_column(rows)], numbers)
        self.confirm.setEnabled(bool(numbers))
        self.table.select_place(0)

    def _confirm(self) -> None:
        self._searching.wait()  # Enter in the search field means the class that it finds
        if (number := self.table.current_row()) is not None:
            self._choose(number)

    def _choose(self, number: int) -> None:
        raise NotImplementedError


class MergeDialog(ClassDialog):
    chosen = Signal(int)

    def __init__(
        self, parent: QWidget, classes: SideClasses, number: int, suggested: int | None
    ) -> None:
        super().__init__(parent, "Merge two classes", "&Merge", classes, but=number)
        self.question.setText(f"Merge class {shortened(classes.sketch(number), 30)} into:")
        self.arrange(self.question, self.search, self.table)
        if suggested is not None:
            self.table.select_row(suggested)

    def _choose(self, number: int) -> None:
        self.chosen.emit(number)
        self.accept()


class MoveDialog(ClassDialog):
    chosen = Signal(int, bool)  # the class, and whether to pin the words there

    def __init__(
        self, parent: QWidget, classes: SideClasses, words: Sequence[int], suggested: int | None
    ) -> None:
        super().__init__(parent, "Move to another class", "&Move", classes)
        first = shortened(classes.language.words[words[0]])
        self.question.setText(
            f"Move {f'“{first}”' if len(words) == 1 else counted(len(words), 'word')} to:"
        )
        self.pin = QCheckBox("&Pin there, to stay when classes are made again")
        self.pin.setChecked(True)
        self.new_class = button("To a &new class")
        self.new_class.setEnabled(classes.free_number is not None)
        parts = self.question, self.search, self.table, self.pin
        self.arrange(*parts, beside_buttons=self.new_class)
        self.new_class.clicked.connect(self._choose_new)
        if suggested is not None:
            self.table.select_row(suggested)

    def _choose_new(self) -> None:
        if (number := self._classes.free_number) is not None:
            self._choose(number)

    def _choose(self, number: int) -> None:
        self.chosen.emit(number, self.pin.isChecked())
        self.accept()
