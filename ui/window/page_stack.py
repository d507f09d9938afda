"""The page on view, and the way back to those before it."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from wordweft.core.text.text import Text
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
        self._left: dict[str, Place] = {}  # where each page was when the text outdated it
        session.text_changed.connect(self._follow_text)
        session.navigated.connect(self.go)
        session.adopted.connect(self._forget_project)
        self._show(Place(self.key))

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = import_module(f"wordweft.ui.pages.{PAGES[key].package}.page")
            self._pages[key] = getattr(module, PAGES[key].class_name)(self._session)
            self.addWidget(self._pages[key])
        return self._pages[key]

    def go(self, place: Place) -> None:
        if place == Place(self.key):
            return
        self.behind.append(self.here())
        self.ahead.clear()
        self._show(place)

    def back(self) -> None:
        if self.behind:
            self.ahead.append(self.here())
            self._show(self.behind.pop())

    def forward(self) -> None:
        if self.ahead:
            self.behind.append(self.here())
            self._show(self.ahead.pop())

    def focus_search(self) -> None:
        self.page(self.key).focus_search()

    def here(self) -> Place:
        return _place_of(self.page(self.key))

    def _show(self, place: Place) -> None:
        self.key, page = place.page, self.page(place.page)
        left = self._left.pop(place.page, place)
        place = left if place == Place(place.page) else place
        first_visit = page.focusWidget() is None
        self.setCurrentWidget(page)
        if first_visit and page.focusWidget() and page.next_step() is None:
            page.take_focus()
        if place.files or (place != Place(place.page) and page.next_step() is None):
            page.visit(place)
        self.moved.emit()

    def _forget_project(self) -> None:
        """Another project gets new pages, so nothing of the last can linger in them."""
        for places in self.behind, self.ahead, self._left:
            places.clear()
        self._renew(lambda page: page.needs != "nothing")

    def _follow_text(self, old: Text) -> None:
        """So does another text, but for the pages that can follow it. They keep their places."""
        new = self._session.current.text
        turned = new.is_swapped != old.is_swapped

        def is_stale(page: Page) -> bool:
            return page.needs != "nothing" and (turned or not page.follows_text)

        self.behind = [place.following(old, new) for place in self.behind]
        self.ahead = [place.following(old, new) for place in self.ahead]
        left = self._left | {key: _place_of(p) for key, p in self._pages.items() if is_stale(p)}
        self._left = {key: place.following(old, new) for key, place in left.items()}
        self._renew(is_stale)

    def _renew(self, is_stale: Callable[[Page], bool]) -> None:
        stale = [self._pages.pop(key) for key, page in list(self._pages.items()) if is_stale(page)]
        for page in stale:
            page.retire()
        if self.key not in self._pages:
            self._show(Place(self.key))
        for page in stale:
            self.removeWidget(page)
            page.deleteLater()


def _place_of(page: Page) -> Place:
    return Place(page.key) if page.next_step() else page.place()
