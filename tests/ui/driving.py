"""Use the window as a person would."""

import time

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from wordweft.app.project.runs import Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.links.links import Links
from wordweft.ui import worker
from wordweft.ui.pages.registry import PAGES

PATIENCE_SECONDS = 300  # kernels may have to compile


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline
        time.sleep(0.002)


def settle():
    """Wait until all background work has ended and been shown."""
    wait_until(worker.idle)


def click(button):
    """A button, or an entry of a menu."""
    assert button.isVisible() and button.isEnabled()
    if isinstance(button, QAction):
        button.trigger()
    else:
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def enter(field, text):
    """Type over what the field holds, and press Enter."""
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    settle()


def hit(key, modifier=Qt.KeyboardModifier.NoModifier):
    """Press a key wherever the focus is, and wait for the outcome."""
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    settle()


def press(button, times=1):
    """Click, and wait for the outcome."""
    for _ in range(times):
        click(button)
        settle()


def choose(choice, key):
    choice.setCurrentIndex(choice.keys.index(key))
    settle()


def cells(table, *columns):
    """The text on view, a tuple for each row."""
    model = table.model()
    columns = columns or range(model.columnCount())
    return [tuple(model.index(r, c).data() for c in columns) for r in range(model.rowCount())]


def show_page(window, key):
    """Click the page in the list, and return it once it has settled."""
    pages = window.sidebar.list
    middle = pages.visualItemRect(pages.item(list(PAGES).index(key))).center()
    QTest.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle()
    return window.pages.page(key)


class User:
    """Fill `files` and `answers` with what the next dialogs are to be told."""

    def __init__(self, monkeypatch):
        self.files = []  # a path for each file dialog; a list of paths where several are chosen
        self.answers = []  # the text of a button for each question
        self.questions = []
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", self._several_files)
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._one_file)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._one_file)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: self._one_file()[0])
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))

    def _several_files(self, *_):
        return [str(path) for path in self.files.pop(0)], ""

    def _one_file(self, *_):
        return str(self.files.pop(0)), ""

    def _answer(self, box):
        self.questions.append(box.text())
        answer = self.answers.pop(0)
        next(b for b in box.buttons() if b.text().replace("&", "") == answer).click()


def with_links(project, links, origin="links from a file"):
    """With these links for a run, as if another tool had made them."""
    links = links if isinstance(links, Links) else Links.of(links)
    return project.with_run(Run.of(project.text, Alignment.given(links), origin))
