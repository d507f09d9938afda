"""The open project's documents, and files being read, which change nothing until the user says."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents, reading
from wordweft.app.workflows.pairing import left_unpaired
from wordweft.app.workflows.running_text import NotTranslations
from wordweft.core.formats.corpora.reading import Reading, side_by_side
from wordweft.core.formats.options import ChoiceNeeded
from wordweft.core.formats.pairing import OneSide, PairingNeeded, UnequalFiles
from wordweft.core.messages import first_of
from wordweft.ui import files
from wordweft.ui.asking import choose_file
from wordweft.ui.pages.importing.options_form import OptionsForm
from wordweft.ui.pages.importing.preview import Preview
from wordweft.ui.pages.importing.project_panel import PAIR, ProjectPanel
from wordweft.ui.pages.page import NextStep, Page
from wordweft.ui.place import REVIEW, Place
from wordweft.ui.session import Change, Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, tooltip
from wordweft.ui.widgets.layouts import across, holder, sidebar
from wordweft.ui.widgets.progress import ProgressBar
from wordweft.ui.worker import Task

MOST_NAMES = 3
ANYWAY = "Pair anyway"
ONE_LANGUAGE = (
    "{} holds only one side of a corpus. Run groups its words into classes. To align it, add its "
    "translation. If it has both languages, choose its Format."
)


class ImportPage(Page):
    key = "import"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._paths: list[Path] = []  # none while the open project is on view
        self._document: str | None = None  # as in Place
        self._read: Project | None = None  # read here, and not yet the session's
        self._change: tuple[Change, Project] | None = None  # what makes it, and from what
        self._run_when_read = False
        self._reading = Task(self)
        self._comparing = Task(self)  # files of unequal length, which cannot be run
        self.names = muted(wrap=False)
        self.choose = button("Other files…", "open")
        self.progress = ProgressBar("Reading")
        self.cancel = button("Cancel")
        self.add_instead = button("Add to the project", "import")
        self.keep = button("")
        self.keep.setToolTip(
            tooltip("To change the text or the settings, or to use a saved model or other links")
        )
        self.run_button = button("Run", "run", primary=True)
        self.confirm = button("", "check", primary=True)
        self.form, self.preview, self.project = OptionsForm(), Preview(), ProjectPanel(session)
        self._modes = QStackedWidget()
        self._lay_out_parts()
        self._connect()

    def next_step(self) -> NextStep | None:
        return None if self._paths or self.session.project else self.open_a_corpus()

    def visit(self, place: Place) -> None:
        self._leave_files()
        self.project.visit(place)
        if place.files:
            self._paths, self._document = list(place.files), place.document
            self.form.offer("reading" if place.document is not None else "all")
            self.form.reset(len(place.files))
            self._read_files()

    def place(self) -> Place:
        return Place(self.key) if self._paths else self.project.place()

    def refresh(self) -> None:
        reading, read, paths = self._reading.running, self._read is not None, self._paths
        is_new = bool(paths) and self._document is None
        self.names.setText(first_of([path.name for path in paths], MOST_NAMES, "  +  "))
        self._modes.setCurrentIndex(0 if paths else 1)
        self.choose.setVisible(bool(paths))
        self.progress.setVisible(reading)
        self.cancel.setVisible(reading or (bool(paths) and not is_new))
        self.add_instead.setVisible(is_new and self.session.project is not None)
        self.keep.setVisible(is_new and read and not reading)
        self.keep.setText("Review the pairing" if self._was_paired else "Open without running")
        self.run_button.setVisible(is_new or not paths)
        self.run_button.setEnabled(read or reading if paths else not self.session.busy)
        self.confirm.setVisible(bool(paths) and not is_new)
        self.confirm.setText("Replace the document" if self._document else "Add to the project")
        self.confirm.setEnabled(read)
        if not paths:
            self.project.refresh()

    def run(self) -> None:
        if self._reading.running:
            self._run_when_read = True
        elif self._read is None:
            if self.session.project and not self._paths:
                self.session.run()
        elif self._document is not None:
            self._confirm()
            self.session.run()
        elif self._adopt():
            self.session.run()

    def _open_without_running(self) -> None:
        was_paired = self._was_paired
        if self._adopt():
            page = "alignments" if self.session.current.run else "training"
            self.session.go(REVIEW if was_paired else Place(page))

    @property
    def _was_paired(self) -> bool:
        return self._read is not None and any(d.options.documents for d in self._read.documents)

    def _adopt(self) -> bool:
        project = self._read
        if not files.may_leave(self, self.session):
            return False
        self.session.adopt(project)
        return True

    def _confirm(self) -> None:
        assert self._change and self._read
        title = "replacing a document" if self._document else "adding documents"
        made = *self._change, self._read
        self._leave_files()
        self.session.conclude_edit(title, "Reading", *made)
        self.project.documents.setFocus()

    def _leave_files(self) -> None:
        self._paths, self._read, self._change = [], None, None
        self._reading.cancel()
        self._comparing.cancel()
        self.banner.hide()
        self.preview.show_project(None)
        self.catch_up()

    def _forget_project(self) -> None:
        self.project.forget()
        self._leave_files()

    def _choose_files(self) -> None:
        if self._document:
            files.choose_revision(self, self.session, self._document)
        else:
            files.choose_corpus(self, self.session, add=self._document is not None)

    def _add_instead(self) -> None:
        self.visit(Place(self.key, files=tuple(self._paths), document=""))

    def _add_translation(self) -> None:
        if path := choose_file(self, "The file of translations"):
            self.visit(Place(self.key, files=(*self._paths, path), document=self._document))

    def _read_files(self, one_sided: bool = False) -> None:
        paths, options = list(self._paths), self.form.options()
        options = replace(options, one_sided=True, swap=False) if one_sided else options
        self._read, self._change, self._run_when_read = None, None, False
        self._comparing.cancel()
        self.banner.hide()
        self.progress.setValue(0)

        def previewed(project: Project) -> None:
            self.form.show_origin(project.documents[0])
            self.preview.show_project(project, whole=False)
            self._reading.start(lambda: reading.read(paths, options), self._show_read)

        if self._document is None:
            self._reading.start(lambda: reading.preview(paths, options), previewed)
            return
        change: Change = partial(documents.add, paths=paths, options=options)
        if name := self._document:
            change = partial(documents.replace_document, name=name, paths=paths, options=options)
        self._change = change, self.session.current
        self._reading.start(partial(change, self.session.current), self._show_read)

    def _show_read(self, project: Project) -> None:
        known = self._change[1].documents if self._change else ()
        new = [each for each in project.documents if not any(each is old for old in known)]
        self._read = project
        self.form.show_origin(new[0])
        self.preview.show_project(project, new)
        if self._run_when_read:
            self.run()
        elif cured := [each for each in project.reading_notices(new) if each.needs_pairing]:
            self.banner.show_message(cured[0].text, "notice", PAIR, self.form.ask_for_pairing)
            self.preview.turn_to(next(iter(cured[0].rows), 0))
        elif names := [each.name for each in new if left_unpaired(project.text, each)]:
            text = f"Left unpaired, as their texts seem unrelated: {', '.join(names[:MOST_NAMES])}."
            self.banner.show_message(text, "notice", ANYWAY, self.form.pair_anyway)
        elif self._document:
            text = f"This will replace {self._document}. Your work stays on all that is unchanged."
            self.banner.show_message(text)
        elif self._document is None and project.is_one_sided:
            text = ONE_LANGUAGE.format(project.title)
            self.banner.show_message(text, "notice", "Add a second file…", self._add_translation)
        elif self._document is None and self.session.project:
            text = "This will be a new project. The one that is open now is not changed."
            self.banner.show_message(text, "info", "Back to the open project", self._leave_files)

    def _cancel(self) -> None:
        if self._document is not None:
            self._leave_files()
            return
        self._reading.cancel()
        self.banner.show_message("Reading was cancelled.", "info", "Read again", self._read_files)

    def _show_failure(self, message: str) -> None:
        self.preview.show_project(None)
        if isinstance(error := self._reading.error, ChoiceNeeded):
            self.form.show_choices(error.choices)
            self.banner.show_message(message, "notice")
        elif isinstance(error, NotTranslations):
            self.banner.show_message(message, "error", ANYWAY, self.form.pair_anyway)
        elif isinstance(error, PairingNeeded):
            self.banner.show_message(message, "error", PAIR, self.form.ask_for_pairing)
            if isinstance(error, UnequalFiles):
                work = partial(side_by_side, error, self.form.options())
                self._comparing.start(work, partial(self._show_side_by_side, error.row))
        elif isinstance(error, OneSide) and self._document is None:
            self._read_files(one_sided=True)
        elif len(self._paths) == 1 and self._paths[0].is_file():
            self.banner.show_message(message, "error", "Add a second file…", self._add_translation)
        else:
            self.show_error(message)

    def _show_side_by_side(self, row: int, reading: Reading) -> None:
        self.preview.show_project(Project.of(reading.corpus, Document(notices=reading.notices)))
        self.preview.turn_to(row)

    def _connect(self) -> None:
        self.choose.clicked.connect(self._choose_files)
        self.cancel.clicked.connect(self._cancel)
        self.add_instead.clicked.connect(self._add_instead)
        self.keep.clicked.connect(self._open_without_running)
        self.run_button.clicked.connect(self.run)
        self.confirm.clicked.connect(self._confirm)
        self.form.changed.connect(self._read_files)
        self._reading.progressed.connect(self.progress.show_progress)
        self._reading.failed.connect(self._show_failure)
        self._reading.started.connect(self.catch_up)
        self._reading.ended.connect(self.catch_up)
        self.session.adopted.connect(self._forget_project)

    def _lay_out_parts(self) -> None:
        self.names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tools.addWidget(self.names, 1)
        steps = self.add_instead, self.keep, self.run_button, self.confirm
        for part in self.progress, self.cancel, self.choose, *steps:
            self.tools.addWidget(part)
            part.hide()
        self._modes.addWidget(holder(across(sidebar(self.form), self.preview, grow=self.preview)))
        self._modes.addWidget(self.project)
        self.body.addWidget(self._modes)
