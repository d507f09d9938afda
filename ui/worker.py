"""Work off the interface thread. A page owns a `Task` for each thing that it computes."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, Signal
from shiboken6 import isValid

from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, finish

T = TypeVar("T")
REPORT_SECONDS = 0.05

# A thread must outlive the task, page or window that started it.
_workers: set["Worker"] = set()


class _CancelledError(Exception):
    pass


class Worker(QThread):
    """Iterates one piece of work, and leaves its result or its error."""

    progressed = Signal(object)

    def __init__(self, task: "Task", begin: Callable[[], Work[Any]]) -> None:
        super().__init__()
        self.task: Task | None = task  # None once cancelled, so that nothing stale arrives
        self.result: Any = None
        self.error: Exception | None = None
        self._begin = begin
        self._reported = 0.0
        self.progressed.connect(self._deliver_progress, Qt.ConnectionType.QueuedConnection)
        self.finished.connect(self._deliver_outcome, Qt.ConnectionType.QueuedConnection)

    def run(self) -> None:
        try:
            self.result = finish(self._begin(), self._report)
        except _CancelledError:
            pass
        except Exception as error:
            self.error = error
        finally:
            del self._begin  # it holds a project, which may be closed long before this is deleted

    def cancel(self) -> None:
        self.task = None

    def _report(self, progress: Progress) -> None:
        if self.task is None:
            raise _CancelledError
        if progress.points or time.monotonic() - self._reported > REPORT_SECONDS:
            self._reported = time.monotonic()
            self.progressed.emit(progress)

    def _deliver_progress(self, progress: Progress) -> None:
        if self.task is not None and isValid(self.task):
            self.task.progressed.emit(progress)

    def _deliver_outcome(self) -> None:
        self.wait()
        _workers.discard(self)
        self.deleteLater()
        if self.task is not None and isValid(self.task):
            self.task.conclude(self.result, self.error)


class Task(QObject):
    """One piece of work at a time: starting another cancels the last."""

    started = Signal()
    progressed = Signal(object)  # Progress
    failed = Signal(str)  # something that the user can mend; other errors are raised
    ended = Signal()  # done, failed or cancelled

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._done: Callable[[Any], object] | None = None
        self.error: Exception | None = None  # of the last piece of work

    @property
    def running(self) -> bool:
        return self._worker is not None

    def start(self, begin: Callable[[], Work[T]], done: Callable[[T], object]) -> None:
        """Run `begin()` and its work in a thread; `done` gets the result in the interface's."""
        if self._worker:
            self._worker.cancel()
        self._worker, self._done, self.error = Worker(self, begin), done, None
        _workers.add(self._worker)
        self._worker.start()
        self.started.emit()

    def call(self, function: Callable[[], T], done: Callable[[T], object]) -> None:
        """The same for a plain function, which is short enough not to report progress."""

        def work() -> Work[T]:
            yield from ()
            return function()

        self.start(work, done)

    def cancel(self) -> None:
        if self._worker:
            self._worker.cancel()
            self._worker = self._done = None
            self.ended.emit()

    def wait(self) -> None:
        """Block until the work is done and delivered. Only for leaving with nothing unsaved."""
        while worker := self._worker:
            worker.wait()
            worker.cancel()
            self.conclude(worker.result, worker.error)

    def conclude(self, result: Any, error: Exception | None) -> None:
        done, self._worker, self._done, self.error = self._done, None, None, error
        try:
            if isinstance(error, InputError):
                self.failed.emit(str(error))
            elif isinstance(error, MemoryError):
                self.failed.emit("Memory ran out. Close other programs, or use a smaller corpus.")
            elif error:
                raise error
            elif done:
                done(result)
        finally:
            if not self.running:
                self.ended.emit()


def idle() -> bool:
    """Whether all work has ended and been delivered."""
    return not _workers


def stop_workers() -> None:
    """Cancel all work, and wait for its threads."""
    for worker in _workers:
        worker.cancel()
    for worker in _workers:
        worker.wait()
