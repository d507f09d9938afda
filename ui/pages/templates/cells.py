"""A cell with the source on one line and the target under it."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wordweft.ui.theme import colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.table import Table
from wordweft.ui.widgets.table_model import Index
from wordweft.ui.widgets.tokens import Tokens, paint_tokens


@dataclass(frozen=True)
class BothSides:
    source: Tokens
    target: Tokens

    def __str__(self) -> str:
        return f"{self.source} ||| {self.target}"


class BothSidesDelegate(Drawn):
    def draw(self, painter: QPainter, room: QRectF, value: BothSides, index: Index) -> None:
        line = QRectF(room.left(), room.top() + 2, room.width(), room.height() / 2 - 2)
        paint_tokens(painter, line, value.source, colours())
        paint_tokens(painter, line.translated(0, line.height()), value.target, colours())


def give_two_lines(table: Table) -> None:
    table.verticalHeader().setDefaultSectionSize(2 * table.fontMetrics().height() + 18)
