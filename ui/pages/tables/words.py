"""The model's words, to browse and search."""

from itertools import chain, islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from wordweft.app.views.model_tables import Direction
from wordweft.core.arrays import Longs
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.session import Session
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

WIDTH = 210
TRIED = 5  # words, for one that has a translation


def opening_row(direction: Direction, word: str) -> int:
    """That of `word` if the model has it; or else of a common word with something to show."""
    if word in direction.rows:
        return direction.rows[word]
    common = list(islice((w for w in direction.words if w and w[0].isalpha()), TRIED))
    translated = (w for w in common if direction.tables.translations(w, 1).labels)
    return direction.rows[next(chain(translated, common), direction.words[-1])]


class WordList(QWidget):
    chosen = Signal()

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._direction: Direction | None = None
        self.word: str | None = None  # None is NULL
        self.search = SearchField("Find a word")
        self.table = TableView("Words", "The model has no such word.")
        self.setFixedWidth(WIDTH)
        self.setLayout(stacked(self.search, self.table, grow=self.table))
        self.search.results_wanted.connect(self.table.setFocus)
        self.search.searched.connect(self._find)
        self.table.row_changed.connect(self._choose)
        self.table.menu_requested.connect(self._offer_links)

    def show_words(self, direction: Direction, row: int) -> None:
        self._task.cancel()
        self._direction, words, counts = direction, direction.words, direction.counts
        columns = [
            Column("Word", lambda row: words[row] or "NULL"),
            Column("Count", lambda row: counts[row] or None, ",", "In this corpus", None, counts),
        ]
        self.search.clear()
        self.table.set_table(columns, len(words))
        self._select(row)

    def _find(self, text: str) -> None:
        if direction := self._direction:
            project = self._session.current
            self._task.call(lambda: direction.matching(text, project), self._show_found)

    def _show_found(self, rows: Longs) -> None:
        self.table.set_rows(rows)
        if self.search.text() and len(rows):
            self._select(int(rows[0]))

    def _select(self, row: int) -> None:
        self.table.select_quietly(row)
        self._choose(row)

    def _choose(self, row: int) -> None:
        assert self._direction is not None
        self.word = self._direction.words[row]
        self.chosen.emit()

    def _offer_links(self, row: int, _: int, menu: QMenu) -> None:
        if self._direction and (word := self._direction.words[row]):
            add_word_actions(menu, self._session, self._direction.side, word)
