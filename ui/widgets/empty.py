"""What a page shows while it has nothing to show."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from wordweft.ui.icons import Picture
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted


class EmptyState(QWidget):
    """Says what to do next, and has the button for it."""

    clicked = Signal()

    def __init__(self, text: str, button_text: str = "", icon_name: str = "") -> None:
        super().__init__()
        self.label = muted()
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = button("", primary=True)
        self.button.clicked.connect(self.clicked)

        middle = QWidget()
        middle.setMaximumWidth(460)
        self._column = column = QVBoxLayout(middle)
        column.setSpacing(14)
        column.addStretch(4)
        if icon_name:
            column.addWidget(Picture(48, icon_name, "muted"), 0, Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(self.label)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(5)
        row = QHBoxLayout(self)
        row.addStretch(1)
        row.addWidget(middle, 100)
        row.addStretch(1)
        self.set_text(text, button_text)

    def add_button(self, other: QPushButton) -> None:
        """A second choice, under the first."""
        self._column.insertWidget(self._column.count() - 1, other, 0, Qt.AlignmentFlag.AlignHCenter)

    def set_text(self, text: str, button_text: str = "") -> None:
        self.label.setText(text)
        self.button.setText(button_text)
        self.button.setVisible(bool(button_text))
