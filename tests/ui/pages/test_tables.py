import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import click, enter, settle, show_page, with_links
from wordweft.app.workflows import pipeline
from wordweft.core.align.ibm.inspection import inspect
from wordweft.core.align.settings import AlignSettings
from wordweft.core.work import finish
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.place import Place


def open_with(window, project, model, schedule):
    run = finish(pipeline.train(project, AlignSettings(model, schedule)))
    window.session.adopt(project.with_run(run))
    return show_page(window, "tables"), run.model


def show_tab(page, title):
    titles = [page.tabs.tabText(place) for place in range(page.tabs.count())]
    middle = page.tabs.tabRect(titles.index(title)).center()
    QTest.mouseClick(page.tabs, Qt.MouseButton.LeftButton, pos=middle)
    settle()


def values(panel):
    return [bar.value for bar in panel.chart.figure.bars]


def test_weft_shows_translations_both_ways_and_back_returns(opened):
    opened.session.go(Place("tables", side="source", word="我们"))
    settle()
    page = opened.pages.page("tables")
    assert page.translations.labels[0] == "we"
    page.translations.table.select_row(0)
    QTest.keyClick(page.translations.table, Qt.Key.Key_Return)
    settle()
    assert page.place() == Place("tables", side="target", word="we")
    assert page.translations.labels[0] == "我们"
    opened.pages.back()
    settle()
    assert page.words.word == "我们" and page.translations.labels[0] == "we"
    show_tab(page, "Jumps")
    assert sum(values(page.jumps)) == pytest.approx(1, abs=1e-4)


def test_an_unknown_word_is_named(opened):
    opened.session.go(Place("tables", word="zzz"))
    settle()
    assert "zzz" in opened.pages.page("tables").banner.label.text()


def test_model_3_has_t_n_and_d_in_either_direction(window, sample_project):
    page, model = open_with(window, sample_project, "ibm3", (2, 2, 1))
    page.direction.setCurrentIndex(1)
    settle()
    enter(page.words.search, "Tea")
    tables = inspect(model, reverse=True)
    assert page.words.word == "tea"
    assert page.translations.labels == tables.translations("tea").labels
    show_tab(page, "Fertility")
    assert values(page.fertility) == tables.fertility("tea").values.tolist()
    page.words.search.clear()
    enter(page.words.search, "null")
    assert values(page.fertility) == [1 - tables.p1, tables.p1]
    show_tab(page, "Positions")
    page.positions.lengths["source"].setValue(3)
    page.positions.lengths["target"].setValue(5)
    settle()
    assert (page.positions.map.figure.rows, page.positions.map.figure.columns) == (5, 3)
    show_tab(page, "Jumps")
    assert page.missing.button.text() == "Switch to Run 1: Weft"
    click(page.missing.button)
    settle()
    assert page.jumps.isVisible() and values(page.jumps)


def test_the_hmm_has_one_table_of_jumps(window, sample_project):
    page, model = open_with(window, sample_project, "hmm", (1, 1))
    show_tab(page, "Jumps")
    assert values(page.jumps) == inspect(model).jumps().values.tolist()
    assert not page.words.isVisible()
    click(page.export)
    settle()
    dialog = page.window().findChild(ExportDialog)
    assert "forward.thmm.final" in dialog.names.text()
    dialog.reject()


def test_a_missing_table_offers_to_train_its_model(opened):
    page = show_page(opened, "tables")
    show_tab(page, "Fertility")
    click(page.missing.button)
    settle()
    assert opened.pages.key == "training"
    show_page(opened, "tables")
    assert page.fertility.isVisible() and sum(values(page.fertility)) == pytest.approx(1)


def test_imported_links_have_no_model(opened, sample_project):
    page = show_page(opened, "tables")
    opened.session.update(with_links(sample_project, sample_project.links))
    settle()
    assert page.missing.isVisible() and "no model" in page.missing.label.text()


def test_the_page_has_a_place_before_it_has_anything_to_show(window):
    assert window.pages.page("tables").place().side == "source"
