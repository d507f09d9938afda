"""Sending pairs to a colleague, and merging their work."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.team import plain_name
from wordweft.app.storage.database import SUFFIX
from wordweft.app.workflows import merging, sending
from wordweft.core.arrays import Longs
from wordweft.core.messages import Notice, counted
from wordweft.ui.asking import choose_destination
from wordweft.ui.files import PROJECTS, pick_project
from wordweft.ui.place import ANNOTATORS, Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.form import Form
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.table import TableView

USUAL_SAMPLE = 20
STARTS = {"model": "The model's links", "none": "No links", "mine": "Your corrected links"}
START_HELP = {
    "model": "Quicker to correct, but two people who start alike also agree more.",
    "none": "They link every word themselves: the strictest test of agreement.",
    "mine": "They review your work, so agreement will say little.",
}
SENDING = (
    "This writes a small project with just these pairs. Your colleague opens it in Wordweft, "
    "checks the pairs, and sends the same file back."
)
MERGING = "Their checked links and notes are kept beside yours. Nothing of yours changes."
UPDATING = "This updates {}'s earlier work. For another person, give another name."


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, listed: TableView | None = None) -> None:
        super().__init__(parent, "Send pairs to a colleague", "Save the file…")
        self._session, project = session, session.current
        self._rows: dict[str, Longs] = {"checked": project.checked_pairs().rows}
        self._pool = listed.shown_rows() if listed else np.arange(len(project.text))
        if listed:
            self._rows |= {"selected": listed.selected_rows(), "listed": self._pool}
        titles = {
            key: f"The {counted(len(rows), f'{key} pair')}"
            for key, rows in self._rows.items()
            if 0 < len(rows) <= sending.MOST_PAIRS
        }
        whole = "the list" if len(self._pool) < len(project.text) else "the corpus"
        self.which = Choice("Pairs", titles | {"sample": f"A random sample of {whole}"})
        if len(self._rows.get("selected", ())) > 1 and "selected" in titles:
            self.which.show_value("selected")
        elif "checked" not in titles:
            self.which.show_value("sample")
        self.sample = QSpinBox(minimum=1, maximum=min(len(self._pool), sending.MOST_PAIRS) or 1)
        self.sample.setValue(USUAL_SAMPLE)
        self.name, self.start = QLineEdit(), Choice("Start from", STARTS)
        self.notes = QCheckBox("Send your notes too")
        self._form = form = Form()
        form.add_row("&Colleague", self.name, "Their work will come back under this name.")
        form.add_row("&Pairs", self.which, "")
        form.add_row("&How many", self.sample, "")
        form.add_row("&Start from", self.start, START_HELP["model"])
        form.add_row("", self.notes, "")
        self.arrange(muted(SENDING), form, None)
        self.setMinimumSize(560, 340)
        for choice in self.which, self.start:
            choice.chosen.connect(self._explain)
        self.confirm.clicked.connect(self._send)
        self._explain()

    def _explain(self) -> None:
        self._form.set_row_visible(self.sample, self.which.key == "sample")
        self._form.set_help(self.start, START_HELP[self.start.key])

    def _send(self) -> None:
        session, project, name = self._session, self._session.current, plain_name(self.name.text())
        words = "".join(c if c.isalnum() else " " for c in name).split() or ["colleague"]
        suggested = "-".join([project.stem, "for", *words]) + SUFFIX
        if not (path := choose_destination(self, "Save the pairs to send", suggested, PROJECTS)):
            return
        if self.which.key == "sample":
            seed = int(np.random.default_rng().integers(1 << 30))  # another each time
            rows = sending.chosen_rows(project, self._pool, sample=self.sample.value(), seed=seed)
        else:
            rows = sending.chosen_rows(project, self._rows[self.which.key])
        work = partial(
            sending.send, project, path, rows, name, self.start.key, self.notes.isChecked()
        )

        def sent(notices: list[Notice]) -> None:
            done = f"Saved {counted(len(rows), 'pair')} in {path.name}. Send it to your colleague."
            _tell(session, [Notice(done), *notices])

        if session.saver.path and path.exists() and path.samefile(session.saver.path):
            session.failed.emit(f"{path.name} is this project itself. Choose another name.")
        else:
            session.start_job("Writing the pairs", work, sent)
        self.accept()


class MergeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, theirs: Project, path: Path) -> None:
        super().__init__(parent, "Merge a colleague's work", "Merge")
        self._session, self._theirs, self._title = session, theirs, path.name
        self.name, self._form = QLineEdit(merging.suggested_name(theirs)), Form()
        self._form.add_row("&Whose work", self.name, MERGING)
        self.arrange(muted(path.name), self._form)
        self.setMinimumWidth(520)
        self.name.textChanged.connect(self._explain)
        self.confirm.clicked.connect(self._confirm)
        self._explain()

    def _explain(self) -> None:
        known = self._session.current.team.find(self.name.text())
        self._form.set_help(self.name, UPDATING.format(known.name) if known else MERGING)
        self.confirm.setEnabled(bool(self.name.text().strip()))

    def _confirm(self) -> None:
        _merge(self._session, self._theirs, self.name.text(), self._title)
        self.accept()


def merge_work(parent: QWidget, session: Session) -> None:
    def opened(path: Path, theirs: Project) -> None:
        MergeDialog(parent.window(), session, theirs, path).open()

    if path := pick_project(parent, "Your colleague's project"):
        work = partial(merging.open_theirs, path, session.saver.path)
        session.start_job("Opening", work, partial(opened, path))


def _merge(session: Session, theirs: Project, name: str, title: str) -> None:
    before = session.current

    def merged(outcome: tuple[Project, list[Notice]]) -> None:
        (after, notices), now = outcome, session.current
        if (now.text, now.team) != (before.text, before.team):  # edited meanwhile
            _merge(session, theirs, name, title)
            return
        session.edit("merging a colleague's work", replace(now, team=after.team))
        session.go(ANNOTATORS if now.run else Place("alignments"))
        _tell(session, notices)

    session.start_job("Merging", lambda: merging.merge(before, theirs, name, title), merged)


def _tell(session: Session, notices: list[Notice]) -> None:
    """The first only sums up, so it needs no banner alone."""
    (session.noticed if notices[1:] else session.reported).emit(" ".join(n.text for n in notices))
