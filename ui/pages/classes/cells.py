"""The drawn cells: a class, a kind or their partners on two lines, and a word with its pin."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontInfo, QPainter

from wordweft.app.views.classes.outline import Twig
from wordweft.app.views.classes.rows import SHOWN_PARTNERS, Glimpse
from wordweft.ui.icons import icon
from wordweft.ui.text import SMALL, chip, direction_of, shortened, width_of, write
from wordweft.ui.theme import colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.table_model import Index
from wordweft.ui.widgets.tokens import ELLIPSIS, reading_order

LINES: Final = SHOWN_PARTNERS
SHARE_WIDTH: Final = 40
LABEL_EMS: Final = 9
GAP: Final = 8
INDENT: Final = 18


class Partners(list[Glimpse]):
    def __str__(self) -> str:
        return " | ".join(map(str, self))


class ClassDelegate(Drawn):
    """For a Glimpse: the class's number and name, and its words on two lines."""

    def draw(self, painter: QPainter, room: QRectF, value: Glimpse, index: Index) -> None:
        _paint_class(painter, _lines(room), value, QFontInfo(painter.font()).pixelSize())


class TwigDelegate(Drawn):
    """For a Twig: the same, set in by its depth, and with an arrow if it is a kind."""

    def draw(self, painter: QPainter, room: QRectF, value: Twig, index: Index) -> None:
        room = room.adjusted(min(INDENT * value.depth, room.width() / 3), 0, 0, 0)
        if value.is_open is not None:
            box = QRectF(room.left(), _lines(room)[0].center().y() - 7, 14, 14)
            icon("down" if value.is_open else "next").paint(painter, box.toRect())
        lines = _lines(room.adjusted(INDENT, 0, 0, 0))
        _paint_class(painter, lines, value.glimpse, QFontInfo(painter.font()).pixelSize())


class PartnersDelegate(Drawn):
    """For Partners: a line each, or both lines for an only one."""

    def draw(self, painter: QPainter, room: QRectF, value: Partners, index: Index) -> None:
        lines, theme, size = _lines(room), colours(), QFontInfo(painter.font()).pixelSize()
        for place, (line, glimpse) in enumerate(zip(lines, value, strict=False)):
            share, ink = f"{glimpse.share:.0%}", theme.muted if place else theme.text
            right = line.left() + SHARE_WIDTH - GAP
            write(painter, right, line.center().y(), share, SMALL, ink, anchor=1)
            own = lines if len(value) == 1 else [line]
            rooms = [box.adjusted(SHARE_WIDTH, 0, 0, 0) for box in own]
            _paint_class(painter, rooms, glimpse, size)


@dataclass(frozen=True)
class Member:
    word: str
    mark: str  # the icon for what the user did to it

    def __str__(self) -> str:
        return self.word


class MemberDelegate(Drawn):
    def draw(self, painter: QPainter, room: QRectF, value: Member, index: Index) -> None:
        if value.mark:
            box = QRectF(room.right() - 16, room.center().y() - 8, 16, 16)
            icon(value.mark, "accent").paint(painter, box.toRect())
            room = room.adjusted(0, 0, -18, 0)
        text = painter.fontMetrics().elidedText(
            value.word, Qt.TextElideMode.ElideRight, int(room.width())
        )
        painter.setPen(colours().text)
        painter.drawText(room, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, text)


def _lines(room: QRectF) -> list[QRectF]:
    height = (room.height() - 6) / LINES
    return [
        QRectF(room.left(), room.top() + 3 + line * height, room.width(), height)
        for line in range(LINES)
    ]


def _paint_class(painter: QPainter, lines: list[QRectF], glimpse: Glimpse, size: int) -> None:
    theme, top = colours(), lines[0]
    label = shortened(glimpse.label, LABEL_EMS)
    badge = QRectF(top.left(), top.center().y() - 9, max(width_of(label, SMALL) + 10, 31), 18)
    chip(painter, badge, theme.grid if glimpse.with_classes else theme.of_class(glimpse.number))
    write(painter, badge.center().x(), badge.center().y(), label, SMALL, theme.text, anchor=0.5)
    rooms = [line.adjusted(badge.width() + GAP, 0, 0, 0) for line in lines]
    ems = max(2, rooms[0].width() // size - 2)
    words, start = [shortened(word, ems) for word in glimpse.words], 0
    more = glimpse.size > len(words)
    direction = direction_of(words)
    for room in rooms:
        widths = list(accumulate(width_of(word, size) + GAP for word in words[start:]))
        cut = room is rooms[-1] and (more or (bool(widths) and widths[-1] > room.width() + GAP))
        fitting = sum(width <= room.width() + GAP - cut * (size + GAP) for width in widths)
        order = [start + place for place in reading_order(words[start:][:fitting], direction)]
        line = [(words[n], n in glimpse.found, n in glimpse.apart) for n in order]
        line += [(ELLIPSIS, False, True)] * bool(cut)
        _paint_words(painter, room, line, size, direction == Qt.LayoutDirection.RightToLeft)
        start += fitting


def _paint_words(
    painter: QPainter, room: QRectF, words: list[tuple[str, bool, bool]], size: int, leftward: bool
) -> None:
    theme, along = colours(), 0.0
    pale = theme.tint(theme.muted, 0.7)
    for word, found, faint in words:
        width = width_of(word, size)
        left = room.right() - along - width if leftward else room.left() + along
        if found:  # underlined too, as colour is never the only signal
            box = QRectF(left - 2, room.center().y() - size / 2 - 3, width + 4, size + 6)
            chip(painter, box, theme.highlight)
            painter.fillRect(box.adjusted(1, box.height() - 1.5, -1, 0), theme.missed)
        write(painter, left, room.center().y(), word, size, pale if faint else theme.text)
        along += width + GAP
