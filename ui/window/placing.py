"""Keep the whole window on its screen."""

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtWidgets import QWidget

FRAME = QMargins(8, 40, 8, 8)  # generous, as the desktop tells the true one only after showing


def fit_to_screen(window: QWidget) -> None:
    """Before it is shown. The desktop places a window that fits and has no place of its own."""
    limit_minimum_size(window)
    fits = window.size() == window.size().boundedTo(_room(window).size())
    if not fits or window.testAttribute(Qt.WidgetAttribute.WA_Moved):
        _bring_within(window)


def limit_minimum_size(window: QWidget) -> None:
    """What a page or large type asks for must not push the window over the screen's edge."""
    before = window.size()
    window.setMinimumSize(window.minimumSizeHint().boundedTo(_room(window).size()))
    if window.size() != before:
        _bring_within(window)


def _bring_within(window: QWidget) -> None:
    room, place, state = _room(window), window.geometry(), window.windowState()
    place.setSize(place.size().boundedTo(room.size()))
    place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
    place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    window.setGeometry(place)
    window.setWindowState(state)  # it may have been left maximised


def _room(window: QWidget) -> QRect:
    return window.screen().availableGeometry().marginsRemoved(FRAME)
