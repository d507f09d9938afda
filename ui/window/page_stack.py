"""The page on view, and the way back to those before it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from wordweft.ui.pages.page import Page
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place
from wordweft.ui.session import Session


class PageStack(QStackedWidget):
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pages: dict[str, Page] = {}
        self.key = "start"
        self.behind: list[Place] = []
        self.ahead: list[Place] = []
        session.navigated.connect(self.go)
        session.adopted.connect(self._forget_project)
        self._show(Place(self.key))

    def page(self, key: str) -> Page:
        if key not in self._pages:
            self._pages[key] = PAGES[key].build(self._session)
            self.addWidget(self._pages[key])
        return self._pages[key]

    def go(self, place: Place) -> None:
        if place == Place(self.key):
            return
        self.behind.append(self._here())
        self.ahead.clear()
        self._show(place)

    def back(self) -> None:
        if self.behind:
            self.ahead.append(self._here())
            self._show(self.behind.pop())

    def forward(self) -> None:
        if self.ahead:
            self.behind.append(self._here())
            self._show(self.ahead.pop())

    def focus_search(self) -> None:
        self.page(self.key).focus_search()

    def _here(self) -> Place:
        page = self.page(self.key)
        return Place(self.key) if page.next_step() else page.place()

    def _show(self, place: Place) -> None:
        self.key, page = place.page, self.page(place.page)
        first_visit = page.focusWidget() is None
        self.setCurrentWidget(page)
        if first_visit and page.focusWidget() and page.next_step() is None:
            page.take_focus()
        if place.files or (place != Place(place.page) and page.next_step() is None):
            page.visit(place)
        self.moved.emit()

    def _forget_project(self) -> None:
        """Another project gets new pages, so nothing of the last can linger in them."""
        stale = [
            self._pages.pop(k) for k, page in list(self._pages.items()) if page.needs != "nothing"
        ]
        for page in stale:
            page.retire()
        self.behind.clear()
        self.ahead.clear()
        self._show(Place(self.key))
        for page in stale:
            self.removeWidget(page)
            page.deleteLater()
