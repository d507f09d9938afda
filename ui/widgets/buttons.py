"""Buttons in the window's style."""

from PySide6.QtWidgets import QPushButton, QToolButton

from wordweft.ui.theme import icon
from wordweft.ui.widgets.labels import tooltip


def button(text: str, icon_name: str = "", primary: bool = False) -> QPushButton:
    """`primary` marks the one next step on a page."""
    made = QPushButton(text)
    made.setProperty("primary", primary)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    return made


def icon_button(icon_name: str, name: str) -> QToolButton:
    """A button with no text. `name` is its tooltip, and what a screen reader says."""
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setToolTip(tooltip(name))
    made.setAccessibleName(name)
    return made
