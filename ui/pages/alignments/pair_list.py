"""Finding pairs: the search, the filters, the order, and the list that they give."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.project.subcorpus import Subcorpus
from wordweft.app.views.pairs.listing import (
    DIFFERING,
    ORDERS,
    Listing,
    PairFinder,
    PairQuery,
    pair_scores,
    plain_listing,
)
from wordweft.app.views.pairs.reference import links_in
from wordweft.core.messages import counted
from wordweft.core.text.text import Text
from wordweft.ui.pages.alignments.filters import PairFilters
from wordweft.ui.pages.alignments.pair_table import PairTable
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button, icon_button, toggle_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.worker import Task

FEW_PAIRS = 3  # before and after together, as in a split or a merge


class PairList(QWidget):
    """The list stays as it is while pairs are corrected, so none vanishes in mid-work."""

    chosen = Signal(int)

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task, self._finder = session, task, PairFinder()
        self.query, self._subcorpus = PairQuery(), Subcorpus()
        self._staying: int | None = None  # the pair to select when the search is done
        self.search, self.filters = SearchField("Search the pairs"), PairFilters()
        self.unfold = toggle_button("Filter")
        self.order = Choice("Order of the pairs", letters=28)
        self.table = PairTable(session)
        self.count, self.show_all = muted(), button("Show all")
        self.previous = icon_button("up", "Previous pair (Page Up)")
        self.next = icon_button("down", "Next pair (Page Down)")
        self._lay_out()
        self.search.searched.connect(self._search)
        self.filters.changed.connect(self._search)
        self.order.chosen.connect(self._search)
        self.unfold.toggled.connect(self.filters.setVisible)
        self.show_all.clicked.connect(self._clear)
        self.table.row_changed.connect(self.chosen)
        self.table.order_wanted.connect(self._order_by_column)
        self.previous.clicked.connect(self.go_back)
        self.next.clicked.connect(self.go_on)
        self.search.results_wanted.connect(self.table.setFocus)
        task.failed.connect(self._show_none)

    def ask(self, query: PairQuery, staying: int | None = None) -> None:
        """List the query's pairs, and choose `staying` or else the first."""
        self.search.setText(query.wanted.text)
        self.filters.show_query(query)
        self._list(query, staying)

    def keep_query(self, old: Text) -> None:
        """A search that is under way would find rows of the old text."""
        self.query = self.query.following(old, self._session.current.text)
        if self._task.running:
            self._task.cancel()
            self.table.listing = None

    def follow(self, old: Text, row: int) -> None:
        """Keep up with the text and its links. A search is repeated only after a large change."""
        project, listing = self._session.current, self.table.listing
        new = project.text
        if project.subcorpus != self._subcorpus:
            self._subcorpus = project.subcorpus
            self._show_none()
            self._list(self.query, row)
            return
        if new is not old:
            changed = sum(piece.size for pieces in old.difference(new)[1:] for piece in pieces)
            if self.query.needs_search and (listing is None or changed > FEW_PAIRS):
                self._show_none()
                self._list(self.query, row)
                return
            keeps = listing and self.query.needs_search
            listing = (
                listing.following(old, new)
                if listing and keeps
                else plain_listing(project, self.query)
            )
        if listing and listing.measure == "score":
            listing = replace(listing, values=pair_scores(project))
        if listing:
            self.table.show_listing(new, listing)
        if new is not old:
            self._show_count()
            if self.table.current_row() != row:
                self.table.select_quietly(row)

    def set_overlay(self, overlay: str, row: int) -> None:
        """If it says nothing of the pair on view, turn to those that it does speak of."""
        silent = bool(overlay) and links_in(self._session.current, overlay, row) is None
        by_difference = self.query.order == DIFFERING or silent
        query = replace(self.query, overlay=overlay)
        if by_difference and overlay:
            self._list(replace(query, order=DIFFERING), None)
        elif by_difference:
            self._list(replace(query, order="corpus"), row)
        else:
            self.query = query
            self._offer_orders()

    def select(self, row: int) -> None:
        """Show that pair, in the whole list if the present one lacks it."""
        if self._task.running or not self.table.select_row(row):
            self.ask(PairQuery(overlay=self.query.overlay), row)

    def go_on(self) -> bool:
        return self._step(1)

    def go_back(self) -> bool:
        return self._step(-1)

    def _show_none(self) -> None:
        project = self._session.current
        self.table.show_listing(project.text, Listing(np.arange(0), "score", pair_scores(project)))
        self._show_count()

    def _step(self, by: int) -> bool:
        rows, place = self.table.shown_rows(), self.table.currentIndex().row() + by
        return 0 <= place < len(rows) and self.table.select_row(int(rows[place]))

    def _search(self) -> None:
        query = self.filters.applied(self.query, self.search.text().strip())
        self._list(replace(query, order=self.order.key), None)

    def _clear(self) -> None:
        self.ask(PairQuery(overlay=self.query.overlay), self.table.current_row())

    def _order_by_column(self, column: int) -> None:
        usual, other = (("corpus", "corpus"), ("shortest", "longest"), ("worst", "best"))[column]
        self._list(replace(self.query, order=other if self.query.order == usual else usual), None)

    def _list(self, query: PairQuery, staying: int | None) -> None:
        self.query, self._staying = query, staying
        self._offer_orders()
        in_force = self.filters.in_force()
        self.unfold.setText(f"Filter ({in_force})" if in_force else "Filter")
        project, finder = self._session.current, self._finder
        if query.needs_search:
            self.count.setText("Finding pairs…")
            self._task.start(lambda: finder.find(project, query), self._show)
        else:
            self._task.cancel()
            self._show(plain_listing(project, query))

    def _show(self, listing: Listing) -> None:
        self.table.show_listing(self._session.current.text, listing)
        self._show_count()
        if len(listing.rows):
            stays = self._staying is not None and self._staying in listing.rows
            row = self._staying if stays else int(listing.rows[0])
            self.table.select_quietly(row)
            self.chosen.emit(row)

    def _show_count(self) -> None:
        shown = len(self.table.shown_rows())
        total = int(np.count_nonzero(self._session.current.in_view))
        text = counted(total, "pair") if shown == total else f"{shown:,} of {total:,}"
        self.count.setText(f"{self.query.chosen.title}: {text}" if self.query.chosen else text)
        self.show_all.setVisible(shown < total or bool(self.query.chosen))

    def _offer_orders(self) -> None:
        query = self.query
        titles = {key: title for key, title in ORDERS.items() if key != DIFFERING or query.overlay}
        if query.chosen and not query.needs_search:
            titles["corpus"] = "As they were listed"
        self.order.offer(titles)
        self.order.show_value(query.order)

    def _lay_out(self) -> None:
        self.filters.hide()
        top = across(self.search, self.unfold, grow=self.search)
        bottom = across(self.count, self.show_all, self.previous, self.next, grow=self.count, gap=2)
        self.column = stacked(top, self.filters, self.order, self.table, bottom, grow=self.table)
        self.setLayout(self.column)
