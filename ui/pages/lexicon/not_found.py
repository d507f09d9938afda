"""What a search that found nothing has to offer."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from wordweft.app.views.lexicon.translations import Findings
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import stacked

HINT = "A * stands for any letters of one word: tak* finds take, takes and taken."


class NotFound(QWidget):
    suggestion_taken = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.message, self.suggestions = body(), QListWidget()
        self.suggestions.setAccessibleName("Suggestions")
        self.suggestions.setMaximumWidth(360)
        self.suggestions.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.suggestions.itemClicked.connect(self._take)
        self.suggestions.itemActivated.connect(self._take)
        self.setLayout(whole := stacked(self.message, self.suggestions, muted(HINT), None, top=6))
        whole.setSpacing(10)

    def show_findings(self, found: Findings) -> None:
        self.message.setText(found.summary + " These words occur:" * bool(found.suggestions))
        self.suggestions.clear()
        self.suggestions.addItems(found.suggestions)
        self.suggestions.setVisible(bool(found.suggestions))
        rows = len(found.suggestions) * self.suggestions.sizeHintForRow(0)
        self.suggestions.setFixedHeight(rows + 2 * self.suggestions.frameWidth() + 4)

    def _take(self, item: QListWidgetItem) -> None:
        self.suggestion_taken.emit(item.text())
