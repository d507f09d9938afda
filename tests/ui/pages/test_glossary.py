import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

import wordweft
from tests.app.inflected import linked
from tests.ui.driving import cells, choose, enter, hit, press, settle, show_page
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.lexicon.entry_dialog import EntryDialog
from wordweft.ui.pages.lexicon.forms_dialog import FormsDialog
from wordweft.ui.pages.lexicon.grouping import LanguagesDialog

Key = Qt.Key


@pytest.fixture
def page(window):
    window.session.adopt(linked())
    return show_page(window, "lexicon")


def tick(box):
    box.click()
    settle()


def ranked(page, *columns):
    return dict(cells(page.result.ranking.table, 0, *columns or [1])[1:])


def choose_translation(page, text):
    table = page.result.ranking.table
    table.window().activateWindow()
    table.setFocus()
    table.select_row(list(ranked(page)).index(text))
    settle()


def undo(window):
    window.session.undo()
    settle()


def test_the_look_up_and_the_whole_lexicon_are_grouped(page):
    assert page.grouping.groups is None and (".", ".") not in cells(page.whole.table, 0, 1)
    press(page.whole.unfold)
    tick(page.whole.punctuation)
    assert page.whole.punctuation.isVisible() and page.whole.unfold.text() == "Filter (1)"
    assert cells(page.whole.table, 0, 1)[0] == (".", ".")
    tick(page.grouping.tick)
    assert ("house", "talo", "4") in cells(page.whole.table, 0, 1, 2)
    assert page.grouping.way.isVisible() and "shared stem" in page.grouping.way.text()
    enter(page.search, "houses")
    assert ranked(page)["talo"] == "4"
    tick(page.grouping.tick)
    assert ranked(page) == {"talot": "1"}


def test_the_language_can_be_named(window, page):
    tick(page.grouping.tick)
    press(page.grouping.change)
    dialog = window.findChild(LanguagesDialog)
    choose(dialog.choices["source"], "en")
    press(dialog.confirm)
    assert "by the English lemmatiser in the source" in page.grouping.way.text()
    undo(window)
    assert "English" not in page.grouping.way.text()


def test_regrouping_shows_at_once_and_is_undone(window, page):
    tick(page.grouping.tick)
    enter(page.search, "house")
    choose_translation(page, "talo")
    hit(Key.Key_F)
    dialog = window.findChild(FormsDialog)
    assert [form for form, _ in cells(dialog.table)] == ["talo", "talon", "talossa", "talot"]
    enter(dialog.other, "zebra")
    press(dialog.join)
    assert dialog.banner.isVisible()
    enter(dialog.other, "maja")
    press(dialog.join)
    enter(dialog.name, "koti")
    assert ranked(page)["koti"] == "5"
    dialog.table.select_row(4)
    press(dialog.part)
    dialog.table.select_row(3)
    enter(dialog.other, "talot")
    press(dialog.move_there)
    assert (ranked(page)["koti"], ranked(page)["talot"]) == ("3", "2")
    press(dialog.confirm)
    for _ in range(4):
        undo(window)
    assert ranked(page)["talo"] == "4" and window.pages.key == "lexicon"


def test_a_term_is_checked_from_the_keyboard(window, page):
    enter(page.search, "house")
    verdicts, examples = page.result.verdicts, page.result.concordance
    assert not verdicts.approve.isVisible()
    choose_translation(page, "talo")
    press(verdicts.approve)
    choose_translation(page, "maja")
    hit(Key.Key_R)
    hit(Key.Key_N)
    note = window.findChild(QInputDialog)
    note.setTextValue("a hut")
    note.accept()
    window.activateWindow()
    settle()
    marks = ranked(page)
    assert (marks["talon"], marks["maja"], marks["kirja"]) == ("✓ approved", "✗ rejected ✎", "")
    assert verdicts.summary.text() == "Of 7 pairs with “house”, 2 lack an approved rendering."
    press(verdicts.lacking)
    assert examples.lines.rows.tolist() == [4, 5]
    examples.table.setFocus()
    examples.table.select_row(1)
    hit(Key.Key_Return)
    assert (window.pages.key, window.pages.here().row) == ("alignments", 5)
    window.pages.back()
    settle()
    assert examples.lines.rows.tolist() == [4, 5] and examples.table.current_row() == 1
    choose_translation(page, "maja")
    hit(Key.Key_Delete)
    assert ranked(page)["maja"] == ""
    undo(window)
    assert ranked(page)["maja"] == "✗ rejected ✎"
    hit(Key.Key_O)
    enter(window.findChild(EntryDialog).target, "tuo")
    assert "1 lacks" in verdicts.summary.text()
    enter(page.search, "hous*")
    choose_translation(page, "talo")
    assert not verdicts.approve.isVisible() and "pattern" in verdicts.summary.text()


def test_the_whole_glossary(window, page, user, tmp_path):
    press(page.show_glossary)
    view = page.glossary
    press(view.add)
    dialog = window.findChild(EntryDialog)
    dialog.source.setText("house")
    enter(dialog.target, "talo")
    assert cells(view.table) == [("house", "talo", "✓ approved", "", "7", "5", "2")]
    press(view.export)
    user.files.append(tmp_path / "g.tsv")
    press(window.findChild(ExportDialog).confirm)
    window.activateWindow()
    view.table.setFocus()
    settle()
    hit(Key.Key_R)
    assert cells(view.table, 2, 6) == [("✗ rejected", "7")]
    user.files.append(tmp_path / "g.tsv")
    press(view.read)
    assert cells(view.table, 2) == [("✓ approved",)]
    view.table.setFocus()
    hit(Key.Key_Return)
    assert page.result.concordance.lines.rows.tolist() == [4, 5]
    show_page(window, "alignments")
    undo(window)
    assert view.isVisible() and cells(view.table, 2) == [("✗ rejected",)]


def test_forms_are_grouped_for_a_glossary_only_once_it_is_consulted(window):
    window.session.adopt(wordweft.approve(linked(), "house", "talo"))
    page = show_page(window, "lexicon")
    assert page.grouping.groups is None and cells(page.whole.table, 0)
    enter(page.search, "house")
    assert page.result.verdicts.check.has_approved
