"""Two sentences, one above the other, joined by a line for each link."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.figures.marks import Legend, Mark, colour_of, line_of, paint_mark
from wordweft.ui.figures.pair import SIDES, AlignedPair, Cell
from wordweft.ui.text import chip, direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours

Word = tuple[SideName, int]
SIZE: Final = 15
LINE: Final = 26  # the height of a row of words
MARGIN: Final = 10
PADDING: Final = 5
SPACE: Final = 3
USUAL_RISE: Final = 72  # between the rows
_UNREMARKABLE: Final = Mark.SURE, Mark.RIGHT, Mark.BOTH  # their lines carry no mark


class SentencesFigure:
    def __init__(self, pair: AlignedPair, rise: float = USUAL_RISE, parallel: bool = False) -> None:
        """With `parallel`, the target's words follow the source's direction, not their own."""
        self.pair, self.legend = pair, Legend(pair.legend)
        self.directions = {side: direction_of(pair.words(side)) for side in SIDES}
        self.opposed = self.directions["source"] != self.directions["target"]
        if parallel:
            self.directions["target"] = self.directions["source"]
        self._labels = {side: [shortened(word) for word in pair.words(side)] for side in SIDES}
        widths = {
            side: [max(width_of(label, SIZE), 6) + 2 * PADDING for label in labels]
            for side, labels in self._labels.items()
        }
        span = max(sum(row) + SPACE * len(row) for row in widths.values())
        self.extent = QSizeF(ceil(span) + 2 * MARGIN, 2 * LINE + rise + 2 * MARGIN)  # less legend
        self.boxes = {
            side: self._set_row(widths[side], span, top, self.directions[side])
            for side, top in zip(SIDES, (MARGIN, MARGIN + LINE + rise), strict=True)
        }

    def __str__(self) -> str:
        """What a table copies, and a screen reader says."""
        pair = self.pair
        return ", ".join(f"{pair.source[i]}–{pair.target[j]}" for i, j in sorted(pair.marked))

    @staticmethod
    def _set_row(
        widths: Sequence[float], span: float, top: float, direction: Qt.LayoutDirection
    ) -> list[QRectF]:
        """The shorter sentence is spread out, so that the lines stay steep."""
        space = (span - sum(widths)) / max(len(widths), 1)
        boxes, x = [], space / 2
        for width in widths:
            left = span - x - width if direction == Qt.LayoutDirection.RightToLeft else x
            boxes.append(QRectF(MARGIN + left, top, width, LINE))
            x += width + space
        return boxes

    def size(self) -> QSizeF:
        width = max(self.extent.width(), self.legend.width() + 2 * MARGIN)
        return QSizeF(ceil(width), self.extent.height() + self.legend.height(width))

    def paint(self, painter: QPainter, theme: Colours) -> None:
        width = self.size().width()
        self.legend.paint(painter, QRectF(0, self.extent.height() - 4, width, 0), theme)
        painter.translate((width - self.extent.width()) / 2, 0)
        self.paint_joined(painter, theme)

    def word_at(self, point: QPointF) -> Word | None:
        found = (
            (side, position)
            for side in SIDES
            for position, box in enumerate(self.boxes[side])
            if box.adjusted(-1, -4, 1, 4).contains(point)
        )
        return next(found, None)

    def paint_joined(
        self, painter: QPainter, theme: Colours, lit: Word | None = None, held: Word | None = None
    ) -> None:
        """The `lit` word's links stand out. The `held` word is waiting for its partner."""
        marked = self.pair.marked
        bright = [cell for cell in marked if lit and cell[SIDES.index(lit[0])] == lit[1]]
        painter.save()
        painter.setOpacity(0.3 if bright else 1)
        for cell in marked:
            self._paint_link(painter, cell, 1.5, theme)
        painter.setOpacity(1)
        for cell in bright:
            self._paint_link(painter, cell, 2.4, theme)
        partners = {lit, *(word for cell in bright for word in zip(SIDES, cell, strict=True))}
        for side in SIDES:
            painter.setLayoutDirection(self.directions[side])
            unlinked = set(self.pair.unlinked(side))
            for position, box in enumerate(self.boxes[side]):
                fill = self.pair.class_colour(side, position, theme)
                ink = theme.muted if position in unlinked and not fill else theme.text
                if (side, position) == held:
                    ink, fill = theme.on_accent, theme.accent
                elif (side, position) in partners:
                    fill = fill or theme.selection
                if fill:
                    chip(painter, box, fill)
                label = self._labels[side][position]
                write(painter, box.center().x(), box.center().y(), label, SIZE, ink, anchor=0.5)
        painter.restore()

    def _paint_link(self, painter: QPainter, cell: Cell, width: float, theme: Colours) -> None:
        above, below = self.boxes["source"][cell[0]], self.boxes["target"][cell[1]]
        start = QPointF(above.center().x(), above.bottom() + 2)
        end = QPointF(below.center().x(), below.top() - 2)
        bend = QPointF(0, (end.y() - start.y()) * 0.3)
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        mark = self.pair.marked[cell]
        strength = 0.35 + 0.65 * min(self.pair.confidences.get(cell, 1), 1)
        colour = theme.tint(colour_of(mark, theme), strength)
        painter.setPen(QPen(colour, width, line_of(mark), Qt.PenCapStyle.RoundCap))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPath(path)
        if mark not in _UNREMARKABLE:
            # Lines cross in the middle, so a mark there could belong to any of them.
            paint_mark(painter, mark, path.pointAtPercent(0.25), 4, theme)
