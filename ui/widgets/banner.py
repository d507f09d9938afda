"""A message shown in place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from wordweft.core.messages import InputError, without_options
from wordweft.ui.icons import Picture
from wordweft.ui.widgets.buttons import button, icon_button
from wordweft.ui.widgets.labels import body, literal
from wordweft.ui.widgets.layouts import across

Kind = Literal["error", "notice", "info"]
_ICONS: Final = {
    "error": ("warning", "wrong"),
    "notice": ("warning", "missed"),
    "info": ("info", "accent"),
}


class Banner(QFrame):
    """Hidden until it has something to say. It can offer the cure as a button."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._action: Callable[[], object] | None = None
        self._picture = Picture(20, "info")
        self.label = body()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = button("")
        self.button.clicked.connect(self._act)
        self.close_button = icon_button("close", "Dismiss")
        self.close_button.clicked.connect(self.hide)
        parts = self._picture, self.label, self.button, self.close_button
        self._row = across(*parts, grow=self.label, gap=10, margins=(12, 6, 6, 6))
        self.setLayout(self._row)
        self.hide()

    def add_button(self, other: QPushButton) -> None:
        """A second choice, after the cure."""
        self._row.insertWidget(self._row.count() - 1, other)

    def show_message(
        self,
        text: str,
        kind: Kind = "info",
        action_text: str = "",
        action: Callable[[], object] | None = None,
    ) -> None:
        """With no text, it hides."""
        self._action = action
        self._picture.set_icon(*_ICONS[kind])
        self.label.setText(without_options(text))
        self.button.setText(literal(action_text))
        self.button.setVisible(action is not None)
        self.setAccessibleName(f"{kind.capitalize()}: {text}")
        self.setProperty("kind", kind)
        self.style().polish(self)  # the style sheet does not watch properties
        self.setVisible(bool(text))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show what the user can mend, if the block stops at it."""
        self.hide()
        try:
            yield
        except InputError as error:
            self.show_message(str(error), "error")

    def _act(self) -> None:
        self.hide()
        if self._action:
            self._action()
