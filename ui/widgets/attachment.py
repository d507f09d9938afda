"""A file that a project may have."""

from PySide6.QtWidgets import QWidget

from wordweft.ui.widgets.buttons import button, icon_button
from wordweft.ui.widgets.labels import body, tooltip
from wordweft.ui.widgets.layouts import across


class Attachment(QWidget):
    """A button to add it, or its size and one to remove it."""

    def __init__(self, name: str, add_text: str, help_text: str) -> None:
        super().__init__()
        self.add = button(add_text, "import")
        self.add.setToolTip(tooltip(help_text))
        self.label = body(wrap=False)
        self.remove = icon_button("close", f"Remove the {name}")
        self.setLayout(across(self.add, self.label, self.remove, None))

    def describe(self, text: str) -> None:
        """Empty while there is none."""
        self.label.setText(text)
        self.add.setVisible(not text)
        self.label.setVisible(bool(text))
        self.remove.setVisible(bool(text))
