"""Read files with a live preview. Nothing replaces the open project until the user says so."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import reading
from wordweft.core.formats.corpora.reading import Reading, side_by_side
from wordweft.core.formats.options import ChoiceNeeded
from wordweft.core.formats.pairing import UnequalFiles
from wordweft.ui import files
from wordweft.ui.file_dialogs import choose_file
from wordweft.ui.pages.importing.options_form import OptionsForm
from wordweft.ui.pages.importing.preview import Preview
from wordweft.ui.pages.page import NextStep, Page
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, tooltip
from wordweft.ui.widgets.layouts import across, scrolling
from wordweft.ui.widgets.progress import ProgressBar
from wordweft.ui.worker import Task


class ImportPage(Page):
    key = "import"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._paths: list[Path] = []
        self._read: Project | None = None  # read here, and not yet the session's
        self._run_when_read = False
        self._reading = Task(self)
        self._comparing = Task(self)  # files of unequal length, which cannot be run
        self.names = muted(wrap=False)
        self.choose = button("Other files…", "open")
        self.progress = ProgressBar("Reading")
        self.cancel = button("Cancel")
        self.keep = button("Open without running")
        self.keep.setToolTip(
            tooltip("To change the settings, or to use a saved model or other links")
        )
        self.run_button = button("Run", "run", primary=True)
        self.form, self.preview = OptionsForm(), Preview()
        self._lay_out_parts()

        self.choose.clicked.connect(self._choose_files)
        self.cancel.clicked.connect(self._cancel)
        self.keep.clicked.connect(self._open_without_running)
        self.run_button.clicked.connect(self.run)
        self.form.changed.connect(self._read_files)
        self._reading.progressed.connect(self.progress.show_progress)
        self._reading.failed.connect(self._show_failure)
        self._reading.started.connect(self.catch_up)
        self._reading.ended.connect(self.catch_up)
        session.adopted.connect(self._show_open_project)
        self._show_open_project()

    def next_step(self) -> NextStep | None:
        return None if self._paths or self.session.project else self.open_a_corpus()

    def visit(self, place: Place) -> None:
        self._paths = list(place.files)
        self.preview.show_project(None)
        self.form.show_origin(Document(tuple(map(str, place.files)), tokenised=False))
        self._read_files()

    def refresh(self) -> None:
        reading = self._reading.running
        self.names.setText("  +  ".join(path.name for path in self._paths))
        self.progress.setVisible(reading)
        self.cancel.setVisible(reading)
        self.keep.setVisible(self._read is not None and not reading)
        ready = self._read is not None or (self._shows_open_project and not self.session.busy)
        self.run_button.setEnabled(ready or reading)

    def run(self) -> None:
        if self._reading.running:
            self._run_when_read = True
        elif self._read is not None:
            if self._adopt():
                self.session.run()
        elif self.session.project:
            self.session.run()

    def _open_without_running(self) -> None:
        if self._adopt():
            self.session.go(Place("alignments" if self.session.current.run else "training"))

    def _adopt(self) -> bool:
        project = self._read
        if not files.may_leave(self, self.session):
            return False
        self.session.adopt(project)
        return True

    def _show_open_project(self) -> None:
        project = self.session.project
        origin = project.origin if project else Document(tokenised=False)
        self._paths, self._read = [Path(name) for name in origin.files], None
        self._shows_open_project = project is not None
        self._reading.cancel()
        self._comparing.cancel()
        self.banner.hide()
        self.form.show_origin(origin)
        self.preview.show_project(None)
        self.preview.show_project(project)

    def _choose_files(self) -> None:
        files.choose_corpus(self, self.session)

    def _add_translation(self) -> None:
        if path := choose_file(self, "The file of translations"):
            self.visit(Place(self.key, files=(*self._paths, path)))

    def _read_files(self) -> None:
        paths, options = list(self._paths), self.form.options()
        if self._shows_open_project and not all(path.is_absolute() for path in paths):
            text = "A saved project does not record where its files are. Choose them again."
            self.form.show_origin(self.session.current.origin)
            self.banner.show_message(text, "info", "Choose the files…", self._choose_files)
            return
        self._read, self._shows_open_project, self._run_when_read = None, False, False
        self._comparing.cancel()
        self.banner.hide()

        def previewed(project: Project) -> None:
            self.form.show_origin(project.origin)
            self.preview.show_project(project, whole=False)
            self._reading.start(lambda: reading.read(paths, options), self._show_read)

        self.progress.setValue(0)
        self._reading.start(lambda: reading.preview(paths, options), previewed)

    def _show_read(self, project: Project) -> None:
        self._read = project
        self.form.show_origin(project.origin)
        self.preview.show_project(project)
        if self._run_when_read:
            self.run()
        elif self.session.project:
            text = "This will be a new project. The one that is open now is not changed."
            self.banner.show_message(text, "info", "Back to the open project", self._go_back)

    def _go_back(self) -> None:
        self._show_open_project()
        self.catch_up()

    def _cancel(self) -> None:
        self._reading.cancel()
        self.banner.show_message("Reading was cancelled.", "info", "Read again", self._read_files)

    def _show_failure(self, message: str) -> None:
        self.preview.show_project(None)
        if isinstance(error := self._reading.error, ChoiceNeeded):
            options = self.form.options()
            origin = Document(tuple(map(str, self._paths)), options, tokenised=options.tokenised)
            self.form.show_origin(replace(origin, choices=error.choices))
            self.banner.show_message(message, "notice")
        elif isinstance(error, UnequalFiles):
            self.show_error(message)
            unequal, options = error, self.form.options()
            self._comparing.start(lambda: side_by_side(unequal, options), self._show_side_by_side)
        elif len(self._paths) == 1 and self._paths[0].is_file():
            self.banner.show_message(message, "error", "Add a second file…", self._add_translation)
        else:
            self.show_error(message)

    def _show_side_by_side(self, reading: Reading) -> None:
        self.preview.show_project(Project.of(reading.corpus, Document(notices=reading.notices)))

    def _lay_out_parts(self) -> None:
        self.names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tools.addWidget(self.names, 1)
        for part in self.progress, self.cancel, self.choose, self.keep, self.run_button:
            self.tools.addWidget(part)
        settings = scrolling(self.form)
        settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        settings.setFixedWidth(self.fontMetrics().averageCharWidth() * 44)
        self.body.addLayout(across(settings, self.preview, grow=self.preview))
