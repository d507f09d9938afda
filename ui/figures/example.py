"""A numbered interlinear example, as a paper prints it."""

from math import ceil
from typing import Final

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QPainter

from wordweft.app.views.pairs.interlinear import Example, Run
from wordweft.ui.figures.setting import Setting, flowed
from wordweft.ui.text import TEXT
from wordweft.ui.theme import Colours

WIDTH: Final = 604  # 16 cm
MARGIN, NUMBER, GAP, LINE_GAP = 10, 44, 12, 7
ROOM: Final = WIDTH - 2 * MARGIN - NUMBER


class ExampleFigure:
    def __init__(self, example: Example, number: int) -> None:
        tiers = example.tiers
        self._leftward = tiers[0].leftward if tiers else example.translation_leftward
        self._parts: list[Setting] = []
        self._put(Setting([Run(f"({number})")], TEXT, False, ROOM), -NUMBER, MARGIN)
        rows = [[Setting(cell, TEXT, tier.leftward, ROOM) for cell in tier.cells] for tier in tiers]
        widths = [max(part.box.width() for part in column) for column in zip(*rows, strict=True)]
        y = float(MARGIN)
        for line in flowed(widths, ROOM, GAP):
            for row in rows:
                y = max(self._put(row[column], x, y) for column, x in line)
            y += LINE_GAP
        cited = example.citation and f" \u202a{example.citation}\u202c"  # it runs left to right
        free = Setting([Run(example.translation + cited)], TEXT, example.translation_leftward, ROOM)
        self._height = self._put(free, 0, max(y - LINE_GAP / 2, MARGIN)) + MARGIN

    def size(self) -> QSizeF:
        return QSizeF(WIDTH, ceil(self._height))

    def paint(self, painter: QPainter, theme: Colours) -> None:
        for part in self._parts:
            part.paint(painter, theme.text)

    def _put(self, part: Setting, x: float, y: float) -> float:
        """That far from the beginning of the line. Gives where it ends below."""
        x += MARGIN + NUMBER
        part.box.moveTopLeft(QPointF(WIDTH - x - part.box.width() if self._leftward else x, y))
        self._parts.append(part)
        return part.box.bottom()
