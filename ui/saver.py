"""Keeps the open project on disk as it changes."""

import time
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wordweft.app.project.project import Project
from wordweft.app.project.work import work_in
from wordweft.app.storage import recovery
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import writing
from wordweft.core.messages import InputError
from wordweft.core.work import Work, finish
from wordweft.ui.worker import Task

# These are written at once, so what the user sees of their own work is already on disk.
SMALL_PARTS = {"review", "settlement", "classes", "view"}
MIGRATION_PAUSE = 0.25  # seconds


class Saver(QObject):
    """An untitled project goes to a draft, which is offered back after a crash."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._file: ProjectFile | None = None
        self._project: Project | None = None
        self._new_path: Path | None = None
        self._task = Task(self)
        self._task.failed.connect(self.failed)
        self._task.started.connect(self.changed)
        self._task.ended.connect(self.changed)

    @property
    def path(self) -> Path | None:
        """The user's own file; None while the project is untitled."""
        return None if self._file is None or self._has_draft else self._file.path

    @property
    def saving(self) -> bool:
        return self._task.running

    @property
    def behind(self) -> bool:
        """Whether something worth keeping is not on disk."""
        if self._project is None:
            return False
        if self._file is None:
            return bool(self._project.runs or work_in(self._project))
        return bool(self._file.lacks(self._project))

    @property
    def _has_draft(self) -> bool:
        return self._file is not None and recovery.is_draft(self._file.path)

    def follow(self, project: Project | None, file: ProjectFile | None = None) -> None:
        """Leave the last project, whose draft the user has let go, and start on another."""
        self._project = self._new_path = None
        self.flush()
        self._move_to(file)
        self._project = project
        self._catch_up()

    def keep(self, project: Project) -> None:
        self._project = project
        self._catch_up()

    def save(self) -> None:
        """Also what is no cause for a save by itself."""
        if (file := self._file) and (project := self._project) and not self._task.running:
            self._task.start(lambda: file.save(project), lambda _: self._saved(file))

    def save_as(self, path: Path) -> None:
        if not (self.path and path.exists() and path.samefile(self.path)):
            self._new_path = path
        self._catch_up()

    def flush(self) -> None:
        """Wait until all that can be saved is."""
        self._task.wait()

    def _catch_up(self) -> None:
        project, file, new_path = self._project, self._file, self._new_path
        if project is None or self._task.running:
            return
        self._new_path = None
        if new_path or (file is None and self.behind):
            self._task.start(lambda: _create(new_path, project), self._saved)
        elif file and file.lacks(project) - SMALL_PARTS:
            self._task.start(lambda: _save(file, project), lambda _: self._saved(file))
        elif file and self.behind:
            try:
                finish(file.save(project))
            except InputError as error:
                self.failed.emit(str(error))
        self.changed.emit()

    def _saved(self, file: ProjectFile) -> None:
        self._move_to(file)
        self._catch_up()

    def _move_to(self, file: ProjectFile | None) -> None:
        if self._file and self._file is not file and self._has_draft:
            self._file.path.unlink(missing_ok=True)
        self._file = file


def _create(path: Path | None, project: Project) -> Work[ProjectFile]:
    return writing.save(project, path or recovery.new_draft())


def _save(file: ProjectFile, project: Project) -> Work[None]:
    if file.migrated is not None:  # writing all its parts anew holds up the interface for a moment,
        time.sleep(MIGRATION_PAUSE)  # so the edit that caused this is shown first
    return file.save(project)
