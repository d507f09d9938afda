"""Gives changed pairs their links, by each run's own model, while the user works on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.app.project.alignments import Aligned
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.workflows.warm_up import rehearse_edit
from wordweft.core.work import Work
from wordweft.ui.worker import Task


class CatchingUp(QObject):
    """Links are kept by edition, so those that come late are never laid over other words."""

    aligned = Signal(object)  # the Run, with the new links

    def __init__(self, parent: QObject, first: Callable[[Project], Work[None]]) -> None:
        """`first` is done before a model is loaded, which would slow it down."""
        super().__init__(parent)
        self._first = first
        self.task, self._warming = Task(self), Task(self)
        self._project: Project | None = None
        self._asked: object = None
        self._run_key = self._warm_key = ""

    def follow(self, project: Project | None) -> None:
        self._project = project
        if project is None or (on_view := project.run) is None:
            self._asked, self._warm_key = None, ""
            self.task.cancel()
            self._warming.cancel()
            return
        if on_view.key != self._warm_key:
            self._warm_key = on_view.key
            QTimer.singleShot(0, self, self._warm_up)  # once the project is on view
        if self.task.running and self._run_key == on_view.key:
            return  # it may be far into a new document
        for run in sorted(project.runs, key=lambda run: run is not on_view):
            if lags(run, project):
                if (asked := (project.text, run.links)) != self._asked:  # or a failure would repeat
                    self._asked, self._run_key = asked, run.key
                    self.task.start(partial(_align, project, run), partial(self._deliver, run))
                return

    def _warm_up(self) -> None:
        if self._project and self._project.run:
            self._warming.start(partial(self._prepare, self._project), lambda _: None)

    def _prepare(self, project: Project) -> Work[None]:
        yield from self._first(project)
        yield from rehearse_edit(project)

    def _deliver(self, asked: Run, part: Aligned | None) -> None:
        self._asked = None
        for run in self._project.runs if self._project else ():
            same = run.key == asked.key and run.trained.settings == asked.trained.settings
            if part and same:
                self.aligned.emit(run.with_part(part))
        self.follow(self._project)


def lags(run: Run, project: Project) -> bool:
    """Whether its model has yet to align some changed pairs."""
    return run.model is not None and len(run.links.on(project.text).missing) > 0


def _align(project: Project, run: Run) -> Work[Aligned | None]:
    from wordweft.app.workflows.pipeline import catch_up  # numba would slow the window's start

    return catch_up(project, run)
