import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from tests.ui.figures.pairs import shown
from wordweft.core.work import CurvePoint
from wordweft.ui.figures.bars import Bar
from wordweft.ui.figures.bars_view import BarChart
from wordweft.ui.figures.curves import PerplexityPlot
from wordweft.ui.figures.heat_map import HeatMapView
from wordweft.ui.figures.plot_canvas import Canvas, Series
from wordweft.ui.theme import colours


def test_curves_grow_and_mark_their_stages(qtbot):
    plot = shown(qtbot, PerplexityPlot())
    first = CurvePoint("alignment", "forward", "Model 1", 1, 900)
    plot.set_points([first])
    plot.grab()
    assert not plot.figure.logarithmic
    later = (
        CurvePoint("alignment", curve, "HMM", 2, value)
        for curve, value in (("forward", 30), ("reverse", 45), ("held-out", float("inf")))
    )
    plot.set_points([first, *later])
    plot.grab()
    assert plot.figure.logarithmic
    assert [name for name, _ in plot.figure.stages] == ["Model 1", "HMM"]
    assert plot.describe(QPoint(590, 200)) == "Iteration: 2\nforward: 30.00\nreverse: 45.00"


@pytest.mark.parametrize("low, high", [(12, 160), (101, 9000), (1.1, 5e6)])
def test_a_small_plot_on_a_log_scale_has_two_ticks_at_least(qtbot, low, high):
    plot = shown(qtbot, PerplexityPlot())
    plot.set_series([Series("forward", [1, 2], [high, low])])
    axis = plot.findChild(Canvas).plot.getAxis("left")
    [(_, ticks)] = axis.tickValues(np.log10(low), np.log10(high), 60)
    assert len(ticks) >= 2


def test_a_large_heat_map_shades_and_names_the_right_cell(qtbot):
    view = shown(qtbot, HeatMapView())
    values = np.zeros((1000, 999))
    values[:500, 500:] = 0.25
    view.set_values(values, [f"E{n}" for n in range(1000)], [f"F{n}" for n in range(999)], "p")
    image, frame = view.viewport().grab().toImage(), view.frame()
    assert image.pixelColor(frame.box(200, 700).center().toPoint()) != colours().base
    assert image.pixelColor(frame.box(700, 200).center().toPoint()) == colours().base
    view.zoom_by(60)
    view.set_current_cell(200, 700)
    spot = view.frame().box(200, 700).center().toPoint()
    with qtbot.waitSignal(view.cell_activated) as activated:
        qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=spot)
    assert activated.args == [200, 700]
    assert view.accessibleDescription() == "E200\nF700\np: 0.25"


def test_bars_answer_mouse_and_keyboard(qtbot):
    for vertical in False, True:
        chart = shown(qtbot, BarChart(vertical=vertical))
        chart.set_bars([Bar(f"word {n}", n % 7) for n in range(200)])
        chosen = []
        chart.bar_activated.connect(chosen.append)
        chart.set_current(150)
        qtbot.mouseClick(chart.viewport(), Qt.LeftButton, pos=chart.slot(149).center().toPoint())
        qtbot.keyClick(chart, Qt.Key_Up)
        qtbot.keyClick(chart, Qt.Key_Return)
        assert chosen == [149, 148]
