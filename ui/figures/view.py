"""What every figure on screen has: a menu to save or copy it, and a frame to scroll in."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QHelpEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QMenu,
    QMessageBox,
    QToolTip,
    QWidget,
)

from wordweft.core.messages import InputError
from wordweft.ui.asking import choose_destination
from wordweft.ui.figures.saving import Figure, image_of, save_figure
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import add_action, new_menu
from wordweft.ui.widgets.labels import tooltip

KINDS: Final = "PDF document (*.pdf);;SVG drawing (*.svg);;PNG image (*.png)"
ACTIVATING_KEYS: Final = Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter


class FigureActions(QObject):
    """Gives a widget "Save figure" and "Copy"."""

    def __init__(self, owner: QWidget, figure: Callable[[], Figure]) -> None:
        super().__init__(owner)
        self._owner = owner
        # Hands over the figure, at once unless the owner has it wait for something.
        self.supply: Callable[[Callable[[Figure], None]], None] = lambda use: use(figure())
        self.save: QAction = add_action(owner, "Save figure…", "save", self._ask_and_save)
        self.copy: QAction = add_action(
            owner, "Copy", "copy", self._copy, QKeySequence.StandardKey.Copy
        )

    def _copy(self) -> None:
        self.supply(lambda figure: QApplication.clipboard().setImage(image_of(figure)))

    def _ask_and_save(self) -> None:
        stem = "-".join(filter(str.isalnum, self._owner.accessibleName().lower().split()))
        if path := choose_destination(self._owner, "Save figure", f"{stem}.pdf", KINDS):
            self.supply(lambda figure: self._save(figure, path))

    def _save(self, figure: Figure, path: Path) -> None:
        try:
            save_figure(figure, path)
        except InputError as error:
            box = QMessageBox(self._owner)
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.setIcon(QMessageBox.Icon.Warning)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(f"The figure was not saved.\n\n{error}")
            box.open()


class FigureView(QAbstractScrollArea):
    """Shows `figure`. A subclass arranges it, paints it and says what lies under the pointer."""

    figure: Figure

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("figure", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self.figure_actions = FigureActions(self, lambda: self.figure)

    def _arrange(self) -> None:
        """Lay the figure out for the viewport's size."""
        raise NotImplementedError

    def _paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _tip_at(self, point: QPointF) -> str:
        raise NotImplementedError

    def _hover(self, point: QPointF | None) -> None:
        """The pointer has moved, or left."""
        raise NotImplementedError

    def _begin_menu(self, menu: QMenu, point: QPointF | None) -> None:
        """Add entries for what is at that point, or else at the keyboard's cursor."""

    def _scroll_over(self, width: float, height: float) -> None:
        """Let the view scroll that far beyond its own size."""
        size = self.viewport().size()
        for bar, hidden, page in (
            (self.horizontalScrollBar(), width, size.width()),
            (self.verticalScrollBar(), height, size.height()),
        ):
            bar.setPageStep(page)
            bar.setSingleStep(24)
            bar.setRange(0, max(0, round(hidden)))
        self.viewport().update()

    def _scrolled(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _scroll_to(self, point: QPointF) -> None:
        self.horizontalScrollBar().setValue(round(point.x()))
        self.verticalScrollBar().setValue(round(point.y()))

    def sizeHint(self) -> QSize:
        return QSize(480, 320)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colours().base)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = tooltip(self._tip_at(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tip, self.viewport())
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
            self.viewport().update()
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        menu = new_menu(self)
        self._begin_menu(menu, QPointF(event.pos()) if by_mouse else None)
        menu.addSeparator()
        menu.addActions(self.actions())
        menu.popup(event.globalPos() + QPoint(1, 1))
