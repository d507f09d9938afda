"""Every alignment of every pair, drawn on a card with its probability."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPen

from wordweft.core.align.ibm.enumeration import Pair
from wordweft.core.align.ibm.steps import WeighedAlignment
from wordweft.core.links.links import Link
from wordweft.core.messages import counted
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.figures.saving import paint_within
from wordweft.ui.figures.sentences import SentencesFigure
from wordweft.ui.text import SMALL, TEXT, chip, write
from wordweft.ui.theme import Colours

GAP: Final = 8
HEADING: Final = 26
FOOT: Final = 20  # under the drawing, for the probability
RISE: Final = 26
NARROWEST: Final = 108
PRINTED_WIDTH: Final = 640


class Card(NamedTuple):
    pair: int
    alignment: WeighedAlignment
    box: QRectF


class CardsFigure:
    def __init__(
        self,
        pairs: Sequence[Pair] = (),
        alignments: Sequence[Sequence[WeighedAlignment]] = (),
        with_null: bool = False,
        width: float = PRINTED_WIDTH,
    ) -> None:
        self._pairs, self._with_null, self._width = pairs, with_null, width
        self.cards: list[Card] = []
        self._headings: list[tuple[float, str]] = []
        self._height = GAP / 2
        for number, weighed in enumerate(alignments):
            self._lay_out(number, weighed)

    def size(self) -> QSizeF:
        return QSizeF(self._width, self._height)

    def paint(self, painter: QPainter, theme: Colours) -> None:
        self.paint_part(painter, QRectF(QPointF(), self.size()), theme)

    def paint_part(
        self, painter: QPainter, seen: QRectF, theme: Colours, current: int | None = None
    ) -> None:
        for middle, text in self._headings:
            write(painter, GAP + 2, middle, text, SMALL, theme.muted)
        for place, card in enumerate(self.cards):
            if card.box.intersects(seen):
                self._paint_card(painter, card, place == current, theme)

    def _lay_out(self, number: int, weighed: Sequence[WeighedAlignment]) -> None:
        drawing, room = self._drawing(number, weighed[0]).size(), self._width - GAP
        across = max(1, int(room // (max(0.72 * drawing.width(), NARROWEST) + GAP)))
        step = QSizeF(room / across, drawing.height() + FOOT + GAP)
        self._headings.append((self._height + HEADING / 2, self._heading(number, len(weighed))))
        top = self._height + HEADING
        for place, alignment in enumerate(weighed):
            row, column = divmod(place, across)
            corner = QPointF(GAP + column * step.width(), top + row * step.height())
            self.cards.append(Card(number, alignment, QRectF(corner, step - QSizeF(GAP, GAP))))
        self._height = self.cards[-1].box.bottom() + GAP

    def _heading(self, number: int, count: int) -> str:
        return f"Pair {number + 1}: {counted(count, 'way')} to link it"

    def _drawing(self, number: int, alignment: WeighedAlignment) -> SentencesFigure:
        source, target = self._pairs[number]
        if self._with_null:
            source = ("NULL", *source)
        links = [Link(i - (not self._with_null), j) for j, i in enumerate(alignment.origins)]
        return SentencesFigure(AlignedPair(source, target, links), RISE)

    def _paint_card(self, painter: QPainter, card: Card, current: bool, theme: Colours) -> None:
        box, probability = card.box, card.alignment.probability
        painter.setPen(QPen(theme.series[1], 2) if current else QPen(theme.border, 1))
        painter.setBrush(theme.tint(theme.accent, 0.16 * probability))
        painter.drawRoundedRect(box, 6, 6)
        painter.save()
        painter.setOpacity(1 if probability >= 0.0005 else 0.4)
        drawing = self._drawing(card.pair, card.alignment)
        paint_within(painter, drawing, box.adjusted(0, 0, 0, -FOOT), theme)
        painter.restore()
        middle = box.bottom() - FOOT + 5
        write(painter, box.right() - 8, middle, f"{probability:.1%}", TEXT, theme.text, anchor=1)
        track = QRectF(box.left() + 9, middle - 3, box.width() - 70, 6)
        chip(painter, track, theme.tint(theme.muted, 0.18))
        track.setWidth(track.width() * probability)
        chip(painter, track, theme.accent)
