"""One way to begin: a picture, a sentence and a button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout

from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.picture import Picture


class Card(QFrame):
    def __init__(
        self,
        icon_name: str,
        title: str,
        text: str,
        button_text: str,
        action: Callable[[], object],
        primary: bool = False,
    ) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.button = button(button_text, primary=primary)
        self.button.setAccessibleDescription(text)
        self.button.clicked.connect(lambda: action())
        explanation = muted(text)
        explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 18, 18, 18)
        column.setSpacing(10)
        column.addWidget(Picture(30, icon_name, "accent"))
        column.addWidget(subheading(title))
        column.addWidget(explanation, 1)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignLeft)
