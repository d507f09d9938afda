"""Why this alignment: every factor that the model weighs, and what a correction does to them."""

from dataclasses import dataclass
from textwrap import shorten

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.explaining import Account, FactorLine, explain_pair
from wordweft.ui.pages.alignments.details import Directed, left_to_right
from wordweft.ui.text import SMALL, chip, font_of
from wordweft.ui.theme import colours
from wordweft.ui.widgets.delegates import Drawn
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column, Index
from wordweft.ui.worker import Task

LONGEST_NOTE = 240  # letters; the tooltip has the rest


@dataclass(frozen=True)
class WhyRow:
    line: FactorLine

    def __str__(self) -> str:
        return self.line.factor.label


class EntryDelegate(Drawn):
    """The factor and its value, above its meaning."""

    def draw(self, painter: QPainter, room: QRectF, value: WhyRow, index: Index) -> None:
        (factor, change), theme, metrics = value.line, colours(), painter.fontMetrics()
        top = QRectF(room.left(), room.top() + 4, room.width() - 2, metrics.height())
        number = f"{factor.value:,.0f}" if 100 <= factor.value < 1e7 else f"{factor.value:.3g}"
        painter.setPen(theme.muted if change == "gone" else theme.text)
        painter.drawText(top, Qt.AlignmentFlag.AlignRight, number)
        top.setRight(top.right() - metrics.horizontalAdvance(number) - 8)
        if change:
            width = metrics.horizontalAdvance(change) + 10
            patch = QRectF(top.right() - width, top.top(), width, top.height())
            ink = painter.pen()
            chip(painter, patch, theme.highlight)
            painter.setPen(ink)
            painter.drawText(patch, Qt.AlignmentFlag.AlignCenter, change)
            top.setRight(patch.left() - 4)
        label = left_to_right(factor.label)
        painter.drawText(
            top, metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(top.width()))
        )
        painter.setPen(theme.muted)
        painter.setFont(font_of(SMALL))
        below = room.adjusted(0, top.height() + 4, 0, 0)
        painter.drawText(below, Qt.TextFlag.TextWordWrap, left_to_right(factor.meaning))


class WhyTab(Directed):
    link_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self._task = Task(self)
        self._task.failed.connect(self._show_failure)
        self.lines: tuple[FactorLine, ...] = ()
        self.summary, self.note = body(), muted()
        self.table = TableView("Factors")
        self.table.horizontalHeader().hide()
        self.table.row_changed.connect(self._choose)
        parts = self.direction, self.summary, self.table, self.note
        self.column.addLayout(stacked(*parts, grow=self.table))

    def show_pair(self, project: Project, row: int) -> None:
        if self.is_news(project, row):
            reverse = self.reverse
            self._task.call(lambda: explain_pair(project, row, reverse), self._show)

    def point_at(self, cell: tuple[int, int] | None) -> None:
        """Bring that link's factors into view."""
        places = [n for n, line in enumerate(self.lines) if cell and line.factor.link == cell]
        if places and self.table.current_row() not in places:
            self.table.select_quietly(places[0])
            self.table.scrollTo(self.table.currentIndex(), TableView.ScrollHint.PositionAtTop)

    def _show(self, account: Account, empty_text: str = "This pair has no links.") -> None:
        self.lines = lines = account.lines

        def in_full(n: int) -> str:
            return left_to_right(f"{lines[n].factor.label}\n{lines[n].factor.meaning}")

        shown = Column(
            "Factor", lambda n: WhyRow(lines[n]), tooltip=in_full, delegate=EntryDelegate
        )
        copied = [
            Column("Value", lambda n: lines[n].factor.value),
            Column("Meaning", lambda n: lines[n].factor.meaning),
            Column("Change", lambda n: lines[n].change),
        ]
        self.table.empty_text = empty_text
        self.table.set_table([shown, *copied], len(lines))
        for place, _ in enumerate(copied, 1):
            self.table.hideColumn(place)
        self._fit_rows()
        self.table.scrollToTop()
        for label, text in (self.summary, account.summary), (self.note, account.note):
            label.setText(left_to_right(shorten(text, LONGEST_NOTE, placeholder="…")))
            label.setToolTip(tooltip(left_to_right(text)))
            label.setVisible(bool(text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rows()

    def _fit_rows(self) -> None:
        longest = max((line.factor.meaning for line in self.lines), key=len, default="")
        room = QRect(0, 0, self.width() - 40, 0)
        needed = QFontMetrics(font_of(SMALL)).boundingRect(room, Qt.TextFlag.TextWordWrap, longest)
        height = self.fontMetrics().height() + needed.height() + 10
        self.table.verticalHeader().setDefaultSectionSize(height)

    def _show_failure(self, message: str) -> None:
        self._show(Account((), "", ""), message)

    def _choose(self, place: int) -> None:
        if link := self.lines[place].factor.link:
            self.link_chosen.emit(*link)
