"""The open project's text: its documents, how it is split, and the work that no longer fits it."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTabWidget, QWidget

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents, editing
from wordweft.core.formats.registry import FORMATS
from wordweft.core.messages import InputError
from wordweft.ui import files
from wordweft.ui.pages.importing.flagged import FlaggedWork
from wordweft.ui.pages.importing.joins import SuggestedJoins
from wordweft.ui.pages.importing.options_form import OptionsForm
from wordweft.ui.pages.importing.preview import Preview
from wordweft.ui.pages.importing.review.panel import Review
from wordweft.ui.pages.importing.word_list import WordListField
from wordweft.ui.place import REVIEW, Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button, menu_button
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import across, holder, one_above_another, sidebar, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column

PAIR = "Pair the sentences"
PAIRS, FLAGGED = "Sentence pairs", "Flagged work"
KEPT = "Your work stays with its words, and Undo takes any of this back."


class ProjectPanel(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Project | None = None
        self.documents, self.preview = TableView("Documents"), Preview()
        self.documents.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.add = menu_button("Add", "import")
        self.replace, self.remove = button("Replace…"), button("Remove")
        self.replace.setToolTip("Put its revised version in this document's place")
        self.cure, self.form = Banner(), OptionsForm()
        self.form.offer("splitting")
        self.split, self.swap = button("Split anew"), button("Swap the sides", "parallel")
        self.review, self.flagged = Review(session), FlaggedWork(session)
        self.word_list, self.joins = WordListField(session), SuggestedJoins(session)
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        project, before, busy = self._session.current, self._shown, self._session.busy
        self._shown = project
        if before is None or before.text is not project.text:
            self._list_documents(project)
            self.preview.show_project(project, is_open=True)
            self._offer_cure(project)
        if before is None or before.text.splitting != project.text.splitting:
            self.form.show_splitting_of(project)
        for part in self.add, self.replace, self.swap:
            part.setEnabled(not busy)
        self.swap.setVisible(not project.is_one_sided)
        self.remove.setEnabled(len(project.documents) > 1)
        self.split.setEnabled(not busy and self.form.options() != self.form.shown_options)
        self.review.refresh()
        self.flagged.refresh()
        self.word_list.refresh(project)
        self.joins.refresh()

    def forget(self) -> None:
        self._shown = None
        for table in self.documents, self.flagged.table:
            table.set_table([], 0)  # their columns hold the project
        self.preview.show_project(None)
        self.review.forget()
        self.flagged.forget()
        self.joins.forget()
        self.setCurrentIndex(0)

    def _offer_cure(self, project: Project) -> None:
        def cure(row: int) -> None:
            self._session.go(replace(REVIEW, row=row))
            self.review.again.trigger()

        self.cure.hide()
        if found := [n for n in project.reading_notices() if n.needs_pairing and n.rows]:
            self.cure.show_message(found[0].text, "notice", PAIR, partial(cure, found[0].rows[0]))

    def _list_documents(self, project: Project) -> None:
        listed, current = project.documents, self.documents.current_row() or 0
        sizes = np.bincount(project.text.documents, minlength=max(d.number for d in listed) + 1)

        def kind(row: int) -> str:
            return FORMATS[name].title if (name := listed[row].format) in FORMATS else ""

        columns = [
            Column("Document", lambda row: listed[row].name),
            Column("Format", kind),
            Column("Pairs", lambda row: sizes[listed[row].number], ","),
        ]
        self.documents.set_table(columns, len(listed))
        self.documents.select_quietly(min(current, len(listed) - 1))

    @property
    def _document(self) -> Document:
        return self._session.current.documents[self.documents.current_row() or 0]

    def _show_document(self) -> None:
        start, _ = documents.rows_of(self._session.current, self._document)
        self.preview.turn_to(min(start, len(self._session.current.text) - 1), at_top=True)

    def _replace(self) -> None:
        files.choose_revision(self, self._session, self._document.name)

    def _remove(self) -> None:
        session, name = self._session, self._document.name
        try:
            session.edit("removing a document", documents.remove(session.current, name))
        except InputError as error:
            session.failed.emit(str(error))
        else:
            session.reported.emit(f"Removed {name}. Undo brings it back.")

    def _split_anew(self) -> None:
        change = partial(editing.retokenise, options=self.form.options())
        self._session.edit_slowly("splitting anew", "Splitting into words", change)

    def _show_count(self, tab: QWidget, title: str, what: str, count: int) -> None:
        self.setTabText(self.indexOf(tab), title + f" ({count:,}{what})" * bool(count))

    def _connect(self) -> None:
        session = self._session
        self.add.menu().addAction("Files…", partial(files.choose_corpus, self, session, add=True))
        self.add.menu().addAction(
            "A folder…", partial(files.choose_folder, self, session, add=True)
        )
        self.replace.clicked.connect(self._replace)
        self.remove.clicked.connect(self._remove)
        add_action(self.documents, "Replace…", "import", self.replace.click)
        add_action(self.documents, "Remove", "close", self._remove, QKeySequence.StandardKey.Delete)
        self.documents.row_changed.connect(self._show_document)
        self.preview.pairs.row_activated.connect(lambda row: session.go(Place("alignments", row)))
        self.form.changed.connect(self.refresh)
        self.split.clicked.connect(self._split_anew)
        self.swap.clicked.connect(session.swap_sides)
        self.review.counted.connect(partial(self._show_count, self.review, PAIRS, " doubtful"))
        self.flagged.counted.connect(partial(self._show_count, self.flagged, FLAGGED, ""))

    def _lay_out(self) -> None:
        buttons = stacked(self.add, self.replace, self.remove, None)
        listed = holder(across(self.documents, buttons, grow=self.documents))
        both = one_above_another(listed, holder(stacked(self.cure, self.preview)), 22)
        actions = across(self.split, self.swap, None)
        parts = self.form, actions, self.word_list, muted(KEPT)
        settings = holder(stacked(subheading("Tokenising"), *parts, None))
        self.tabBar().setAccessibleName("The corpus")
        self.addTab(holder(across(sidebar(settings), both, grow=both)), "Documents")
        self.addTab(self.review, PAIRS)
        self.addTab(self.flagged, FLAGGED)
        self.addTab(self.joins, "Suggested joins")
