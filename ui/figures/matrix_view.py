"""The alignment matrix on screen."""

from math import inf
from typing import Final

from PySide6.QtCore import QPointF, QSizeF, Signal
from PySide6.QtWidgets import QMenu

from wordweft.ui.figures.grid import Place
from wordweft.ui.figures.grid_view import GridView
from wordweft.ui.figures.matrix import NULL, MatrixFigure, cell_at, word_at
from wordweft.ui.figures.pair import SIDES, AlignedPair, Cell

SCROLLING_CELL: Final = 15


class MatrixView(GridView):
    """A word is activated by its label or, from the keyboard, by its NULL cell."""

    cell_activated = Signal(int, int)  # source position, target position
    word_activated = Signal(str, int)  # side, position
    word_menu_requested = Signal(str, int, QMenu)  # add entries for that word before it opens

    figure: MatrixFigure

    def __init__(self) -> None:
        super().__init__("Alignment matrix", MatrixFigure(AlignedPair()))

    def set_pair(self, pair: AlignedPair) -> None:
        """With the same words as before, the zoom and the cursor stay: links are being edited."""
        first = min(len(pair.source), 1), min(len(pair.target), 1)
        self._show(MatrixFigure(pair), None if pair.has_words_of(self.figure.pair) else first)

    def current_cell(self) -> Cell | None:
        """The source and target positions under the keyboard's cursor."""
        return cell_at(self._cursor)

    def set_current_cell(self, source: int, target: int) -> None:
        self._move_cursor(source + 1, target + 1)

    def _opening_cell(self, whole: float) -> float:
        """What cannot be read whole fits the width, and scrolls only down."""
        if whole >= self.figure.opening_cell:
            return whole
        width = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        across = self.figure.fitting_cell(QSizeF(width, inf))
        return min(max(across, self.figure.opening_cell), SCROLLING_CELL)

    def _activate(self, place: Place) -> None:
        if cell := cell_at(place):
            self.cell_activated.emit(*cell)
        elif word := word_at(place):
            self.word_activated.emit(*word)

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        place = self._cursor if point is None else self.figure.place_at(self.frame(), point)
        for side, index in zip(SIDES, place or (NULL, NULL), strict=True):
            if index > NULL:
                self.word_menu_requested.emit(side, index - 1, menu)
                menu.addSeparator()
