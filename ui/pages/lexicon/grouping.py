"""Whether and how forms are grouped. The groups are made in the background, when first needed."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.app.views.sides import side_title
from wordweft.app.workflows import forms
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.lexicon import lemmatiser
from wordweft.core.lexicon.edits import AUTOMATIC, BY_STEM
from wordweft.core.lexicon.forms import GroupedCorpus
from wordweft.core.work import Progress
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.form import Form
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across
from wordweft.ui.worker import Task

WAYS = (
    "Left to itself, Wordweft takes the corpus's own lemmas; or else a lemmatiser's, if it is sure "
    "of the language; or else it groups forms that share a stem and a translation. Groups that you "
    "have changed stay as they are."
)


class GroupingBar(QWidget):
    """Its `tick` stands among the page's tools."""

    changed = Signal()  # `groups` is ready, or no longer is

    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._state: object = None
        self.consulted = False
        self.groups: GroupedCorpus | None = None  # of the project as it is now
        self.tick, self.way, self.change = QCheckBox("Group forms"), muted(), button("Language…")
        self.tick.setToolTip("Count the forms of a word together, such as take, takes and took")
        self.change.setToolTip("Choose how each side's forms are grouped")
        self.setLayout(across(self.way, self.change, grow=self.way))
        self.hide()
        self.change.clicked.connect(lambda: LanguagesDialog(self, session).open())
        task.progressed.connect(self._show_progress)
        task.failed.connect(self.way.clear)

    @property
    def is_on(self) -> bool:
        return self.tick.isChecked()

    @property
    def is_pending(self) -> bool:
        return self.is_on and self.groups is None

    def refresh(self) -> None:
        """A glossary needs the groups too, once it has been `consulted`."""
        project = self._session.current
        self.setVisible(self.is_on)
        needed = self.is_on or (self.consulted and project.lexicon_edits.glossary)
        state = (project.text, forms.grouping_state(project)) if needed else None
        if state != self._state:
            self._state, self.groups = state, None
            self._task.cancel()
            if needed:
                self.way.setText("Grouping forms…")
                self._task.start(partial(forms.grouped, project), self._take)
            self.changed.emit()

    def _show_progress(self, progress: Progress) -> None:
        self.way.setText(f"Grouping forms… {progress.fraction:.0%}")

    def _take(self, groups: GroupedCorpus) -> None:
        self.groups = groups
        self.way.setText(groups.summary)
        self.changed.emit()


class LanguagesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "How forms are grouped", "Group")
        self._session, project, form = session, session.current, Form()
        names = dict(sorted(lemmatiser.languages().items(), key=lambda each: each[1]))
        titles = {AUTOMATIC: "Whichever fits", BY_STEM: "By shared stem and translation", **names}
        self.choices = {side: Choice(titles=titles) for side in SIDES}
        for side, language in zip(SIDES, project.lexicon_edits.languages, strict=True):
            self.choices[side].show_value(language)
            form.add_row(f"The {side_title(project.text.sample, side)}", self.choices[side], "")
        self.arrange(body(WAYS), form)
        self.setMinimumWidth(460)
        self.confirm.clicked.connect(self._apply)

    def _apply(self) -> None:
        project = self._session.current
        for side, choice in self.choices.items():
            project = forms.with_language(project, side, choice.key)
        self._session.edit("choosing how forms are grouped", project)
        self.accept()
