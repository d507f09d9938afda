"""A pair that wraps: each word above its glosses and linked words, then the whole translation."""

from collections import defaultdict
from math import ceil
from typing import Final, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from wordweft.app.views.pairs.interlinear import (
    Run,
    Style,
    layer_tier,
    shared_indices,
    shown_layers,
)
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.tables.table import cell_text
from wordweft.core.words.direction import runs_leftward
from wordweft.ui.figures.marks import Legend, Mark, paint_mark
from wordweft.ui.figures.pair import AlignedPair, Cell
from wordweft.ui.figures.setting import Setting, flowed
from wordweft.ui.text import SMALL, TEXT, chip, shortened
from wordweft.ui.theme import Colours

WORD: Final = 16  # the size of the upper words
MARGIN, GAP, SPACE, LINE_GAP = 14, 16, 5, 10
MARK: Final = 12  # the room for a link's mark
WIDEST_LINKS: Final = 230  # beyond this, a word's linked words wrap under it
PRINTED_WIDTH: Final = 720
UNLINKED, SHARED = "Underlined: no link.", "Same number: one word, under several."


class Spot(NamedTuple):
    """A word that can be pointed at. A linked word also stands `under` each of its partners."""

    side: SideName
    position: int
    under: int | None = None

    @property
    def word(self) -> tuple[SideName, int]:
        return self.side, self.position

    def cell_with(self, partner: int) -> Cell:
        return (self.position, partner) if self.side == "source" else (partner, self.position)


class _Linked(NamedTuple):
    spot: Spot
    text: Setting
    mark: Mark | None  # an ordinary link needs none

    @property
    def width(self) -> float:
        return self.text.box.width() + MARK * bool(self.mark)


