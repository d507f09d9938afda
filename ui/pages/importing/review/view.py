"""The pairs one under another, with a cursor on a sentence. Only those on view are laid out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.beads import ShownBead, shown_bead
from wordweft.app.views.sides import side_heading
from wordweft.core.corpus.corpus import SIDES
from wordweft.ui.pages.importing.review.row import MARK, PAD, Columns, Row
from wordweft.ui.text import side_direction
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import new_menu

Key = Qt.Key
KEPT_ROWS = 256
CONTEXT = 90  # pixels of the neighbours that stay on view beside the cursor


class Cursor(NamedTuple):
    row: int = 0
    side: int = 0
    sentence: int = 0


class BeadView(QAbstractScrollArea):
    moved = Signal()
    activated = Signal()  # by a double click

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("figure", True)
        self.setAccessibleName("Sentence pairs")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.at = Cursor()
        self._project: Project | None = None
        self._top, self._hidden = 0, 0.0  # the first row on view, and its pixels above the view
        self._row = lru_cache(KEPT_ROWS)(self._laid_out)

    @property
    def bead(self) -> ShownBead:
        return self._row(self.at.row).bead

    def show_project(self, project: Project | None, at: Cursor) -> None:
        self._project = project
        self._row.cache_clear()
        if project is None:
            self.at, self._top, self._hidden = at, 0, 0
        else:
            self._top = min(self._top, self._last)
            self.move_to(at)

    def move_to(self, at: Cursor) -> None:
        """The nearest place that there is, which is brought into view."""
        row = min(max(at.row, 0), self._last)
        self.at = Cursor(row, at.side, min(at.sentence, self._row(row).count(at.side) - 1))
        box, tops = self._row(row).box(*self.at[1:]), dict(self._on_view())
        if row not in tops and row not in (self._top - 1, max(tops, default=-2) + 1):
            self._top, self._hidden = row, box.top() - self._room / 3
        else:
            y = sum(self._row(n).height for n in range(self._top, row)) - self._hidden
            y -= self._row(row).height * (row < self._top)
            context = min(CONTEXT, self._room / 4)
            down = max(y + box.bottom() + context - self._room, 0)
            self._hidden += min(down, y + box.top() - context)
        self._scroll(0)
        sentences = self.bead.sides[at.side]
        said = sentences[self.at.sentence].text if sentences else "No translation"
        self.setAccessibleDescription(f"Pair {self.bead.label}, {self.bead.verdict}: {said}")
        self.moved.emit()

    @property
    def _last(self) -> int:
        return len(self._project.text) - 1 if self._project else -1

    @property
    def _columns(self) -> Columns:
        return Columns.of(self.viewport().width(), self.font())

    @property
    def _heading(self) -> int:
        return self.fontMetrics().height() + 12

    @property
    def _room(self) -> int:
        return self.viewport().height() - self._heading

    def _laid_out(self, row: int) -> Row:
        assert self._project
        return Row(shown_bead(self._project, row), self._columns, self.font())

    def _on_view(self) -> Iterator[tuple[int, float]]:
        """Each row with its top, under the heading."""
        row, y = self._top, -self._hidden
        while row <= self._last and y < self._room:
            yield row, y
            row, y = row + 1, y + self._row(row).height

    def _scroll(self, pixels: float) -> None:
        """Down by that much, but not past either end."""
        if self._project is None:
            return
        self._hidden += pixels
        while self._top < self._last and self._hidden >= self._row(self._top).height:
            self._top, self._hidden = self._top + 1, self._hidden - self._row(self._top).height
        rows = [row for row, _ in self._on_view()]
        spare = self._room + self._hidden - sum(self._row(row).height for row in rows)
        self._hidden -= max(spare, 0)
        while self._top and self._hidden < 0:
            self._top, self._hidden = self._top - 1, self._hidden + self._row(self._top - 1).height
        self._hidden = max(self._hidden, 0)
        bar = self.verticalScrollBar()
        with QSignalBlocker(bar):
            bar.setRange(0, self._last)
            bar.setPageStep(max(len(rows) - 1, 1))
            if not bar.isSliderDown():
                bar.setValue(self._last if spare >= 0 and self._top else self._top)
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        row = self.verticalScrollBar().value()
        row = min(row, max(self._top - 1, 0)) if dy > 0 else row  # at the end it is past the top
        self._top, self._hidden = row, 0
        self._scroll(0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(-(event.pixelDelta().y() or event.angleDelta().y() / 2))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._project is None:
            return
        row, side, sentence = self.at
        page, is_last = (
            self.verticalScrollBar().pageStep(),
            sentence + 1 == self._row(row).count(side),
        )
        above = Cursor(row - 1, side, self._row(row - 1).count(side)) if row else self.at
        below = Cursor(row + 1, side) if row < self._last else self.at
        places: dict[int, Cursor] = {
            Key.Key_Up: Cursor(row, side, sentence - 1) if sentence else above,
            Key.Key_Down: below if is_last else Cursor(row, side, sentence + 1),
            Key.Key_Left: Cursor(row, 0, sentence),
            Key.Key_Right: Cursor(row, 1, sentence),
            Key.Key_PageUp: Cursor(row - page, side),
            Key.Key_PageDown: Cursor(row + page, side),
            Key.Key_Home: Cursor(0, side),
            Key.Key_End: Cursor(self._last, side),
        }
        if event.key() in places:
            self.move_to(places[event.key()])
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y() - self._heading
        if y >= 0 and (above := [(row, top) for row, top in self._on_view() if top <= y]):
            (row, top), side = above[-1], int(x >= self._columns.left(1))
            view = self._top, self._hidden  # nothing may move under the pointer
            self.move_to(Cursor(row, side, self._row(row).sentence_at(side, y - top)))
            self._top, self._hidden = view
            self._scroll(0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = new_menu(self)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._row.cache_clear()
        self._scroll(0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._row.cache_clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.font())
            for row, top in self._on_view():
                painter.save()
                painter.translate(0, round(top) + self._heading)
                cursor = self.at[1:] if row == self.at.row else None
                self._row(row).paint(painter, cursor, self.hasFocus())
                painter.restore()
            if self._project:
                self._paint_heading(painter, self._project)

    def _paint_heading(self, painter: QPainter, project: Project) -> None:
        theme, columns, height = colours(), self._columns, self._heading
        painter.fillRect(0, 0, self.viewport().width(), height, theme.base)
        painter.fillRect(0, height - 1, self.viewport().width(), 1, theme.border)
        painter.setPen(theme.muted)
        corpus, align = project.text.sample, Qt.AlignmentFlag.AlignVCenter
        painter.drawText(QRectF(columns.left(2), 0, columns.verdict, height), align, "Pairing")
        for n, side in enumerate(SIDES):
            painter.setLayoutDirection(side_direction(corpus, side))
            room = QRectF(columns.left(n) + MARK, 0, columns.side - 2 * (MARK + PAD), height)
            painter.drawText(
                room, align | Qt.AlignmentFlag.AlignLeading, side_heading(corpus, side)
            )
