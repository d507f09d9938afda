"""Two short sentences, one above the other, joined by a line for each link."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from wordweft.core.corpus.corpus import SIDES
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.text import direction_of, shortened, width_of, write
from wordweft.ui.theme import Colours

SIZE: Final = 15
LINE: Final = 26  # the height of a row of words
MARGIN: Final = 10
PADDING: Final = 5
SPACE: Final = 3


class SentencesFigure:
    def __init__(self, pair: AlignedPair, rise: float = 72) -> None:
        """`rise` is the room between the rows."""
        self.pair, self._rise = pair, rise
        self._labels = {side: [shortened(word) for word in pair.words(side)] for side in SIDES}
        widths = {
            side: [max(width_of(label, SIZE), 6) + 2 * PADDING for label in labels]
            for side, labels in self._labels.items()
        }
        self._span = max(sum(row) + SPACE * len(row) for row in widths.values())
        self._centres = {
            side: self._spread(widths[side], direction_of(pair.words(side))) for side in SIDES
        }

    def size(self) -> QSizeF:
        return QSizeF(ceil(self._span) + 2 * MARGIN, 2 * LINE + self._rise + 2 * MARGIN)

    def paint(self, painter: QPainter, theme: Colours) -> None:
        painter.setPen(QPen(theme.accent, 1.5, c=Qt.PenCapStyle.RoundCap))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for i, j in self.pair.marked:
            start = QPointF(self._centres["source"][i], MARGIN + LINE + 2)
            end = QPointF(self._centres["target"][j], MARGIN + LINE + self._rise - 2)
            bend = QPointF(0, (end.y() - start.y()) * 0.3)
            path = QPainterPath(start)
            path.cubicTo(start + bend, end - bend, end)
            painter.drawPath(path)
        for row, side in enumerate(SIDES):
            painter.setLayoutDirection(direction_of(self.pair.words(side)))
            y, unlinked = MARGIN + LINE / 2 + row * (LINE + self._rise), self.pair.unlinked(side)
            for position, x in enumerate(self._centres[side]):
                ink = theme.muted if position in unlinked else theme.text
                write(painter, x, y, self._labels[side][position], SIZE, ink, anchor=0.5)

    def _spread(self, widths: Sequence[float], direction: Qt.LayoutDirection) -> list[float]:
        """The words' centres. The shorter sentence is spread out, so that the lines stay steep."""
        space = (self._span - sum(widths)) / max(len(widths), 1)
        centres, x = [], 0.0
        for width in widths:
            along = x + (width + space) / 2
            leftward = direction == Qt.LayoutDirection.RightToLeft
            centres.append(MARGIN + (self._span - along if leftward else along))
            x += width + space
        return centres
