"""A figure as an image, an SVG drawing or pages of a PDF: always on white, as for a paper.

Only for the interface thread: the figures share its fonts.
"""

import re
from collections.abc import Iterable
from math import ceil, sqrt
from pathlib import Path
from typing import Final, Protocol
from zlib import crc32

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from wordweft.core.formats.files.output import write_files
from wordweft.core.messages import InputError
from wordweft.core.work import finish
from wordweft.ui.theme import PAPER, Colours

DPI: Final = 96  # a figure's units to the inch
IMAGE_SCALE: Final = 300 / DPI
MOST_PIXELS: Final = 40e6
LONGEST_SIDE: Final = 32_000  # Qt paints nothing beyond 32,767


class Figure(Protocol):
    def size(self) -> QSizeF:
        """The room that the whole figure needs."""

    def paint(self, painter: QPainter, theme: Colours) -> None:
        """Paint all of it at that size, from the origin."""


def paint_within(painter: QPainter, figure: Figure, room: QRectF, theme: Colours) -> None:
    """Paint a figure in the middle of `room`, shrunk if it must be."""
    size = figure.size()
    scale = min(1, room.width() / size.width(), room.height() / size.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(room.center())
    painter.scale(scale, scale)
    painter.translate(-size.width() / 2, -size.height() / 2)
    figure.paint(painter, theme)
    painter.restore()


def image_of(figure: Figure) -> QImage:
    """At 300 dots to the inch, or fewer for a huge figure."""
    size = figure.size()
    scale = min(
        IMAGE_SCALE,
        sqrt(MOST_PIXELS / (size.width() * size.height())),
        LONGEST_SIDE / max(size.width(), size.height()),
    )
    image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(PAPER.base)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint_on_paper(painter, figure)
    image.setDotsPerMeterX(round(scale * DPI / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def svg_of(figure: Figure) -> str:
    """An <svg> element, good as a file or inside an HTML page. Its words remain text."""
    buffer, size = QBuffer(), figure.size()
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    drawing.setOutputDevice(buffer)
    drawing.setResolution(DPI)
    drawing.setSize(size.toSize())
    drawing.setViewBox(QRectF(QPointF(), size))
    with QPainter(drawing) as painter:
        _paint_on_paper(painter, figure)
    text = bytes(buffer.data().data()).decode("utf-8")
    # A reader who lacks our font should get one like it.
    text = re.sub(r'(font-family="[^"]*)', r"\1, sans-serif", text[text.find("<svg") :])
    # Drawings in one page share their ids, which Qt numbers from 1 in each.
    text = re.sub(r'(id="|url\(#)(?=clipPath)', rf"\1f{crc32(text.encode()):x}-", text)
    return re.sub(r"<title>.*?</desc>\n", "", text, count=1, flags=re.DOTALL)


def pdf_of(figures: Iterable[Figure]) -> bytes:
    """A page for each figure, cut to its size."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    document = QPdfWriter(buffer)
    document.setCreator("Wordweft")
    document.setResolution(DPI)
    with QPainter() as painter:
        for figure in figures:
            width, height = figure.size().width(), figure.size().height()
            points = QSizeF(ceil(width * 72 / DPI), ceil(height * 72 / DPI))
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            document.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exactly))
            document.setPageMargins(QMarginsF())
            if painter.isActive():
                document.newPage()
            else:
                painter.begin(document)
            _paint_on_paper(painter, figure)
    return bytes(buffer.data().data())


def _png_of(figure: Figure) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image_of(figure))
    return bytes(buffer.data().data())


def save_figure(figure: Figure, path: Path) -> None:
    """Save in the format that the file's ending names."""
    match path.suffix.lower():
        case ".pdf":
            content = pdf_of([figure])
        case ".svg":
            content = svg_of(figure).encode("utf-8")
        case ".png":
            content = _png_of(figure)
        case _:
            raise InputError(f"{path.name}: a figure's name must end in .pdf, .svg or .png.")
    finish(write_files({path: [content]}))


def _paint_on_paper(painter: QPainter, figure: Figure) -> None:
    page = QRectF(QPointF(), figure.size())
    painter.fillRect(page, PAPER.base)
    paint_within(painter, figure, page, PAPER)
