"""Square cells with labelled rows and columns: what the matrix and the heat map share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import ClassVar, Final

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.ui.figures.headings import (
    CLOSE_CELL,
    CLOSE_COLUMN,
    CLOSE_ROW,
    LEGIBLE_CELL,
    ColumnHeadings,
    RowHeadings,
    stride,
)
from wordweft.ui.theme import Colours

MARGIN: Final = 10
Place = tuple[int, int]  # row and column; HEADING for one of them means the other's label
HEADING: Final = -1


@dataclass(frozen=True)
class Frame:
    """Where a grid lies at one zoom. Its labels keep to the edges of `window`."""

    cell: float
    window: QRectF  # through which the cells are seen
    legend: QRectF
    scrolled: QPointF

    def scrolled_to(self, point: QPointF) -> "Frame":
        return replace(self, scrolled=point)

    def box(self, row: int, column: int) -> QRectF:
        corner = self.window.topLeft() - self.scrolled + QPointF(column, row) * self.cell
        return QRectF(corner, QSizeF(self.cell, self.cell))

    def rows(self) -> range:
        """Those in view."""
        return self._span(self.scrolled.y(), self.window.height())

    def columns(self) -> range:
        return self._span(self.scrolled.x(), self.window.width())

    def _span(self, start: float, length: float) -> range:
        return range(floor(start / self.cell), ceil((start + length - 0.6) / self.cell))


class Grid:
    """A subclass paints the cells and the legend."""

    roomy_cell: ClassVar[float]  # fitting stops here, so a small grid is not blown up
    opening_cell: ClassVar[float]  # a view opens no smaller than this, and scrolls instead

    def __init__(self, row_labels: Sequence[str], column_labels: Sequence[str]) -> None:
        self.rows, self.columns = len(row_labels), len(column_labels)
        self._whole = RowHeadings(row_labels), ColumnHeadings(column_labels)
        self._close = (
            RowHeadings(row_labels, CLOSE_ROW),
            ColumnHeadings(column_labels, CLOSE_COLUMN),
        )

    def describe(self, place: Place) -> str:
        raise NotImplementedError

    def _paint_cells(self, painter: QPainter, frame: Frame, theme: Colours) -> None:
        raise NotImplementedError

    def _paint_legend(self, painter: QPainter, room: QRectF, theme: Colours) -> None:
        raise NotImplementedError

    def _legend_size(self, width: float) -> QSizeF:
        """The legend's size, if it may be that wide."""
        raise NotImplementedError

    def _label_colours(self, place: Place, theme: Colours) -> tuple[QColor, QColor | None]:
        """A label's ink, and the patch behind it."""
        return theme.text, None

    def _printed_cell(self) -> float:
        return 24

    def size(self) -> QSizeF:
        cell = self._printed_cell()
        size = self._surround(cell, 0) + QSizeF(self.columns, self.rows) * cell
        legend = self._legend_size(max(size.width(), 360) - 2 * MARGIN)
        width = max(size.width(), legend.width() + 2 * MARGIN)
        return QSizeF(ceil(width), ceil(size.height() + legend.height()))

    def paint(self, painter: QPainter, theme: Colours) -> None:
        self.paint_frame(painter, self.frame(self._printed_cell(), self.size()), theme)

    def fitting_cell(self, room: QSizeF) -> float:
        """The largest cell at which the whole grid fits."""
        legend = self._legend_size(room.width() - 2 * MARGIN).height()
        cell = self.roomy_cell
        while cell > 0.2:
            needed = self._surround(cell, legend) + QSizeF(self.columns, self.rows) * cell
            if needed.width() <= room.width() and needed.height() <= room.height():
                break
            cell = cell - 1 if cell > 6 else cell * 0.96
        return cell

    def frame(self, cell: float, room: QSizeF) -> Frame:
        """The grid in the middle of `room`, or filling it."""
        legend = self._legend_size(room.width() - 2 * MARGIN).height()
        free = (room - self._surround(cell, legend)).expandedTo(QSizeF(1, 1))
        seen = free.boundedTo(QSizeF(self.columns, self.rows) * cell)
        spare = (free - seen) / 2
        left = round(MARGIN + self._left(cell).depth(cell) + spare.width())
        top = round(MARGIN + self._top(cell).depth(cell) + spare.height())
        window = QRectF(QPointF(left, top), seen)
        below = QRectF(MARGIN, window.bottom() + 7, room.width() - 2 * MARGIN, legend)
        return Frame(cell, window, below, QPointF())

    def place_at(self, frame: Frame, point: QPointF) -> Place | None:
        window, cell = frame.window, frame.cell
        above, beside = window.top() - point.y(), window.left() - point.x()
        if above > self._top(cell).depth(cell) or beside > self._left(cell).depth(cell):
            return None
        beside += self._top(cell).drift(cell, above)
        row = floor((frame.scrolled.y() - above) / cell) if above <= 0 else HEADING
        column = floor((frame.scrolled.x() - beside) / cell) if beside <= 0 else HEADING
        outside = row >= frame.rows().stop or column >= frame.columns().stop
        return None if outside or row == column == HEADING else (row, column)

    def paint_frame(
        self, painter: QPainter, frame: Frame, theme: Colours, pointed: Place | None = None
    ) -> None:
        """Paint what is in view, with a cross-hair through the `pointed` place."""
        if not (self.rows and self.columns):
            return
        painter.save()
        painter.setClipRect(frame.window)
        self._paint_cells(painter, frame, theme)
        if pointed:
            _paint_cross_hair(painter, frame, pointed, theme)
        painter.restore()
        painter.setPen(QPen(theme.border, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame.window.translated(-0.5, -0.5))
        self._paint_legend(painter, frame.legend, theme)
        self._paint_labels(painter, frame, theme, pointed or (HEADING, HEADING))

    def _paint_labels(self, painter: QPainter, frame: Frame, theme: Colours, lit: Place) -> None:
        def look(place: Place, is_lit: bool) -> tuple[QColor, QColor | None]:
            return (theme.on_accent, theme.accent) if is_lit else self._label_colours(place, theme)

        window, cell = frame.window, frame.cell
        painter.save()
        painter.setLayoutDirection(self._left(cell).direction)
        for row in _labelled(frame.rows(), cell, lit[0]):
            at = QPointF(window.left(), frame.box(row, 0).center().y())
            if window.top() <= at.y() <= window.bottom():
                self._left(cell).paint(painter, at, row, cell, *look((row, HEADING), row == lit[0]))
        painter.setLayoutDirection(self._top(cell).direction)
        for column in _labelled(frame.columns(), cell, lit[1]):
            at = QPointF(frame.box(0, column).center().x(), window.top())
            if window.left() <= at.x() <= window.right():
                colours = look((HEADING, column), column == lit[1])
                self._top(cell).paint(painter, at, column, cell, *colours)
        painter.restore()

    def _left(self, cell: float) -> RowHeadings:
        return (self._close if cell < CLOSE_CELL else self._whole)[0]

    def _top(self, cell: float) -> ColumnHeadings:
        return (self._close if cell < CLOSE_CELL else self._whole)[1]

    def _surround(self, cell: float, legend: float) -> QSizeF:
        """The room taken by all but the cells."""
        across = self._left(cell).depth(cell) + self._top(cell).overhang(cell)
        return QSizeF(across + 2 * MARGIN, self._top(cell).depth(cell) + legend + 2 * MARGIN)


def _labelled(span: range, cell: float, lit: int) -> list[int]:
    step = stride(cell)
    if lit not in span:
        return [index for index in span if index % step == 0]
    return [lit, *(index for index in span if index % step == 0 and abs(index - lit) >= step)]


def _paint_cross_hair(painter: QPainter, frame: Frame, place: Place, theme: Colours) -> None:
    wash = QColor(theme.text)
    wash.setAlphaF(0.06 if frame.cell >= LEGIBLE_CELL else 0.18)
    box, window, thickness = frame.box(*place), frame.window, max(frame.cell, 1)
    if place[0] != HEADING:
        painter.fillRect(QRectF(window.left(), box.top(), window.width(), thickness), wash)
    if place[1] != HEADING:
        painter.fillRect(QRectF(box.left(), window.top(), thickness, window.height()), wash)


def paint_rules(painter: QPainter, frame: Frame, colour: QColor) -> None:
    """Lines between the cells, unless they would drown them."""
    if frame.cell < 6:
        return
    window, origin = frame.window, frame.box(0, 0).topLeft() - QPointF(0.5, 0.5)
    ys = [origin.y() + row * frame.cell for row in frame.rows()]
    xs = [origin.x() + column * frame.cell for column in frame.columns()]
    painter.setPen(QPen(colour, 1))
    painter.drawLines([QLineF(window.left(), y, window.right(), y) for y in ys])
    painter.drawLines([QLineF(x, window.top(), x, window.bottom()) for x in xs])
