"""What all the pages of one window share: the project, its undo history, and the running job."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from wordweft.app.project.edits import Edits
from wordweft.app.project.history import History, Step
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering, Run
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.work import CurvePoint, Progress, Work
from wordweft.ui.place import Place
from wordweft.ui.saver import Saver
from wordweft.ui.worker import Task

T = TypeVar("T")
ALIGNING, CLUSTERING = "Aligning", "Clustering"


class Session(QObject):
    adopted = Signal()  # another project, or none
    changed = Signal()  # `project` is a new value
    busy_changed = Signal()
    curve_grew = Signal()  # `live_curve` has more points
    navigated = Signal(object)  # Place
    undone = Signal(object)  # the Step that was undone or redone
    failed = Signal(str)
    noticed = Signal(str)  # worth knowing, and shown until it is dismissed
    reported = Signal(str)  # a passing remark for the status bar

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.history = History()
        self.align_settings = AlignSettings()  # for the next run
        self.cluster_settings = ClusterSettings()
        self.test_corpus: Project | None = None  # to score classes on
        self.live_curve: list[CurvePoint] = []  # of the job under way
        self.saver = Saver(self)
        self.job = Task(self)  # the one that the status bar shows
        self.job_title = ""
        self._enough = threading.Event()
        self.job.started.connect(self.busy_changed)
        self.job.ended.connect(self.busy_changed)
        self.job.failed.connect(self.failed)
        self.job.progressed.connect(self._extend_curve)

    @property
    def busy(self) -> bool:
        return self.job.running

    @property
    def current(self) -> Project:
        """The project, for code that runs only while there is one."""
        assert self.project is not None
        return self.project

    def go(self, place: Place) -> None:
        self.navigated.emit(place)

    def adopt(self, project: Project | None, file: ProjectFile | None = None) -> None:
        """Leave the last project for this one. Ask `files.may_leave` first."""
        self.job.cancel()
        self.project, self.history, self.test_corpus = project, History(), None
        run, grouping = (project.run, project.grouping) if project else (None, None)
        self.align_settings = run.settings if run else AlignSettings()
        self.cluster_settings = grouping.clustering.settings if grouping else ClusterSettings()
        self.saver.follow(project, file)
        self.adopted.emit()
        self.changed.emit()

    def update(self, project: Project) -> None:
        """Change the project outside the undo history: runs, gold, what is on view."""
        self.project = project
        self.saver.keep(project)
        self.changed.emit()

    def edit(self, title: str, edits: Edits, continuing: Step | None = None) -> None:
        """Change the user's own work. `title` completes 'Undo ...'.

        One Undo takes back both this and `continuing`, if nothing came between them.
        """
        if edits != self.current.edits:
            self.history.record(Step.between(title, self.current.edits, edits))
            self.history.join_to(continuing)
            self.update(replace(self.current, edits=edits))

    def undo(self) -> None:
        if self.history.done:
            step = self.history.undo()
            self.update(replace(self.current, edits=step.undone(self.current.edits)))
            self.undone.emit(step)

    def redo(self) -> None:
        if self.history.undone:
            step = self.history.redo()
            self.update(replace(self.current, edits=step.redone(self.current.edits)))
            self.undone.emit(step)

    def start_job(
        self, title: str, begin: Callable[[], Work[T]], done: Callable[[T], object]
    ) -> None:
        """Long work, with progress and Cancel in the status bar. Only one runs at a time."""
        if self.busy:
            self.failed.emit(f"{self.job_title} is still going on. Wait for it, or cancel it.")
            return
        self.job_title, self.live_curve = title, []
        self.job.start(begin, done)

    def run(self) -> None:
        """The whole job. The links are kept as soon as they are made, and then clustered."""
        from wordweft.app.workflows.pipeline import train  # numba would slow the window's start

        project, settings = self.current, self.align_settings

        def aligned(run: Run) -> None:
            self.update(self.current.with_run(run))
            self.cluster()

        self.start_job(ALIGNING, lambda: train(project, settings), aligned)
        self.go(Place("training"))

    def cluster(self) -> None:
        """Cluster from the links of the run on view, or align first if there is none."""
        from wordweft.app.workflows.pipeline import group

        project, settings, enough = self.current, self.cluster_settings, threading.Event()
        if project.run is None:
            self.run()
            return
        key, test = project.run.key, self.test_corpus
        if not self.busy:
            self._enough = enough
        self.start_job(
            CLUSTERING,
            lambda: group(project, settings, test=test, enough=enough.is_set),
            lambda grouping: self.add_grouping(key, grouping),
        )

    def add_grouping(self, run_key: str, grouping: KeptClustering) -> None:
        if any(run.key == run_key for run in self.current.runs):
            self.update(self.current.with_grouping(run_key, grouping))

    def keep_best_so_far(self) -> None:
        self._enough.set()

    def _extend_curve(self, progress: Progress) -> None:
        if progress.points:
            self.live_curve += progress.points
            self.curve_grew.emit()
