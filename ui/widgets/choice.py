"""The drop-down list that every page uses."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from wordweft.ui.widgets.labels import tooltip

WIDEST_LIST = 600


class Choice(QComboBox):
    """Each entry is a key with a title. Only the user's own choosing is announced."""

    chosen = Signal(object)  # the key

    def __init__(
        self, name: str = "", titles: Mapping[Any, str] | None = None, letters: int = 0
    ) -> None:
        """It is as wide as its titles; or with `letters`, that wide however long they are."""
        super().__init__(maxVisibleItems=20, minimumContentsLength=letters)
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon if letters else policy.AdjustToContents
        )
        self.setAccessibleName(name)
        self._entries: list[tuple[Any, str]] = []
        self.offer(titles or {})
        self.currentIndexChanged.connect(self._announce)

    @property
    def keys(self) -> list[Any]:
        return [key for key, _ in self._entries]

    @property
    def key(self) -> Any:
        """None while nothing is chosen."""
        return self._entries[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def offer(self, titles: Mapping[Any, str]) -> None:
        """The chosen key stays if it is still offered. Else the first is chosen."""
        if list(titles.items()) != self._entries:
            before, self._entries = self.key, list(titles.items())
            with QSignalBlocker(self):
                self.clear()
                self.addItems(list(titles.values()))
            self.show_value(before if before in titles else next(iter(titles), None))

    def explain(self, helps: Mapping[Any, str]) -> None:
        """Give each entry a tooltip."""
        for place, key in enumerate(self.keys):
            self.setItemData(place, tooltip(helps[key]), Qt.ItemDataRole.ToolTipRole)

    def show_value(self, key: Any) -> None:
        """A key that is not offered leaves it blank."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self.keys.index(key) if key in self.keys else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, WIDEST_LIST))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page past it must not change it."""
        event.ignore()

    def _announce(self) -> None:
        self.chosen.emit(self.key)
