"""What holds on every page: names for screen readers, a way round by Tab, and one window."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QTabBar, QWidget

from tests.ui.driving import click, enter, settle, show_page, with_links
from wordweft.app.project.project import Project
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place
from wordweft.ui.text import TEXT, font_of
from wordweft.ui.widgets.search import SearchField


def views(window, key):
    """The page with each of its tabs on view in turn."""
    page = show_page(window, key)
    yield page
    for tabs in page.findChildren(QTabBar):
        for place in [*range(1, tabs.count()), 0]:
            tabs.setCurrentIndex(place)
            settle()
            yield page


def controls(holder):
    return [
        widget
        for widget in holder.findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]


def nameless(holder):
    def name(control):
        return control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())

    return [control for control in controls(holder) if not name(control)]


def tab_stops(window):
    stops = []
    while window.focusWidget() not in stops:
        stops.append(window.focusWidget())
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    return stops


@pytest.mark.parametrize("key", PAGES)
def test_every_control_has_a_name_and_is_reached_by_tab(opened, key):
    opened.commands.help.setChecked(True)
    for page in views(opened, key):
        assert nameless(opened) == []
        assert "\\" not in opened.help.toPlainText()  # Qt leaves the escapes of a Markdown table
        opened.sidebar.list.setFocus()
        assert set(controls(page)) <= set(tab_stops(opened))
        assert opened.minimumSizeHint().width() <= 1280
        assert opened.minimumSizeHint().height() <= 640


def test_what_opens_on_request_has_names_too(opened):
    enter(show_page(opened, "lexicon").search, "tea")
    assert nameless(opened) == []
    click(show_page(opened, "alignments").pairs.unfold)
    assert nameless(opened) == []
    opened.session.go(Place("classes", side="target", word="tea"))
    settle()
    assert nameless(opened) == []
    classes = opened.pages.page("classes")
    moving = classes.members["target"].move_words.trigger
    for open_dialog in moving, classes.bar.importing.trigger, opened.commands.export.trigger:
        open_dialog()
        settle()
        dialog = opened.findChild(QDialog)
        assert controls(dialog) and nameless(dialog) == []
        dialog.reject()
        settle()


def test_no_part_of_a_page_flashes_as_a_window_of_its_own(opened, qapp):
    strays = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                strays.append(repr(watched))
            return False

    qapp.installEventFilter(watcher := Watcher())
    for key in PAGES:
        list(views(opened, key))
    qapp.removeEventFilter(watcher)
    assert strays == []


@pytest.mark.parametrize("key", ["alignments", "lexicon", "classes", "templates", "tables"])
def test_find_reaches_the_search_from_every_tab(opened, key):
    for _ in views(opened, key):
        opened.sidebar.list.setFocus()
        opened.commands.find.trigger()
        assert isinstance(opened.focusWidget(), SearchField)


def test_the_keyboard_arrives_in_the_list_of_pairs(opened):
    opened.pages.page("start").sample.button.setFocus()
    opened.session.go(Place("alignments"))
    assert opened.focusWidget() is opened.pages.page("alignments").pairs.table


def test_chinese_is_drawn_in_a_chinese_font(opened):
    if not QFontDatabase.hasFamily("Noto Sans CJK SC"):
        pytest.skip("needs the Noto CJK fonts")
    for font in QApplication.font(), opened.sidebar.list.font(), font_of(TEXT):
        assert font.families()[1:] == ["Noto Sans CJK SC"]


def test_a_corpus_that_begins_with_one_sided_rows_opens_at_a_whole_pair(window):
    corpus = Corpus.of([("a", "")] * 30 + [("b", "y")])
    links = Links.of([[]] * 30 + [[(0, 0)]])
    window.session.adopt(with_links(Project.of(corpus), links))
    assert show_page(window, "alignments").row == 30
