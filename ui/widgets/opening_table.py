"""A table whose rows lead to another page."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from wordweft.ui.widgets.table import TableView


class OpeningTable(TableView):
    """A plain click activates a row. With Ctrl or Shift, or by dragging, rows are only selected."""

    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__(name, empty_text)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        # Opening at once would send the second half of a double click to the other page.
        self._pause = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._pause.timeout.connect(self._open)
        self.clicked.connect(lambda: self._pause.start())
        self.row_activated.connect(self._pause.stop)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() or event.button() != Qt.MouseButton.LeftButton:
            self._pause.stop()

    def _open(self) -> None:
        if self.isVisible() and (row := self.current_row()) is not None:
            self.row_activated.emit(row, self.currentIndex().column())
