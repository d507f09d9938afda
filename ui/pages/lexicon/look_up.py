"""One look-up: its translations and the examples of the chosen one, or else suggestions."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from wordweft.app.project.subcorpus import ID
from wordweft.app.views.lexicon.translations import Findings
from wordweft.app.views.sides import side_title
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.messages import counted
from wordweft.ui.icons import icon
from wordweft.ui.pages.lexicon.concordance import Concordance
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.pages.lexicon.ranking import ALL, Ranking
from wordweft.ui.pages.lexicon.verdicts import Verdicts
from wordweft.ui.pages.word_links import add_word_menu
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button, menu_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import body, literal, muted
from wordweft.ui.widgets.layouts import across, holder, one_above_another, stacked
from wordweft.ui.worker import Task

HINT = (
    "A * stands for any letters of one word: tak* finds take, takes and taken. "
    "must|should finds either. Help (F1) shows how to ask for gaps, lemmas and translations."
)


class LookUpView(QWidget):
    turn_wanted = Signal()

    def __init__(self, session: Session, task: Task, checking: Task, grouping: GroupingBar) -> None:
        super().__init__()
        self._session = session
        self.found: Findings | None = None
        self.summary, self.turn, self.links = body(), button(""), menu_button("More")
        self.by = Choice("Count the translations by", letters=13)
        self.ranking, self.concordance = Ranking(), Concordance(session, task)
        self.verdicts = Verdicts(session, checking, self.ranking, grouping)
        self._line: int | None = None  # to return to, among the pairs that lack a rendering
        self._lay_out()
        self.turn.clicked.connect(self.turn_wanted)
        self.links.menu().aboutToShow.connect(self._fill_links)
        self.ranking.chosen.connect(self._list_chosen)
        self.verdicts.checked.connect(lambda: self._list(self._line))
        self.ranking.table.row_activated.connect(self._enter_examples)
        self.ranking.table.menu_requested.connect(self._fill_menu)

    @property
    def translation(self) -> int | None:
        """The key of the chosen one, which outlasts its rank."""
        rank = self.ranking.rank
        return None if rank is None or self.found is None else int(self.found.lookup.keys[rank])

    def offer_fields(self, fields: list[str]) -> None:
        titles = {name: "By id's first part" if name == ID else f"By {name}" for name in fields}
        self.by.offer({"": "All together"} | titles)
        self.by.setVisible(bool(fields))

    def show_findings(self, found: Findings, translation: int | None, line: int | None) -> None:
        self.found, other = found, found.other.everywhere
        self.summary.setText(found.summary)
        where = side_title(other.index.corpus, other.side)
        self.turn.setText(literal(f"{counted(len(other), 'time')} in the {where}"))
        self.turn.setVisible(len(other) > 0)
        rank = None if translation is None else found.lookup.rank_with(translation)
        self.ranking.show_findings(found, rank)
        self.concordance.groups = found.groups
        self.verdicts.show_lookup(found.lookup)
        self._list(line)

    def _list_chosen(self) -> None:
        self.verdicts.lacking.setChecked(False)
        self._list()

    def _list(self, line: int | None = None) -> None:
        assert self.found is not None
        lookup, rank = self.found.lookup, self.ranking.rank
        title = f"“{lookup.query}”"
        listed, check = self.verdicts.lacking.isChecked(), self.verdicts.check
        self._line = line if listed and not check else None
        if listed and check:
            title = f"“{check.word}” with no approved rendering"
            self.concordance.show_lines(lambda: check.lacking, title, line)
            return
        if rank is None:
            self.concordance.show_lines(lambda: lookup.everywhere, title, line)
            return
        words = lookup.translation(rank)
        how = f" as “{words}”" if rank in lookup.linked else f" {words}"
        self.concordance.show_lines(partial(lookup.occurrences, rank), title + how, line)

    def _enter_examples(self) -> None:
        self.concordance.table.setFocus()

    def _fill_links(self) -> None:
        assert self.found is not None
        menu, found = self.links.menu(), self.found
        menu.clear()
        for word in found.lookup.everywhere.words(0, found.side):
            add_word_menu(menu, self._session, found.side, word)
        menu.addSeparator()
        menu.addActions(self.verdicts.commands)
        menu.addSeparator()
        menu.addAction(
            icon("save"), "Save the chart…", self.ranking.chart.figure_actions.save.trigger
        )
        menu.addActions(self.actions())

    def _fill_menu(self, row: int, _: int, menu: QMenu) -> None:
        assert self.found is not None
        lookup = self.found.lookup
        side = self.found.side if row == ALL else OTHER_SIDE[self.found.side]
        for word in lookup.everywhere.words(int(lookup.examples[max(row, 0)]), side):
            add_word_menu(menu, self._session, side, word)

    def _lay_out(self) -> None:
        self.by.setToolTip("Count the translations apart for each document, or value of a field")
        self.turn.setToolTip("Show its translations from that language")
        judging = self.verdicts.approve, self.verdicts.reject
        top = across(self.summary, *judging, self.turn, self.by, self.links, grow=self.summary)
        upper = holder(stacked(self.ranking, self.verdicts, grow=self.ranking))
        both = one_above_another(upper, self.concordance, 47)
        self.setLayout(stacked(top, both, grow=both))


class NotFound(QWidget):
    suggestion_taken = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.message, self.suggestions = body(), QListWidget()
        self.suggestions.setAccessibleName("Suggestions")
        self.suggestions.setMaximumWidth(360)
        self.suggestions.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.suggestions.itemClicked.connect(self._take)
        self.suggestions.itemActivated.connect(self._take)
        self.setLayout(stacked(self.message, self.suggestions, muted(HINT), None, gap=10, top=6))

    def show_findings(self, found: Findings) -> None:
        self.message.setText(found.summary + " These words occur:" * bool(found.suggestions))
        self.suggestions.clear()
        self.suggestions.addItems(found.suggestions)
        self.suggestions.setVisible(bool(found.suggestions))
        rows = len(found.suggestions) * self.suggestions.sizeHintForRow(0)
        self.suggestions.setFixedHeight(rows + 2 * self.suggestions.frameWidth() + 4)

    def show_nothing(self) -> None:
        self.message.clear()
        self.suggestions.hide()

    def _take(self, item: QListWidgetItem) -> None:
        self.suggestion_taken.emit(item.text())
