"""The alignments' cards on screen. One of them is current, and its sum is worked out."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from wordweft.app.views.em_steps import Board
from wordweft.ui.figures.view import FigureView
from wordweft.ui.pages.em_steps.cards import GAP, HEADING, Card, CardsFigure
from wordweft.ui.theme import colours

MOVES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
WAITING = "Press “E-step” to weigh every way of linking the words."


class CardsView(FigureView):
    current_changed = Signal()

    def __init__(self) -> None:
        super().__init__("Alignments")
        self._board: Board | None = None
        self._build = partial(CardsFigure)
        self._current, self._picked = 0, False  # a card that the user picked stays current
        self.figure = self.shown = CardsFigure()
        self.setMinimumWidth(170)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # a steady width

    @property
    def current(self) -> Card | None:
        return self.shown.cards[self._current] if self.shown.cards else None

    def show_board(self, board: Board | None) -> None:
        before, self._board = self._board, board
        self._build = partial(CardsFigure)
        if board:
            with_null = board.steps.variant != "one-to-one"
            self._build = partial(CardsFigure, board.pairs, board.alignments, with_null)
        self.figure = self._build()
        if not (self._picked and board and before and board.pairs is before.pairs):
            self._current, self._picked = board.favourite if board else 0, False
        self._arrange()

    def _arrange(self) -> None:
        self.shown = self._build(width=self.viewport().width())
        self._scroll_over(0, self.shown.size().height() - self.viewport().height())

    def _paint(self, painter: QPainter) -> None:
        if self._board and not self.shown.cards:
            painter.setPen(colours().muted)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(20, 0, -12, 0), centred, WAITING)
        painter.translate(-self._scrolled())
        seen = QRectF(self._scrolled(), self.viewport().size())
        self.shown.paint_part(painter, seen, colours(), self._current)

    def _card_at(self, point: QPointF) -> int | None:
        point = point + self._scrolled()
        return next((n for n, c in enumerate(self.shown.cards) if c.box.contains(point)), None)

    def _tip_at(self, point: QPointF) -> str:
        place = self._card_at(point)
        if place is None or self._board is None:
            return ""
        return self._board.weighing(*self.shown.cards[place][:2])

    def _hover(self, point: QPointF | None) -> None:
        """Cards do not light up under the pointer."""

    def _choose(self, place: int | None) -> None:
        if place is None or not 0 <= place < len(self.shown.cards):
            return
        self._picked = True
        self._current, box = place, self.shown.cards[place].box
        lowest = box.bottom() + GAP - self.viewport().height()
        self._scroll_to(QPointF(0, min(max(self._scrolled().y(), lowest), box.top() - HEADING)))
        self.viewport().update()
        self.current_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._card_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := MOVES.get(Qt.Key(event.key())):
            self._choose(self._current + move)
        else:
            super().keyPressEvent(event)
