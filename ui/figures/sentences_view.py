"""The joined sentences on screen."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from wordweft.core.corpus.corpus import SideName
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.figures.sentences import LINE, MARGIN, SentencesFigure, Word
from wordweft.ui.figures.view import FigureView
from wordweft.ui.theme import colours


class SentencesView(FigureView):
    """A click or Space on a word of each side activates their cell; twice or Enter, the word."""

    cell_activated = Signal(int, int)  # source position, target position
    word_activated = Signal(str, int)  # side, position
    word_menu_requested = Signal(str, int, QMenu)  # add entries for that word before it opens

    figure: SentencesFigure

    def __init__(self) -> None:
        super().__init__("Joined sentences")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(140)
        self.figure = SentencesFigure(AlignedPair())
        self._cursor: Word = ("source", 0)
        self._lit: Word | None = None
        self._held: Word | None = None
        # Between Arabic and English, say, nearly every line crosses every other.
        self.parallel = QAction("Run both sentences the same way", self, checkable=True)
        self.parallel.setVisible(False)
        self.parallel.toggled.connect(self._arrange)
        self.addAction(self.parallel)

    def set_pair(self, pair: AlignedPair) -> None:
        """With the same words as before, the view and the cursor stay: links are being edited."""
        is_new = not pair.has_words_of(self.figure.pair)
        self.figure = SentencesFigure(pair)
        self._arrange()
        if is_new:
            self._cursor, self._lit, self._held = ("source", 0), None, None
            bar = self.horizontalScrollBar()
            bar.setValue(bar.maximum() if self._runs_leftward("source") else 0)

    def box_of(self, side: SideName, position: int) -> QRectF:
        """Where a word is in the viewport."""
        return self.figure.boxes[side][position].translated(self._origin())

    def sizeHint(self) -> QSize:
        return QSize(480, 180)

    def _runs_leftward(self, side: SideName) -> bool:
        return self.figure.directions[side] == Qt.LayoutDirection.RightToLeft

    def _arrange(self) -> None:
        room = self.viewport().size()
        rise = room.height() - self.figure.legend.height(room.width()) - 2 * (LINE + MARGIN)
        self.figure = SentencesFigure(
            self.figure.pair, min(max(rise, 24), 140), self.parallel.isChecked()
        )
        self.parallel.setVisible(self.figure.opposed)
        self._scroll_over(self.figure.extent.width() - room.width(), 0)

    def _origin(self) -> QPointF:
        room, extent = self.viewport().size(), self.figure.extent
        height = extent.height() + self.figure.legend.height(room.width())
        spare = max(0, room.width() - extent.width()), max(0, room.height() - height)
        return QPointF(spare[0] // 2, spare[1] // 2) - self._scrolled()

    def _paint(self, painter: QPainter) -> None:
        theme, origin = colours(), self._origin()
        below = QRectF(0, origin.y() + self.figure.extent.height() - 4, self.viewport().width(), 0)
        self.figure.legend.paint(painter, below, theme)
        if self.hasFocus() and self._holds(self._cursor):
            painter.setPen(QPen(theme.text, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.box_of(*self._cursor).adjusted(-1, -1, 1, 1), 5, 5)
        painter.translate(origin)
        self.figure.paint_joined(painter, theme, self._lit, self._held)

    def _holds(self, word: Word) -> bool:
        return 0 <= word[1] < len(self.figure.boxes[word[0]])

    def _word_at(self, point: QPointF) -> Word | None:
        return self.figure.word_at(point - self._origin())

    def _tip_at(self, point: QPointF) -> str:
        word = self._word_at(point)
        return self.figure.pair.describe_word(*word) if word else ""

    def _hover(self, point: QPointF | None) -> None:
        word = None if point is None else self._word_at(point)
        if word != self._lit:
            self._lit = word
            self.viewport().update()

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        word = self._cursor if point is None else self._word_at(point)
        if word and self._holds(word):
            self.word_menu_requested.emit(*word, menu)

    def _pick(self, word: Word | None) -> None:
        held, self._held = self._held, None
        if word and held and held[0] != word[0]:
            positions = dict([held, word])
            self.cell_activated.emit(positions["source"], positions["target"])
        elif word != held:
            self._held = word
        self.viewport().update()

    def _move_cursor(self, word: Word) -> None:
        if not self._holds(word):
            return
        self._cursor = self._lit = word
        box = self.box_of(*word).adjusted(-40, 0, 40, 0)
        across = min(0, box.left()) + max(0, box.right() - self.viewport().width())
        self._scroll_to(self._scrolled() + QPointF(across, 0))
        self.setAccessibleDescription(self.figure.pair.describe_word(*word))
        self.viewport().update()

    def _nearest(self, side: SideName) -> Word:
        """The word of that side that is most nearly above or below the cursor."""
        x = self.figure.boxes[self._cursor[0]][self._cursor[1]].center().x()
        distances = [abs(box.center().x() - x) for box in self.figure.boxes[side]]
        return side, distances.index(min(distances)) if distances else 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        side, position = self._cursor
        rightward = -1 if self._runs_leftward(side) else 1
        modified = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        match event.key() if self._holds(self._cursor) and not modified else None:
            case Qt.Key.Key_Left:
                self._move_cursor((side, position - rightward))
            case Qt.Key.Key_Right:
                self._move_cursor((side, position + rightward))
            case Qt.Key.Key_Home:
                self._move_cursor((side, 0))
            case Qt.Key.Key_End:
                self._move_cursor((side, len(self.figure.boxes[side]) - 1))
            case Qt.Key.Key_Up:
                self._move_cursor(self._nearest("source"))
            case Qt.Key.Key_Down:
                self._move_cursor(self._nearest("target"))
            case Qt.Key.Key_Space:
                self._pick(self._cursor)
            case Qt.Key.Key_Escape if self._held:
                self._pick(None)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.word_activated.emit(side, position)
            case _:
                event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            word = self._word_at(event.position())
            self._cursor = word or self._cursor
            self._pick(word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            word := self._word_at(event.position())
        ):
            self._pick(None)
            self.word_activated.emit(*word)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.horizontalScrollBar(), event)
