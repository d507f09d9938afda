"""The tiny corpus and the model to try on it."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wordweft.app.views.em_steps import EXAMPLES, text_of
from wordweft.core.align.ibm.enumeration import Variant
from wordweft.core.align.ibm.steps import VARIANTS
from wordweft.ui.widgets.buttons import menu_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import across, stacked

PAUSE_MS = 500


class CorpusEditor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.examples = menu_button("Examples")
        for name in EXAMPLES:
            self.examples.menu().addAction(name)
        self.text = QPlainTextEdit(text_of(next(iter(EXAMPLES))), tabChangesFocus=True)
        self.text.setAccessibleName("Corpus")
        self.text.setPlaceholderText("source words / target words")
        self.model = Choice("Model", {name: name[0].upper() + name[1:] for name in VARIANTS})
        self.purpose = muted(VARIANTS[self.variant])
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._lay_out()
        self._pause.timeout.connect(self._announce)
        self.text.textChanged.connect(self._pause.start)
        self.model.chosen.connect(self._announce)
        self.examples.menu().triggered.connect(self._take_example)

    @property
    def variant(self) -> Variant:
        return self.model.key

    def finish_typing(self) -> None:
        if self._pause.isActive():
            self._announce()

    def _take_example(self, action: QAction) -> None:
        self.text.selectAll()  # so that Undo brings back what was typed
        self.text.insertPlainText(text_of(action.text()))
        pairs = EXAMPLES[action.text()]
        uneven = any(len(source.split()) != len(target.split()) for source, target in pairs)
        if uneven and self.variant == "one-to-one":
            self.model.show_value("Model 3")
        self._announce()

    def _announce(self) -> None:
        self._pause.stop()
        self.purpose.setText(VARIANTS[self.variant])
        self.edited.emit()

    def _lay_out(self) -> None:
        self.text.setMinimumHeight(60)
        top = across(subheading("Corpus"), None, self.examples)
        self.setLayout(stacked(top, self.text, self.model, self.purpose, grow=self.text))
