"""Buttons in the window's style."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton

from wordweft.ui.icons import icon
from wordweft.ui.widgets.labels import tooltip

ICON_WITH_GAP = QSize(20, 16)


def button(text: str, icon_name: str = "", primary: bool = False) -> QPushButton:
    """`primary` marks the one next step on a page."""
    made = QPushButton(text)
    made.setProperty("primary", primary)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
        made.setIconSize(ICON_WITH_GAP)
    return made


def menu_button(text: str, icon_name: str = "") -> QPushButton:
    """Fill its `menu()`."""
    made = button(text, icon_name)
    made.setProperty("opens_menu", True)
    made.setMenu(QMenu(made))
    return made


def action_button(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    return made


def icon_button(icon_name: str, name: str) -> QToolButton:
    """A button with no text. `name` is its tooltip, and what a screen reader says."""
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setToolTip(tooltip(name))
    made.setAccessibleName(name)
    return made


def toggle_button(text: str, about: str = "") -> QPushButton:
    """It stays down while what it brings into view is there."""
    made = button(text)
    made.setCheckable(True)
    made.setToolTip(tooltip(about))
    return made
