"""A seeded user who does anything that the window offers, in any order, and never waits.

Run `python -m benchmarks.endurance` for a long walk.
"""

import random
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.ui.driving import settle, wait_until
from wordweft.app.sample import SAMPLE
from wordweft.ui import files
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place

Key = Qt.Key
CONTROLS = (
    *(QAbstractButton, QComboBox, QLineEdit, QAbstractSpinBox, QAbstractSlider),
    *(QAbstractScrollArea, QTabBar),
)
KEYS = (
    *(Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Space, Key.Key_Return),
    *(Key.Key_S, Key.Key_P, Key.Key_C, Key.Key_N, Key.Key_X, Key.Key_Delete, Key.Key_Plus),
)
WORDS = "the", "I", "go*", "to the", "?", "<b>x</b>", "=1+1", "3", "2,5", "", "nowhere", "0.5"


class RandomWalk:
    def __init__(self, window, folder, seed, monkeypatch):
        self.window, self.folder, self.chance = window, Path(folder), random.Random(seed)
        self.log = []
        self.corpus = self.folder / "corpus.tsv"
        self.corpus.write_bytes(b"".join(SAMPLE.read_bytes().splitlines(True)[:150]))
        lines = SAMPLE.read_bytes().splitlines(True)
        (self.folder / "more.tsv").write_bytes(b"".join([lines[0], *lines[200:230]]))
        (self.folder / "revised.tsv").write_bytes(b"".join([lines[0], *lines[5:160]]))
        (self.folder / "links.txt").write_bytes(b"0-0 1-1\n" * 149)
        (self.folder / "words.classes").write_bytes(b"the\t2\na\t2\ni\t3\n")
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *a: ([self._file(*a)], ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *a: (self._file(*a), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._destination)
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.folder))
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (self._word(), True))
        monkeypatch.setattr(
            QMessageBox, "exec", lambda box: self.chance.choice(box.buttons()).click()
        )
        commands = window.commands
        self._moves = {
            self._use_a_control: 60,
            self._turn_the_page: 12,
            self._wait: 10,
            self._edit_the_text: 8,
            self._mend_the_pairing: 5,
            self._add_a_document: 1,
            commands.swap.trigger: 1,
            commands.flagged.trigger: 1,
            self._open_and_run: 0.7,
            commands.run.trigger: 1,
            commands.cancel.trigger: 1,
            commands.undo.trigger: 3,
            commands.redo.trigger: 2,
            commands.back.trigger: 2,
            commands.save.trigger: 1.5,
            commands.open_project.trigger: 0.7,
            commands.close.trigger: 0.3,
            commands.export.trigger: 0.7,
            commands.help.trigger: 0.5,
        }

    def step(self):
        session = self.window.session
        [move] = self.chance.choices(list(self._moves), list(self._moves.values()))
        if self._dialog():
            move = self._use_a_control if self.chance.random() < 0.8 else self._dialog().reject
        elif session.project is None and not session.busy and self.chance.random() < 0.3:
            move = self._open_and_run
        owner = getattr(move, "__self__", None)
        self.log.append(owner.text() if hasattr(owner, "triggered") else move.__name__)
        move()
        wait_until(lambda: True)
        self._check_the_pair_on_view()

    def finish(self):
        while dialog := self._dialog():
            dialog.reject()
        self.window.commands.cancel.trigger()
        settle()

    def _dialog(self):
        return next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)

    def _open_and_run(self):
        files.open_paths(self.window, self.window.session, [self.corpus])
        self.window.commands.run.trigger()
        if self.chance.random() < 0.7:
            self._wait()

    def _wait(self):
        """Not for ever: the settings may by now ask for hours of work."""
        patience = iter(range(1500))
        wait_until(lambda: not self.window.session.busy or next(patience, None) is None)
        self.window.commands.cancel.trigger()
        settle()

    def _edit_the_text(self):
        self.window.session.go(Place("alignments"))
        page = self.window.pages.currentWidget()
        if page.next_step() is None:
            self._choose_from(page.pair.edit.menu())
            if dialog := self._dialog():
                self._use_a_control()
                dialog.confirm.click()
            elif isinstance(field := page.focusWidget(), QTextEdit):
                QTest.keyClicks(field, f" {self._word()}")

    def _mend_the_pairing(self):
        self.window.commands.review.trigger()
        page = self.window.pages.currentWidget()
        if page.key == "import" and (view := page.project.review.view).isVisible():
            self._use_a_view(view)
            self.chance.choice(view.actions()).trigger()

    def _add_a_document(self):
        self.window.commands.add.trigger()
        self._wait()
        self.window.pages.page("import").confirm.click()

    def _check_the_pair_on_view(self):
        page = self.window.pages.currentWidget()
        if page.key == "alignments" and page.isVisible() and page.next_step() is None:
            project, shown = self.window.session.current, page.pair.matrix.figure.pair
            assert tuple(shown.source) == project.text[page.row].source.tokens
            assert page.pair.corrector.row == page.row

    def _turn_the_page(self):
        self.window.sidebar.list.setCurrentRow(self.chance.randrange(len(PAGES)))

    def _use_a_control(self):
        holder = self._dialog() or self.window.pages.currentWidget()
        usable = [
            widget
            for widget in holder.findChildren(QWidget)
            if isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled()
        ]
        if usable:
            weights = [3 if isinstance(widget, QAbstractScrollArea) else 1 for widget in usable]
            [control] = self.chance.choices(usable, weights)
            self.log[-1] = f"{holder.accessibleName()}: {control.accessibleName() or control}"
            self._use(control)

    def _use(self, control):
        control.setFocus()
        if isinstance(control, QAbstractButton):
            menu = getattr(control, "menu", lambda: None)()
            self._choose_from(menu) if menu else control.click()
        elif isinstance(control, QLineEdit | QPlainTextEdit | QTextEdit):
            control.selectAll()
            QTest.keyClick(control, Key.Key_Backspace)
            QTest.keyClicks(control, self._word())
            QTest.keyClick(control, Key.Key_Return)
        elif isinstance(control, QAbstractScrollArea):
            self._use_a_view(control)
        else:
            keys = KEYS[2:4] if isinstance(control, QTabBar) else KEYS[:2]
            QTest.keyClick(control, self.chance.choice(keys))

    def _use_a_view(self, view):
        area, kind = view.viewport(), self.chance.random()
        point = QPoint(*(self.chance.randrange(max(n, 1)) for n in (area.width(), area.height())))
        if kind < 0.45:
            QTest.mouseClick(area, Qt.MouseButton.LeftButton, pos=point)
        elif kind < 0.55:
            QTest.mouseDClick(area, Qt.MouseButton.LeftButton, pos=point)
        elif kind < 0.85:
            QTest.keyClick(view, self.chance.choice(KEYS))
        else:
            reason = QContextMenuEvent.Reason.Mouse
            QTimer.singleShot(0, self._use_the_popup)  # Qt's own menus block until they close
            QApplication.sendEvent(area, QContextMenuEvent(reason, point, area.mapToGlobal(point)))

    def _use_the_popup(self):
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            self._choose_from(menu)

    def _choose_from(self, menu):
        menu.aboutToShow.emit()
        actions = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]
        menu.close()
        if actions:
            action = self.chance.choice(actions)
            self.log[-1] += f" > {action.text()}"
            self._choose_from(action.menu()) if action.menu() else action.trigger()

    def _word(self):
        return self.chance.choice(WORDS)

    def _file(self, _, title, folder, filters):
        """Usually a file of the right kind, and now and then any file at all."""
        wanted = {
            "project": "*.weft",
            "model": "*.weft",
            "add documents": "more.tsv",
            "revised": "revised.tsv",
            "links": "links.txt",
            "class": "*.classes",
        }
        pattern = next((p for word, p in wanted.items() if word in title.lower()), "corpus.tsv")
        found = sorted(self.folder.glob("*" if self.chance.random() < 0.15 else pattern))
        return str(self.chance.choice(found or [self.corpus]))

    def _destination(self, _, title, suggested, filters):
        return str(self.folder / f"{self.chance.randrange(6)}-{Path(suggested).name}"), ""
