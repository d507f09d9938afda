from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt

from tests.ui.figures.pairs import ARABIC, CHINESE, LONG, shown
from tests.ui.figures.test_alignment_views import click, heard, press
from wordweft.app.views.pairs.interlinear import Style
from wordweft.core.links.links import Link
from wordweft.core.text.wording import Wording
from wordweft.ui.figures.interlinear import InterlinearFigure, Spot
from wordweft.ui.figures.interlinear_view import InterlinearView
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.figures.saving import image_of, svg_of

DENSE = AlignedPair(LONG.source[:5], ARABIC.target * 15, [Link(1, j) for j in range(30)])


def viewed(qtbot, pair, top="source"):
    view = shown(qtbot, InterlinearView())
    view.set_pair(pair, Style(top))
    return view


@pytest.mark.parametrize("top", ["source", "target"])
@pytest.mark.parametrize("pair", [ARABIC, CHINESE, LONG, DENSE])
def test_every_word_and_link_has_a_place_of_its_own_within_the_width(qapp, pair, top):
    figure = InterlinearFigure(pair, Style(top), 400)
    assert len(figure.boxes) == len(pair.source) + len(pair.target) + len(pair.links)
    boxes = [box.adjusted(1, 1, -1, -1) for each in figure.boxes.values() for box in each]
    assert all(QRectF(0, 0, 400, figure.size().height()).contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert all(figure.spot_at(each[0].center()) == spot for spot, each in figure.boxes.items())


@pytest.mark.parametrize("top", ["source", "target"])
def test_each_word_is_drawn_where_it_is_pointed_at(qapp, top):
    figure = InterlinearFigure(ARABIC, Style(top))
    image = image_of(figure).scaled(figure.size().toSize())
    for (box,) in figure.boxes.values():
        assert not image.copy(box.toRect()).allGray()  # no ink is pure black


def test_a_latin_name_keeps_its_order_in_an_arabic_translation(qapp):
    pair = AlignedPair(["a"], ["في", "New", "York", "اليوم"])
    boxes = InterlinearFigure(pair, Style()).boxes
    assert sorted(range(4), key=lambda j: boxes[Spot("target", j)][0].left()) == [3, 1, 2, 0]


def test_the_translation_is_as_typed_even_with_rare_characters(qapp):
    typed = Wording("𠮷野家好", ("𠮷野家", "好"), ((0, 3), (3, 4)))
    boxes = InterlinearFigure(
        AlignedPair(["a"], typed.tokens, typed={"target": typed}), Style()
    ).boxes
    (first,), (second,) = boxes[Spot("target", 0)], boxes[Spot("target", 1)]
    assert (
        first.right() == pytest.approx(second.left(), abs=1) and first.width() > 2 * second.width()
    )


def test_glosses_show_and_other_layers_on_request(qapp):
    layers = {("source", "gloss"): ["hound"], ("source", "upos"): ["NOUN"]}
    pair = AlignedPair(["a"], ["x"], layers=layers)
    usual, more = (svg_of(InterlinearFigure(pair, Style(layers=n))) for n in ((), ("upos",)))
    assert "hound" in usual and "NOUN" not in usual and "NOUN" in more


def test_a_word_on_each_side_makes_a_cell(qtbot):
    view = viewed(qtbot, CHINESE)
    signals = heard(view)
    for spot in Spot("target", 0), Spot("target", 2, 3), Spot("source", 1):
        click(qtbot, view, view.box_of(spot).center())
    assert signals == [(1, 2)]


def test_arabic_runs_leftward_for_eye_and_keys(qtbot):
    view = viewed(qtbot, ARABIC, "target")
    signals = heard(view)
    assert view.box_of(Spot("target", 1)).right() < view.box_of(Spot("target", 0)).left()
    press(qtbot, view, Qt.Key_Left, Qt.Key_Space, Qt.Key_Left, Qt.Key_Space, Qt.Key_Return)
    assert signals == [(0, 1), ("target", 1)]


def test_the_cursor_stays_in_view(qtbot):
    view = viewed(qtbot, LONG)
    press(qtbot, view, Qt.Key_End, Qt.Key_Space)
    assert view.viewport().rect().contains(view.box_of(Spot("target", 119)).toRect())


@pytest.mark.parametrize("pair", [AlignedPair(), AlignedPair(["a"]), AlignedPair([], ["x" * 5000])])
def test_an_empty_side_has_no_cell_to_activate(qtbot, pair):
    view = viewed(qtbot, pair)
    with qtbot.assertNotEmitted(view.cell_activated):
        press(qtbot, view, Qt.Key_Space, Qt.Key_Down, Qt.Key_End, Qt.Key_Space, Qt.Key_J)
        view.grab()
