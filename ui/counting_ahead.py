"""Prepares the lexicon and the look-ups of a large corpus in a pause."""

import time
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from wordweft.app.project.project import Project
from wordweft.core.work import Work, waiting
from wordweft.ui import worker

if TYPE_CHECKING:
    from wordweft.app.views.lexicon.translations import EntryFinder, EntryQuery
    from wordweft.core.lexicon.entries import Lexicon

LEAST_PAIRS = 200_000  # fewer are counted as the page opens
PAUSE_MS = 2000  # after an edit, since another may follow
SOON_MS = 100
DRAW_SECONDS = 0.2


class CountingAhead(QObject):
    """It waits until no other work is going on, and an edited text has been left alone."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self._begin)
        self._task = worker.Task(self)
        self._project: Project | None = None
        self._is_awaited = False

    @cached_property
    def finder(self) -> "EntryFinder":
        from wordweft.app.views.lexicon.translations import EntryFinder  # numba slows the start

        return EntryFinder()

    def find(self, project: Project, query: "EntryQuery") -> Work["Lexicon"]:
        """For the page."""
        self._is_awaited = True
        return self.finder.find(project, query)

    def follow(self, project: Project | None) -> None:
        before, self._project = self._project, project
        if project is None:
            vars(self).pop("finder", None)  # which holds the last project's text
            self._is_awaited = False
        if _basis(project) != _basis(before):
            self._task.cancel()
            self.pause.stop()
            if project and _basis(project):
                is_edit = before and _basis(before) and before.text is not project.text
                self.pause.start(PAUSE_MS if is_edit else SOON_MS)

    def count(self, project: Project) -> Work[None]:
        """Just the lexicon, which is quick. If its page is waiting, that gets time to be drawn."""
        if _basis(project):
            yield from self.finder.count(project)
            yield from waiting("Drawing", 1, partial(time.sleep, DRAW_SECONDS * self._is_awaited))

    def _begin(self) -> None:
        assert self._project is not None
        if worker.idle():
            self._task.start(partial(self._prepare, self._project), lambda _: None)
        else:
            self.pause.start()

    def _prepare(self, project: Project) -> Work[None]:
        return self.finder.prepare(project)


def _basis(project: Project | None) -> object:
    """A correction is left out: to count again after one is quick."""
    if project is None or project.run is None or len(project.text) < LEAST_PAIRS:
        return None
    return project.text, project.run.links
