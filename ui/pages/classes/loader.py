"""Keep a view of the classes, and then the slower measures of them, up to date."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.app.project.project import Project
from wordweft.app.views.classes.fit import ClassFit, measure_fit
from wordweft.app.views.classes.profile import Usage, usages
from wordweft.app.views.classes.survey import SideSurvey, Survey, survey
from wordweft.app.views.classes.view import ClassView, unscored_view
from wordweft.core.corpus.corpus import SideName
from wordweft.ui.worker import Task


class Loader(QObject):
    changed = Signal()
    described = Signal()  # the survey or the usages are new
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.view: ClassView | None = None
        self.fit: ClassFit | None = None  # while `measuring`, from before the latest move
        self.survey: Survey | None = None  # and so may this be
        self._usages: tuple[object, dict[SideName, Usage]] = None, {}  # with their survey's basis
        self._asked: tuple[object, ...] = ()
        self._project: Project | None = None  # the survey's
        self._pairing, self._measuring = Task(self), Task(self)
        self._surveying, self._describing = Task(self), Task(self)
        for task in self._pairing, self._measuring, self._surveying, self._describing:
            task.failed.connect(self.failed)
        self._measuring.ended.connect(self.changed)

    @property
    def ready(self) -> bool:
        return self.view is not None and not self._pairing.running

    @property
    def measuring(self) -> bool:
        return self._measuring.running

    def surveyed(self, side: SideName) -> SideSurvey | None:
        """The survey of the classes on view, once it is made."""
        found = self.survey.sides.get(side) if self.survey else None
        return found if found and self.view and found.classes is self.view.side(side) else None

    def usage(self, side: SideName) -> Usage | None:
        """The first to ask for it sets it going, and `described` tells when to ask again."""
        surveyed, (basis, made) = self.survey, self._usages
        if surveyed and basis == surveyed.basis:
            return made[side]
        if surveyed and self._project and not self._describing.running:
            work = partial(usages, self._project, surveyed)
            self._describing.start(work, partial(self._described, surveyed.basis))
        return None

    def follow(self, project: Project) -> None:
        grouping = project.require_grouping()
        asked = grouping, project.class_edits(grouping), project.link_state()
        if asked != self._asked:
            self._asked = asked
            self._pairing.start(partial(unscored_view, project), partial(self._paired, project))

    def _paired(self, project: Project, view: ClassView) -> None:
        earlier, surveyed = self.fit, self.survey
        if self.view is None or self.view.grouping is not view.grouping:
            self.fit = self.survey = None
        self.view = view
        self._measuring.start(partial(measure_fit, project, view, earlier), self._measured)
        self._surveying.start(
            partial(survey, project, view, surveyed), partial(self._surveyed, project)
        )
        self.changed.emit()

    def _measured(self, fit: ClassFit) -> None:
        self.fit = fit

    def _surveyed(self, project: Project, made: Survey) -> None:
        self._project, self.survey = project, made
        self.described.emit()

    def _described(self, basis: object, made: dict[SideName, Usage]) -> None:
        self._usages = basis, made
        self.described.emit()
