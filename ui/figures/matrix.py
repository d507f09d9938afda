"""The alignment matrix: source words down, target words across, and NULL before each."""

from collections.abc import Iterable
from typing import Final

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.figures.grid import Frame, Grid, Place, paint_rules
from wordweft.ui.figures.headings import LEGIBLE_CELL
from wordweft.ui.figures.marks import Legend, Mark, colour_of, paint_mark
from wordweft.ui.figures.pair import AlignedPair, Cell
from wordweft.ui.theme import Colours

NULL: Final = 0  # its row and its column; position n has row or column n + 1


def word_at(place: Place) -> tuple[SideName, int] | None:
    """The word that a label, or a cell of the NULL row or column, stands for."""
    row, column = place
    if (row > NULL) == (column > NULL):
        return None
    return ("source", row - 1) if row > NULL else ("target", column - 1)


def cell_at(place: Place) -> Cell | None:
    return (place[0] - 1, place[1] - 1) if min(place) > NULL else None


class MatrixFigure(Grid):
    roomy_cell = 40
    opening_cell = LEGIBLE_CELL

    def __init__(self, pair: AlignedPair) -> None:
        null = ["NULL"] if len(pair.source) or len(pair.target) else []
        super().__init__([*null, *pair.source], [*null, *pair.target])
        self.pair = pair
        self._legend = Legend(pair.legend)
        self._unlinked = [(position + 1, NULL) for position in pair.unlinked("source")]
        self._unlinked += [(NULL, position + 1) for position in pair.unlinked("target")]

    def describe(self, place: Place) -> str:
        if cell := cell_at(place):
            return self.pair.describe_cell(cell)
        if word := word_at(place):
            return self.pair.describe_word(*word)
        return "NULL takes the words that have no link."

    def _label_colours(self, place: Place, theme: Colours) -> tuple[QColor, QColor | None]:
        word = word_at(place)
        return (theme.text, self.pair.class_colour(*word, theme)) if word else (theme.muted, None)

    def _legend_size(self, width: float) -> QSizeF:
        return QSizeF(min(width, self._legend.width()), self._legend.height(width))

    def _paint_legend(self, painter: QPainter, room: QRectF, theme: Colours) -> None:
        self._legend.paint(painter, room, theme)

    def _paint_cells(self, painter: QPainter, frame: Frame, theme: Colours) -> None:
        rows, columns, marked = frame.rows(), frame.columns(), self.pair.marked
        corner, quiet = frame.box(NULL, NULL), theme.tint(theme.muted, 0.07)
        painter.fillRect(corner.united(frame.box(NULL, self.columns - 1)), quiet)
        painter.fillRect(corner.united(frame.box(self.rows - 1, NULL)), quiet)
        for (i, j), confidence in self.pair.confidences.items():
            if i + 1 in rows and j + 1 in columns:
                hue = colour_of(marked.get((i, j), Mark.SURE), theme)
                painter.fillRect(
                    frame.box(i + 1, j + 1), theme.tint(hue, 0.42 * min(confidence, 1))
                )
        paint_rules(painter, frame, theme.grid)

        radius = max(frame.cell * 0.21, min(3.2, frame.cell * 0.45))
        middle = QPointF(0.5, 0.5)  # the rules take a pixel from each cell's far sides
        for (i, j), mark in marked.items():
            if i + 1 in rows and j + 1 in columns:
                paint_mark(painter, mark, frame.box(i + 1, j + 1).center() - middle, radius, theme)
        painter.setPen(QPen(theme.muted, radius / 2.5, c=Qt.PenCapStyle.RoundCap))
        arm = QPointF(radius * 0.8, 0)
        for place in self._unlinked:
            centre = frame.box(*place).center() - middle
            painter.drawLine(QLineF(centre - arm, centre + arm))


def paint_thumbnail(
    painter: QPainter, room: QRectF, shape: tuple[int, int], cells: Iterable[Cell], theme: Colours
) -> None:
    """A small matrix of that many source and target words, with no labels."""
    rows, columns = shape
    side = min(12, room.height() / max(rows, 1), room.width() / max(columns, 1))
    side, gap = (int(side), 1) if side >= 3 else (side, 0)
    left, top = round(room.left()), round(room.center().y() - rows * side / 2)
    linked = {cell[:2] for cell in cells}
    empty = theme.tint(theme.muted, 0.2)
    for i in range(rows):
        for j in range(columns):
            box = QRectF(left + j * side, top + i * side, side - gap, side - gap)
            painter.fillRect(box, theme.accent if (i, j) in linked else empty)
