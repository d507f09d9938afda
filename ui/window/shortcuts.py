"""The window's shortcuts work in a text field too, which would take Ctrl+E for End."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QTextEdit, QWidget

Key = QKeySequence.StandardKey
CARET_KEYS = Qt.Key.Key_Left, Qt.Key.Key_Right  # macOS has Cmd+Left for both Home and Back


class ShortcutGuard(QObject):
    """Filters the focused widget alone: a filter on the application would slow every event."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A widget that never sees the offer to override a shortcut cannot take it up."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.matches(Key.Undo) or event.matches(Key.Redo):
            return not _has_typing(watched)
        keys = QKeySequence(event.keyCombination())
        return event.key() not in CARET_KEYS and any(
            action.isEnabled() and keys in action.shortcuts() for action in self._commands()
        )

    def _commands(self) -> list[QAction]:
        menus = self._window.menuBar().findChildren(QMenu)
        return [action for menu in menus for action in menu.actions()]

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None and self._window.isAncestorOf(new):
            new.installEventFilter(self)


def _has_typing(widget: QObject) -> bool:
    """Even typing that is all undone, so that one Ctrl+Z too many leaves the project alone."""
    if isinstance(widget, QTextEdit):
        return widget.document().isUndoAvailable() or widget.document().isRedoAvailable()
    field = widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit)
    return field is None or field.isUndoAvailable() or field.isRedoAvailable()
