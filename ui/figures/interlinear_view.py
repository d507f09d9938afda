"""The interlinear pair on screen."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QMenu

from wordweft.app.views.pairs.interlinear import Style
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.ui.figures.interlinear import InterlinearFigure, Spot
from wordweft.ui.figures.pair import AlignedPair, Cell
from wordweft.ui.figures.view import FigureView
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import add_action


class InterlinearView(FigureView):
    """A click or Space on a word of each side activates their cell; twice or Enter, the word."""

    cell_activated = Signal(int, int)  # source position, target position
    word_activated = Signal(str, int)  # side, position
    word_menu_requested = Signal(str, int, QMenu)  # add entries for that word before it opens
    cursor_moved = Signal()

    figure: InterlinearFigure

    def __init__(self) -> None:
        super().__init__("Interlinear text")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(140)
        self._pair, self._style = AlignedPair(), Style()
        self.figure = InterlinearFigure(self._pair, self._style)
        self._cursor = Spot("source", 0)
        self._lit: Spot | None = None
        self._held: Spot | None = None
        add_action(self, "Go to the next link", "down", lambda: self._hop(1), "J")
        add_action(self, "Go to the link before", "up", lambda: self._hop(-1), "K")

    def set_pair(self, pair: AlignedPair, style: Style) -> None:
        """With the same words as before, the view and the cursor stay: links are being edited."""
        if not pair.has_words_of(self._pair) or style.top != self._style.top:
            self._cursor, self._lit, self._held = Spot(style.top, 0), None, None
            self._scroll_to(QPointF())
        self._pair, self._style = pair, style
        self._arrange()
        if self._cursor.under is not None and self._cursor not in self.figure.boxes:
            self._cursor = self._lit = Spot(style.top, self._cursor.under)

    def box_of(self, spot: Spot) -> QRectF:
        """Where a word is in the viewport."""
        return self.figure.boxes[spot][0].translated(-self._scrolled())

    def current_word(self) -> tuple[SideName, int] | None:
        """The word at the cursor, unless that stands for a link."""
        at_a_word = self._cursor in self.figure.boxes and not self.current_cell()
        return self._cursor.word if at_a_word else None

    def current_cell(self) -> Cell | None:
        """Of the word at the cursor, with the word that is held or that it stands under."""
        cursor, held = self._cursor, self._held
        partner = held.position if held and held.side != cursor.side else cursor.under
        return None if partner is None else cursor.cell_with(partner)

    def set_current_cell(self, source: int, target: int) -> None:
        upper, lower = (source, target) if self.figure.top == "source" else (target, source)
        linked = Spot(self.figure.lower, lower, upper)
        self._move_cursor(linked if linked in self.figure.boxes else Spot(self.figure.top, upper))

    def point_at_word(self, side: SideName, position: int) -> None:
        self._move_cursor(Spot(side, position))

    def cursor_point(self) -> QPoint:
        """Where on the screen the cursor is."""
        return self.viewport().mapToGlobal(self.box_of(self._cursor).bottomLeft().toPoint())

    def let_go(self) -> None:
        """Of the word that is held. The cursor returns to it."""
        held, self._held = self._held, None
        if held:
            self._move_cursor(held)

    def _arrange(self) -> None:
        # Room is kept for a scroll bar, lest its coming and going wrap the lines anew.
        width = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width()
        self.figure = InterlinearFigure(self._pair, self._style, width)
        self._scroll_over(0, self.figure.size().height() - self.viewport().height())

    def _paint(self, painter: QPainter) -> None:
        painter.translate(-self._scrolled())
        self.figure.paint(painter, colours(), self._lit, self._held)
        painter.setPen(QPen(colours().text, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in self.figure.boxes.get(self._cursor, []) if self.hasFocus() else []:
            painter.drawRoundedRect(box.adjusted(-3, 0, 3, 0), 4, 4)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return self.figure.spot_at(point + self._scrolled())

    def _describe(self, spot: Spot) -> str:
        if spot.under is None:
            return self._pair.describe_word(*spot.word)
        return self._pair.describe_cell(spot.cell_with(spot.under))

    def _tip_at(self, point: QPointF) -> str:
        return self._describe(spot) if (spot := self._spot_at(point)) else ""

    def _hover(self, point: QPointF | None) -> None:
        spot = None if point is None else self._spot_at(point)
        if spot != self._lit:
            self._lit = spot
            self.viewport().update()

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        """The menu's commands act at the cursor, so it goes to where the menu was asked for."""
        spot = self._cursor if point is None else self._spot_at(point)
        if spot and spot in self.figure.boxes:
            self._move_cursor(spot)
            self.word_menu_requested.emit(*spot.word, menu)

    def _pick(self, spot: Spot | None) -> None:
        held, self._held = self._held, None
        if spot and held and held.side != spot.side:
            self.cell_activated.emit(*spot.cell_with(held.position))
        elif spot != held:
            self._held = spot
        self.viewport().update()

    def _pick_by_key(self) -> None:
        """The cursor goes over to the other sentence, and comes back once a word is chosen."""
        spot = self._cursor
        if cell := self.current_cell():
            self.let_go()
            self.cell_activated.emit(*cell)
        elif spot == self._held:
            self.let_go()
        else:
            self._held = spot
            before = (Spot(spot.side, at) for at in range(spot.position, -1, -1))
            near = next(filter(None, map(self.figure.partners, before)), None)
            self._move_cursor(near[0] if near else Spot(OTHER_SIDE[spot.side], 0))

    def _move_cursor(self, spot: Spot) -> None:
        if spot not in self.figure.boxes:
            return
        self._cursor = self._lit = spot
        box = self.box_of(spot).adjusted(0, -14, 0, 14)
        down = min(0, box.top()) + max(0, box.bottom() - self.viewport().height())
        self._scroll_to(self._scrolled() + QPointF(0, down))
        self.setAccessibleDescription(self._describe(spot))
        self.viewport().update()
        self.cursor_moved.emit()

    def _links(self) -> list[Spot]:
        """In the order of the page."""
        step = 1 if len(set(self.figure.leftward.values())) == 1 else -1
        spots = [spot for spot in self.figure.boxes if spot.under is not None]
        return sorted(spots, key=lambda spot: (spot.under, step * spot.position))

    def _hop(self, step: int) -> None:
        links, cursor = self._links(), self._cursor
        if cursor in links:
            self._move_cursor(links[(links.index(cursor) + step) % len(links)])
        elif links:
            at = cursor.position if cursor.side == self.figure.top else 0
            passed = sum((spot.under or 0) < at for spot in links)
            self._move_cursor(links[(passed + min(step, 0)) % len(links)])

    def _go_across(self, rightward: int) -> None:
        side, position, under = self._cursor
        if under is None:
            step = -rightward if self.figure.leftward[side] else rightward
            self._move_cursor(Spot(side, position + step))
        else:
            self._hop(-rightward if self.figure.leftward[self.figure.top] else rightward)

    def _go_down(self, downward: int) -> None:
        """To the nearest word of the next line that way."""
        boxes = self.figure.boxes
        here = boxes[self._cursor][0]

        def distance(spot: Spot) -> tuple[int, float]:
            box = boxes[spot][0]
            apart = max(box.left() - here.right(), here.left() - box.right())
            return round(downward * (box.top() - here.top())), apart

        if beyond := [spot for spot in boxes if distance(spot)[0] > 0]:
            self._move_cursor(min(beyond, key=distance))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        side = self._cursor.side
        modified = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        match event.key() if self._cursor in self.figure.boxes and not modified else None:
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                self._go_across(1 if event.key() == Qt.Key.Key_Right else -1)
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                self._go_down(1 if event.key() == Qt.Key.Key_Down else -1)
            case Qt.Key.Key_Home:
                self._move_cursor(Spot(side, 0))
            case Qt.Key.Key_End:
                self._move_cursor(Spot(side, len(self._pair.words(side)) - 1))
            case Qt.Key.Key_Space:
                self._pick_by_key()
            case Qt.Key.Key_Escape if self._held:
                self.let_go()
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.word_activated.emit(*self._cursor.word)
            case _:
                event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            if spot := self._spot_at(event.position()):
                self._move_cursor(spot)
            self._pick(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            spot := self._spot_at(event.position())
        ):
            self._pick(None)
            self._move_cursor(spot)
            self.word_activated.emit(*spot.word)