class InterlinearFigure:
    def __init__(self, pair: AlignedPair, style: Style, width: float = PRINTED_WIDTH) -> None:
        self.pair, self.top, self.lower = pair, style.top, OTHER_SIDE[style.top]
        self.leftward = {side: runs_leftward(pair.words(side)) for side in OTHER_SIDE}
        self.boxes: dict[Spot, list[QRectF]] = {}  # two, if the line breaks within the word
        self._width, self._room = width, max(width - 2 * MARGIN, 60)
        self._words: list[Setting] = []
        self._glosses: list[Setting] = []
        self._linked: list[_Linked] = []
        self._dashes: list[QPointF] = []  # under the upper words that have no link
        self._marks = {(c if self.top == "source" else c[::-1]): m for c, m in pair.marked.items()}
        self._indices = shared_indices(self._marks)
        self._unlinked = pair.unlinked(self.lower) if pair.marked else []
        self._plain = None if Mark.SURE in pair.names else Mark.SURE
        self._rule = self._set_words(style)
        self._free = self._set_translation(self._rule + LINE_GAP)
        self._legend = Legend({m: name for m, name in pair.legend.items() if m is not self._plain})
        notes = [UNLINKED] * bool(self._unlinked) + [SHARED] * bool(self._indices)
        self._notes = Setting([Run("   ".join(notes))], SMALL, False, self._room)
        self._notes.box.moveTopLeft(QPointF(MARGIN, self._free.box.bottom() + LINE_GAP))

    def size(self) -> QSizeF:
        below = self._legend.height(self._room) + MARGIN / 2
        return QSizeF(self._width, ceil(self._notes.box.bottom() + below))

    def spot_at(self, point: QPointF) -> Spot | None:
        for slack in 0, 4:
            for spot, boxes in self.boxes.items():
                if any(box.adjusted(-slack, 0, slack, 0).contains(point) for box in boxes):
                    return spot
        return None

    def partners(self, spot: Spot) -> list[Spot]:
        """The words of the other sentence that it is linked to."""
        if spot.side == self.top:
            return [Spot(self.lower, j) for i, j in sorted(self._marks) if i == spot.position]
        return [Spot(self.top, i) for i, j in sorted(self._marks) if j == spot.position]

    def paint(
        self, painter: QPainter, theme: Colours, lit: Spot | None = None, held: Spot | None = None
    ) -> None:
        """The `lit` word and its partners stand out. The `held` word is waiting for a partner."""
        if not self.boxes:
            return
        self._paint_patches(painter, theme, lit, held)
        for word in *self._words, *self._glosses, self._free:
            word.paint(painter, theme.text)
        for spot, text, mark in self._linked:
            text.paint(painter, theme.muted if mark is Mark.MISSED else theme.accent)
            if mark:
                box = self.boxes[spot][0]
                x = box.right() - 4 if self.leftward[self.lower] else box.left() + 4
                paint_mark(painter, mark, QPointF(x, box.center().y()), 4, theme)
        painter.setPen(QPen(theme.muted, 1.2))
        for middle in self._dashes:
            painter.drawLine(QLineF(middle - QPointF(4, 0), middle + QPointF(4, 0)))
        painter.setPen(QPen(theme.text, 1.4, Qt.PenStyle.DotLine))
        for position in self._unlinked:
            for box in self.boxes[Spot(self.lower, position)]:
                painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, -1.5))
        painter.setPen(QPen(theme.border, 1))
        painter.drawLine(QLineF(MARGIN, self._rule, MARGIN + self._room, self._rule))
        self._notes.paint(painter, theme.muted)
        room = QRectF(
            MARGIN - 8, self._notes.box.bottom(), min(self._room, self._legend.width()), 0
        )
        self._legend.paint(painter, room, theme)

    def _paint_patches(
        self, painter: QPainter, theme: Colours, lit: Spot | None, held: Spot | None
    ) -> None:
        bright = {spot.word for spot in (lit, *self.partners(lit))} if lit else set()
        for spot, boxes in self.boxes.items():
            fill = self.pair.class_colour(*spot.word, theme)
            fill = theme.selection if spot.word in bright else fill
            for box in boxes:
                if fill:
                    chip(painter, box.adjusted(-2, 1, 2, -1), fill)
                if spot == held:
                    painter.setPen(QPen(theme.accent, 2.5))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(box.adjusted(-3, 0, 3, 0), 4, 4)

    def _set_words(self, style: Style) -> float:
        """Gives where they end below."""
        words, leftward, room = self.pair.words(self.top), self.leftward[self.top], self._room
        self._words = [Setting([Run(shortened(word))], WORD, leftward, room) for word in words]
        tiers = [layer_tier(*each) for each in shown_layers(words, self.pair.layers, style).items()]
        glosses = [[Setting(cell, TEXT, t.leftward, room) for cell in t.cells] for t in tiers]
        self._glosses = [cell for row in glosses for cell in row]
        rows, linked = [self._words, *glosses], self._linked_words()
        widths = [
            max(12, *(cell.box.width() for cell in column), self._width_of(linked[position]))
            for position, column in enumerate(zip(*rows, strict=True))
        ]
        y = float(MARGIN)
        for line in flowed(widths, room, GAP):
            for row in rows:
                for position, x in line:
                    row[position].box.moveTopLeft(self._corner(x, row[position].box.width(), y))
                y = max(row[position].box.bottom() for position, _ in line)
            if self._marks or not glosses:
                y = max(self._set_linked(linked[position], x, y) for position, x in line)
            y += LINE_GAP
        for position, word in enumerate(self._words):
            self.boxes[Spot(self.top, position)] = [word.box]
        return round(y) + 0.5

    def _linked_words(self) -> dict[int, list[_Linked]]:
        words, leftward = self.pair.words(self.lower), self.leftward[self.lower]
        under = defaultdict(list)
        for (i, j), mark in sorted(self._marks.items()):
            runs = Run(shortened(words[j])), Run(str(self._indices.get(j, "")), "subscript")
            text = Setting(runs, TEXT + leftward, leftward, self._room - MARK)
            shown = None if mark is self._plain else mark
            self._linked.append(_Linked(Spot(self.lower, j, i), text, shown))
            under[i].append(self._linked[-1])
        return under

    def _lines_of(self, linked: list[_Linked]) -> list[list[tuple[int, float]]]:
        return flowed([each.width for each in linked], min(WIDEST_LINKS, self._room), SPACE)

    def _width_of(self, linked: list[_Linked]) -> float:
        return max((x + linked[n].width for *_, (n, x) in self._lines_of(linked)), default=0)

    def _set_linked(self, linked: list[_Linked], x: float, y: float) -> float:
        """In their own direction, under their word. Gives where they end below."""
        if not linked:
            self._dashes.append(self._corner(x + 5, 0, y + 11))
            return y + 21
        leftward, width = self.leftward[self.lower], self._width_of(linked)
        left = self._corner(x, width, y).x()
        for line in self._lines_of(linked):
            for number, offset in line:
                each = linked[number]
                start = left + (width - offset - each.width if leftward else offset)
                box = QRectF(start, y, each.width, each.text.box.height())
                each.text.box.moveTopLeft(box.topLeft())
                if not leftward:
                    each.text.box.moveRight(box.right())
                self.boxes[each.spot] = [box]
            y = max(linked[number].text.box.bottom() for number, _ in line)
        return y

    def _set_translation(self, y: float) -> Setting:
        wording, leftward = self.pair.wording(self.lower), self.leftward[self.lower]
        free = Setting([Run(cell_text(wording.text))], WORD, leftward, self._room)
        free.box.moveTopLeft(QPointF(MARGIN + (self._room - free.box.width()) * leftward, y))
        unseen = [QRectF(free.box.left(), y, 0, WORD)]  # a token that the text does not spell
        for position, span in enumerate(wording.spans):
            self.boxes[Spot(self.lower, position)] = free.boxes_of(*span) or unseen
        return free

    def _corner(self, x: float, width: float, y: float) -> QPointF:
        """Of a box that begins that far along a line of the upper words."""
        return QPointF(MARGIN + (self._room - x - width if self.leftward[self.top] else x), y)
