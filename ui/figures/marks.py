"""The kinds of link, each with a shape of its own as well as a colour."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from wordweft.ui.text import SMALL, shortened, width_of, write
from wordweft.ui.theme import Colours

LEGEND_LINE: Final = 22


class Mark(Enum):
    SURE = "Link"
    POSSIBLE = "Possible link"
    USER = "Your link"
    USER_POSSIBLE = "Your possible link"
    RIGHT = "Right"
    WRONG = "Wrong"
    MISSED = "Missed"
    BOTH = "In both"
    ONLY_A = "Only in A"
    ONLY_B = "Only in B"
    A_DROPPED = "Only in A, dropped"
    B_TAKEN = "Only in B, taken"
    SURE_IN_ONE = "In both, sure in one"


def _outline(*strokes: list[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    for corners in strokes:
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        path.closeSubpath()
    return path


_CIRCLE: Final = QPainterPath()
_CIRCLE.addEllipse(QPointF(), 0.85, 0.85)
_DIAMOND: Final = _outline([(0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)])
_SQUARE: Final = _outline([(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)])
_CROSS: Final = _outline([(-0.85, -0.85), (0.85, 0.85)], [(-0.85, 0.85), (0.85, -0.85)])
_UP: Final = _outline([(0, -0.95), (1, 0.8), (-1, 0.8)])
_DOWN: Final = _outline([(0, 0.95), (1, -0.8), (-1, -0.8)])


class _Look(NamedTuple):
    shape: QPainterPath  # of radius about 1
    filled: bool
    colour: str


_LOOKS: Final = {
    Mark.SURE: _Look(_CIRCLE, True, "accent"),
    Mark.POSSIBLE: _Look(_CIRCLE, False, "accent"),
    Mark.USER: _Look(_DIAMOND, True, "text"),
    Mark.USER_POSSIBLE: _Look(_DIAMOND, False, "text"),
    Mark.RIGHT: _Look(_CIRCLE, True, "right"),
    Mark.WRONG: _Look(_CROSS, True, "wrong"),
    Mark.MISSED: _Look(_SQUARE, False, "missed"),
    Mark.BOTH: _Look(_CIRCLE, True, "muted"),
    Mark.ONLY_A: _Look(_UP, True, "accent"),
    Mark.ONLY_B: _Look(_DOWN, False, "wrong"),
    Mark.A_DROPPED: _Look(_UP, False, "accent"),
    Mark.B_TAKEN: _Look(_DOWN, True, "wrong"),
    Mark.SURE_IN_ONE: _Look(_SQUARE, True, "accent"),
}


def colour_of(mark: Mark, theme: Colours) -> QColor:
    return getattr(theme, _LOOKS[mark].colour)


def paint_mark(
    painter: QPainter, mark: Mark, centre: QPointF, radius: float, theme: Colours
) -> None:
    look, colour = _LOOKS[mark], colour_of(mark, theme)
    pen = QPen(colour, 0.5 if look.shape is _CROSS else 0.32)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.save()
    painter.translate(centre)
    painter.scale(radius, radius)
    painter.setPen(pen)
    painter.setBrush(colour if look.filled else theme.base)
    painter.drawPath(look.shape)
    painter.restore()


class Legend:
    """Marks and their names, in as many lines as the width calls for."""

    def __init__(self, names: Mapping[Mark, str]) -> None:
        self._names = {mark: shortened(name) for mark, name in names.items()}
        self._widths = [width_of(name, SMALL) + 32 for name in self._names.values()]

    def width(self) -> float:
        return sum(self._widths)

    def height(self, width: float) -> float:
        return max((place.y() + LEGEND_LINE for place in self._places(width)), default=0)

    def paint(self, painter: QPainter, room: QRectF, theme: Colours) -> None:
        indent = max(0, room.width() - self.width() + 16) / 2
        start = room.topLeft() + QPointF(indent + 6, LEGEND_LINE / 2)
        for (mark, name), place in zip(
            self._names.items(), self._places(room.width()), strict=True
        ):
            centre = start + place
            paint_mark(painter, mark, centre, 4.5, theme)
            write(painter, centre.x() + 10, centre.y(), name, SMALL, theme.muted)

    def _places(self, width: float) -> Iterator[QPointF]:
        x = y = 0.0
        for needed in self._widths:
            if x and x + needed > width + 1:
                x, y = 0, y + LEGEND_LINE
            yield QPointF(x, y)
            x += needed
