"""What pressing Run will do: the two settings that matter most, and what the run will need."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.views import sizes
from wordweft.app.workflows import encoder, imports, word_lists
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import USUAL_CLASSES
from wordweft.core.messages import counted
from wordweft.ui.asking import ask, choose_file
from wordweft.ui.pages.training import wording
from wordweft.ui.pages.training.fields import ClassCount
from wordweft.ui.session import Session
from wordweft.ui.widgets.attachment import Attachment
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.encoder import EncoderSwitch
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
BUDGET = (
    "To be done in a few minutes, encode only the pairs that are most in doubt. The others gain "
    "from what those teach. You can encode more later, under Advanced."
)
ALL_PAIRS = "Encode all"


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
        self.model.chosen.connect(session.choose_model)
        self.model.chosen.connect(self.edited)
        self.classes.chosen.connect(self._take_classes)
        self.run.clicked.connect(session.run)

    def refresh(self) -> None:
        self.model.show_value(self._session.align_settings.model)
        self.classes.show_value(self._session.cluster_settings.source_classes)
        self.run.setEnabled(not self._session.busy)
        self.model.setEnabled(not self._session.current.is_one_sided)

    def _take_classes(self, count: int | None) -> None:
        settings = self._session.cluster_settings
        self._session.cluster_settings = replace(
            settings, source_classes=count, target_classes=count
        )
        self.edited.emit()


class Forecast(QWidget):
    edited = Signal()

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._estimated: object = None
        self._memory: sizes.Memory | None = None
        self._encoding: encoder.Forecast | None = None
        self._offers_budget = False  # once, when the time is known
        self.label, self.encoder = muted(), EncoderSwitch("Use the encoder")
        self.dictionary = Attachment("dictionary", "Add a dictionary…", DICTIONARY)
        self.setLayout(across(self.label, self.encoder, self.dictionary, grow=self.label))
        self.encoder.chosen.connect(self._take_encoder)
        self.dictionary.add.clicked.connect(self._choose_dictionary)
        self.dictionary.remove.clicked.connect(self._remove_dictionary)

    def refresh(self) -> None:
        project, settings = self._session.current, self._session.align_settings
        if self._session.busy:
            self._estimated = None  # a job holds memory itself, so ask again after it
        elif (asked := (settings, project.text)) != self._estimated:
            self._estimated = asked
            self._encoding = None
            self._task.call(lambda: _needs(project, settings), self._take)
        self.label.setText(wording.next_run(project, settings, self._memory, self._encoding))
        self.encoder.show_value(settings.encoder)
        self.encoder.kept = project.evidence[-1].encoder if project.evidence else None
        self.encoder.setEnabled(not self._session.busy)
        self.encoder.setVisible(MODELS[settings.model].takes_encoder and not project.is_one_sided)
        size = len(project.dictionary)
        self.dictionary.describe(f"Dictionary: {counted(size, 'word pair')}" if size else "")
        self.dictionary.setEnabled(not self._session.busy)
        self.dictionary.setVisible(not project.is_one_sided)

    def _take(self, needs: tuple[sizes.Memory, encoder.Forecast | None]) -> None:
        self._memory, self._encoding = needs
        self.refresh()
        offers, self._offers_budget = self._offers_budget, False
        if offers and self._encoding and self._encoding.is_long:
            self._offer_budget(self._encoding)

    def _take_encoder(self, chosen: str | None) -> None:
        self._offers_budget = bool(chosen)
        self._change(encoder=chosen, encoder_budget=None)

    def _offer_budget(self, coming: encoder.Forecast) -> None:
        some = f"Encode {counted(coming.quick_budget, 'pair')}"
        answer = ask(self, f"{coming} {BUDGET}", some, ALL_PAIRS)
        if answer == some:
            self._change(encoder_budget=coming.quick_budget)
        elif not answer:
            self._change(encoder=None)

    def _change(self, **changes: Any) -> None:
        self._session.align_settings = replace(self._session.align_settings, **changes)
        self.edited.emit()

    def _choose_dictionary(self) -> None:
        if path := choose_file(self, "Add a dictionary: source words, then target words"):
            self._session.bring("adding a dictionary", lambda p: imports.with_dictionary(p, path))

    def _remove_dictionary(self) -> None:
        titles = "removing the dictionary", "Splitting into words"
        self._session.edit_slowly(*titles, word_lists.without_dictionary)


def _needs(
    project: Project, settings: AlignSettings
) -> tuple[sizes.Memory, encoder.Forecast | None]:
    memory = sizes.memory_for(project.corpus, settings)
    if not settings.encoder or project.is_one_sided:
        return memory, None
    coming = encoder.forecast(project, settings)
    return sizes.Memory(memory.needed + coming.memory, memory.free), coming
