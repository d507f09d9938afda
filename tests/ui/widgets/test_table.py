import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt

from wordweft.ui.widgets.delegates import ShareDelegate, TokensDelegate
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column, TableModel
from wordweft.ui.widgets.tokens import Tokens, fitting, reading_order

WORDS = ["pear", "=1+1", "Zebra", "apple"]
SHARES = np.array([0.5, np.nan, 0.25, 0.5], np.float32)
COLUMNS = [
    Column("Word", lambda row: Tokens([WORDS[row], "."], [0]), delegate=TokensDelegate),
    Column("Share", SHARES.__getitem__, ".0%", sort_key=SHARES, delegate=ShareDelegate),
]


@pytest.fixture
def table(qtbot):
    qtbot.addWidget(table := TableView("Words"))
    table.set_table(COLUMNS, len(WORDS))
    table.show()
    qtbot.waitExposed(table)
    return table


def click_heading(qtbot, table, column):
    header = table.horizontalHeader()
    spot = QPoint(header.sectionViewportPosition(column) + 20, 8)
    qtbot.mouseClick(header.viewport(), Qt.LeftButton, pos=spot)
    return table.shown_rows().tolist()


def test_headings_sort_up_then_down_then_not_at_all(qtbot, table):
    table.select_row(2)
    with qtbot.assertNotEmitted(table.row_changed):
        assert click_heading(qtbot, table, 1) == [2, 0, 3, 1]
        assert click_heading(qtbot, table, 1) == [0, 3, 2, 1]
        assert click_heading(qtbot, table, 1) == [0, 1, 2, 3]
        assert click_heading(qtbot, table, 0) == [1, 3, 0, 2]
    assert table.selected_rows().tolist() == [2]


def test_signals_name_rows_of_the_data(qtbot, table):
    table.sort_by(0)
    table.set_rows([0, 2, 3])
    assert not table.select_row(1)
    table.select_row(3)
    with qtbot.waitSignal(table.row_changed) as changed:
        qtbot.keyClick(table, Qt.Key_Down)
    with qtbot.waitSignal(table.row_activated) as activated:
        qtbot.keyClick(table, Qt.Key_Return)
    assert (changed.args, activated.args) == ([0], [0, 0])


def test_copy_gives_plain_numbers_and_no_formula(qtbot, qapp, table):
    table.selectAll()
    qtbot.keyClick(table, Qt.Key_C, Qt.ControlModifier)
    lines = qapp.clipboard().text().split("\n")
    assert lines[0::2] == ["pear .\t0.5", "Zebra .\t0.25"]
    assert lines[1].endswith("=1+1 .\t") and not lines[1].startswith("=")
    table.select_row(3)
    table.copy(headings=True)
    assert qapp.clipboard().text() == "Word\tShare\napple .\t0.5"


def test_a_million_rows_are_never_all_visited(qtbot, table, monkeypatch):
    visits = []
    count = TableModel.rowCount
    monkeypatch.setattr(TableModel, "rowCount", lambda *given: visits.append(0) or count(*given))
    keys = np.arange(1_000_000)
    columns = [
        Column("Keyed", lambda row: visits.append(row) or row, ",", sort_key=keys),
        Column("Plain", lambda row: visits.append(row) or "text"),
    ]
    table.set_table(columns, len(keys))
    table.sort_by(0, Qt.DescendingOrder)
    assert click_heading(qtbot, table, 1)[0] == 999_999
    qtbot.keyClicks(table, "x")
    qtbot.keyClick(table, Qt.Key_A, Qt.ControlModifier)
    table.grab()
    assert len(table.selected_rows()) == len(keys)
    assert 0 < len(visits) < 5_000


@given(st.lists(st.integers(5, 60), min_size=1, max_size=40), st.integers(80, 600), st.data())
def test_a_cut_line_fits_and_holds_its_highlight(widths, room, data):
    lit = data.draw(st.integers(0, len(widths) - 1))
    shown = fitting(widths, range(lit, lit + 1), room, ellipsis=10)
    cuts = (shown.start > 0) + (shown.stop < len(widths))
    assert lit in shown
    assert sum(widths[shown.start : shown.stop]) + 10 * cuts <= room


def test_a_latin_name_in_arabic_keeps_its_order():
    assert reading_order(["في", "New", "York", "اليوم"], Qt.RightToLeft) == [0, 2, 1, 3]


def test_sorting_by_a_column_that_has_gone_does_nothing(qtbot):
    qtbot.addWidget(table := TableView("Words"))
    table.sort_by(1)
    assert table.model().sorting[0] == -1
