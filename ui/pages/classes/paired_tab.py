"""Each class beside the other language's classes that it generates: as a list, or a tree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from wordweft.app.views.classes.outline import Outline
from wordweft.app.views.classes.rows import Rows, searched
from wordweft.app.views.classes.survey import Survey
from wordweft.app.views.classes.view import ClassView
from wordweft.core.corpus.corpus import SideName
from wordweft.ui.pages.classes.kinds_table import KindsTable
from wordweft.ui.pages.classes.paired_columns import list_columns, tree_columns
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import action_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import literal
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.worker import Task


class PairedTab(QWidget):
    class_chosen = Signal(str, int)  # side and number: open it with its first partner
    partner_chosen = Signal(str, int)  # open just that one
    word_found = Signal(str, int)  # side and word id

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self.rows: Rows | None = None
        self._view: ClassView | None = None
        self._survey: Survey | None = None
        self._session, self._searching = session, task
        self.search = SearchField("Find a word in either language, or a class by name")
        self.language = Choice("Language of the rows")
        self.shape = Choice("Arrangement", {"list": "List of classes", "tree": "Tree of kinds"})
        self.table = KindsTable("Paired classes", "No word or class name holds that.")
        self.save_figure = action_button(self.table.figure_actions.save)
        self._lay_out()
        self.search.searched.connect(self._search)
        self.language.chosen.connect(self._search)
        self.shape.chosen.connect(self._reshape)
        self.table.order_wanted.connect(self._sort)
        self.search.results_wanted.connect(self.table.setFocus)
        self.table.row_opened.connect(self._choose)
        self.table.menu_requested.connect(self._fill_menu)

    @property
    def side(self) -> SideName:
        return self.language.key or "source"  # none is offered once all the words have gone

    def show_view(self, view: ClassView, survey: Survey | None) -> None:
        """The survey may be from before the latest edit."""
        self._view, self._survey = view, survey
        self.language.offer({each.side: f"A row per {each.side} class" for each in view.sides})
        self.language.setVisible(len(view.sides) > 1)
        if self._text:
            self._find(view, self._show)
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
        self.table.point_at(shown)

    @property
    def _text(self) -> str:
        return self.search.text().strip()

    def _search(self) -> None:
        if self._view:
            self._find(self._view, self._found)

    def _find(self, view: ClassView, done: Callable[[Rows], None]) -> None:
        self._searching.call(
            partial(searched, view, self.side, self._text, self._session.current), done
        )

    def _found(self, rows: Rows) -> None:
        self._show(rows)
        if rows.found and len(shown := self.table.shown_rows()):
            self.table.select_quietly(int(shown[0]))
            self._choose(int(shown[0]))

    def _show(self, rows: Rows) -> None:
        self.rows = rows
        self.language.show_value(rows.own.side)
        surveyed = self._survey.sides.get(rows.own.side) if self._survey else None
        current = surveyed if surveyed and surveyed.classes is rows.own else None
        wants_tree, shown = self.shape.key == "tree" and not rows.found, self.table.outline
        # After an edit, the tree stays as it was until the new one is made.
        stays = surveyed and shown and shown.rows.own.side == rows.own.side
        if wants_tree and current and self._survey:
            outline = Outline.of(rows, self._survey)
            self.table.show_outline(outline, tree_columns(outline, lambda: self.table.shown))
        elif not (wants_tree and stays):
            tagged = bool(surveyed and surveyed.tags)
            self.table.show_rows(rows, list_columns(rows, current, tagged))
        self.save_figure.setVisible(self.table.outline is not None)

    def _reshape(self) -> None:
        self.search.clear()
        self._search()

    def _sort(self, column: int) -> None:
        """A tree has its own order."""
        if self._view:
            self.shape.show_value("list")
            self._show(Rows.of(self._view, self.side))
            self.table.sort_by(column)

    def _is_class(self, row: int) -> bool:
        """Not a kind, nor a class that is gone and still in the tree from before an edit."""
        assert self.rows is not None
        outline = self.table.outline
        return row in self.rows.own.numbers and not (outline and outline.is_kind(row))

    def _choose(self, row: int) -> None:
        assert self.rows is not None
        if self._is_class(row):
            self.class_chosen.emit(self.rows.own.side, row)
        for side, word in self.rows.found_in(row) if self.rows.found else ():
            self.word_found.emit(side, word)

    def _fill_menu(self, row: int, _: int, menu: QMenu) -> None:
        assert self.rows is not None
        other = self.rows.other
        for partner in self.rows.partners(row) if self._is_class(row) else ():
            text = literal(f"Open {other.side} class {other.sketch(partner.number)}")
            menu.addAction(text, partial(self.partner_chosen.emit, other.side, partner.number))

    def _lay_out(self) -> None:
        top = across(self.search, self.save_figure, self.shape, self.language, grow=self.search)
        self.setLayout(stacked(top, self.table, grow=self.table, top=2))
