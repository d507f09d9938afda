"""A file that the next run may be given: a button to add it, or its size and one to remove it."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from wordweft.ui.widgets.buttons import button, icon_button
from wordweft.ui.widgets.labels import body, tooltip


class Attachment(QWidget):
    def __init__(self, name: str, add_text: str, help_text: str) -> None:
        super().__init__()
        self.add = button(add_text, "import")
        self.add.setToolTip(tooltip(help_text))
        self.label = body(wrap=False)
        self.remove = icon_button("close", f"Remove the {name}")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in self.add, self.label, self.remove:
            row.addWidget(part)
        row.addStretch(1)

    def describe(self, text: str) -> None:
        """Empty while there is none."""
        self.label.setText(text)
        self.add.setVisible(not text)
        self.label.setVisible(bool(text))
        self.remove.setVisible(bool(text))
