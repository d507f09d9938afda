"""A seeded user who does anything that the window offers, in any order, and seldom waits.

It knows no page. It finds the commands, buttons, fields and views that can be used just now, and
prefers those that it has used least and those that have just appeared.
Run `python -m benchmarks.endurance` for a long walk.
"""

import random
import re
import time
from collections import Counter
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QHelpEvent, QShortcut, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.core.encoder.tiny import published
from tests.ui.driving import settle, wait_until
from tests.ui.walk.desk import Desk
from tests.ui.walk.effects import Effects
from wordweft.app.exports.registry import EXPORTS
from wordweft.core.encoder import models
from wordweft.ui import files, worker
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
FIELDS = QLineEdit, QPlainTextEdit, QTextEdit
CONTROLS = (
    *(QAbstractButton, QComboBox, QLineEdit, QAbstractSpinBox, QAbstractSlider),
    *(QAbstractScrollArea, QTabBar),
)
KEYS = (
    *(Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End),
    *(Key.Key_PageDown, Key.Key_Space, Key.Key_Return, Key.Key_Escape, Key.Key_Backspace),
    *(Key.Key_Delete, Key.Key_Plus, Key.Key_Minus, Key.Key_S, Key.Key_P, Key.Key_O, Key.Key_X),
)
WORDS = "the", "I", "is", "go", "buy", "tea", "我", "去", "to the", "Ana", "3", "1-40"
ODD_WORDS = "", "?", "<b>x</b>", "=1+1", "2,5", "0.5", "nowhere", "ذهب", "😀", '[word="', "a " * 200
QUERIES = "go*", '[word="t.*"] []', '"I" []{0,3} "to"', '[class="1"]+', "(the | a) []"
PATIENCE = 4  # seconds of CPU: the settings may by now ask for hours of work
COSTLY = re.compile("Quit|Close project|Open|sample|Theme|Like the system|Light|Dark")


