"""Occurrences in context, one above another, each beside its sentence's translation."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.lexicon.breakdown import Groups
from wordweft.core.lexicon.concordance import ContextOrder, Occurrences
from wordweft.core.messages import counted
from wordweft.core.work import Work
from wordweft.ui.icons import icon
from wordweft.ui.pages.word_links import add_word_menu
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.text import side_direction
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.excerpt import Excerpt, ExcerptDelegate
from wordweft.ui.widgets.labels import subheading
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.opening_table import OpeningTable
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

ORDERS: Final[dict[ContextOrder, str]] = {
    "corpus": "As in the corpus",
    "left": "By the words before",
    "match": "By the match",
    "right": "By the words after",
}
ORDER_OF_COLUMN: Final = {"Pair": "corpus", "Before": "left", "Match": "match", "After": "right"}
SAMPLED: Final = 30  # lines, for the width of the match
WIDEST_MATCH: Final = 220
WIDEST_LABEL: Final = 110
EXPECTED: Final = "\nIt has no link. The dotted words are where its neighbours were translated."


class Concordance(QWidget):
    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self.lines: Occurrences | None = None  # in the order on view
        self.title = ""  # what they have in common
        self.groups: Groups | None = None  # to name beside each
        self.heading, self.export = subheading(), button("Export examples…", "export")
        self.order = Choice("Order of the examples", ORDERS)
        self.table = OpeningTable("Examples")
        self.table.sorts_itself = False
        self._lay_out()
        self.order.chosen.connect(self._sort)
        self.table.order_wanted.connect(self._sort_by)
        self.table.row_activated.connect(self._open)
        self.table.menu_requested.connect(self._fill_menu)

    def show_lines(self, find: Callable[[], Occurrences], title: str, line: int | None) -> None:
        """`find` runs in the background, and gives them in the corpus's order."""
        self._find, self._next_title, order = find, title, self.order.key

        def arranged() -> Work[Occurrences]:
            return find() if order == "corpus" else (yield from find().sorted_by(order))

        self._task.start(arranged, lambda lines: self._show(lines, title, line))

    def _sort(self) -> None:
        self.show_lines(self._find, self._next_title, None)

    def _sort_by(self, place: int) -> None:
        title = self.table.model().headerData(place, Qt.Orientation.Horizontal)
        if order := ORDER_OF_COLUMN.get(title):
            self.order.show_value(order)
            self._sort()

    def _show(self, lines: Occurrences, title: str, line: int | None) -> None:
        self.lines, self.title = lines, title
        self.heading.setText(f"{counted(len(lines), 'example')} of {title}")
        self.table.set_table(self._columns(lines), len(lines))
        if line is None:
            self.table.scrollToTop()
        else:
            self.table.select_row(min(line, len(lines) - 1))

    def _columns(self, lines: Occurrences) -> list[Column]:
        corpus, groups = lines.index.corpus, self.groups
        width = self.fontMetrics().horizontalAdvance
        own, other = corpus.side(lines.side), corpus.side(OTHER_SIDE[lines.side])
        direction, theirs = (
            side_direction(corpus, s) for s in (lines.side, OTHER_SIDE[lines.side])
        )

        @lru_cache(maxsize=256)
        def cells(number: int) -> tuple[Excerpt, ...]:
            line = lines.line(number)
            before, match, after = own.around(line.row, line.positions.start, line.positions.stop)
            spans, place = other.spans(line.row), line.expected
            marked = [spans[position] for position in line.other_positions]
            expected = (spans[place[0]][0], spans[place[-1]][1]) if place else None
            return (
                Excerpt(before, direction, keep="end"),
                Excerpt(match, direction, [(0, len(match))]),
                Excerpt(after, direction),
                Excerpt(other.text(line.row), theirs, marked, expected),
            )

        def in_full(number: int) -> str:
            row = int(lines.rows[number])
            texts = f"{corpus.source.text(row)[:1000]}\n{corpus.target.text(row)[:1000]}"
            return texts + EXPECTED * bool(cells(number)[-1].expected)

        def drawn(title: str, place: int, width: int = 0) -> Column:
            def value(number: int) -> Excerpt:
                return cells(number)[place]

            return Column(title, value, tooltip=in_full, delegate=ExcerptDelegate, width=width)

        def labels(title: str, text: Callable[[int], str], sample: Iterable[str]) -> Column:
            room = min(max(map(width, [title, *sample])), WIDEST_LABEL) + 22
            return Column(title, lambda number: text(int(lines.rows[number])), width=room)

        sample = [cells(number)[1].text for number in range(min(SAMPLED, len(lines)))]
        widest = max(map(width, [*sample, "Match"]))
        match = drawn("Match", 1, min(widest + 2 * width("M") + 14, WIDEST_MATCH))
        left, right = drawn("Before", 0), drawn("After", 2)
        if direction == Qt.LayoutDirection.RightToLeft:
            left, right = right, left
        middle = replace(left, direction=Qt.LayoutDirection.RightToLeft), match, right
        first = [labels("Pair", corpus.label, [corpus.label(len(corpus) - 1)])]
        if groups:
            names, of_row = groups.names, groups.of_row
            first.append(labels(groups.field, lambda row: names[of_row[row]], names[:SAMPLED]))
        return [*first, *middle, replace(drawn("Translation", 3), direction=theirs)]

    def _open(self, number: int) -> None:
        assert self.lines is not None
        chosen = ChosenPairs(self.title, self.lines.rows)
        self._session.go(Place("alignments", int(chosen.rows[number]), chosen=chosen))

    def _fill_menu(self, number: int, _: int, menu: QMenu) -> None:
        assert self.lines is not None
        menu.addAction(icon("alignments"), "Open the matrix", lambda: self._open(number))
        for side in self.lines.side, OTHER_SIDE[self.lines.side]:
            for word in self.lines.words(number, side):
                add_word_menu(menu, self._session, side, word)

    def _lay_out(self) -> None:
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = across(self.heading, self.order, self.export, grow=self.heading)
        self.setLayout(stacked(top, self.table, grow=self.table, top=4))
