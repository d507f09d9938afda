"""Keep a view of the classes, and then the slower measures of their fit, up to date."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.app.project.project import Project
from wordweft.app.views.classes.fit import ClassFit, measure_fit
from wordweft.app.views.classes.view import ClassView, unscored_view
from wordweft.ui.worker import Task


class Loader(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.view: ClassView | None = None
        self.fit: ClassFit | None = None  # while `measuring`, from before the latest move
        self._asked: tuple[object, ...] = ()
        self._pairing, self._measuring = Task(self), Task(self)
        for task in self._pairing, self._measuring:
            task.failed.connect(self.failed)
        self._measuring.ended.connect(self.changed)

    @property
    def ready(self) -> bool:
        return self.view is not None and not self._pairing.running

    @property
    def measuring(self) -> bool:
        return self._measuring.running

    def follow(self, project: Project) -> None:
        grouping = project.require_grouping()
        asked = grouping, project.class_edits(grouping), project.link_state()
        if asked != self._asked:
            self._asked = asked
            self._pairing.start(partial(unscored_view, project), partial(self._paired, project))

    def _paired(self, project: Project, view: ClassView) -> None:
        earlier = self.fit
        if self.view is None or self.view.grouping is not view.grouping:
            self.fit = None
        self.view = view
        self._measuring.start(partial(measure_fit, project, view, earlier), self._measured)
        self.changed.emit()

    def _measured(self, fit: ClassFit) -> None:
        self.fit = fit
