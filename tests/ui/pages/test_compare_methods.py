import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wordweft
from tests.ui.driving import cells, click, settle, show_page, wait_until
from wordweft.core.cluster.settings import ClusterSettings


@pytest.fixture
def tab(opened):
    opened.session.cluster_settings = ClusterSettings(effort=0.1)
    return show_page(opened, "compare").methods


def compare(tab, sizes):
    tab.sizes.setText(sizes)
    click(tab.start)
    settle()


def test_table_and_plots_show_every_method_with_its_spread(tab, user, tmp_path):
    tab.seeds.setValue(2)
    compare(tab, "20 10")
    assert len(tab.table.shown_rows()) == 8
    flat = tab.plots.plots[0].figure.series[1]
    shown = [tab.shown.cell("flat", (size, size)) for size in (10, 20)]
    assert (flat.name, flat.x) == ("Flat", [10, 20])
    assert flat.y == [cell.held_out.mean for cell in shown]
    assert min(flat.errors) > 0
    user.files = [tmp_path / "table.csv"]
    click(tab.export)
    settle()
    assert len((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()) == 9


def test_a_result_opens_its_classes_once(opened, tab):
    compare(tab, "10")
    for _ in range(2):
        show_page(opened, "compare")
        tab.table.select_row(2)
        QTest.keyClick(tab.table, Qt.Key.Key_Return)
        settle()
        assert opened.pages.key == "classes"
        assert opened.session.current.grouping.title == "Hybrid, 10 classes"
        assert len(opened.session.current.run.groupings) == 2


def test_cancel_keeps_the_results_that_are_done(opened, tab):
    opened.session.cluster_settings = ClusterSettings(effort=100)
    click(tab.start)
    wait_until(lambda: len(tab.table.shown_rows()) >= 3)
    assert opened.session.busy
    opened.session.job.cancel()
    settle()
    assert 3 <= len(tab.table.shown_rows()) < 16
    assert tab.start.isEnabled()
    click(tab.open_classes)
    assert opened.session.current.grouping.title == "Hierarchical, 100 classes"


def test_a_bad_list_is_explained_in_place(tab):
    compare(tab, "a hundred")
    assert "like 100,200" in tab.banner.label.text()
    assert not tab.shown.cells


def test_the_table_is_saved_reopens_and_says_when_it_is_out_of_date(opened, tab, tmp_path):
    opened.session.saver.save_as(tmp_path / "p.weft")
    compare(tab, "10:8")
    rows = cells(tab.table)
    opened.session.adopt(wordweft.open_project(tmp_path / "p.weft"))
    tab = show_page(opened, "compare").methods
    assert (cells(tab.table), tab.sizes.text()) == (rows, "10:8")
    assert tab.stale.isHidden()
    opened.session.edit("linking", wordweft.correct(opened.session.current, 0, [(0, 3)]))
    settle()
    assert tab.stale.isVisible() and "links have changed" in tab.stale.label.text()
    click(tab.open_classes)
    settle()
    assert opened.pages.page("classes").stale.isVisible()
    opened.session.undo()
    assert show_page(opened, "compare").methods.stale.isHidden()
