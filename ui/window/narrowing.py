"""Choosing a sub-corpus, and the bar that says so above every page."""

import re
from functools import partial
from typing import Final
from unicodedata import normalize

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.subcorpus import ID, NO_VALUE, Condition, Subcorpus
from wordweft.app.views.subcorpora import Offer, values_of
from wordweft.core.messages import counted
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across, holder, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.window.page_stack import PageStack
from wordweft.ui.worker import Task

# What does not follow it, on the pages that show it.
EXCEPTIONS: Final = {
    "alignments": "",
    "lexicon": "",
    "templates": "",
    "classes": "The classes themselves, and their scores, come from all the pairs.",
    "compare": "Methods are compared on all the pairs.",
}
UNHEEDED: Final = "This page uses all the pairs."
ABOUT: Final = "The pages show and count only the pairs that fit. Training always uses them all."
ID_HELP: Final = "MRK 1 takes MRK 1:5, but not MRK 10:5. Put commas between several."
VALUE: Final = Qt.ItemDataRole.UserRole


class SubcorpusBar(Banner):
    """It cannot be dismissed: it leaves when the whole corpus is on view again."""

    def __init__(self, session: Session, pages: PageStack) -> None:
        super().__init__()
        self._session, self._pages = session, pages
        self.change, self.widen = button("Change…"), button("Whole corpus")
        for each in self.change, self.widen:
            self.add_button(each)
        self.close_button.hide()
        self.change.clicked.connect(self._change)
        self.widen.clicked.connect(session.widen)
        session.changed.connect(self._refresh)
        pages.moved.connect(self._refresh)

    def _refresh(self) -> None:
        if (project := self._session.project) and project.subcorpus:
            remark = EXCEPTIONS.get(self._pages.key, UNHEEDED)
            self.show_message(f"{project.narrowing} {remark}".strip())
        else:
            self.hide()

    def _change(self) -> None:
        SubcorpusDialog(self.window(), self._session).open()


class SubcorpusDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Narrow to a sub-corpus", "&Narrow")
        self._session, self._project = session, session.current
        self._listing, self._counting = Task(self), Task(self)
        self._chosen = {field: list(values) for field, values in self._project.subcorpus.conditions}
        offered = dict.fromkeys([*self._chosen, *self._project.varied_fields])
        self.field = Choice("Field", {name: name for name in offered if name != ID}, letters=18)
        self.search, self.values = SearchField("Find a value"), QListWidget()
        self.ids = QLineEdit(", ".join(self._chosen.pop(ID, ())))
        self.more, self.outcome = muted(), body()
        self._lay_out(has_ids=ID in offered)

        self.field.chosen.connect(self._turn)
        self.search.searched.connect(self._list)
        self.search.results_wanted.connect(self.values.setFocus)
        self.values.itemChanged.connect(self._tick)
        self.ids.textChanged.connect(self._count)
        self.confirm.clicked.connect(self._narrow)
        for task in self._listing, self._counting:
            self.finished.connect(task.cancel)
        self._list()
        self._count()

    @property
    def subcorpus(self) -> Subcorpus:
        typed = (part.strip() for part in re.split("[,;，]", normalize("NFC", self.ids.text())))
        chosen = self._chosen | {ID: list(filter(None, typed))}
        return Subcorpus(tuple(Condition(f, tuple(own)) for f, own in chosen.items() if own))

    def _turn(self) -> None:
        self.search.clear()
        self.values.clear()
        self._list()

    def _list(self) -> None:
        if field := self.field.key:
            asked = field, self.search.text().strip(), set(self._chosen.get(field, ()))
            self._listing.call(partial(values_of, self._project, *asked), self._show_values)

    def _show_values(self, offer: Offer) -> None:
        chosen, states = self._chosen.get(self.field.key, ()), Qt.CheckState
        self.values.clear()
        with QSignalBlocker(self.values):
            for value, pairs in offer.pairs.items():
                item = QListWidgetItem(f"{value[:200] or NO_VALUE}  ·  {counted(pairs, 'pair')}")
                item.setData(VALUE, value)
                item.setCheckState(states.Checked if value in chosen else states.Unchecked)
                self.values.addItem(item)
        self.more.setText(f"And {offer.more:,} more. Type a part of one to find it.")
        self.more.setVisible(offer.more > 0)

    def _tick(self, item: QListWidgetItem) -> None:
        field, value = self.field.key, item.data(VALUE)
        others = [each for each in self._chosen.get(field, ()) if each != value]
        self._chosen[field] = others + [value] * (item.checkState() == Qt.CheckState.Checked)
        self._count()

    def _count(self) -> None:
        project = self._project.narrowed(self.subcorpus)
        self._counting.call(lambda: project.narrowing, partial(self._show_count, project))

    def _show_count(self, project: Project, narrowing: str) -> None:
        self.outcome.setText(narrowing or "Nothing is chosen, so the whole corpus is on view.")
        self.confirm.setEnabled(bool(project.in_view.any()))

    def _narrow(self) -> None:
        self._counting.wait()
        if self.confirm.isEnabled():
            self._session.narrow(self.subcorpus)
            self.accept()

    def _lay_out(self, has_ids: bool) -> None:
        self.values.setAccessibleName("Values")
        by_field, by_id = across(), across()
        add_labelled(by_field, "Choose by", self.field, "A pair must fit every field with a tick.")
        by_field.addWidget(self.search, 1)
        add_labelled(by_id, "Ids begin with", self.ids, ID_HELP)
        self.ids.setPlaceholderText(
            f"The last is {self._project.text.label(len(self._project.text) - 1)}"
        )
        fields = holder(stacked(by_field, self.values, self.more, grow=self.values))
        ids = holder(stacked(by_id, muted(ID_HELP)))
        self.arrange(muted(ABOUT), fields, ids, self.outcome)
        fields.setVisible(bool(self.field.keys))
        ids.setVisible(has_ids)
        self.more.hide()
        (self.values if self.field.keys else self.ids).setFocus()
        self.resize(600, 480 if self.field.keys else 0)
