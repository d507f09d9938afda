"""A sentence as its author typed it, to be retyped in place."""

from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from wordweft.ui.text import direction_of

MOST_LINES = 2  # longer text scrolls, so that the matrix keeps its room
MOST_LINES_IN_USE = 7
MOST_LETTERS = 10_000  # a whole book on one line would take seconds to set


class Sentence(QTextEdit):
    """Enter keeps the typing, and so does going elsewhere. Escape drops it."""

    retyped = Signal(str)
    left = Signal()  # by Enter or Escape

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True, acceptRichText=False, placeholderText=name)
        self.setObjectName("sentence")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._text, self._roomy = "", False
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._show(whole=False)
        self._fit()

    def set_text(self, text: str) -> None:
        """What is being typed stays for as long as the sentence under it does."""
        if text != self._text:
            self._text = text
            self._show(whole=self.hasFocus())

    def set_roomy(self, roomy: bool) -> None:
        """Beside the matrix, its lines take nothing from it."""
        self._roomy = roomy
        self._fit()

    def begin(self) -> None:
        self.setFocus()
        self.moveCursor(QTextCursor.MoveOperation.End)

    def commit(self) -> None:
        if self.document().isModified():
            # Plain text would have a space for each no-break space.
            typed = " ".join(self.document().toRawText().splitlines())
            self.document().setModified(False)
            self.retyped.emit(typed)
            self._show(whole=self.hasFocus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
            self.left.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self._show(whole=False)
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.isReadOnly():
            self._show(whole=True)
        super().focusInEvent(event)
        self._fit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing:
            self.commit()
            self.document().clearUndoRedoStacks()
            self._fit()

    def _show(self, whole: bool) -> None:
        is_cut = not whole and len(self._text) > MOST_LETTERS
        option = self.document().defaultTextOption()
        option.setTextDirection(direction_of(self._text[:MOST_LETTERS].split()))
        self.document().setDefaultTextOption(option)
        self.setReadOnly(is_cut)  # or the rest would be lost
        self.setPlainText(f"{self._text[:MOST_LETTERS]}…" if is_cut else self._text)
        self.document().setModified(False)

    def _fit(self) -> None:
        """To the foot of a line, so that none is cut through."""
        most = MOST_LINES_IN_USE if self._roomy or self.hasFocus() else MOST_LINES
        height, lines = self.document().size().height(), self.document().firstBlock().layout()
        if lines.lineCount() > most:
            height = lines.lineAt(most).y() + self.document().documentMargin()
        line = self.fontMetrics().lineSpacing() + 3
        self.setFixedHeight(min(max(ceil(height), line), 2 * most * line) + 2)
