"""Saving the figure on view, and pairs as numbered examples or as matrices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from wordweft.app.exports.examples import choosing, html
from wordweft.app.project.project import Project
from wordweft.app.views.pairs.interlinear import Style, example, plain_text
from wordweft.app.workflows.pipeline import caught_up
from wordweft.app.workflows.writing import write
from wordweft.core.arrays import Longs
from wordweft.core.messages import InputError, counted
from wordweft.core.work import Work
from wordweft.ui.asking import choose_destination
from wordweft.ui.catching_up import lags
from wordweft.ui.figures.example import ExampleFigure
from wordweft.ui.figures.interlinear import InterlinearFigure
from wordweft.ui.figures.matrix import MatrixFigure
from wordweft.ui.figures.saving import Figure, save_figure
from wordweft.ui.figures.view import FigureView
from wordweft.ui.pages.alignments import booklet
from wordweft.ui.pages.alignments.drawing import drawn
from wordweft.ui.pages.alignments.pair_panel import PairPanel
from wordweft.ui.pages.alignments.pair_table import PairTable
from wordweft.ui.pages.alignments.toolbar import Toolbar
from wordweft.ui.pages.page import Page
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import menu_button

T = TypeVar("T")

EXAMPLES = "PDF document (*.pdf);;LaTeX (*.tex);;Web page, for Word (*.html)"
PICTURES = ";;SVG drawing (*.svg);;PNG image (*.png)"


class SaveMenu(QObject):
    def __init__(self, page: Page, pair: PairPanel, table: PairTable, toolbar: Toolbar) -> None:
        super().__init__(page)
        self._page, self._session = page, page.session
        self._pair, self._table, self._toolbar = pair, table, toolbar
        self.button = menu_button("Save figure", "save")
        self.with_links = QAction("Show linked words in glossed examples", self, checkable=True)
        self.copy = add_action(
            pair.matrix, "Copy as an example", "copy", self._copy, "Ctrl+Shift+C"
        )
        pair.interlinear.addAction(self.copy)
        for view in pair.matrix, pair.interlinear:
            view.figure_actions.supply = partial(self._supply, view)
        self.button.menu().aboutToShow.connect(self._fill)

    @property
    def _style(self) -> Style:
        return replace(self._pair.views.style, with_links=self.with_links.isChecked())

    @property
    def _lags(self) -> bool:
        project = self._session.current
        return project.run is not None and lags(project.run, project)

    def _fill(self) -> None:
        menu, view = self.button.menu(), self._pair.views.view
        menu.clear()
        name = view.accessibleName().lower()
        menu.addAction(f"The {name} as PDF, SVG or PNG…", view.figure_actions.save.trigger)
        menu.addAction(self.copy)
        selected, listed = self._table.selected_rows(), self._table.shown_rows()
        for which, rows in (
            ("selected", selected if len(selected) > 1 else [self._pair.corrector.row]),
            ("listed", listed if len(listed) > 1 else []),
        ):
            menu.addSeparator()
            for one, many, save in (
                ("a numbered example", "examples", self._save_examples),
                ("a page with its matrix", "matrices", self._save_matrices),
            ):
                text = f"{len(rows):,} {which} pairs as {many}…"
                text = f"This pair as {one}…" if len(rows) == 1 else text
                menu.addAction(text, partial(self._try, save, rows)).setVisible(len(rows) > 0)
        menu.addSeparator()
        menu.addActions([self.with_links, self._toolbar.plain])

    def _once_aligned(self, use: Callable[[Project], object]) -> None:
        """A pair that was changed a moment ago must not be drawn without its links."""

        def deliver(project: Project) -> None:
            with self._page.banner.catching():
                use(project)

        if self._lags:
            self._start(partial(caught_up, self._session.current), deliver)
        else:
            deliver(self._session.current)

    def _start(self, begin: Callable[[], Work[T]], done: Callable[[T], object]) -> None:
        """In a task of its own, so that the next saving does not cancel it."""
        task = self._page.task()
        task.ended.connect(task.deleteLater)
        task.start(begin, done)

    def _supply(self, view: FigureView, use: Callable[[Figure], None]) -> None:
        row, look, style = self._pair.corrector.row, self._toolbar.look(), self._pair.views.style
        shown = view.figure

        def draw_anew(project: Project) -> None:
            pair = drawn(project, row, look)
            if isinstance(shown, MatrixFigure):
                use(MatrixFigure(pair))
            else:
                use(InterlinearFigure(pair, style, shown.size().width()))

        if self._lags and self._pair.views.earlier_cells() is None:
            self._once_aligned(draw_anew)
        else:
            use(shown)

    def _copy(self) -> None:
        row, style = self._pair.corrector.row, self._style

        def copy(project: Project) -> None:
            examples, copied = [example(project, row, style)], QMimeData()
            copied.setHtml(html.document(examples))
            copied.setText(plain_text(examples))
            QApplication.clipboard().setMimeData(copied)
            self._session.reported.emit("Copied the example. Paste it into a word processor.")

        self._once_aligned(copy)

    def _try(self, save: Callable[[list[int]], None], rows: Sequence[int] | Longs) -> None:
        with self._page.banner.catching():
            booklet.refuse_too_many(len(rows))
            save([int(row) for row in rows])

    def _save_examples(self, rows: list[int]) -> None:
        title, style = f"Save {counted(len(rows), 'example')}", self._style
        kinds = EXAMPLES + PICTURES * (len(rows) == 1)

        def save(path: Path, project: Project) -> None:
            if (suffix := path.suffix.lower()) == ".pdf":
                self._write(path, rows, booklet.examples(self._page, project, rows, style))
            elif suffix in (".svg", ".png") and len(rows) == 1:
                save_figure(ExampleFigure(example(project, rows[0], style), 1), path)
                self._report(path, rows)
            elif suffix in choosing.WRITERS:
                work = partial(choosing.document, project, rows, style, suffix)
                self._start(work, partial(self._write, path, rows))
            else:
                raise InputError(f"{path.name}: the name must end in .pdf, .tex or .html.")

        if path := choose_destination(self._page, title, "examples.pdf", kinds):
            self._once_aligned(partial(save, path))

    def _save_matrices(self, rows: list[int]) -> None:
        title, look, style = f"Save {counted(len(rows), 'pair')}", self._toolbar.look(), self._style

        def save(path: Path, project: Project) -> None:
            self._write(path, rows, booklet.document(self._page, project, rows, look, style, path))

        if path := choose_destination(self._page, title, "pairs.pdf", booklet.KINDS):
            self._once_aligned(partial(save, path))

    def _write(self, path: Path, rows: list[int], content: str | bytes | None) -> None:
        if content is not None:
            work = partial(write, self._session.current, {path: [content]})
            self._start(work, lambda _: self._report(path, rows))

    def _report(self, path: Path, rows: list[int]) -> None:
        self._session.reported.emit(f"Saved {counted(len(rows), 'pair')} in {path.name}.")
