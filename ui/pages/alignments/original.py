"""The two sentences as their authors typed them."""

from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from wordweft.ui.figures.text import direction_of

MOST_LINES = 4  # longer text scrolls, so that the matrix keeps its room
MOST_LETTERS = 10_000  # a whole book on one line would take seconds to set


class OriginalText(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("The pair as typed")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0 }")
        self._texts: tuple[str, ...] = ()
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def set_texts(self, *texts: str) -> None:
        if texts == self._texts:
            return
        self._texts = texts
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for number, whole in enumerate(texts):
            text = whole if len(whole) <= MOST_LETTERS else f"{whole[:MOST_LETTERS]}…"
            block = QTextBlockFormat()
            block.setLayoutDirection(direction_of(text.split()))
            block.setTopMargin(3 * number)
            (cursor.insertBlock if number else cursor.setBlockFormat)(block)
            cursor.insertText(text)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _fit(self) -> None:
        line, needed = self.fontMetrics().lineSpacing() + 4, ceil(self.document().size().height())
        self.setFixedHeight(min(max(needed, 2 * line), MOST_LINES * line) + 4)
