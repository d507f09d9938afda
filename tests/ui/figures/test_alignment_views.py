from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu

from tests.ui.figures.pairs import CHINESE, LONG, shown
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.ui.figures.marks import Mark
from wordweft.ui.figures.matrix_view import MatrixView
from wordweft.ui.figures.pair import AlignedPair, against_gold, against_other


def click(qtbot, view, point):
    qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=point.toPoint())


def heard(view):
    signals = []
    view.cell_activated.connect(lambda *cell: signals.append(cell))
    view.word_activated.connect(lambda *word: signals.append(word))
    return signals


def press(qtbot, view, *keys):
    for key in keys:
        qtbot.keyClick(view, key)


def test_matrix_cells_and_words_answer_the_mouse(qtbot):
    view = shown(qtbot, MatrixView(), CHINESE)
    signals, frame = heard(view), view.frame()
    click(qtbot, view, frame.box(4, 3).center())
    click(qtbot, view, frame.box(2, 0).center() - QPointF(frame.cell, 0))
    click(qtbot, view, frame.box(0, 1).center() - QPointF(0, frame.cell))
    click(qtbot, view, frame.box(0, 0).center())
    click(qtbot, view, frame.box(5, 1).center())
    assert signals == [(3, 2), ("source", 1), ("target", 0)]


def test_matrix_works_from_the_keyboard(qtbot):
    view = shown(qtbot, MatrixView(), CHINESE)
    signals = heard(view)
    press(qtbot, view, Qt.Key_Down, Qt.Key_Right, Qt.Key_Space)
    assert view.accessibleDescription().endswith("Possible link, confidence 60%")
    press(qtbot, view, Qt.Key_Home, Qt.Key_Return)
    assert signals == [(1, 1), ("source", 1)]


def test_a_long_matrix_opens_legible_and_can_show_all(qtbot):
    view = shown(qtbot, MatrixView(), LONG)
    assert view.frame().cell >= 12
    view.set_current_cell(119, 119)
    assert view.frame().window.contains(view.frame().box(120, 120).center())
    press(qtbot, view, Qt.Key_0)
    assert view.frame().rows() == view.frame().columns() == range(121)
    assert view.verticalScrollBar().maximum() == 0


def test_editing_keeps_zoom_and_cursor_but_a_new_pair_does_not(qtbot):
    view = shown(qtbot, MatrixView(), LONG)
    press(qtbot, view, Qt.Key_Plus)
    view.set_current_cell(70, 80)
    zoomed = view.frame().cell
    view.set_pair(replace(LONG, links=[]))
    assert (view.frame().cell, view.current_cell()) == (zoomed, (70, 80))
    view.set_pair(replace(LONG, source=LONG.target))
    assert view.frame().cell < zoomed and view.current_cell() == (0, 0)


def test_dragging_pans_and_makes_no_link(qtbot):
    view = shown(qtbot, MatrixView(), LONG)
    signals = heard(view)
    qtbot.mousePress(view.viewport(), Qt.LeftButton, pos=QPoint(300, 250))
    qtbot.mouseMove(view.viewport(), QPoint(260, 200))
    qtbot.mouseRelease(view.viewport(), Qt.LeftButton, pos=QPoint(260, 200))
    assert view.frame().scrolled == QPointF(40, 50) and not signals


def test_a_page_can_add_to_the_menu_for_both_words(qtbot):
    view = shown(qtbot, MatrixView(), CHINESE)
    view.word_menu_requested.connect(lambda side, n, menu: menu.addAction(f"{side} {n}"))
    spot = view.frame().box(4, 3).center().toPoint()
    view.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Mouse, spot, spot))
    menu = view.findChild(QMenu)
    texts = [action.text() for action in menu.actions() if action.text()]
    menu.close()
    assert texts[:4] == ["source 3", "target 2", "Save figure…", "Copy"]


def test_a_tall_matrix_fits_the_width_and_scrolls_only_down(qtbot):
    pair = AlignedPair(["Donaudampfschifffahrtsgesellschaft"] * 40, LONG.target[:30])
    view = shown(qtbot, MatrixView(), pair)
    assert view.frame().cell >= 12 and view.frame().columns() == range(31)
    assert view.horizontalScrollBar().maximum() == 0 < view.verticalScrollBar().maximum()


@pytest.mark.parametrize("pair", [AlignedPair(), AlignedPair(["a"]), AlignedPair([], ["x" * 5000])])
def test_an_empty_side_has_no_cell_to_activate(qtbot, pair):
    view = shown(qtbot, MatrixView(), pair)
    with qtbot.assertNotEmitted(view.cell_activated):
        press(qtbot, view, Qt.Key_Space, Qt.Key_Down, Qt.Key_End, Qt.Key_Space, Qt.Key_Plus)
        view.grab()


def test_overlays():
    ours = [Link(0, 0), Link(1, 1), Link(2, 2)]
    gold = [Link(0, 0), Link(1, 1, flags=POSSIBLE), Link(2, 3), Link(3, 3, flags=POSSIBLE)]
    marks = {(0, 0): Mark.RIGHT, (1, 1): Mark.RIGHT, (2, 2): Mark.WRONG, (2, 3): Mark.MISSED}
    assert against_gold(ours, gold) == marks
    marks = {(0, 0): Mark.ONLY_A, (1, 1): Mark.BOTH, (2, 2): Mark.ONLY_B}
    assert against_other(ours[:2], ours[1:]) == marks
