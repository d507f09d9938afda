"""Choose a format, see what it is for and how it looks, and write it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QStackedWidget, QWidget

from wordweft.app.exports.export import Export, ExportOptions
from wordweft.app.exports.preparing import prepare
from wordweft.app.exports.preview import ExportPreview, preview
from wordweft.app.exports.registry import EXPORTS, ExportFormat
from wordweft.app.project.project import Project
from wordweft.app.workflows.pipeline import caught_up
from wordweft.app.workflows.writing import write
from wordweft.core.messages import counted
from wordweft.core.work import Work, portion
from wordweft.ui.asking import ANY_FILE, ask, choose_destination
from wordweft.ui.export.choices import ExportChoices
from wordweft.ui.export.subjects import SUBJECTS, formats_of, subject_of
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import body, muted, subheading
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.progress import ProgressBar
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

T = TypeVar("T")
WIDEST_COLUMN = 220
USUAL = "pharaoh", "classes", "pairs"  # the first that the project can give is offered


class PreviewPane(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.table = TableView("Preview")
        self.addWidget(self.text)
        self.addWidget(self.table)

    def show_text(self, text: str, placeholder: str = "") -> None:
        self.text.setPlainText(text)
        self.text.setPlaceholderText(placeholder)
        self.setCurrentWidget(self.text)

    def show_cells(self, text: str) -> None:
        """Tab-separated, under a line of headings. A long line may have been cut short."""
        titles, *rows = (line.split("\t") for line in text.rstrip("\n").split("\n"))

        def column(place: int, title: str) -> Column:
            cells = [row[place] if place < len(row) else "…" for row in rows]
            widest = max(map(self.fontMetrics().horizontalAdvance, [title, *cells]))
            return Column(title, cells.__getitem__, width=min(widest + 24, WIDEST_COLUMN))

        self.table.set_table([column(*each) for each in enumerate(titles)], len(rows))
        self.setCurrentWidget(self.table)


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        format_name: str = "",
        options: ExportOptions | None = None,
    ) -> None:
        super().__init__(parent.window(), "Export", "Export…")
        self._session, self._project = session, session.current
        self._previewing, self._writing = Task(self), Task(self)
        self.subjects, self.format = QListWidget(), Choice("Format")
        self.subjects.setAccessibleName("What to export")
        self.subjects.ensurePolished()  # or its rows are laid out without the style's padding
        self.subjects.addItems(SUBJECTS)
        self.title, self.purpose, self.names = subheading(), body(), muted()
        self.choices = ExportChoices(self._project, options or ExportOptions())
        self.banner = Banner()
        self.preview = PreviewPane()
        self.progress = ProgressBar("Writing")
        self._lay_out()

        self.subjects.currentTextChanged.connect(self._show_subject)
        self.format.chosen.connect(self._show_format)
        self.choices.changed.connect(self._show_preview)
        self.confirm.clicked.connect(self._choose_place)
        for task in self._previewing, self._writing:
            task.failed.connect(self._show_failure)
            self.finished.connect(task.cancel)
        self._writing.started.connect(self._show_writing)
        self._writing.ended.connect(self._show_writing)
        self._writing.progressed.connect(self.progress.show_progress)
        usual = next((name for name in USUAL if self._has_all_for(EXPORTS[name])), USUAL[-1])
        self.choose(format_name or usual)

    def choose(self, name: str) -> None:
        with QSignalBlocker(self.subjects):
            self.subjects.setCurrentRow(SUBJECTS.index(subject_of(name)))
        self._show_subject(subject_of(name), name)

    @property
    def _kind(self) -> ExportFormat:
        return EXPORTS[self.format.key]

    def _has_all_for(self, kind: ExportFormat) -> bool:
        project = self._project
        if kind.needs_translation and project.is_one_sided:
            return False
        return {"text": project, "links": project.run, "classes": project.grouping}[
            kind.needs
        ] is not None

    def _caught_up(self, then: Callable[[Project], Work[T]]) -> Work[T]:
        """A pair that was changed a moment ago must not be written without its links."""
        return (yield from then((yield from portion(caught_up(self._project), 0, 0))))

    def _suggested_name(self) -> str:
        part = "-subcorpus" * bool(self.choices.options().where)
        return f"{self._project.stem}{part}-{self.format.key}{self.choices.suffix()}"

    def _show_subject(self, subject: str, name: str = "") -> None:
        self.format.offer(formats_of(subject))
        self.format.show_value(name or self.format.keys[0])
        self.format.setVisible(several := self.format.count() > 1)
        self.title.setText("Format" if several else subject)
        self._show_format()

    def _show_format(self) -> None:
        self.purpose.setText(self._kind.purpose)
        self.choices.show_for(self._kind)
        self._show_preview()

    def _show_preview(self) -> None:
        asked = self._kind, Path(self._suggested_name()), self.choices.options()
        self.banner.hide()
        self.names.clear()
        self.preview.show_text("", "Preparing a preview…")
        self._show_writing()
        self._previewing.start(
            lambda: self._caught_up(lambda p: preview(p, *asked)), self._fill_preview
        )

    def _fill_preview(self, found: ExportPreview) -> None:
        tabular = self.choices.suffix() in (".tsv", ".xlsx")
        (self.preview.show_cells if tabular else self.preview.show_text)(found.text)
        beside = f" Beside it: {', '.join(found.names[1:])}." if found.names[1:] else ""
        self.names.setText(f"The beginning of {found.names[0]}.{beside}")
        self.banner.show_message(" ".join(notice.text for notice in found.notices), "notice")

    def _choose_place(self) -> None:
        kind, options, suffix = self._kind, self.choices.options(), self.choices.suffix()
        title = f"Export: {kind.title}" if suffix else "Name a new folder for the files"
        filters = f"{kind.title} (*{suffix})" if suffix else ANY_FILE
        if path := choose_destination(self, title, self._suggested_name(), filters):
            self._writing.start(
                lambda: self._caught_up(lambda p: prepare(kind, p, path, options)),
                lambda made: self._write(made, path),
            )

    def _write(self, export: Export, chosen: Path) -> None:
        # The file dialog asked only about the name that was typed.
        present = [path.name for path in export.files if path != chosen and path.exists()]
        if present and not ask(self, f"This would replace {', '.join(present)}.", "Replace"):
            return

        def written(removed: list[Path]) -> None:
            folder = next(iter(export.files)).parent
            gone = f", and removed {', '.join(path.name for path in removed)}" * bool(removed)
            wrote = f"Wrote {counted(len(export.files), 'file')} in {folder}"
            which = ", of the sub-corpus only" * bool(self.choices.options().where)
            self._session.reported.emit(wrote + which + gone)
            self.accept()

        self._writing.start(
            partial(write, self._project, export.files, outdated=export.outdated), written
        )

    def _show_writing(self) -> None:
        writing = self._writing.running
        self.progress.setVisible(writing)
        self.confirm.setEnabled(self._has_all_for(self._kind) and not writing)
        for part in self.subjects, self.format:
            part.setEnabled(not writing)

    def _show_failure(self, message: str) -> None:
        self.preview.text.setPlaceholderText("")
        self.banner.show_message(message, "error")

    def _lay_out(self) -> None:
        self.subjects.setFixedWidth(self.fontMetrics().averageCharWidth() * 24)
        self.title.setMinimumHeight(self.format.sizeHint().height())
        top = across(self.title, self.format, None)
        parts = top, self.purpose, self.choices, self.banner, self.preview, self.names
        details = stacked(*parts, grow=self.preview, gap=10)
        self.arrange(
            across(self.subjects, details, grow=details, gap=16), beside_buttons=self.progress
        )
        self.resize(900, 620)
