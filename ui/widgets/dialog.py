"""A dialog with Cancel and one button that does its job."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.layouts import Part, across, stacked


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, confirm: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.cancel, self.confirm = button("Cancel"), button(confirm, primary=True)
        self.cancel.clicked.connect(self.reject)

    def arrange(self, *parts: Part, beside_buttons: QWidget | None = None) -> None:
        """The parts in a column, above the buttons in the platform's order."""
        buttons = QDialogButtonBox()
        buttons.addButton(self.cancel, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        foot = across(beside_buttons, None, buttons)
        self.setLayout(stacked(*parts, foot, gap=10, margins=(16, 16, 16, 14)))
        self.confirm.setDefault(True)
