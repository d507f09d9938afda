"""The cells of templates: the source above the target, and a small matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wordweft.ui.figures.matrix import paint_thumbnail
from wordweft.ui.theme import colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.table import TableView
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


def give_two_lines(table: TableView) -> None:
    table.verticalHeader().setDefaultSectionSize(2 * table.fontMetrics().height() + 18)


@dataclass(frozen=True)
class Thumbnail:
    """The links between that many source and target words."""

    sources: int
    targets: int
    links: Sequence[tuple[int, int]]

    def __str__(self) -> str:
        return " ".join(f"{link[0]}-{link[1]}" for link in self.links)


class ThumbnailDelegate(Drawn):
    """For a Thumbnail: a small matrix."""

    def draw(self, painter: QPainter, room: QRectF, value: Thumbnail, index: Index) -> None:
        shape = value.sources, value.targets
        paint_thumbnail(painter, room.adjusted(2, 2, 0, -2), shape, value.links, colours())
