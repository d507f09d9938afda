"""The alignment matrix on screen."""

from math import inf
from typing import Final

from PySide6.QtCore import QPoint, QPointF, QSizeF, Signal
from PySide6.QtWidgets import QMenu

from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.ui.figures.grid import HEADING, Place
from wordweft.ui.figures.grid_view import GridView
from wordweft.ui.figures.marks import LEGEND_LINE
from wordweft.ui.figures.matrix import NULL, MatrixFigure, cell_at, word_at
from wordweft.ui.figures.pair import AlignedPair, Cell
from wordweft.ui.widgets.actions import add_action

SCROLLING_CELL: Final = 15


class MatrixView(GridView):
    """A word is activated by its label or, from the keyboard, by its NULL cell."""

    cell_activated = Signal(int, int)  # source position, target position
    word_activated = Signal(str, int)  # side, position
    word_menu_requested = Signal(str, int, QMenu)  # add entries for that word before it opens

    cursor_moved = Signal()
    figure: MatrixFigure

    def __init__(self) -> None:
        super().__init__("Alignment matrix", MatrixFigure(AlignedPair()))
        self.setMinimumHeight(140)
        add_action(self, "Go to the next link", "down", lambda: self._hop(1), "J")
        add_action(self, "Go to the link before", "up", lambda: self._hop(-1), "K")

    def set_pair(self, pair: AlignedPair) -> None:
        """With the same words as before, the zoom and the cursor stay: links are being edited."""
        first = min(len(pair.source), 1), min(len(pair.target), 1)
        self._show(MatrixFigure(pair), None if pair.has_words_of(self.figure.pair) else first)
        # A legend comes with the first correction, and nothing may then shift under the pointer.
        self.setViewportMargins(0, 0, 0, 0 if pair.legend else LEGEND_LINE)

    def current_cell(self) -> Cell | None:
        """The source and target positions under the keyboard's cursor."""
        return cell_at(self._cursor)

    def set_current_cell(self, source: int, target: int) -> None:
        self._move_cursor(source + 1, target + 1)

    def current_word(self) -> tuple[SideName, int] | None:
        """The word whose NULL cell has the cursor."""
        return word_at(self._cursor)

    def cursor_point(self) -> QPoint:
        """Where on the screen the cursor is."""
        return self.viewport().mapToGlobal(self.frame().box(*self._cursor).center().toPoint())

    def point_at_word(self, side: SideName, position: int) -> None:
        """At its first link, or else at its NULL cell."""
        end = SIDES.index(side)
        if cells := [cell for cell in self.figure.pair.marked if cell[end] == position]:
            self.set_current_cell(*min(cells))
        else:
            self._move_cursor(*((NULL, position + 1) if end else (position + 1, NULL)))

    def _hop(self, step: int) -> None:
        """To the next link or unlinked source word, in reading order."""
        pair = self.figure.pair
        stops = [(i + 1, j + 1) for i, j in pair.marked]
        stops += [(i + 1, NULL) for i in pair.unlinked("source")]
        later = [stop for stop in stops if stop > self._cursor]
        earlier = [stop for stop in stops if stop < self._cursor]
        if stops:
            self._move_cursor(*(min(later or stops) if step > 0 else max(earlier or stops)))

    def _move_cursor(self, row: int, column: int) -> None:
        super()._move_cursor(row, column)
        self.cursor_moved.emit()

    def _opening_cell(self, whole: float) -> float:
        """What cannot be read whole fits the width, and scrolls only down."""
        if whole >= self.figure.opening_cell:
            return whole
        width = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        across = self.figure.fitting_cell(QSizeF(width, inf))
        return min(max(across, self.figure.opening_cell), SCROLLING_CELL)

    def _activate(self, place: Place) -> None:
        if HEADING in place:
            self._move_cursor(*place)
        if cell := cell_at(place):
            self.cell_activated.emit(*cell)
        elif word := word_at(place):
            self.word_activated.emit(*word)

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        """The menu's commands act at the cursor, so it goes to where the menu was asked for."""
        place = self._cursor if point is None else self.figure.place_at(self.frame(), point)
        if point is not None and place:
            self._move_cursor(*place)
        for side, index in zip(SIDES, place or (NULL, NULL), strict=True):
            if index > NULL:
                self.word_menu_requested.emit(side, index - 1, menu)
                menu.addSeparator()
