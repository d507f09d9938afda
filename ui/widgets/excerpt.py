"""Text as it was typed, on one line, cut to fit around what is marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from wordweft.core.tables.table import cell_text
from wordweft.ui.text import dressed
from wordweft.ui.theme import Colours, colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.table_model import Index

Span = tuple[int, int]
READ: Final = 400  # characters on each hand of the marks: more than any cell shows
LEFT, RIGHT = Qt.TextElideMode.ElideLeft, Qt.TextElideMode.ElideRight


@dataclass(frozen=True)
class Excerpt:
    text: str
    direction: Qt.LayoutDirection
    marked: Sequence[Span] = ()  # of characters, ascending
    expected: Span | None = None  # where no word is marked, the place where one would be
    keep: Literal["start", "end"] = "start"  # "end" suits the context before a word

    def __str__(self) -> str:
        return self.text


class ExcerptDelegate(Drawn):
    def draw(self, painter: QPainter, room: QRectF, value: Excerpt, index: Index) -> None:
        text, spans = _fitted(value, QFontMetricsF(painter.font()), room.width())
        layout, theme = QTextLayout(text, painter.font()), colours()
        leftward = value.direction == Qt.LayoutDirection.RightToLeft
        at_right = leftward != (value.keep == "end")
        side = Qt.AlignmentFlag.AlignRight if at_right else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
        option.setTextDirection(value.direction)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        layout.setTextOption(option)
        layout.setFormats([dressed(text, *span, _look(value, theme)) for span in spans])
        layout.beginLayout()
        (line := layout.createLine()).setLineWidth(room.width())
        layout.endLayout()
        painter.setPen(theme.text)
        metrics = painter.fontMetrics()  # a fallback font must not move the baseline
        baseline = room.center().y() + (metrics.ascent() - metrics.descent()) / 2
        layout.draw(painter, QPointF(room.left(), baseline - line.ascent()))


def _fitted(excerpt: Excerpt, metrics: QFontMetricsF, room: float) -> tuple[str, list[Span]]:
    """What there is room for, and where its marks then are."""
    text, width = cell_text(excerpt.text), metrics.horizontalAdvance
    if not (spans := [excerpt.expected] if excerpt.expected else list(excerpt.marked)):
        part, cut = (text[-READ:], LEFT) if excerpt.keep == "end" else (text[:READ], RIGHT)
        return metrics.elidedText(part, cut, room), []
    start, stop = spans[0][0], spans[-1][1]
    before, after = text[:start][-READ:], text[stop:][:READ]
    middle = text[start:stop][:READ]
    spare = room - width(middle)
    share = max(spare / 2, spare - width(after), width("…") + 1)
    before = metrics.elidedText(before, LEFT, share)
    shift = len(before) - start
    shown = metrics.elidedText(before + middle + after, RIGHT, room)
    return shown, [(a + shift, b + shift) for a, b in spans]


def _look(excerpt: Excerpt, theme: Colours) -> QTextCharFormat:
    """They differ in their lines too, as colour is never the only signal."""
    look, styles = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    look.setBackground(theme.tint(theme.muted, 0.14) if excerpt.expected else theme.highlight)
    look.setUnderlineStyle(styles.DotLine if excerpt.expected else styles.SingleUnderline)
    look.setUnderlineColor(theme.text if excerpt.expected else theme.missed)
    return look
