"""Actions and menus that belong to one widget."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from wordweft.ui.icons import icon


def add_action(
    owner: QWidget,
    text: str,
    icon_name: str,
    act: Callable[[], object],
    *keys: str | QKeySequence.StandardKey,
) -> QAction:
    """Its keys work only while `owner` has the focus."""
    action = QAction(icon(icon_name), text, owner)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: act())
    owner.addAction(action)
    return action


def new_menu(owner: QWidget) -> QMenu:
    """A menu to pop up once."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_separator(owner: QWidget) -> None:
    """In its menu, under the actions that it has so far."""
    line = QAction(owner)
    line.setSeparator(True)
    owner.addAction(line)
