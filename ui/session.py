"""What all the pages of one window share: the project, its undo history, and the running job."""

import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial, reduce
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.app.project.history import History, Step
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering, Run
from wordweft.app.project.subcorpus import Subcorpus
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import flags
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.memory import release_memory, share_one_heap
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import CurvePoint, Progress, Work, portion
from wordweft.ui.catching_up import CatchingUp
from wordweft.ui.counting_ahead import CountingAhead
from wordweft.ui.place import Place
from wordweft.ui.saver import Saver
from wordweft.ui.worker import Task

T = TypeVar("T")
ALIGNING, CLUSTERING = "Aligning", "Clustering"
PAIRING_AGAIN, DISMISSING_FLAGS = "pairing again", "dismissing flags"
Change = Callable[[Project], Work[Project]]
Noted = tuple[Project, Sequence[Notice]]
MOST_NOTICES = 3
RELEASE_MS = 1000  # after a project is left: its pages are gone, and the next is on view
SWITCH_SECONDS = 1e-3  # beside a worker, each call into Qt would wait 5 ms for Python's lock
STILL_BUSY = "{} is still going on. Wait for it, or cancel it."


class Session(QObject):
    adopted = Signal()  # another project, or none
    changed = Signal()  # `project` is a new value
    text_changed = Signal(object)  # the Text that it had; `changed` follows
    typing_ends = Signal()  # a command is about to use the project, so finish what is being typed
    busy_changed = Signal()
    curve_grew = Signal()  # `live_curve` has more points
    navigated = Signal(object)  # Place
    undone = Signal(object)  # the Step that was undone or redone
    failed = Signal(str)
    noticed = Signal(str)  # worth knowing, and shown until it is dismissed
    reported = Signal(str)  # a passing remark for the status bar

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        share_one_heap()
        sys.setswitchinterval(SWITCH_SECONDS)
        self.project: Project | None = None
        self.history = History()
        self.align_settings = AlignSettings()  # for the next run
        self.cluster_settings = ClusterSettings()
        self.test_corpus: Project | None = None  # to score classes on
        self.live_curve: list[CurvePoint] = []  # of the job under way
        self.saver = Saver(self)
        self.counting_ahead = CountingAhead(self)
        self.catching_up = CatchingUp(self, self.counting_ahead.count)
        self.job = Task(self)  # the one that the status bar shows
        self.job_title = ""
        self._enough = threading.Event()
        self.changed.connect(lambda: self.counting_ahead.follow(self.project))
        self.job.started.connect(self.busy_changed)
        self.job.ended.connect(self.busy_changed)
        self.job.failed.connect(self.failed)
        self.catching_up.task.failed.connect(self.failed)
        self.catching_up.aligned.connect(lambda run: self.update(self.current.renewing(run)))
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
        self.job.error = None  # whose traceback holds the project
        if self.project is not None:
            QTimer.singleShot(RELEASE_MS, self, partial(release_memory, garbage=True))
        self.project, self.history, self.test_corpus = project, History(), None
        run, grouping = (project.run, project.grouping) if project else (None, None)
        encoder = project.documents[0].options.encoder if project else None
        self.align_settings = run.settings if run else AlignSettings(encoder=encoder)
        self.cluster_settings = grouping.clustering.settings if grouping else ClusterSettings()
        if project and project.is_one_sided:
            self.cluster_settings = replace(self.cluster_settings, monolingual=True)
        self.saver.follow(project, file)
        self.catching_up.follow(None)
        self.counting_ahead.follow(None)
        self.adopted.emit()
        self.changed.emit()
        self.catching_up.follow(self.project)

    def update(self, project: Project) -> None:
        """Change the project outside the undo history: runs, and what is on view."""
        old, self.project = self.current.text, project
        if project.text.is_swapped != old.is_swapped:
            self.align_settings = self.align_settings.swapped()
            sizes = self.cluster_settings
            self.cluster_settings = replace(
                sizes, source_classes=sizes.target_classes, target_classes=sizes.source_classes
            )
            self.test_corpus = self.test_corpus and self.test_corpus.swapped()
        elif self.test_corpus and project.text.splitting != old.splitting:
            self.test_corpus = None
            self.reported.emit("The test corpus was split the old way, so choose it again.")
        self.catching_up.follow(project)
        self.saver.keep(project)
        if project.text is not old:
            self.text_changed.emit(old)
        self.changed.emit()

    def edit(self, title: str, project: Project, continuing: Step | None = None) -> None:
        """Change the text or the user's own work. `title` completes 'Undo ...'.

        One Undo takes back both this and `continuing`, if nothing came between them.
        """
        step = Step.between(title, self.current, project)
        if not step.is_empty and self._allows(step):
            self.history.record(step)
            self.history.join_to(continuing)
            self.update(project)

    def try_edit(self, title: str, change: Callable[[Project], Project], remark: str = "") -> None:
        """The same for a change that may be refused. Once it is made, `remark` is reported."""
        try:
            self.edit(title, change(self.current))
        except InputError as error:
            self.failed.emit(str(error))
        else:
            if remark:
                self.reported.emit(remark)

    def dismiss_flags(self, items: Sequence[flags.Flagged]) -> None:
        self.edit(DISMISSING_FLAGS, reduce(flags.dismiss, items, self.current))

    def edit_slowly(self, title: str, job_title: str, change: Change) -> None:
        """The same for a change of the text that takes a job."""
        before = self.current
        done = partial(self.conclude_edit, title, job_title, change, before)

        def work() -> Work[Project]:
            after = yield from change(before)
            flags.flag_notice(after)  # which lays the gold and the reviews over it, and keeps them
            return after

        self.start_job(job_title, work, done)

    def bring(self, title: str, change: Callable[[Project], Work[Noted]]) -> None:
        """The same for a file that changes how the text is split, and may have notices."""
        notices: list[Notice] = []

        def noting(project: Project) -> Work[Project]:
            after, notices[:] = yield from change(project)
            return after

        def done(before: Project, after: Project) -> None:
            self.conclude_edit(title, "Reading", noting, before, after)
            if notices:
                self.noticed.emit(" ".join(notice.text for notice in notices))

        before = self.current
        self.start_job("Reading", lambda: noting(before), partial(done, before))

    def conclude_edit(
        self, title: str, job_title: str, change: Change, before: Project, after: Project
    ) -> None:
        """Keep what `change` made of `before`; or make it anew, if it would undo later work."""
        now = self.current
        if (both := _merged(before, now, after)) is None:
            self.edit_slowly(title, job_title, change)
            return
        same = both.text is now.text and both.dictionary == now.dictionary
        same &= both.lexicon_edits == now.lexicon_edits
        self.reported.emit(
            "That changed nothing." if same else f"Done: {title}. Undo takes it back."
        )
        self.edit(title, both)
        if notices := flags.news(now, self.current):
            self.noticed.emit(" ".join(notice.text for notice in notices[-MOST_NOTICES:]))

    def narrow(self, subcorpus: Subcorpus) -> None:
        """Like the run on view, it is no step to undo."""
        self.update(self.current.narrowed(subcorpus))

    def widen(self) -> None:
        self.update(self.current.widened)

    def swap_sides(self) -> None:
        self.edit("swapping the sides", self.current.swapped())

    def undo(self) -> None:
        if self.history.done and self._allows(self.history.done[-1]):
            step = self.history.undo()
            self.update(step.undone(self.current))
            self.undone.emit(step)

    def redo(self) -> None:
        if self.history.undone and self._allows(self.history.undone[-1]):
            step = self.history.redo()
            self.update(step.redone(self.current))
            self.undone.emit(step)

    def start_job(
        self, title: str, begin: Callable[[], Work[T]], done: Callable[[T], object]
    ) -> None:
        """Long work, with progress and Cancel in the status bar. Only one runs at a time."""
        if self._is_free():
            self.job_title, self.live_curve = title, []
            self.job.start(begin, done)

    def choose_model(self, model: str) -> None:
        """For the next run. Another model has its own schedule and symmetrisation."""
        self.align_settings = AlignSettings(model, max_length=self.align_settings.max_length)

    def run(self) -> None:
        """The whole job. The links are kept as soon as they are made, and then clustered."""
        from wordweft.app.workflows.pipeline import train  # numba would slow the window's start

        project, settings = self.current, self.align_settings
        if project.is_one_sided:
            self.cluster()
            self.go(Place("training"))
            return

        def aligned(run: Run) -> None:
            self.update(self.current.with_run(run))
            self.cluster()

        self.start_job(ALIGNING, lambda: train(project, settings), aligned)
        self.go(Place("training"))

    def cluster(self) -> None:
        """Cluster from the links of the run on view, or align first if there is none."""
        from wordweft.app.workflows.pipeline import caught_up, group, without_links

        if self.current.is_one_sided and self.current.run is None:
            self.update(self.current.with_run(without_links(self.current)))
        project, settings, enough = self.current, self.cluster_settings, threading.Event()
        if project.run is None:
            self.run()
            return
        key, test = project.run.key, self.test_corpus
        if not self.busy:
            self._enough = enough

        def work() -> Work[KeptClustering]:
            whole = yield from portion(caught_up(project), 0, 0)
            return (yield from group(whole, settings, test=test, enough=enough.is_set))

        self.start_job(CLUSTERING, work, partial(self.add_grouping, key))

    def add_grouping(self, run_key: str, grouping: KeptClustering) -> None:
        if any(run.key == run_key for run in self.current.runs):
            self.update(self.current.with_grouping(run_key, grouping))

    def keep_best_so_far(self) -> None:
        self._enough.set()

    def _allows(self, step: Step) -> bool:
        """A job's result would come with its sides the old way round."""
        return not step.swaps or self._is_free()

    def require_free(self) -> None:
        if self.busy:
            raise InputError(STILL_BUSY.format(self.job_title))

    def _is_free(self) -> bool:
        if self.busy:
            self.failed.emit(STILL_BUSY.format(self.job_title))
        return not self.busy

    def _extend_curve(self, progress: Progress) -> None:
        if progress.points:
            self.live_curve += progress.points
            self.curve_grew.emit()


def _merged(before: Project, now: Project, after: Project) -> Project | None:
    """With both what the user and what a job made of `before`; None if they changed one part."""

    def changes(project: Project) -> dict[str, Any]:
        parts = ((part.name, getattr(project, part.name)) for part in fields(Project))
        return {name: value for name, value in parts if value is not getattr(before, name)}

    users, jobs = changes(now), changes(after)
    return None if users.keys() & {"text", *jobs} else replace(now, **jobs)
