"""A set of pairs as one PDF, a page for each, or as one self-contained web page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Final

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QProgressDialog, QWidget

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.interlinear import Style, example
from wordweft.core.messages import InputError, counted
from wordweft.core.tables.table import cell_text
from wordweft.ui.figures.example import ExampleFigure
from wordweft.ui.figures.interlinear import InterlinearFigure
from wordweft.ui.figures.matrix import MatrixFigure
from wordweft.ui.figures.saving import Figure, paint_within, pdf_of, svg_of
from wordweft.ui.pages.alignments.drawing import Look, drawn
from wordweft.ui.text import TEXT, direction_of, font_of
from wordweft.ui.theme import Colours
from wordweft.ui.widgets.progress import waiting

KINDS: Final = "PDF document (*.pdf);;Web page (*.html)"
MOST_PAIRS: Final = 1000
MARGIN, GAP, PAGE_WIDTH = 32, 8, 760
WRAPPED: Final = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeading
STYLE: Final = """\
body { background: white; color: #1d2330; margin: 2em auto; max-width: 64em; padding: 0 1em }
section { border-top: 1px solid #d0d5df; break-inside: avoid; padding-bottom: 1em }
h2 { color: #5e6779; font-size: 1em }
p { margin: .3em 0 }
figure { margin: 1em 0; overflow-x: auto; text-align: center }
"""


@dataclass(frozen=True)
class Sheet:
    """One pair: a title, its text and note, its matrix and its interlinear text."""

    title: str
    texts: tuple[str, ...]
    figures: tuple[Figure, Figure]

    def size(self) -> QSizeF:
        return QSizeF(self._width() + 2 * MARGIN, self._rooms()[-1].bottom() + MARGIN)

    def paint(self, painter: QPainter, theme: Colours) -> None:
        *lines, upper, lower = self._rooms()
        painter.setFont(font_of(TEXT))
        for place, (text, room) in enumerate(zip((self.title, *self.texts), lines, strict=True)):
            painter.setPen(theme.text if place else theme.muted)
            painter.setLayoutDirection(direction_of(text.split()))
            painter.drawText(room, WRAPPED | Qt.TextFlag.TextDontClip, text)
        for figure, room in zip(self.figures, (upper, lower), strict=True):
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            paint_within(painter, figure, room, theme)

    def html(self) -> str:
        texts = "".join(
            f'<p dir="{_direction(text)}">{escape(cell_text(text))}</p>\n' for text in self.texts
        )
        figures = "".join(f"<figure>{svg_of(figure)}</figure>\n" for figure in self.figures)
        return f"<section>\n<h2>{escape(cell_text(self.title))}</h2>\n{texts}{figures}</section>\n"

    def _width(self) -> float:
        return max(PAGE_WIDTH, *(figure.size().width() for figure in self.figures))

    def _rooms(self) -> list[QRectF]:
        width, metrics = self._width(), QFontMetricsF(font_of(TEXT))
        heights = [
            metrics.boundingRect(QRectF(0, 0, width, 0), WRAPPED, text).height()
            for text in (self.title, *self.texts)
        ]
        rooms, top = [], float(MARGIN)
        for height in *heights, *(figure.size().height() for figure in self.figures):
            rooms.append(QRectF(MARGIN, top, width, height))
            top += height + GAP
        return rooms


def refuse_too_many(count: int) -> None:
    if count > MOST_PAIRS:
        raise InputError(
            f"That is {counted(count, 'pair')}, and a document holds {MOST_PAIRS:,} at most. "
            "Narrow the list by a search or a filter, or select some of its pairs."
        )


def document(
    parent: QWidget, project: Project, rows: Sequence[int], look: Look, style: Style, path: Path
) -> bytes | None:
    """In the format that the path's ending names; None if the user cancels."""
    if path.suffix.lower() not in (".pdf", ".html", ".htm"):
        raise InputError(f"{path.name}: the name must end in .pdf or .html.")
    with waiting(parent, "Drawing the pairs…", len(rows)) as progress:
        pages = (_sheet(project, row, look, style) for row in _counting(rows, progress))
        content = pdf_of(pages) if path.suffix.lower() == ".pdf" else _html(project.title, pages)
        return None if progress.wasCanceled() else content


def examples(parent: QWidget, project: Project, rows: Sequence[int], style: Style) -> bytes | None:
    """A PDF with a page for each, cut to its size; None if the user cancels."""
    with waiting(parent, "Drawing the examples…", len(rows)) as progress:
        numbered = enumerate(_counting(rows, progress), 1)
        content = pdf_of(ExampleFigure(example(project, row, style), n) for n, row in numbered)
        return None if progress.wasCanceled() else content


def _counting(rows: Sequence[int], progress: QProgressDialog) -> Iterator[int]:
    """Figures can be painted only on the interface thread, which the dialog keeps awake."""
    for done, row in enumerate(rows):
        progress.setValue(done)
        if progress.wasCanceled():
            return
        yield row


def _sheet(project: Project, row: int, look: Look, style: Style) -> Sheet:
    note, pair = project.review(row).note, drawn(project, row, look)
    texts = *(side.text for side in project.text.wording(row)), *([f"Note: {note}"] if note else [])
    figures = MatrixFigure(pair), InterlinearFigure(pair, style)
    return Sheet(f"Pair {project.text.label(row)}", texts, figures)


def _html(title: str, sheets: Iterable[Sheet]) -> bytes:
    name, sections = escape(cell_text(title)), "".join(sheet.html() for sheet in sheets)
    fonts = ", ".join(["system-ui", *font_of(TEXT).families()[1:], "sans-serif"])
    style = f"{STYLE}body {{ font-family: {fonts} }}\n"
    return (
        f'<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n<title>{name}</title>\n'
        f"<style>\n{style}</style>\n</head>\n<body>\n<h1>{name}</h1>\n{sections}</body>\n</html>\n"
    ).encode()


def _direction(text: str) -> str:
    return "rtl" if direction_of(text.split()) == Qt.LayoutDirection.RightToLeft else "ltr"
