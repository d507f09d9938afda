"""Joins the pair list, the pair on view, and the saving of figures."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordweft.app.views.pairs.chosen import row_now
from wordweft.app.views.pairs.listing import DIFFERING, TEACHING, PairQuery, sought_word
from wordweft.core.search.pairs import PairFilter
from wordweft.core.search.query import literal
from wordweft.core.text.text import Text
from wordweft.ui.pages.alignments.pair_list import PairList
from wordweft.ui.pages.alignments.pair_panel import PairPanel
from wordweft.ui.pages.alignments.save_menu import SaveMenu
from wordweft.ui.pages.alignments.teaching_hint import TeachingHint
from wordweft.ui.pages.alignments.toolbar import Toolbar
from wordweft.ui.pages.alignments.why_tab import WhyTab
from wordweft.ui.pages.page import Page
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.layouts import side_by_side, tabbed
from wordweft.ui.widgets.table import TableView


@dataclass(frozen=True)
class ListedPlace(Place):
    """Back returns to the same search, as well as the same pair."""

    query: PairQuery = field(default_factory=PairQuery)

    def following(self, old: Text, new: Text) -> Self:
        return replace(super().following(old, new), query=self.query.following(old, new))


class AlignmentsPage(Page):
    key = "alignments"
    needs = "corpus"
    follows_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.row = 0
        self._listed_run: str | None = None  # its key; empty before any run
        self._text: Text | None = None  # whose rows the list counts
        self.toolbar = Toolbar(session)
        self.pairs, self.hint = PairList(session, self.task()), TeachingHint(session)
        self.pair, self.why = PairPanel(session), WhyTab()
        self.saving = SaveMenu(self, self.pair, self.pairs.table, self.toolbar)
        self.save = self.saving.button
        beside = {"Pairs": self.pairs, "Why this alignment?": self.why}
        self.tabs = tabbed("Beside the pair", beside)
        self._fill()
        self._connect()

    def refresh(self) -> None:
        self._follow_text()
        self.toolbar.refresh()
        self._show_hint()
        self._show_look()
        run = self.session.current.run
        if (key := run.key if run else "") != self._listed_run:
            if self._listed_run is None:  # a Bible may begin with thousands of one-sided rows
                self.row = int(self.session.current.text.two_sided.argmax())
            self._listed_run, query = key, self.pairs.query
            self.pairs.filters.name_sides(self.session.current.text.sample)
            self.pairs.ask(query, None if query.order == TEACHING else self.row)

    def visit(self, place: Place) -> None:
        if (query := self._query_of(place)) is not None:
            self.pairs.ask(query, place.row)
            self._show_beside(self.pairs)
        elif place.row is not None:
            self.pairs.select(place.row)
        self._show_pair(self.row if place.row is None else place.row)
        to_settle = place.chosen and not self.pair.settling.isHidden()
        if to_settle or not self.isAncestorOf(self.window().focusWidget()):
            self._enter_view()

    def place(self) -> Place:
        query = self.pairs.query
        return ListedPlace(self.key, self.row, other_run=query.overlay, query=query)

    def listed_pairs(self) -> TableView:
        return self.pairs.table

    def take_focus(self) -> None:
        self.pairs.table.setFocus()

    def focus_search(self) -> None:
        self._show_beside(self.pairs)
        super().focus_search()

    def _keep_place(self, old: Text) -> None:
        """Even while hidden, so that its place is always one in the present text."""
        if not self._retired:
            self.row = row_now(self.row, old, self.session.current.text)
            self.pairs.keep_query(old)

    def _follow_text(self) -> None:
        new = self.session.current.text
        old, self._text = self._text or new, new
        self.pairs.follow(old, self.row)

    def _query_of(self, place: Place) -> PairQuery | None:
        """None for a place that names no list, so that undo keeps the list on view."""
        if not (isinstance(place, ListedPlace) or place.chosen or place.word or place.other_run):
            return None
        self.toolbar.refresh(place.other_run)
        overlay = self.toolbar.look().overlay
        if isinstance(place, ListedPlace) and overlay == place.other_run:
            return place.query
        wanted = PairFilter(literal(place.word), place.side) if place.word else PairFilter()
        order = DIFFERING if overlay and not place.chosen and place.row is None else "corpus"
        query = PairQuery(wanted, order=order, overlay=overlay)
        return replace(query, chosen=place.chosen)

    def _show_pair(self, row: int) -> None:
        if row != self.row:
            self.pair.end_typing()
        self.row = row
        self.pair.show_pair(row, self.toolbar.look())
        self._explain()

    def _turn_to(self, row: int) -> None:
        """Show a pair of the list, with the cross-hair on the word that was searched for."""
        self._show_pair(row)
        if found := sought_word(self.session.current.text.pair(row), self.pairs.query):
            self.pair.views.view.point_at_word(*found)

    def _explain(self) -> None:
        if self.tabs.currentWidget() is self.why:
            self.why.show_pair(self.session.current, self.row)

    def _point_at_factors(self) -> None:
        self.why.point_at(self.pair.views.view.current_cell())

    def _point_at_link(self, source: int, target: int) -> None:
        self.pair.views.view.set_current_cell(source, target)

    def _show_look(self) -> None:
        if (overlay := self.toolbar.look().overlay) != self.pairs.query.overlay:
            self.pairs.set_overlay(overlay, self.row)
        self._show_pair(self.row)

    def _show_hint(self) -> None:
        self.hint.refresh(has_room=not self.pairs.unfold.isChecked())

    def _go_on_correcting(self) -> None:
        if not self.pairs.go_on():
            self.session.reported.emit("That was the last pair of the list.")
        self._enter_view()

    def _suggest(self) -> None:
        self.pairs.ask(replace(self.pairs.query, order=TEACHING))
        self._enter_view()

    def _fold(self, folded: bool) -> None:
        self.tabs.setVisible(not folded)

    def _show_beside(self, tab: QWidget) -> None:
        self.pair.fold.setChecked(False)
        self.tabs.setCurrentWidget(tab)

    def _fill(self) -> None:
        self.tools.addWidget(self.toolbar, 1)
        self.tools.addWidget(self.save)
        self.pairs.column.addWidget(self.hint)
        split = side_by_side(self.tabs, self.pair, 30)
        split.setStretchFactor(0, 1)
        split.setStretchFactor(1, 6)
        split.setSizes([320, 750])
        self.body.addWidget(split)
        self.pair.edit.menu().addActions(self.pair.editor.add_actions(split))

    def _connect(self) -> None:
        self.session.text_changed.connect(self._keep_place)
        self.toolbar.changed.connect(self._show_look)
        self.pairs.unfold.toggled.connect(self._show_hint)
        self.pairs.search.searched.connect(self.banner.hide)
        self.pairs.chosen.connect(self._turn_to)
        self.pairs.table.row_activated.connect(self._enter_view)
        self.tabs.currentChanged.connect(self._explain)
        self.why.turned.connect(self._explain)
        self.why.link_chosen.connect(self._point_at_link)
        self.pair.fold.toggled.connect(self._fold)
        self.pair.previous.clicked.connect(self.pairs.go_back)
        self.pair.next.clicked.connect(self.pairs.go_on)
        self.pair.finished.connect(self._go_on_correcting)
        self.hint.suggestion_wanted.connect(self._suggest)
        for view in self.pair.matrix, self.pair.interlinear:
            view.cursor_moved.connect(self._point_at_factors)
            add_action(view, "Why this alignment?", "help", self._toggle_why, "W")
        self._add_key("Next pair", self.pairs.go_on, "PgDown")
        self._add_key("Previous pair", self.pairs.go_back, "PgUp")
        self._add_key("Check and next", self.pair.finish, "Ctrl+Return", "Ctrl+Enter")

    def _toggle_why(self) -> None:
        self._show_beside(self.pairs if self.why.isVisible() else self.why)

    def _enter_view(self) -> None:
        self.pair.views.take_focus()

    def _add_key(self, text: str, act: Callable[[], object], *keys: str) -> None:
        action = add_action(self.pair, text, "next", self.pair.editor.after_typing(act), *keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
