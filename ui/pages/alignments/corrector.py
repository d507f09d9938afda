"""Changes to the pair on view. Each is saved at once, and can be undone."""

from dataclasses import replace

from PySide6.QtCore import QObject

from wordweft.app.project.history import Step
from wordweft.app.project.reviews import Review, Verdict
from wordweft.app.views.pairs import reference
from wordweft.app.workflows import correcting, settling
from wordweft.app.workflows.correcting import Cell
from wordweft.core.corpus.corpus import SideName
from wordweft.core.links.links import Link
from wordweft.ui.session import Session


class Corrector(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.row = 0
        self.overlay = ""
        self._typing: Step | None = None

    @property
    def review(self) -> Review:
        return self._session.current.review(self.row)

    @property
    def _model_links(self) -> list[Link]:
        return self._session.current.model_links_in(self.row)

    def cycle(self, source: int, target: int) -> None:
        self._change("link", correcting.cycled(self.review, self._model_links, (source, target)))

    def judge(self, cell: Cell, verdict: Verdict) -> None:
        self._change("link", correcting.judged(self.review, self._model_links, cell, verdict))

    def move_link(self, cell: Cell) -> None:
        self._change("link", correcting.moved(self.review, self._model_links, cell))

    def unlink(self, side: SideName, position: int) -> None:
        self._change("link", correcting.unlinked(self.review, self._model_links, side, position))

    def set_checked(self, checked: bool) -> None:
        case = reference.case(self._session.current, self.overlay, self.row)
        if checked and case and case.theirs.checked:
            self.settle("shown")
        elif checked:
            self._change("check", self.review.approving(self._model_links))
        else:
            self._change("uncheck", self.review.unchecked())

    def settle(self, take: settling.Take) -> None:
        project = self._session.current
        if colleague := reference.colleague(project, self.overlay):
            self._session.edit("settling", settling.settle(project, colleague, [self.row], take))

    def set_excluded(self, excluded: bool) -> None:
        title = "exclusion" if excluded else "inclusion"
        self._change(title, replace(self.review, excluded=excluded))

    def revert(self) -> None:
        self._change("revert", correcting.reverted(self.review))

    def set_note(self, note: str) -> None:
        """Saved at every key, so that none can be lost; but a run of typing is one undo step."""
        if note == self.review.note:
            return
        noted = self._session.current.with_review(self.row, replace(self.review, note=note))
        self._session.edit("note", noted, continuing=self._typing)
        done = self._session.history.done
        self._typing = done[-1] if done and done[-1].title == "note" else None

    def _change(self, title: str, review: Review) -> None:
        self._session.edit(title, self._session.current.with_review(self.row, review))
