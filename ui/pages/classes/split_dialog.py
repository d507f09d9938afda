"""The two halves of a class, to check and adjust before it is split."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.views.classes.view import SideClasses
from wordweft.core.messages import counted
from wordweft.core.work import Work
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

HINT = "Double-click a word, or press Enter, to send the selected words to the other half."


class SplitDialog(Dialog):
    chosen = Signal(list)  # the ids of the words that leave

    def __init__(
        self,
        parent: QWidget,
        classes: SideClasses,
        number: int,
        selected: list[int],
        propose: Callable[[], Work[list[int]]],
    ) -> None:
        """It starts from the selected words if they are several, and else from the proposal."""
        super().__init__(parent, "Split a class", "&Split")
        self._members, self._propose, self._proposing = classes.members(number), propose, Task(self)
        self._leaving: set[int] = set()
        self.origin, self.banner = body(), Banner()
        self.titles = body(), body()
        self.halves = TableView("Words that stay"), TableView("Words of the new class")
        self.propose = button("&Propose halves")
        columns = [
            Column("Word", classes.language.words.__getitem__),
            Column("Count", classes.counts.__getitem__, ",", sort_key=classes.counts),
        ]
        for table in self.halves:
            table.set_table(columns, self._members[:1])
            table.row_activated.connect(partial(self._send_across, table))
        both = across(*(stacked(*parts) for parts in zip(self.titles, self.halves, strict=True)))
        self.arrange(self.origin, self.banner, both, muted(HINT), beside_buttons=self.propose)
        self.resize(620, 540)

        self.propose.clicked.connect(self._find_halves)
        self.confirm.clicked.connect(self._confirm)
        self._proposing.failed.connect(lambda text: self.banner.show_message(text, "error"))
        self.finished.connect(self._proposing.cancel)
        if 1 < len(selected) < len(self._members):
            self._show("The words that you selected become a new class.", selected)
        else:
            self._find_halves()

    def _find_halves(self) -> None:
        self._show("Looking for the best two halves…", [])
        found = partial(
            self._show, "Of the halves that were tried, these lower the perplexity most."
        )
        self._proposing.start(self._propose, found)

    def _show(self, origin: str, leaving: Iterable[int]) -> None:
        self._leaving = set(leaving)
        self.origin.setText(origin)
        leaves = np.isin(self._members, list(self._leaving))
        parts = self._members[~leaves], self._members[leaves]
        for name, title, table, words in zip(
            ("Staying", "New class"), self.titles, self.halves, parts, strict=True
        ):
            title.setText(f"{name}: {counted(len(words), 'word')}")
            table.set_rows(words)
        self.confirm.setEnabled(all(map(len, parts)))

    def _send_across(self, table: TableView, *_: int) -> None:
        self._proposing.cancel()
        place, words = table.currentIndex().row(), table.selected_rows().tolist()
        self._show("The halves as you have set them.", self._leaving ^ set(words))
        table.select_place(place)

    def _confirm(self) -> None:
        self.chosen.emit(sorted(self._leaving))
        self.accept()
