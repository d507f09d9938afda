"""The few things that can be chosen about an export."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QSpinBox

from wordweft.app.exports.export import ExportOptions
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.project import Project
from wordweft.core.lexicon.limits import LONGEST_PHRASE
from wordweft.core.tables.registry import TABLE_FORMATS
from wordweft.core.words.languages import language_tags
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.form import Form


class ExportChoices(Form):
    """Each field is named after the option that it fills."""

    changed = Signal()

    def __init__(self, project: Project, given: ExportOptions) -> None:
        super().__init__(beside=True)
        corpus, self._subcorpus = project.text.sample, project.subcorpus
        self._has_checked = any(review.checked for review in project.reviews.values())
        self._chosen_count = given.min_count
        self.file_type = Choice()
        self.confidences = QCheckBox("Write them")
        self.confidences.setChecked(given.confidences)
        self.min_count = QSpinBox(minimum=1, maximum=1_000_000)
        self.min_confidence = QDoubleSpinBox(maximum=1, singleStep=0.05, value=given.min_confidence)
        self.min_probability = QDoubleSpinBox(maximum=1, decimals=3, singleStep=0.01)
        self.min_probability.setValue(given.min_probability)
        self.word = QLineEdit(given.word, placeholderText="any word")
        self.min_words = QSpinBox(minimum=1, maximum=LONGEST_PHRASE, value=given.min_words)
        self.max_words = QSpinBox(minimum=1, maximum=LONGEST_PHRASE, value=given.max_words)
        source, target = language_tags(corpus.source.name, corpus.target.name)
        self.source_language = QLineEdit(given.source_language or source)
        self.target_language = QLineEdit(given.target_language or target)
        self.only = QCheckBox("Only the checked ones")
        self.where = QCheckBox("Only the pairs on view")
        self.where.setChecked(True)
        self.pairs = QLineEdit(given.pairs, placeholderText="all")
        self.top = Choice(titles={"source": "The source", "target": "The target"})
        self.top.show_value(given.top)
        self.layers = QLineEdit(given.layers, placeholderText="none")
        self.with_links = QCheckBox("Also under glosses")
        self.with_links.setChecked(given.with_links)
        self._offers_only = self._offers_where = False
        self.group_forms, self.punctuation = QCheckBox("Group them"), QCheckBox("Keep it")
        self.group_forms.setChecked(given.group_forms)
        self.punctuation.setChecked(given.punctuation)
        self._add_rows()
        for choice in self.file_type, self.top:
            choice.chosen.connect(self.changed)
        for tick in self.findChildren(QCheckBox):
            tick.toggled.connect(self.changed)
        self.min_count.valueChanged.connect(self._keep_count)
        least = self.min_count, self.min_confidence, self.min_probability
        for box in *least, self.min_words, self.max_words:
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.changed)
        for field in self.word, self.source_language, self.target_language, self.pairs, self.layers:
            field.editingFinished.connect(self.changed)

    def show_for(self, kind: ExportFormat) -> None:
        with QSignalBlocker(self), QSignalBlocker(self.min_count):
            self.min_count.setValue(self._chosen_count or kind.usual_count)
        self.file_type.offer({suffix: _file_type(suffix) for suffix in kind.suffixes})
        self.set_row_visible(self.file_type, len(kind.suffixes) > 1)
        for name in vars(ExportOptions()):
            self.set_row_visible(getattr(self, name), name in kind.options)
        self._offers_where = bool(self._subcorpus) and "where" in kind.options
        self._offers_only = self._has_checked and "only" in kind.options
        self.set_row_visible(self.where, self._offers_where)
        self.set_row_visible(self.only, self._offers_only)

    def suffix(self) -> str:
        return self.file_type.key or ""

    def options(self) -> ExportOptions:
        return ExportOptions(
            confidences=self.confidences.isChecked(),
            min_count=self.min_count.value(),
            min_confidence=self.min_confidence.value(),
            min_probability=self.min_probability.value(),
            word=self.word.text().strip(),
            min_words=self.min_words.value(),
            max_words=self.max_words.value(),
            source_language=self.source_language.text(),
            target_language=self.target_language.text(),
            group_forms=self.group_forms.isChecked(),
            punctuation=self.punctuation.isChecked(),
            only="checked" * (self._offers_only and self.only.isChecked()),
            where=self._subcorpus if self._offers_where and self.where.isChecked() else None,
            pairs=self.pairs.text(),
            top=self.top.key,
            layers=self.layers.text(),
            with_links=self.with_links.isChecked(),
        )

    def _keep_count(self, count: int) -> None:
        self._chosen_count = count

    def _add_rows(self) -> None:
        self.add_row("File type", self.file_type, "")
        self.add_row("Sub-corpus", self.where, "Untick it for the whole corpus.")
        self.add_row("Pairs", self.only, "With your links and their ids: gold to hand on.")
        self.add_row("Confidences", self.confidences, "As 0-1:0.97. Not every tool reads these.")
        self.add_row("Least count", self.min_count, "Leave out what occurs less often.")
        self.add_row("Least confidence", self.min_confidence, "Leave out what is less certain.")
        self.add_row("Least probability", self.min_probability, "0 keeps every translation.")
        self.add_row("With the word", self.word, "Of either language, or a pattern such as tak*.")
        self.add_row("Forms", self.group_forms, "Count take, takes and took as one word.")
        self.add_row("Punctuation", self.punctuation, "")
        self.add_row("Fewest words", self.min_words, "2 leaves out word-for-word templates.")
        self.add_row("Most words", self.max_words, "On either side of a template.")
        self.add_row("Source language", self.source_language, "A code, such as en or pt-BR.")
        self.add_row("Target language", self.target_language, "A code, such as fr or zh-CN.")
        self.add_row("These pairs", self.pairs, "Ids or numbers, such as 3, 10-12.")
        self.add_row("On top", self.top, "The other side is the free translation.")
        self.add_row("More lines", self.layers, "Layers, such as lemma, upos.")
        self.add_row("Linked words", self.with_links, "They always show where there is no gloss.")


def _file_type(suffix: str) -> str:
    return f"{TABLE_FORMATS[suffix].title} ({suffix})" if suffix in TABLE_FORMATS else suffix
