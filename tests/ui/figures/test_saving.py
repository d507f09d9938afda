import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox

from tests.ui.figures.pairs import ARABIC, CHINESE, LONG, shown
from wordweft.ui.figures.bars import Bar, Histogram, RankedBars
from wordweft.ui.figures.curves import CurveFigure, Series
from wordweft.ui.figures.heat_map import HeatMapFigure
from wordweft.ui.figures.matrix import MatrixFigure
from wordweft.ui.figures.matrix_view import MatrixView
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.figures.saving import image_of, pdf_of, svg_of
from wordweft.ui.figures.sentences import SentencesFigure

BARS = [Bar("拿", 12), Bar("not translated", 3, muted=True)]
FIGURES = {
    "chinese": lambda: MatrixFigure(CHINESE),
    "slanted": lambda: MatrixFigure(
        AlignedPair(["a"], ["Donaudampfschifffahrtsgesellschaft", "."])
    ),
    "long": lambda: MatrixFigure(LONG),
    "sentences": lambda: SentencesFigure(ARABIC),
    "heat map": lambda: HeatMapFigure([[1, np.nan]], ["a"], ["x", "y"], "p(F|E)"),
    "bars": lambda: RankedBars(BARS, "Occurrences"),
    "histogram": lambda: Histogram(BARS, "Fertility"),
    "curves": lambda: CurveFigure("Classes", "Perplexity", [Series("a", [1, 2], [9, 5], [1, 1])]),
}


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_on_white_and_nothing_reaches_its_edge(qapp, name):
    image = image_of(FIGURES[name]())
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())
    inked = pixels != 0xFFFFFFFF
    assert inked.mean() > 0.005
    assert not inked[[0, -1]].any() and not inked[:, [0, -1]].any()


def test_svg_keeps_words_as_text(qapp):
    words = ["星期一", "البيت", "<script>", "a&b"]
    drawing = ElementTree.fromstring(svg_of(SentencesFigure(AlignedPair(words, ["bell\a"]))))
    assert set(words) <= {element.text for element in drawing.findall(".//{*}text")}


def test_drawings_in_one_page_keep_their_own_clipping(qapp):
    drawings = svg_of(MatrixFigure(CHINESE)), svg_of(MatrixFigure(ARABIC))
    first, second = (set(re.findall(r' id="(.*?)"', drawing)) for drawing in drawings)
    assert first and not first & second
    assert set(re.findall(r"url\(#(.*?)\)", drawings[0])) == first


def test_pdf_has_a_page_of_its_own_size_for_each_figure(qapp):
    figures = [MatrixFigure(CHINESE), SentencesFigure(LONG)]
    widths = re.findall(rb"/MediaBox \[0 0 ([\d.]+)", pdf_of(figures))
    expected = [figure.size().width() * 72 / 96 for figure in figures]
    assert list(map(float, widths)) == pytest.approx(expected, abs=1)


def save_as(view, user, path):
    user.files = [path]
    view.figure_actions.save.trigger()


def test_saving_and_copying_from_the_menu(qtbot, qapp, user, tmp_path):
    view = shown(qtbot, MatrixView(), CHINESE)
    save_as(view, user, tmp_path / "plain")
    save_as(view, user, tmp_path / "语料.PNG")
    view.figure_actions.copy.trigger()
    assert (tmp_path / "plain.pdf").read_bytes().startswith(b"%PDF")
    assert QImage(str(tmp_path / "语料.PNG")).size() == qapp.clipboard().image().size()
    assert not qapp.clipboard().image().isNull()
    save_as(view, user, tmp_path / "matrix.docx")
    assert "must end in .pdf, .svg or .png" in view.findChild(QMessageBox).text()
