"""Which templates are listed."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from wordweft.app.views.classes.view import ClassView
from wordweft.app.views.lexicon.templates import TemplateQuery
from wordweft.core.corpus.corpus import SideName
from wordweft.core.lexicon.limits import LONGEST_PHRASE
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.layouts import across
from wordweft.ui.widgets.search import SearchField


class TemplateFilters(QWidget):
    """Its search field is left for the page to place."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._wanted_class: tuple[SideName, int] | None = None
        self.word = SearchField("Only with a word or a pattern, in either language")
        self.min_words = QSpinBox(minimum=1, maximum=LONGEST_PHRASE)
        self.max_words = QSpinBox(minimum=1, maximum=LONGEST_PHRASE)
        self.min_count = QSpinBox(minimum=1, maximum=1_000_000)
        self.with_class = Choice(letters=10)
        self.punctuation = QCheckBox("Punctuation")
        self._lay_out()
        self.show_query(TemplateQuery(punctuation=False))
        self.punctuation.toggled.connect(self.changed)
        self.word.searched.connect(self.changed)
        self.with_class.chosen.connect(self._choose_class)
        self.min_words.valueChanged.connect(self._keep_up)
        self.max_words.valueChanged.connect(self._keep_down)
        for box in self.min_words, self.max_words, self.min_count:
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.changed)

    def query(self) -> TemplateQuery:
        numbers = self.min_count.value(), self.min_words.value(), self.max_words.value()
        word, punctuation = self.word.text().strip(), self.punctuation.isChecked()
        return TemplateQuery(*numbers, word, self._wanted_class, punctuation)

    def show_query(self, query: TemplateQuery) -> None:
        with QSignalBlocker(self):
            self.min_count.setValue(query.min_count)
            self.min_words.setValue(query.min_words)
            self.max_words.setValue(query.max_words)
            self.punctuation.setChecked(query.punctuation)
        self.word.setText(query.word)
        self._wanted_class = query.with_class

    def forget_class(self) -> None:
        self._wanted_class = None

    def offer_classes(self, view: ClassView) -> None:
        titles = {
            (classes.side, number): f"{classes.side.capitalize()} {classes.sketch(number)}"
            for classes in view.sides
            for number in classes.numbers
        }
        self.with_class.offer({None: "Any"} | titles)
        self.with_class.show_value(self._wanted_class)

    def _choose_class(self) -> None:
        self._wanted_class = self.with_class.key
        self.changed.emit()

    def _keep_up(self, fewest: int) -> None:
        self.max_words.setValue(max(fewest, self.max_words.value()))

    def _keep_down(self, most: int) -> None:
        self.min_words.setValue(min(most, self.min_words.value()))

    def _lay_out(self) -> None:
        self.setLayout(row := across())
        add_labelled(row, "Words", self.min_words, "The fewest words on a template's longer side.")
        add_labelled(row, "to", self.max_words, "The most words on either side.")
        add_labelled(row, "Least count", self.min_count, "Hide templates that are met less often.")
        add_labelled(row, "Class", self.with_class, "Only templates that have this class.")
        row.setStretchFactor(self.with_class, 1)
        row.addWidget(self.punctuation)
        self.punctuation.setToolTip("Also list the templates that have a class of punctuation.")
        self.min_words.setAccessibleName("Fewest words")
        self.max_words.setAccessibleName("Most words")
