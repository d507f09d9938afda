"""Saving the figure on view, and pairs as numbered examples or as matrices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from wordweft.app.exports.examples import choosing, html
from wordweft.app.views.pairs.interlinear import Style, example, plain_text
from wordweft.app.workflows.pipeline import caught_up
from wordweft.app.workflows.writing import write
from wordweft.core.arrays import Longs
from wordweft.core.messages import InputError, counted
from wordweft.core.work import Work
from wordweft.ui.asking import choose_destination
from wordweft.ui.figures.example import ExampleFigure
from wordweft.ui.figures.saving import save_figure
from wordweft.ui.pages.alignments import booklet
from wordweft.ui.pages.alignments.pair_panel import PairPanel
from wordweft.ui.pages.alignments.pair_table import PairTable
from wordweft.ui.pages.alignments.toolbar import Toolbar
from wordweft.ui.pages.page import Page
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import menu_button

EXAMPLES = "PDF document (*.pdf);;LaTeX (*.tex);;Web page, for Word (*.html)"
PICTURES = ";;SVG drawing (*.svg);;PNG image (*.png)"


class SaveMenu(QObject):
    def __init__(self, page: Page, pair: PairPanel, table: PairTable, toolbar: Toolbar) -> None:
        super().__init__(page)
        self._page, self._session, self._task = page, page.session, page.task()
        self._pair, self._table, self._toolbar = pair, table, toolbar
        self.button = menu_button("Save figure", "save")
        self.with_links = QAction("Show linked words in glossed examples", self, checkable=True)
        self.copy = add_action(
            pair.matrix, "Copy as an example", "copy", self._copy, "Ctrl+Shift+C"
        )
        pair.interlinear.addAction(self.copy)
        self.button.menu().aboutToShow.connect(self._fill)

    @property
    def _style(self) -> Style:
        return replace(self._pair.views.style, with_links=self.with_links.isChecked())

    def _fill(self) -> None:
        menu, view = self.button.menu(), self._pair.views.view
        menu.clear()
        name = view.accessibleName().lower()
        menu.addAction(f"The {name} as PDF, SVG or PNG…", view.figure_actions.save.trigger)
        menu.addSeparator()
        menu.addAction("This pair as a numbered example…", self._save_this)
        menu.addAction(self.copy)
        lists = {"selected": self._table.selected_rows(), "listed": self._table.shown_rows()}
        for form, save in ("examples", self._save_examples), ("matrices", self._save_matrices):
            menu.addSeparator()
            for which, rows in lists.items():
                text = f"{counted(len(rows), f'{which} pair')} as {form}…"
                action = menu.addAction(text, partial(self._try, save, rows))
                action.setEnabled(len(rows) > 0)
        menu.addSeparator()
        menu.addActions([self.with_links, self._toolbar.plain])

    def _copy(self) -> None:
        examples = [example(self._session.current, self._pair.corrector.row, self._style)]
        copied = QMimeData()
        copied.setHtml(html.document(examples))
        copied.setText(plain_text(examples))
        QApplication.clipboard().setMimeData(copied)
        self._session.reported.emit("Copied the example. Paste it into a word processor.")

    def _save_this(self) -> None:
        self._try(self._save_examples, [self._pair.corrector.row])

    def _try(self, save: Callable[[list[int]], None], rows: Sequence[int] | Longs) -> None:
        self._page.banner.hide()
        try:
            booklet.refuse_too_many(len(rows))
            save([int(row) for row in rows])
        except InputError as error:
            self._page.show_error(str(error))

    def _save_examples(self, rows: list[int]) -> None:
        title, kinds = (
            f"Save {counted(len(rows), 'example')}",
            EXAMPLES + PICTURES * (len(rows) == 1),
        )
        if not (path := choose_destination(self._page, title, "examples.pdf", kinds)):
            return
        project, style, suffix = self._session.current, self._style, path.suffix.lower()

        def written() -> Work[object]:
            aligned = yield from caught_up(project)
            text = yield from choosing.document(aligned, rows, style, suffix)
            return (yield from write(project, {path: [text]}))

        if suffix == ".pdf":
            self._write(path, rows, booklet.examples(self._page, project, rows, style))
        elif suffix in (".svg", ".png") and len(rows) == 1:
            save_figure(ExampleFigure(example(project, rows[0], style), 1), path)
            self._report(path, rows)
        elif suffix in choosing.WRITERS:
            self._task.start(written, lambda _: self._report(path, rows))
        else:
            raise InputError(f"{path.name}: the name must end in .pdf, .tex or .html.")

    def _save_matrices(self, rows: list[int]) -> None:
        title, look = f"Save {counted(len(rows), 'pair')}", self._toolbar.look()
        if path := choose_destination(self._page, title, "pairs.pdf", booklet.KINDS):
            project = self._session.current
            self._write(
                path, rows, booklet.document(self._page, project, rows, look, self._style, path)
            )

    def _write(self, path: Path, rows: list[int], content: bytes | None) -> None:
        if content is not None:
            work = partial(write, self._session.current, {path: [content]})
            self._task.start(work, lambda _: self._report(path, rows))

    def _report(self, path: Path, rows: list[int]) -> None:
        self._session.reported.emit(f"Saved {counted(len(rows), 'pair')} in {path.name}.")
