import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import press, settle, show_page
from wordweft.ui.figures.saving import svg_of


@pytest.fixture
def page(window):
    return show_page(window, "em-steps")


def cells(table):
    columns = range(table.columnCount())
    return [[table.item(r, c).text() for c in columns] for r in range(table.rowCount())]


def chances(page):
    return [card.alignment.probability for card in page.view.cards.shown.cards]


def type_in(table, row, column, text, enter=True):
    table.setFocus()
    table.setCurrentCell(row, column)
    QTest.keyClick(table, Qt.Key.Key_F2)
    editor = table.indexWidget(table.currentIndex())
    QTest.keyClicks(editor, text)
    if enter:
        QTest.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
        settle()


def test_the_worked_example_unfolds_step_by_step(page):
    view = page.view
    assert not chances(page) and not page.back.isEnabled()
    press(page.step)
    assert chances(page) == [0.5, 0.5, 1] and page.step.text() == "M-step"
    assert cells(view.counts) == [["0.5", "1.5"], ["0.5", "0.5"]] and not cells(view.new_table)
    press(page.step)
    assert cells(view.new_table) == [["0.25", "0.75"], ["0.5", "0.5"]]
    assert view.division.text() == "t(Y | B) = 1.5 ÷ 2 = 0.75"
    press(page.step, 2)
    assert chances(page) == [0.25, 0.75, 1]
    assert cells(view.new_table) == [["0.125", "0.875"], ["0.75", "0.25"]]
    press(page.back)
    assert not cells(view.new_table) and chances(page) == [0.25, 0.75, 1]
    press(page.reset)
    assert cells(view.table) == [["0.5", "0.5"]] * 2 and not chances(page)


def test_a_typed_table_must_sum_to_one_and_is_kept_by_reset(page):
    table = page.view.table
    type_in(table, 0, 0, "0.4")
    assert "sums to 0.9" in page.banner.label.text() and not page.step.isEnabled()
    type_in(table, 0, 1, "3/5")
    type_in(table, 1, 0, "0,7")
    type_in(table, 1, 1, ".3")
    assert not page.banner.isVisible()
    press(page.step)
    assert chances(page)[:2] == pytest.approx([2 / 9, 7 / 9])
    press(page.reset)
    assert cells(table) == [["0.4", "0.6"], ["0.7", "0.3"]]
    press(page.reset)
    assert cells(table) == [["0.5", "0.5"]] * 2


def test_a_step_heeds_a_cell_that_is_still_being_typed(page):
    type_in(page.view.table, 0, 0, "0.4", enter=False)
    page.step.click()
    settle()
    assert "sums to 0.9" in page.banner.label.text() and not chances(page)


def test_keys_step_and_choose_a_card(page):
    cards = page.view.cards
    cards.setFocus()
    QTest.keyClick(cards, Qt.Key.Key_PageDown)
    settle()
    QTest.keyClick(cards, Qt.Key.Key_Right)
    assert page.view.weighing.text().startswith("t(X | C) 0.5 × t(Y | B) 0.5 = 0.25")
    QTest.keyClick(cards, Qt.Key.Key_PageUp)
    settle()
    assert not chances(page)


def test_the_cards_save_as_a_figure(page):
    press(page.step, 3)
    assert all(share in svg_of(page.view.cards.figure) for share in ("25.0%", "75.0%", "100.0%"))


def test_a_typed_corpus_under_model_3(page):
    page.corpus.model.setCurrentText("Model 3")
    page.corpus.text.setPlainText("a / x y\n\n<b> / z")
    press(page.leap)
    assert page.board.steps.iterations == 10 and len(chances(page)) == 4 + 2
    page.view.which.setCurrentIndex(1)
    assert page.view.new_table.grid.name == "n"
    assert cells(page.view.new_table) == [["0", "0", "1"], ["0", "1", "0"]]
    QTest.keySequence(page.view.new_table, "Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[2].startswith("<b>\t")


def test_too_large_a_corpus_is_refused_and_an_example_mends_it(page):
    page.corpus.text.setPlainText("a b c d e f g / t u v w x y z")
    press(page.step)
    assert "5,040 alignments" in page.banner.label.text()
    assert not page.step.isEnabled() and not cells(page.view.table)
    for example in page.corpus.examples.menu().actions():
        example.trigger()
        settle()
        press(page.step)
        assert chances(page) and not page.banner.isVisible()
