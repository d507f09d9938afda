"""What pressing Run will do: the two settings that matter most, and what the run will need."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.views import sizes
from wordweft.app.workflows import imports, word_lists
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import USUAL_CLASSES
from wordweft.core.messages import counted
from wordweft.ui.asking import choose_file
from wordweft.ui.pages.training import wording
from wordweft.ui.pages.training.fields import ClassCount
from wordweft.ui.session import Session
from wordweft.ui.widgets.attachment import Attachment
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.labels import muted, tooltip
from wordweft.ui.widgets.layouts import across
from wordweft.ui.worker import Task

CLASSES = (
    "How many classes each language's words form. "
    f"Automatic is {USUAL_CLASSES}, or fewer for a small vocabulary."
)
DICTIONARY = (
    "A file with a source word and its translation on each line. "
    "Training trusts these pairs more, which helps a small corpus most. "
    "Its words in Chinese, Thai and the like each become one token."
)


class RunBar(QWidget):
    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.model = Choice("Model", {name: kind.title for name, kind in MODELS.items()})
        self.model.explain({name: kind.purpose for name, kind in MODELS.items()})
        self.classes = ClassCount()
        self.run = button("Run", "run", primary=True)
        self.run.setToolTip(tooltip("Align the words, then make classes (Ctrl+R)"))
        self.run.setMinimumWidth(110)
        self.setLayout(line := across(None))
        add_labelled(line, "Model", self.model, "How the words are linked.")
        add_labelled(line, "Classes", self.classes, CLASSES)
        line.addSpacing(6)
        line.addWidget(self.run)
        self.model.chosen.connect(self._take_model)
        self.classes.chosen.connect(self._take_classes)
        self.run.clicked.connect(session.run)

    def refresh(self) -> None:
        self.model.show_value(self._session.align_settings.model)
        self.classes.show_value(self._session.cluster_settings.source_classes)
        self.run.setEnabled(not self._session.busy)
        self.model.setEnabled(not self._session.current.is_one_sided)

    def _take_model(self, model: str) -> None:
        """Another model has its own schedule and symmetrisation."""
        limit = self._session.align_settings.max_length
        self._session.align_settings = AlignSettings(model, max_length=limit)
        self.edited.emit()

    def _take_classes(self, count: int | None) -> None:
        settings = self._session.cluster_settings
        self._session.cluster_settings = replace(
            settings, source_classes=count, target_classes=count
        )
        self.edited.emit()


class Forecast(QWidget):
    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._estimated: object = None
        self._memory: sizes.Memory | None = None
        self.label = muted()
        self.dictionary = Attachment("dictionary", "Add a dictionary…", DICTIONARY)
        self.setLayout(across(self.label, self.dictionary, grow=self.label))
        self.dictionary.add.clicked.connect(self._choose_dictionary)
        self.dictionary.remove.clicked.connect(self._remove_dictionary)

    def refresh(self) -> None:
        project, settings = self._session.current, self._session.align_settings
        if self._session.busy:
            self._estimated = None  # a job holds memory itself, so ask again after it
        elif (asked := (settings, project.text)) != self._estimated:
            self._estimated = asked
            self._task.call(lambda: sizes.memory_for(project.corpus, settings), self._take)
        self.label.setText(wording.next_run(project, settings, self._memory))
        size = len(project.dictionary)
        self.dictionary.describe(f"Dictionary: {counted(size, 'word pair')}" if size else "")
        self.dictionary.setEnabled(not self._session.busy)
        self.dictionary.setVisible(not project.is_one_sided)

    def _take(self, memory: sizes.Memory) -> None:
        self._memory = memory
        self.refresh()

    def _choose_dictionary(self) -> None:
        if path := choose_file(self, "Add a dictionary: source words, then target words"):
            self._session.bring("adding a dictionary", lambda p: imports.with_dictionary(p, path))

    def _remove_dictionary(self) -> None:
        titles = "removing the dictionary", "Splitting into words"
        self._session.edit_slowly(*titles, word_lists.without_dictionary)
