"""Choose a run's links anew from the training that it has had."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.app.project.alignments import RunLinks
from wordweft.app.project.runs import Run
from wordweft.app.views.classes.view import OUT_OF_DATE
from wordweft.app.workflows.pipeline import relink
from wordweft.core.align.settings import AlignSettings
from wordweft.ui.pages.training.align_forms import LinksForm
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.labels import body
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.worker import Task

AT_ONCE = "Change how this run's links are chosen. It takes effect at once, with no new training."
IMPORTED = "These links were made elsewhere, so they stand as they are."


class Relinking(QWidget):
    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._key = ""
        self.explanation, self.form, self.stale = body(), LinksForm(), Banner()
        self.setLayout(stacked(self.explanation, self.form, self.stale))
        self.form.edited.connect(self._relink)

    def show_run(self, run: Run) -> None:
        if run.key != self._key or self._session.busy:
            self.stale.hide()
        if run.key != self._key or not self._task.running:
            self.form.show_settings(run.settings)
        self._key, trained = run.key, run.model is not None
        self.explanation.setText(AT_ONCE if trained else IMPORTED)
        self.form.setVisible(trained)

    def _relink(self, settings: AlignSettings) -> None:
        run = self._session.current.require_run()
        begin = partial(relink, run, settings.symmetrise, settings.threshold)
        self.form.show_settings(settings)
        self._task.start(begin, partial(self._keep, run.key))

    def _keep(self, key: str, links: RunLinks) -> None:
        """Pairs that were changed meanwhile are aligned anew, by the new rule."""
        project = self._session.current
        runs = (replace(r, links=links) if r.key == key else r for r in project.runs)
        self._session.update(replace(project, runs=tuple(runs)))
        self.stale.hide()
        if (grouping := project.grouping) and self._session.current.outdates(grouping):
            again = self._session.cluster
            self.stale.show_message(OUT_OF_DATE, "info", "Make classes again", again)
