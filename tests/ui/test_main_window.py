"""The window's keys, its place on the screen, and a home that cannot be written."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPlainTextEdit, QSpinBox, QWidget

from tests.ui.driving import click, settle, show_page
from wordweft.app.project.reviews import Review
from wordweft.ui import preferences
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.window.main_window import MainWindow

Key = QKeySequence.StandardKey


def press(widget, keys):
    combination = QKeySequence(keys)[0]
    QTest.keyClick(widget, combination.key(), combination.keyboardModifiers())
    settle()


def search_field(window):
    show_page(window, "lexicon")
    window.commands.find.trigger()
    assert isinstance(window.focusWidget(), QLineEdit)
    return window.focusWidget()


def menu_commands(window):
    menus = window.menuBar().findChildren(QMenu)
    return [each for menu in menus for each in menu.actions() if not each.shortcut().isEmpty()]


def test_ctrl_e_exports_from_a_search_field(opened):
    field = search_field(opened)
    QTest.keyClicks(field, "train")
    press(field, "Ctrl+E")
    opened.findChild(ExportDialog).reject()
    assert field.text() == "train"


@pytest.mark.parametrize(
    "make", [QLineEdit, QSpinBox, QPlainTextEdit, lambda parent: QComboBox(parent, editable=True)]
)
def test_no_kind_of_field_swallows_a_command(opened, make):
    field, fired = make(opened.centralWidget()), []
    field.show()
    field.setFocus()
    for action in menu_commands(opened):
        if action not in (opened.commands.undo, opened.commands.redo):
            action.triggered.disconnect()
            action.triggered.connect(lambda *_, action=action: fired.append(action))
            action.setEnabled(True)
            press(field, action.shortcut())
            assert fired[-1:] == [action], action.text()
    assert len(fired) > 20


def test_undo_is_the_fields_only_once_it_is_typed_in(opened):
    session = opened.session
    session.edit("note", session.current.with_review(0, Review(note="mine")))
    press(search_field(opened), Key.Undo)
    assert session.current.review(0).note == ""
    press(search_field(opened), Key.Redo)
    field = search_field(opened)
    QTest.keyClicks(field, "train")
    for _ in range(3):
        press(field, Key.Undo)
    assert "train" not in field.text()
    assert session.current.review(0).note == "mine"


def test_no_page_takes_a_key_of_the_menus(opened):
    """Qt answers a key that is bound twice with neither command."""
    taken = {keys.toString() for action in menu_commands(opened) for keys in action.shortcuts()}
    for key in PAGES:
        page = show_page(opened, key)
        bound = [shortcut.key() for shortcut in page.findChildren(QShortcut)]
        for widget in page, *page.findChildren(QWidget):
            bound += [keys for action in widget.actions() for keys in action.shortcuts()]
        assert not taken & {keys.toString() for keys in bound}, key


@pytest.mark.parametrize("left_at", [None, (0, 0, 2500, 1400), (700, 700, 780, 600)])
def test_the_window_opens_within_the_screen_and_stays_there(window, sample_project, left_at):
    if left_at:
        window.setGeometry(*left_at)
        preferences.remember("geometry", window.saveGeometry())
    second = MainWindow()
    second.show()
    second.session.adopt(sample_project)
    second.commands.help.trigger()
    for key in PAGES:
        show_page(second, key)
        assert second.screen().availableGeometry().contains(second.frameGeometry()), key
        assert second.rect().contains(second.status.geometry())
    second.session.adopt(None)
    assert second.close()
    second.deleteLater()


@pytest.mark.parametrize("state", [Qt.WindowState.WindowNoState, Qt.WindowState.WindowMaximized])
def test_a_place_that_fits_is_kept(window, state):
    window.setGeometry(10, 100, 770, 600)
    window.setWindowState(state)
    settle()
    preferences.remember("geometry", window.saveGeometry())
    second = MainWindow()
    second.show()
    settle()
    assert (second.geometry(), second.windowState()) == (window.geometry(), state)
    assert second.close()
    second.deleteLater()


def test_work_goes_on_without_a_data_folder(window, user, sample_project, tmp_path, monkeypatch):
    (tmp_path / "home").touch()  # a file in the way stops even root
    monkeypatch.setenv("WORDWEFT_DATA", str(tmp_path / "home" / "Wordweft"))
    window.session.adopt(sample_project)
    settle()
    assert "no copy can be kept" in window.banner.label.text()
    user.files.append(tmp_path / "p.weft")
    click(window.banner.button)
    settle()
    assert window.status.saved.text() == "Saved"
