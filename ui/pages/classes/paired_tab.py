"""Each class beside the other language's classes that it generates, with a search."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from wordweft.app.views.classes.fit import ClassFit
from wordweft.app.views.classes.rows import Rows, searched
from wordweft.app.views.classes.view import ClassView
from wordweft.core.corpus.corpus import SideName
from wordweft.ui.pages.classes.rows_table import (
    RowsTable,
    own_column,
    partners_column,
    size_column,
)
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import literal
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task


class PairedTab(QWidget):
    class_chosen = Signal(str, int)  # side and number: open it with its first partner
    partner_chosen = Signal(str, int)  # open just that one
    word_found = Signal(str, int)  # side and word id

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows | None = None
        self._view: ClassView | None = None
        self._fit: ClassFit | None = None
        self._searching = Task(self)
        self.search = SearchField("Find a word in either language, or a class by name")
        self.language = Choice("Language of the rows")
        self.table = RowsTable("Paired classes", "No word or class name holds that.")
        self._lay_out()
        self.search.searched.connect(self._search)
        self.language.chosen.connect(self._search)
        self.search.results_wanted.connect(self.table.setFocus)
        self.table.row_opened.connect(self._choose)
        self.table.menu_requested.connect(self._fill_menu)

    @property
    def side(self) -> SideName:
        return self.language.key

    def show_view(self, view: ClassView, fit: ClassFit | None) -> None:
        self._view, self._fit = view, fit
        self.language.offer({each.side: f"A row per {each.side} class" for each in view.sides})
        self.language.setVisible(len(view.sides) > 1)
        if self._text:
            self._searching.call(partial(searched, view, self.side, self._text), self._show)
        else:
            self._show(Rows.of(view, self.side))

    def point_at(self, side: SideName, number: int) -> None:
        """Make that class's row current, or else the row of its first partner. Silently."""
        assert self._view is not None
        self._searching.cancel()
        self.search.clear()
        partners = self._view.side(side).partners(number)
        shown = partners[0].number if side != self.side and partners else number
        self._show(Rows.of(self._view, self.side if partners else side))
        self.table.select_quietly(shown)

    @property
    def _text(self) -> str:
        return self.search.text().strip()

    def _search(self) -> None:
        if self._view:
            self._searching.call(partial(searched, self._view, self.side, self._text), self._found)

    def _found(self, rows: Rows) -> None:
        self._show(rows)
        if rows.found and len(shown := self.table.shown_rows()):
            self.table.select_quietly(int(shown[0]))
            self._choose(int(shown[0]))

    def _show(self, rows: Rows) -> None:
        self.rows = rows
        self.language.show_value(rows.own.side)
        self.table.show_rows(rows, self._columns(rows))

    def _columns(self, rows: Rows) -> list[Column]:
        own, other = rows.own, rows.other
        coherence = partial(self._fit.coherence, own.side) if self._fit else lambda _: None
        linked = partners_column(
            rows,
            f"Linked to {other.title}",
            "The classes that its words are linked to, each with its share of those links",
        )
        return [
            own_column(
                rows,
                own.title[0].upper() + own.title[1:],
                "The clearest classes come first. Click to order them by number.",
            ),
            *[linked] * bool(own.ties.any()),
            size_column(rows),
            Column("Frequency", own.tokens.__getitem__, ",", "How often its words occur"),
            Column("Coherence", coherence, ".0%", "How firmly its words belong to it"),
        ]

    def _choose(self, row: int) -> None:
        assert self.rows is not None
        self.class_chosen.emit(self.rows.own.side, row)
        for side, word in self.rows.found_in(row):
            self.word_found.emit(side, word)

    def _fill_menu(self, row: int, _: int, menu: QMenu) -> None:
        assert self.rows is not None
        other = self.rows.other
        for partner in self.rows.partners(row):
            text = literal(f"Open {other.side} class {other.sketch(partner.number)}")
            menu.addAction(text, partial(self.partner_chosen.emit, other.side, partner.number))

    def _lay_out(self) -> None:
        top = across(self.search, self.language, grow=self.search)
        self.setLayout(stacked(top, self.table, grow=self.table, top=2))
