"""An icon that stands alone."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordweft.ui.icons import icon


class Picture(QWidget):
    """Unlike a pixmap in a label, it follows the theme and the screen's scale."""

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
