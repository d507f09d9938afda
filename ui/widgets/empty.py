"""What a page shows while it has nothing to show."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from wordweft.ui.icons import Picture
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, holder, stacked


class EmptyState(QWidget):
    """Says what to do next, and has the button for it."""

    clicked = Signal()

    def __init__(self, text: str, button_text: str, icon_name: str) -> None:
        super().__init__()
        self.label = muted()
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = button("", primary=True)
        self.button.clicked.connect(self.clicked)

        picture = across(None, Picture(48, icon_name, "muted"), None)
        self._buttons = stacked(across(None, self.button, None))
        column = stacked(None, picture, self.label, self._buttons, None, gap=14)
        (middle := holder(column)).setMaximumWidth(460)
        self.setLayout(row := across(None, middle, None, margins=(0, 0, 0, 60)))
        row.setStretchFactor(middle, 100)
        self.set_text(text, button_text)

    def add_button(self, other: QPushButton) -> None:
        """A second choice, under the first."""
        self._buttons.addLayout(across(None, other, None))

    def set_text(self, text: str, button_text: str = "") -> None:
        self.label.setText(text)
        self.button.setText(button_text)
        self.button.setVisible(bool(button_text))
