"""The joins that the links suggest."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import joins
from wordweft.core.lexicon.joins import Join
from wordweft.core.messages import counted
from wordweft.core.text.splitting import Regrouping
from wordweft.core.work import Work
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

MEANING = (
    "These neighbours nearly always go to one word of the other side, so they may be one word. "
    "Joining holds everywhere, and for text that comes later. Undo takes it back."
)
SIDES = {None: "Both sides", "source": "Source", "target": "Target"}


class SuggestedJoins(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._search = session, Task(self)
        self._asked: object = None
        self._found: tuple[Project, list[Join]] | None = None  # the dismissed too, for Undo
        self._shown: list[Join] = []
        self._place = 0  # where the keyboard was, to go on from there
        self.table, self.side = TableView("Suggested joins"), Choice("Side", SIDES)
        self.join, self.dismiss = button("Join", "join"), button("Dismiss", "close")
        self.open, self.export = button("Show the pair", "alignments"), button("Export…", "export")
        top = across(meaning := muted(MEANING), self.side, grow=meaning)
        bottom = across(self.join, self.dismiss, self.open, None, self.export)
        self.setLayout(stacked(top, self.table, bottom, grow=self.table, top=4))
        self._connect()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def refresh(self) -> None:
        project = self._session.project
        if project is None or not self.isVisible():
            return
        asked = project.link_state() if project.run else project.text
        if asked == self._asked:
            self._list()
            return
        self.forget()
        self._asked = asked
        if project.run and not project.is_one_sided:
            self._search.start(partial(self._all_of, project), self._take)
        else:
            self.table.empty_text = "Joins are told by links, and there are none."

    def forget(self) -> None:
        self._search.cancel()
        self._asked, self._found = None, None
        self.table.empty_text = "Looking…"
        self._list()

    @staticmethod
    def _all_of(project: Project) -> Work[tuple[Project, list[Join]]]:
        return project, (yield from joins.every_join(project))

    def _take(self, found: tuple[Project, list[Join]]) -> None:
        self._found, self.table.empty_text = found, "The links suggest no join."
        self._list()

    def _list(self) -> None:
        project, found = self._found or (None, [])
        found = joins.undismissed(self._session.current, found) if found else []
        shown = [join for join in found if self.side.key in (None, join.side)]
        if shown != self._shown:
            if self._shown:
                self._place = max(self.table.currentIndex().row(), 0)
            self._shown = shown
            self.table.set_table(_columns(project, shown) if project else [], len(shown))
            self.table.select_place(self._place)
        self._show_buttons()

    def _chosen(self) -> list[Join]:
        return [self._shown[n] for n in self.table.selected_rows().tolist()]

    def _rules(self) -> list[Regrouping]:
        return list(map(joins.rule_for, self._chosen()))

    def _show_buttons(self) -> None:
        chosen = len(self.table.selected_rows())
        self.join.setText(f"Join these {chosen:,}" if chosen > 1 else "Join")
        self.join.setEnabled(bool(chosen) and not self._session.busy)
        for part in self.dismiss, self.open:
            part.setEnabled(bool(chosen))
        self.export.setEnabled(bool(self._shown))

    def _join(self) -> None:
        change = partial(joins.accept, rules=self._rules())
        self.table.setFocus()
        self._session.edit_slowly("joining tokens everywhere", "Joining tokens", change)

    def _dismiss(self) -> None:
        self._session.edit("dismissing joins", joins.dismiss(self._session.current, self._rules()))

    def _export(self) -> None:
        table = joins.joins_table(self._session.current, self._shown)
        save_table(self, self._session, table, counted(len(self._shown), "suggested join"))

    def _connect(self) -> None:
        session = self._session
        self._search.failed.connect(session.failed)
        self.side.chosen.connect(self._list)
        self.table.row_activated.connect(self.open.click)
        self.table.selectionModel().selectionChanged.connect(self._show_buttons)
        self.join.clicked.connect(self._join)
        self.dismiss.clicked.connect(self._dismiss)
        self.open.clicked.connect(lambda: session.go(Place("alignments", self._chosen()[0].row)))
        self.export.clicked.connect(self._export)
        add_action(self.table, "Join", "join", self.join.click, "J")
        delete = QKeySequence.StandardKey.Delete
        add_action(self.table, "Dismiss", "close", self.dismiss.click, delete)


def _columns(project: Project, shown: list[Join]) -> list[Column]:
    together = "How often they all go to one word"
    return [
        Column("Side", lambda n: shown[n].side, width=80),
        Column("Tokens", lambda n: " + ".join(shown[n].tokens), width=210),
        Column("Translation", lambda n: shown[n].translation, width=150),
        Column("Together", lambda n: shown[n].together, ",", together),
        Column("Of", lambda n: shown[n].occurrences, ",", "How often they follow one another"),
        Column("Example", lambda n: joins.example(project, shown[n])),
    ]
