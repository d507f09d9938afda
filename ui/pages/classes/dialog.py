"""What this page's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from wordweft.ui.widgets.buttons import button


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, confirm: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.cancel, self.confirm = button("Cancel"), button(confirm, primary=True)
        self.cancel.clicked.connect(self.reject)

    def arrange(self, *parts: QWidget, other_choice: QWidget | None = None) -> None:
        """The parts in a column, above the buttons."""
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(16, 16, 16, 14)
        column.setSpacing(10)
        for part in parts:
            column.addWidget(part)
        column.addLayout(buttons)
        if other_choice:
            buttons.addWidget(other_choice)
        buttons.addStretch()
        for part in self.cancel, self.confirm:
            buttons.addWidget(part)
        self.confirm.setDefault(True)
