"""Zooming, panning and a keyboard cursor for a grid."""

from typing import Final

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication

from wordweft.ui.figures.grid import HEADING, Frame, Grid, Place
from wordweft.ui.figures.view import ACTIVATING_KEYS, FigureView
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import add_action

LARGEST_CELL: Final = 72
ZOOM_STEP: Final = 1.25
_MOVES: Final[dict[int, Place]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Home: (0, -(10**6)),
    Qt.Key.Key_End: (0, 10**6),
}


class GridView(FigureView):
    figure: Grid

    def __init__(self, name: str, grid: Grid) -> None:
        super().__init__(name)
        self.figure = grid
        self._zoom: float | None = None  # the cell size asked for; 0 is the whole grid
        self._frame = grid.frame(1, QSizeF(1, 1))
        self._cursor: Place = (0, 0)
        self._cursor_shown = False
        self._pointed: Place | None = None
        self._press: tuple[QPointF, QPointF] | None = None  # where, and the scroll at that time
        self._panning = False
        self.zoom_in = add_action(
            self, "Zoom in", "zoom-in", lambda: self.zoom_by(ZOOM_STEP), "+", "=", "Ctrl++"
        )
        self.zoom_out = add_action(
            self, "Zoom out", "zoom-out", lambda: self.zoom_by(1 / ZOOM_STEP), "-", "Ctrl+-"
        )
        self.fit = add_action(self, "Fit to view", "fit", self._show_whole, "0")

    def frame(self) -> Frame:
        return self._frame.scrolled_to(self._scrolled())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """What is at `about`, or else in the middle, stays where it is."""
        before = self.frame()
        about = about or before.window.center()
        spot = (about - before.box(0, 0).topLeft()) / before.cell
        # Go on from the size asked for, so that a touchpad's tiny steps add up.
        cell = (self._zoom or before.cell) * factor
        whole = self.figure.fitting_cell(QSizeF(self.maximumViewportSize()))
        self._zoom = 0 if cell <= whole else min(cell, LARGEST_CELL)
        self._arrange()
        self._scroll_to(spot * self._frame.cell + self._frame.window.topLeft() - about)

    def _activate(self, place: Place) -> None:
        raise NotImplementedError

    def _show(self, grid: Grid, cursor: Place | None) -> None:
        """Show a grid afresh with the cursor there, or else keep the zoom and the cursor."""
        self.figure = grid
        if cursor:
            self._zoom, self._cursor, self._pointed = None, cursor, None
            self._scroll_to(QPointF())
        self._arrange()

    def _show_whole(self) -> None:
        self._zoom = 0
        self._arrange()

    def _opening_cell(self, whole: float) -> float:
        """`whole` is the size at which all of the grid would fit."""
        return self.figure.opening_cell

    def _arrange(self) -> None:
        grid = self.figure
        # Fit to the size without scroll bars, lest their coming and going change the fit.
        whole = grid.fitting_cell(QSizeF(self.maximumViewportSize()))
        asked = self._opening_cell(whole) if self._zoom is None else self._zoom
        cell = max(whole, round(asked) if asked > 6 else asked)  # whole pixels keep rules sharp
        room = self.maximumViewportSize() if cell == whole else self.viewport().size()
        self._frame = grid.frame(cell, QSizeF(room))
        hidden = QSizeF(grid.columns, grid.rows) * cell - self._frame.window.size()
        self._scroll_over(hidden.width(), hidden.height())

    def _paint(self, painter: QPainter) -> None:
        frame, theme = self.frame(), colours()
        cursor = self._cursor if self.hasFocus() and self._holds(self._cursor) else None
        pointed = self._pointed or (cursor if self._cursor_shown else None)
        self.figure.paint_frame(painter, frame, theme, pointed)
        if cursor:
            painter.setClipRect(frame.window.adjusted(-2, -2, 1, 1))
            painter.setPen(QPen(theme.text, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(frame.box(*cursor).translated(-0.5, -0.5), 2, 2)

    def _holds(self, place: Place) -> bool:
        return 0 <= place[0] < self.figure.rows and 0 <= place[1] < self.figure.columns

    def _tip_at(self, point: QPointF) -> str:
        place = self.figure.place_at(self.frame(), point)
        return self.figure.describe(place) if place else ""

    def _hover(self, point: QPointF | None) -> None:
        place = None if point is None else self.figure.place_at(self.frame(), point)
        if place != self._pointed:
            self._pointed = place
            self.viewport().update()

    def _move_cursor(self, row: int, column: int) -> None:
        """Put the cursor on the nearest cell, and bring that into view."""
        place = min(max(row, 0), self.figure.rows - 1), min(max(column, 0), self.figure.columns - 1)
        if not self._holds(place):
            return
        self._cursor, self._cursor_shown, self._pointed = place, True, None
        frame = self.frame()
        box, window = frame.box(*place), frame.window
        across = min(0, box.left() - window.left()) + max(0, box.right() - window.right())
        down = min(0, box.top() - window.top()) + max(0, box.bottom() - window.bottom())
        self._scroll_to(frame.scrolled + QPointF(across, down))
        self.setAccessibleDescription(self.figure.describe(place))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            event.ignore()
        elif move := _MOVES.get(event.key()):
            self._move_cursor(self._cursor[0] + move[0], self._cursor[1] + move[1])
        elif event.key() in ACTIVATING_KEYS and self._holds(self._cursor):
            self._activate(self._cursor)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turned := event.angleDelta().y():
            self.zoom_by(ZOOM_STEP ** (turned / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._panning = (event.position(), self._scrolled()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press:
            moved = event.position() - self._press[0]
            self._panning |= moved.manhattanLength() >= QApplication.startDragDistance()
            if self._panning:
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self._scroll_to(self._press[1] - moved)
        self._hover(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        self.viewport().unsetCursor()
        if press and not self._panning and (place := self.figure.place_at(self.frame(), press[0])):
            if HEADING not in place:
                self._move_cursor(*place)
            self._activate(place)
