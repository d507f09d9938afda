"""Setting text of mixed type and direction, and filling lines with boxes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Final
from unicodedata import mirrored

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QTextCharFormat, QTextLayout, QTextOption

from wordweft.app.views.pairs.interlinear import Run
from wordweft.ui.text import dressed, font_of, units

LEADING: Final = 1.5  # ems from line to line, whatever fonts the scripts need
SMALL_CAPITALS: Final = 0.8


class Setting:
    """A word or a paragraph, wrapped at `room`. Its owner moves `box` to where it belongs."""

    def __init__(self, runs: Sequence[Run], size: int, leftward: bool, room: float) -> None:
        self._text = "".join(run.text for run in runs)
        self._has_mirrored = leftward and any(map(mirrored, self._text))  # such as brackets
        layout = self._layout = QTextLayout(self._text, font_of(size))
        edge = Qt.AlignmentFlag.AlignRight if leftward else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(edge | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if leftward else Qt.LayoutDirection.LeftToRight
        )
        layout.setTextOption(option)
        layout.setFormats(list(_formats(runs, size)))
        layout.setCacheEnabled(True)
        self._step, width = round(LEADING * size), 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            baseline = (line.lineNumber() + 0.5) * self._step + 0.36 * size
            line.setPosition(QPointF(0, baseline - line.ascent()))
            width = max(width, line.naturalTextWidth())
        layout.endLayout()
        self._indent = room - width if leftward else 0
        self.box = QRectF(0, 0, width, self._step * max(layout.lineCount(), 1))

    def paint(self, painter: QPainter, ink: QColor) -> None:
        painter.setPen(ink)
        corner = self.box.topLeft() - QPointF(self._indent, 0)
        if self._has_mirrored and painter.paintEngine().type() == QPaintEngine.Type.SVG:
            for run in self._layout.glyphRuns():  # as outlines: SVG's text would turn them back
                painter.drawGlyphRun(corner, run)
        else:
            self._layout.draw(painter, corner)

    def boxes_of(self, start: int, stop: int) -> list[QRectF]:
        """Where those characters are: a box for each line that they are on."""
        first, length = units(self._text[:start]), units(self._text[start:stop])
        lines = (self._layout.lineForTextPosition(at) for at in (first, first + length - 1))
        numbers, boxes = [line.lineNumber() for line in lines if line.isValid()], []
        for number in range(numbers[0], numbers[-1] + 1) if length and numbers else ():
            if runs := self._layout.lineAt(number).glyphRuns(first, length):
                ink = reduce(QRectF.united, (run.boundingRect() for run in runs))
                box = QRectF(
                    ink.left() - self._indent, number * self._step, ink.width(), self._step
                )
                boxes.append(box.translated(self.box.topLeft()))
        return boxes


def flowed(widths: Sequence[float], room: float, gap: float) -> list[list[tuple[int, float]]]:
    """For each line, its boxes' numbers and their distances from its beginning."""
    lines: list[list[tuple[int, float]]] = []
    used = 0.0
    for number, width in enumerate(widths):
        if not lines or used + width > room:
            lines.append([])
            used = 0
        lines[-1].append((number, used))
        used += width + gap
    return lines


def _formats(runs: Sequence[Run], size: int) -> Iterator[QTextLayout.FormatRange]:
    text, start = "".join(run.text for run in runs), 0
    for run in runs:
        if run.kind != "plain":
            look = QTextCharFormat()
            if run.kind == "italic":
                look.setFontItalic(True)
            elif run.kind == "subscript":
                look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
            else:
                look.setFont(font_of(round(SMALL_CAPITALS * size)))
            yield dressed(text, start, start + len(run.text), look)
        start += len(run.text)
