"""One pair, laid out: its number, each side with a sentence a block, and how sure it is."""

from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from wordweft.app.views.pairs.beads import ShownBead
from wordweft.core.corpus.annotations import HEADING, PARAGRAPH
from wordweft.core.sentences.bitext import Sentence
from wordweft.ui.icons import icon
from wordweft.ui.text import chip, direction_of
from wordweft.ui.theme import colours

MOST_SENTENCES, MOST_LETTERS = 200, 5000  # that are drawn, of a side and of a sentence
MARK, PAD, GAP = 18, 7, 4  # pixels: beside a sentence, around a pair, between sentences
MARKS: Final = {HEADING: "§", PARAGRAPH: "¶"}
OMITTED = "No translation"
Align = Qt.AlignmentFlag


class Columns(NamedTuple):
    number: float  # widths
    side: float
    verdict: float

    @classmethod
    def of(cls, width: int, font: QFont) -> "Columns":
        number, verdict = map(QFontMetricsF(font).horizontalAdvance, ("0" * 9, "Pairing" + "0" * 5))
        return cls(number, max((width - number - verdict) / 2, 4 * MARK), verdict)

    def left(self, side: int) -> float:
        return self.number + side * self.side


class _Block:
    def __init__(self, sentence: Sentence, font: QFont, x: float, y: float, width: float) -> None:
        text = sentence.text[:MOST_LETTERS] + "…" * (len(sentence.text) > MOST_LETTERS)
        self.mark, font = MARKS.get(sentence.opens, "•"), QFont(font)
        font.setBold(sentence.opens == HEADING)
        option = QTextOption()
        option.setTextDirection(direction := direction_of(text[:200].split()))
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        leftward = direction == Qt.LayoutDirection.RightToLeft
        option.setAlignment(
            Align.AlignAbsolute | (Align.AlignRight if leftward else Align.AlignLeft)
        )
        self.lines, height = QTextLayout(text, font), 0.0
        self.lines.setTextOption(option)
        self.lines.beginLayout()
        while (line := self.lines.createLine()).isValid():
            line.setLineWidth(width - MARK - GAP)
            line.setPosition(QPointF(GAP if leftward else MARK, height))
            height += line.height()
        self.lines.endLayout()
        self.box = QRectF(x, y, width, height)
        first = self.lines.lineAt(0).height()
        self.mark_box = QRectF(x + (width - MARK) * leftward, y, MARK, first)


class Row:
    def __init__(self, bead: ShownBead, columns: Columns, font: QFont) -> None:
        self.bead, self._columns, self._font = bead, columns, font
        self._line = QFontMetricsF(font).height()
        self._top = (self._line + 2 * PAD) * bool(bead.document)
        self._blocks = [self._laid_out(side) for side in (0, 1)]
        ends = (self.box(side, self.count(side) - 1).bottom() for side in (0, 1))
        self.height = round(max(ends) + PAD)

    def count(self, side: int) -> int:
        """Of the places for the cursor. An empty side has one."""
        return max(len(self._blocks[side]), 1)

    def box(self, side: int, sentence: int) -> QRectF:
        if blocks := self._blocks[side]:
            return blocks[min(sentence, len(blocks) - 1)].box
        left, width = self._columns.left(side), self._columns.side - 2 * PAD
        return QRectF(left, self._top + PAD, width, self._line)

    def sentence_at(self, side: int, y: float) -> int:
        return sum(block.box.bottom() + GAP / 2 < y for block in self._blocks[side][:-1])

    def paint(self, painter: QPainter, cursor: tuple[int, int] | None, focused: bool) -> None:
        """`cursor` is a side and a sentence."""
        theme, width = colours(), self._columns.left(2) + self._columns.verdict
        whole = QRectF(0, self._top, width, self.height - self._top)
        if self.bead.document:
            painter.fillRect(QRectF(0, 0, width, self._top), theme.sidebar)
            self._write(painter, QRectF(PAD, PAD, width - 2 * PAD, self._line), self.bead.document)
        if cursor:
            painter.fillRect(whole, theme.selection)
        elif self.bead.state == "doubtful":
            painter.fillRect(whole, theme.tint(theme.missed, 0.09))
        painter.fillRect(QRectF(0, self.height - 1, width, 1), theme.border)
        number = QRectF(PAD, self._top + PAD, self._columns.number - 2 * PAD, self._line)
        self._write(painter, number, self.bead.label, Align.AlignRight)
        for side in 0, 1:
            self._paint_side(painter, side)
        self._paint_verdict(painter, whole)
        if cursor:
            painter.setPen(QPen(theme.accent if focused else theme.muted, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.box(*cursor).adjusted(0, -2, 0, 2), 4, 4)

    def _laid_out(self, side: int) -> list[_Block]:
        sentences, blocks, y = self.bead.sides[side], [], self._top + PAD
        if (more := len(sentences) - MOST_SENTENCES) > 1:
            sentences = [*sentences[:MOST_SENTENCES], Sentence(f"… and {more:,} more sentences")]
        for sentence in sentences:
            x, width = self._columns.left(side), self._columns.side - 2 * PAD
            blocks.append(_Block(sentence, self._font, x, y, width))
            y = blocks[-1].box.bottom() + GAP
        return blocks

    def _paint_side(self, painter: QPainter, side: int) -> None:
        theme = colours()
        if not self._blocks[side]:
            room = self.box(side, 0)
            hatched = QRectF(room.left(), room.top(), room.width(), self.height - PAD - room.top())
            painter.fillRect(
                hatched, QBrush(theme.tint(theme.muted, 0.55), Qt.BrushStyle.BDiagPattern)
            )
            if any(self._blocks):
                width = painter.fontMetrics().horizontalAdvance(OMITTED) + 2 * PAD
                room = QRectF(room.center().x() - width / 2, room.top(), width, room.height())
                chip(painter, room, theme.base)
                self._write(painter, room, OMITTED, Align.AlignHCenter)
        for block in self._blocks[side]:
            self._write(painter, block.mark_box, block.mark, Align.AlignHCenter)
            painter.setPen(theme.text)
            block.lines.draw(painter, block.box.topLeft())

    def _paint_verdict(self, painter: QPainter, whole: QRectF) -> None:
        left, top, state = self._columns.left(2), whole.top() + PAD, self.bead.state
        if state != "plain":
            sign = icon("warning", "missed") if state == "doubtful" else icon("check", "right")
            sign.paint(painter, QRect(round(left), round(top + self._line / 2 - 8), 16, 16))
        if state == "doubtful":
            painter.fillRect(QRectF(0, whole.top(), 4, whole.height() - 1), colours().missed)
        room = QRectF(left + 22, top, self._columns.verdict - 22, self._line)
        self._write(painter, room, self.bead.verdict)

    def _write(
        self, painter: QPainter, room: QRectF, text: str, align: Align = Align.AlignLeft
    ) -> None:
        painter.setPen(colours().muted)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, int(room.width()))
        painter.drawText(room, align | Align.AlignVCenter, text)
