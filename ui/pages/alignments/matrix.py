"""The matrix, as it must be for correcting."""

from PySide6.QtCore import QPoint, QPointF, Signal
from PySide6.QtWidgets import QMenu

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.figures.grid import HEADING
from wordweft.ui.figures.marks import LEGEND_LINE
from wordweft.ui.figures.matrix import NULL, word_at
from wordweft.ui.figures.matrix_view import MatrixView
from wordweft.ui.figures.pair import SIDES, AlignedPair
from wordweft.ui.widgets.actions import add_action


class Matrix(MatrixView):
    cursor_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(140)
        add_action(self, "Go to the next link", "down", lambda: self._hop(1), "J")
        add_action(self, "Go to the link before", "up", lambda: self._hop(-1), "K")

    def set_pair(self, pair: AlignedPair) -> None:
        super().set_pair(pair)
        # A legend comes with the first correction, and nothing may then shift under the pointer.
        self.setViewportMargins(0, 0, 0, 0 if pair.legend else LEGEND_LINE)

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

    def _activate(self, place: tuple[int, int]) -> None:
        if HEADING in place:
            self._move_cursor(*place)
        super()._activate(place)

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        """The menu's commands act at the cursor, so it goes to where the menu was asked for."""
        if point is not None and (place := self.figure.place_at(self.frame(), point)):
            self._move_cursor(*place)
        super()._begin_menu(menu, point)
