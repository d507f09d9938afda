"""The labels beside and above a grid, set so that none overlaps another."""

from collections.abc import Sequence
from math import ceil, cos, radians, sin, tan
from typing import Final

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wordweft.ui.text import LONGEST, TEXT, chip, direction_of, is_wide, shortened, width_of, write

SMALLEST: Final = 9  # pixels: the least text that can be read
LEGIBLE_CELL: Final = 12
GAP: Final = 7  # between a label and the grid
SLANT: Final = 55  # degrees
CLOSE_CELL: Final = 18  # below this, room is short
CLOSE_ROW, CLOSE_COLUMN = 10, 7.5  # ems: there, one long word must not take the cells' room
STACKED: Final = 1.12  # ems from one upright character to the next


def text_size(cell: float, direction: Qt.LayoutDirection) -> int:
    """Arabic and Hebrew need more room between the labels, for their vowel marks."""
    share = 0.75 if direction == Qt.LayoutDirection.RightToLeft else 0.85
    return max(SMALLEST, min(TEXT, int(cell * share)))


def stride(cell: float) -> int:
    """Where cells are too small to label each, only every so many has its label."""
    return ceil(LEGIBLE_CELL / cell)


class RowHeadings:
    def __init__(self, labels: Sequence[str], ems: float = LONGEST) -> None:
        self.labels = [shortened(label, ems) for label in labels]
        self.direction = direction_of(labels)
        self._ems = max((width_of(label, TEXT) for label in self.labels), default=0) / TEXT

    def depth(self, cell: float) -> float:
        """The room that the labels take beside the grid."""
        return self._ems * text_size(cell, self.direction) + GAP + 4

    def paint(
        self,
        painter: QPainter,
        at: QPointF,
        row: int,
        cell: float,
        ink: QColor,
        fill: QColor | None,
    ) -> None:
        """`at` is the middle of the row's left edge."""
        label, size = self.labels[row], text_size(cell, self.direction)
        if fill:
            chip(painter, _box(at.x() - GAP, at.y(), width_of(label, size), cell, 1), fill)
        write(painter, at.x() - GAP, at.y(), label, size, ink, anchor=1)


class ColumnHeadings:
    """Level if all fit their columns, else slanted; but Chinese is stacked upright."""

    def __init__(self, labels: Sequence[str], ems: float = LONGEST) -> None:
        self._wide = [is_wide(label) and len(label) <= ems for label in labels]
        self.labels = [shortened(label, ems) for label in labels]
        self.direction = direction_of(labels)
        self._any_wide = any(is_wide(label[:1]) for label in labels)
        self._ems = [
            STACKED * len(label) if wide else width_of(label, TEXT) / TEXT
            for label, wide in zip(self.labels, self._wide, strict=True)
        ]
        self._longest = max(self._ems, default=0)

    def angle(self, cell: float) -> int:
        if self._longest * text_size(cell, self.direction) <= cell - 4:
            return 0
        return 90 if self._any_wide or cell < CLOSE_CELL else SLANT

    def depth(self, cell: float) -> float:
        """The room that the labels take above the grid."""
        angle = radians(self.angle(cell))
        return (
            text_size(cell, self.direction) * (self._longest * sin(angle) + 1.2 * cos(angle))
            + GAP
            + 4
        )

    def overhang(self, cell: float) -> float:
        """How far slanted labels reach to the right of the grid."""
        if self.angle(cell) != SLANT:
            return 0
        lean = text_size(cell, self.direction) * cos(radians(SLANT))
        last = reversed(self._ems[-LONGEST:])
        return max(0, *((ems + 1) * lean - (n + 0.5) * cell for n, ems in enumerate(last)))

    def drift(self, cell: float, height: float) -> float:
        """How far to the right of its column a label is, at that height above the grid."""
        return max(0, height - GAP) / tan(radians(SLANT)) if self.angle(cell) == SLANT else 0

    def paint(
        self,
        painter: QPainter,
        at: QPointF,
        column: int,
        cell: float,
        ink: QColor,
        fill: QColor | None,
    ) -> None:
        """`at` is the middle of the column's top edge."""
        label, size, angle = self.labels[column], text_size(cell, self.direction), self.angle(cell)
        width = width_of(label, size)
        painter.save()
        painter.translate(at.x(), at.y() - GAP)
        if angle == 0 or (angle == 90 and width <= min(cell - 2, 1.3 * size)):
            if fill:
                chip(painter, _box(0, -0.56 * size, width, cell, 0.5, min(3, cell / 12)), fill)
            write(painter, 0, -0.56 * size, label, size, ink, anchor=0.5)
        elif self._wide[column]:
            _stack(painter, label, cell, size, ink, fill)
        else:
            painter.rotate(-angle)
            start = 0 if angle == 90 else 0.1 * size
            if fill:
                chip(painter, _box(start, 0, width, cell * sin(radians(angle)), 0), fill)
            write(painter, start, 0, label, size, ink)
        painter.restore()


def _stack(
    painter: QPainter, label: str, cell: float, size: int, ink: QColor, fill: QColor | None
) -> None:
    step = STACKED * size
    if fill:
        across = min(cell - 2, size + 6)
        chip(
            painter,
            QRectF(-across / 2, -step * len(label) - 2, across, step * len(label) + 4),
            fill,
        )
    for height, character in enumerate(reversed(label)):
        write(painter, 0, -(height + 0.5) * step, character, size, ink, anchor=0.5)


def _box(x: float, y: float, width: float, cell: float, anchor: float, pad: float = 3) -> QRectF:
    height = min(max(cell, LEGIBLE_CELL) - 1.5, TEXT + 6)
    return QRectF(x - anchor * width - pad, y - height / 2, width + 2 * pad, height)
