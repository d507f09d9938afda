"""Line icons that take the theme's colours."""

from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from wordweft.ui.theme import RESOURCES, colours


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """A line icon in one of the named colours ("on_accent" for a primary button)."""
    return QIcon(_Tinted(name, colour))


class _Tinted(QIconEngine):
    """Picks its colour when it is drawn, so icons follow a change of theme."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self._drawing = QSvgRenderer((RESOURCES / "icons" / f"{name}.svg").read_bytes())

    def clone(self) -> QIconEngine:
        return _Tinted(self._name, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        size = rect.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        theme = colours()
        special = {
            QIcon.Mode.Disabled: theme.tint(theme.muted, 0.6),
            QIcon.Mode.Selected: theme.accent,
        }
        side = min(size.width(), size.height())
        pixmap = QPixmap(size.width(), side)  # spare width is a gap before a button's text
        if pixmap.isNull():  # in a cell that has been squeezed shut
            return pixmap
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self._drawing.render(painter, QRectF(0, 0, side, side))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(pixmap.rect(), special.get(mode, getattr(theme, self._colour)))
        return pixmap


class Picture(QWidget):
    """An icon alone. Unlike a pixmap in a label, it follows the theme and the screen's scale."""

    def __init__(self, side: int, name: str, colour: str = "text") -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.set_icon(name, colour)

    def set_icon(self, name: str, colour: str = "text") -> None:
        self._icon = icon(name, colour)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())