@contextmanager
def walking(window, folder, seed):
    """The tiny encoder stands for the real one, on a server of this process's own."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        walk = RandomWalk(window, folder, seed, monkeypatch)
        monkeypatch.setattr(models, "_folders", {})
        with published(walk.desk.encoder, monkeypatch):
            yield walk
            walk.rest()


class RandomWalk:
    def __init__(self, window, folder, seed, monkeypatch):
        self.window, self.session, self.chance = window, window.session, random.Random(seed)
        self.desk = Desk(folder, self.chance, self.session, monkeypatch)
        self.effects = Effects(window, monkeypatch)
        self.recent = []  # the last moves, in words
        self.tried, self.effective = Counter(), Counter()  # by kind of move
        self.uses = Counter()  # of each control and action that was ever on offer
        self._offered_last = {}  # by place
        self._moves = {
            self._use_the_page: 80,
            self._turn_the_page: 4,
            self._use_the_menus: 7,
            self._use_the_frame: 2,
            self._export: 1,
            self._undo_or_redo: 3,
            self._wait: 3,
            self._resize: 0.3,
            self._open_and_run: 0.2,
        }

    def step(self):
        [move] = self.chance.choices(list(self._moves), list(self._moves.values()))
        if self._dialog():
            move = self._use_the_dialog
        elif self.session.project is None and self.chance.random() < 0.5:
            move = self._open_and_run
        self._kind, before = move.__name__[1:].replace("_", " "), self._state()
        self.recent[:] = *self.recent[-20:], self._kind
        move()
        if self.chance.random() < 0.8:  # as for a user, what is quick is done by the next move
            self._wait(0.3 if self.session.busy else 1)
        wait_until(lambda: True)
        for title, name in self.desk.newly_written():
            self.effects.add_file(title, name)
        self.tried[self._kind] += 1
        self.effective[self._kind] += self._state() != before
        self._check_the_pair_on_view()

    def rest(self):
        """Leave the project, so that what is in memory can be compared from time to time."""
        while dialog := self._dialog():
            dialog.reject()
        self.session.job.cancel()
        settle()
        self.session.go(Place("start"))
        self.session.adopt(None)
        settle()

    def _state(self):
        return self.effects.total(), self.effects.stirs, id(self._dialog()), self.window.size()

    def _dialog(self):
        shown = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog)]
        return QApplication.activeModalWidget() or next((d for d in shown if d.isVisible()), None)

    def _wait(self, patience=PATIENCE):
        deadline = time.process_time() + patience
        wait_until(lambda: worker.idle() or time.process_time() > deadline)
        if patience == PATIENCE:
            self.session.job.cancel()

    def _open_and_run(self):
        files.open_paths(self.window, self.session, self.desk.corpus())
        self.window.commands.run.trigger()
        if self.chance.random() < 0.9:
            self._wait()

    def _check_the_pair_on_view(self):
        page = self.window.pages.currentWidget()
        if page.key == "alignments" and page.isVisible() and page.next_step() is None:
            project, shown = self.session.current, page.pair.matrix.figure.pair
            assert tuple(shown.source) == project.text[page.row].source.tokens
            assert page.pair.corrector.row == page.row

    def _turn_the_page(self):
        """The more that is little used on a page, the likelier it is."""
        weights = Counter(dict.fromkeys(PAGES, 0.5))
        for (place, _), uses in self.uses.items():
            weights[place] += (1 + uses) ** -0.5 * (place in PAGES)
        [key] = self.chance.choices(list(weights), [each**0.5 for each in weights.values()])
        self.session.go(Place(key))

    def _undo_or_redo(self):
        commands = self.window.commands
        self.chance.choice([commands.undo, commands.undo, commands.redo]).trigger()

    def _export(self):
        if self.session.project:
            weights = [(1 + self.effects[f"export: {key}"]) ** -2 for key in EXPORTS]
            [key] = self.chance.choices(list(EXPORTS), weights)
            ExportDialog(self.window, self.session, key).open()

    def _resize(self):
        self.window.resize(*self.chance.choice([(1280, 800), (1280, 800), (900, 600), (1500, 900)]))

    def _use_the_menus(self):
        menus = self.window.menuBar().findChildren(QMenu)
        for menu in menus:
            menu.aboutToShow.emit()
        commands = [a for menu in menus for a in _entries(menu) if "Quit" not in a.text()]
        self._use_one_of([action for action in commands if not action.menu()], "menus")

    def _use_the_page(self):
        page = self.window.pages.currentWidget()
        self._use_one_of(_offered(page), page.key)

    def _use_the_frame(self):
        outside = [w for w in _offered(self.window, self.window.pages) if isinstance(w, QWidget)]
        self._use_one_of(outside, "frame")

    def _use_the_dialog(self):
        """Mostly it fills in a few things and confirms."""
        dialog, kind = self._dialog(), self.chance.random()
        place, confirm = type(dialog).__name__, getattr(dialog, "confirm", None)
        ends = confirm, getattr(dialog, "cancel", None)
        parts = [each for each in _offered(dialog) if each not in ends]
        if kind < 0.04 or (not parts and not confirm):
            dialog.reject()
        elif kind < 0.04 + 1 / (1.5 + len(parts) / 2):
            self._kind = "confirm a dialog"
            confirm.click() if confirm else dialog.accept()
        else:
            self._use_one_of(parts, place)

    def _use_one_of(self, offered, place):
        if not offered:
            return
        names = [(place, _name_of(each)) for each in offered]
        alike = Counter(names)
        self.uses.update(dict.fromkeys(names, 0))
        known, self._offered_last[place] = self._offered_last.get(place, alike), alike
        weights = [
            _appeal(each, name[1])
            * (1 if name in known else 4)
            / alike[name]
            / (0.3 + self.uses[name])
            for each, name in zip(offered, names, strict=True)
        ]
        [at] = self.chance.choices(range(len(offered)), weights)
        self.uses[names[at]] += 1
        self.recent[-1] += " > {}: {}".format(*names[at])
        self._use(offered[at], place)

    def _use(self, control, place):
        if isinstance(control, QAction | QShortcut):
            self._kind = "command in the menus" if place == "menus" else "action of a widget"
            self._act(control, place)
            return
        control.window().activateWindow()
        control.setFocus()
        if isinstance(control, QAbstractButton):
            self._kind, menu = "button", getattr(control, "menu", lambda: None)()
            self._choose_from(menu, place) if menu else control.click()
        elif isinstance(control, FIELDS):
            self._kind = "typing"
            self._type(control)
        elif isinstance(control, QAbstractScrollArea):
            self._use_a_view(control, place)
        elif isinstance(control, QComboBox | QTabBar):
            self._kind = "choice or tab"
            control.setCurrentIndex(index := self._index_in(control))
            if isinstance(control, QComboBox):
                control.activated.emit(index)
        else:
            self._kind = "number"
            QTest.keyClick(control, self.chance.choice(KEYS[:2]))

    def _index_in(self, control):
        def is_offered(index):
            if isinstance(control, QTabBar):
                return control.isTabVisible(index) and control.isTabEnabled(index)
            return control.model().index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled

        offered = list(filter(is_offered, range(control.count())))
        return self.chance.choice(offered or [control.currentIndex()])

    def _act(self, action, place):
        if isinstance(action, QShortcut):
            action.activated.emit()
        elif action.menu():
            self._choose_from(action.menu(), place)
        else:
            action.trigger()
            field = QApplication.focusWidget()
            if isinstance(field, QTextEdit) and self.chance.random() < 0.5:  # asked for just now
                self._type(field)

    def _type(self, field):
        [words] = self.chance.choices([self._tokens(), WORDS, ODD_WORDS, QUERIES], [4, 3, 1.5, 1.5])
        word = self.chance.choice(words or WORDS)
        if isinstance(field, QLineEdit) and self._dialog() and self.chance.random() < 0.3:
            field.setCursorPosition(len(field.text()) // 2)
            QTest.keyClick(field, Key.Key_Space)  # as to cut a token in two
        elif isinstance(field, QLineEdit):
            field.selectAll()
            QTest.keyClick(field, Key.Key_Backspace)
            if not field.isReadOnly():
                field.insert(word)
        elif not field.isReadOnly():
            field.insertPlainText(f"{word} ")
        if self.chance.random() < (0.2 if self._dialog() else 0.9):
            QTest.keyClick(field, Key.Key_Return)

    def _tokens(self):
        if (project := self.session.project) and len(project.text):
            pair = project.text[self.chance.randrange(len(project.text))]
            return [*pair.source.tokens, *pair.target.tokens]

    def _use_a_view(self, view, place):
        area, point = view.viewport(), self._point_in(view)
        [modifier] = self.chance.choices(
            [Modifier.NoModifier, Modifier.ShiftModifier, Modifier.ControlModifier], [8, 1, 1]
        )
        kinds = {"click": 9, "double click": 2, "drag": 1, "key": 5, "wheel": 1, "tooltip": 1}
        kinds["context menu"] = 3
        [kind] = self.chance.choices(list(kinds), list(kinds.values()))
        self._kind, on_screen = f"{kind} in a view", area.mapToGlobal(point)
        self.recent[-1] += f", {kind}"
        if kind == "click":
            QTest.mouseClick(area, LEFT, modifier, point)
            if isinstance(view, QListWidget):
                QTest.keyClick(view, Key.Key_Space)  # which ticks an item that has a box
        elif kind == "double click":
            QTest.mouseDClick(area, LEFT, pos=point)
        elif kind == "drag":
            QTest.mousePress(area, LEFT, pos=point)
            QTest.mouseMove(area, end := self._point_in(view))
            QTest.mouseRelease(area, LEFT, pos=end)
        elif kind == "key":
            QTest.keyClick(view, self.chance.choice(KEYS), modifier)
        elif kind == "wheel":
            turn = QPoint(), QPoint(0, self.chance.choice([-360, 120])), Qt.MouseButton.NoButton
            rest = modifier, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(area, QWheelEvent(QPointF(point), on_screen, *turn, *rest))
        elif kind == "tooltip":
            QApplication.sendEvent(area, QHelpEvent(QEvent.Type.ToolTip, point, on_screen))
        else:
            QTimer.singleShot(0, lambda: self._use_the_popup(place))  # Qt's own menus block
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(area, QContextMenuEvent(reason, point, on_screen))
        wait_until(lambda: True)
        self._use_the_popup(place)

    def _point_in(self, view):
        """In a list or table, mostly on one of its rows."""
        area = view.viewport().rect()
        is_list = isinstance(view, QAbstractItemView) and not isinstance(view, QHeaderView)
        if is_list and (rows := view.model().rowCount()) and self.chance.random() < 0.9:
            reach = rows if isinstance(view, QListWidget) else min(rows, 12)
            view.scrollTo(index := view.model().index(self.chance.randrange(reach), 0))
            row = view.visualRect(index)
            area.setRect(0, row.y(), area.width(), row.height())
        x, y = (self.chance.randrange(max(n, 1)) for n in (area.width(), area.height()))
        return area.topLeft() + QPoint(x, y)

    def _use_the_popup(self, place):
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            self._choose_from(menu, place)

    def _choose_from(self, menu, place):
        menu.aboutToShow.emit()
        kind, entries = self._kind, _entries(menu)
        menu.close()
        self._use_one_of(entries, place)
        self._kind = kind


def _entries(owner):
    return [a for a in owner.actions() if a.isEnabled() and a.isVisible() and a.text()]


def _offered(holder, but=None):
    """The controls in it that are on view and enabled, with their actions and shortcuts."""
    found = []
    for child in holder.children():
        if isinstance(child, QShortcut) and child.isEnabled():
            found.append(child)
        elif isinstance(child, QWidget) and child.isVisible() and child.isEnabled():
            if child is but or child.isWindow():
                continue
            if isinstance(child, CONTROLS) and not isinstance(child, QScrollArea):
                found.append(child)
            found += _offered(child, but)
    return found + _entries(holder)


def _name_of(control):
    """The same for the same control, whatever words or numbers it shows."""
    if isinstance(control, QShortcut):
        return control.key().toString()
    is_labelled = isinstance(control, QAction | QAbstractButton)
    name = (is_labelled and control.text()) or control.accessibleName() or type(control).__name__
    name = re.sub(r"“.*”|: .*|\d[\d,]*|&|(?<=do) .*|.*(?=\.weft)", "", name)
    return name[:40].strip()


def _appeal(control, name):
    if COSTLY.search(name) and isinstance(control, QAction | QAbstractButton):
        return 0.05
    if isinstance(control, QScrollBar | QHeaderView):
        return 0.3
    if isinstance(control, QTabBar | QLineEdit):
        return 4
    return 6 if isinstance(control, QAbstractScrollArea) and not isinstance(control, FIELDS) else 1
