"""The open project's text: its documents, how it is split, and the work that no longer fits it."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTabWidget

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents, editing
from wordweft.core.formats.registry import FORMATS
from wordweft.ui import files
from wordweft.ui.pages.importing.flagged import FlaggedWork
from wordweft.ui.pages.importing.joins import SuggestedJoins
from wordweft.ui.pages.importing.options_form import OptionsForm
from wordweft.ui.pages.importing.preview import Preview
from wordweft.ui.pages.importing.review.panel import Review
from wordweft.ui.pages.importing.word_list import WordListField
from wordweft.ui.place import DOCUMENTS, FLAGGED, JOINS, REVIEW, Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button, menu_button, toggle_button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, holder, one_above_another, sidebar, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column

PAIR = "Pair the sentences"
PAIRS, WORK = "Sentence pairs", "Flagged work"
TABS = DOCUMENTS, REVIEW, FLAGGED, JOINS
KEPT = "Your work stays with its words, and Undo takes any of this back."


class ProjectPanel(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Project | None = None
        self._has_flags = False
        self.documents, self.preview = TableView("Documents"), Preview()
        self.documents.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.add = menu_button("Add", "import")
        self.replace, self.remove = button("Replace…"), button("Remove")
        self.replace.setToolTip("Put its revised version in this document's place")
        self.cure, self.form = Banner(), OptionsForm()
        self.form.offer("splitting")
        self.split = button("Split anew")
        self.unfold = toggle_button("Tokenising", "Change how the text is split into words")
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
        for part in self.add, self.replace:
            part.setEnabled(not busy)
        self.remove.setVisible(len(project.documents) > 1)
        self._offer_tabs()
        self.split.setEnabled(not busy and self.form.options() != self.form.shown_options)
        self.review.refresh()
        self.flagged.refresh()
        self.word_list.refresh(project)
        self.joins.refresh()

    def visit(self, place: Place) -> None:
        index = next((n for n, each in enumerate(TABS) if each.tab == place.tab), 0)
        self.setTabVisible(index, True)
        self.setCurrentIndex(index)
        if place.tab == REVIEW.tab:
            self.review.turn_to(place.row)

    def place(self) -> Place:
        place = TABS[self.currentIndex()]
        return replace(place, row=self.review.row) if place is REVIEW else place

    def forget(self) -> None:
        self._shown = None
        self.preview.show_project(None)
        self.review.forget()
        self.flagged.forget()
        self.joins.forget()
        for table in self.documents, self.flagged.table, self.joins.table:
            table.set_table([], 0)  # their columns hold the project
        self.setCurrentIndex(0)

    def _offer_tabs(self) -> None:
        """Those with nothing to list stay away, unless the user is there."""
        has_links = bool(self._shown and self._shown.run and not self._shown.is_one_sided)
        for tab, applies in (self.flagged, self._has_flags), (self.joins, has_links):
            self.setTabVisible(self.indexOf(tab), applies or tab is self.currentWidget())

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
        name = self._document.name
        remark = f"Removed {name}. Undo brings it back."
        self._session.try_edit("removing a document", lambda p: documents.remove(p, name), remark)

    def _split_anew(self) -> None:
        change = partial(editing.retokenise, options=self.form.options())
        self._session.edit_slowly("splitting anew", "Splitting into words", change)

    def _count_doubts(self, count: int) -> None:
        self.setTabText(self.indexOf(self.review), PAIRS + f" ({count:,} doubtful)" * bool(count))

    def _count_flags(self, count: int) -> None:
        self.setTabText(self.indexOf(self.flagged), WORK + f" ({count:,})" * bool(count))
        self._has_flags = count > 0
        self._offer_tabs()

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
        self.currentChanged.connect(self._offer_tabs)
        self.review.counted.connect(self._count_doubts)
        self.flagged.counted.connect(self._count_flags)

    def _lay_out(self) -> None:
        buttons = stacked(self.add, self.replace, self.remove, self.unfold, None)
        listed = holder(across(self.documents, buttons, grow=self.documents))
        both = one_above_another(listed, holder(stacked(self.cure, self.preview)), 16)
        parts = self.form, across(self.split, None), self.word_list, muted(KEPT)
        settings = sidebar(holder(stacked(*parts, None, margins=(10, 0, 0, 0))))
        settings.hide()
        self.unfold.toggled.connect(settings.setVisible)
        self.tabBar().setAccessibleName("The corpus")
        self.addTab(holder(across(both, settings, grow=both)), "Documents")
        self.addTab(self.review, PAIRS)
        self.addTab(self.flagged, WORK)
        self.addTab(self.joins, "Suggested joins")
