"""Table cells that are drawn, not just written."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wordweft.ui.text import chip, direction_of
from wordweft.ui.theme import colours
from wordweft.ui.widgets.table_model import VALUE, Index
from wordweft.ui.widgets.tokens import Tokens, paint_tokens


class TextDelegate(QStyledItemDelegate):
    """For plain cells: Arabic and Hebrew start at the right, and are cut at the left."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.direction = direction_of(option.text[:200].split())


class Drawn(QStyledItemDelegate):
    """Paints the cell's background, and leaves its value to `draw`. None is a blank cell."""

    def draw(self, painter: QPainter, room: QRectF, value: Any, index: Index) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = option.widget
        view.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, view)
        if (value := index.model().data(index, VALUE)) is not None:
            painter.save()
            painter.setClipRect(option.rect, Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(option.font)
            self.draw(painter, QRectF(option.rect).adjusted(6, 0, -6, -1), value, index)
            painter.restore()


class ShareDelegate(Drawn):
    """For a number from 0 to 1: a bar, and the number in its column's format."""

    def draw(self, painter: QPainter, room: QRectF, value: float, index: Index) -> None:
        theme, text = colours(), index.data()
        if not text:
            return
        painter.setPen(theme.text)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(room.adjusted(0, 0, -2, 0), right, text)
        length = room.width() - painter.fontMetrics().horizontalAdvance("100.0%") - 10
        if length > 8:
            track = QRectF(room.left() + 2, room.center().y() - 3, length, 6)
            chip(painter, track, theme.tint(theme.muted, 0.18))
            track.setWidth(length * min(max(float(value), 0), 1))
            chip(painter, track, theme.accent)


class TokensDelegate(Drawn):
    """For Tokens."""

    def draw(self, painter: QPainter, room: QRectF, value: Tokens, index: Index) -> None:
        paint_tokens(painter, room, value, colours())
