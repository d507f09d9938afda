"""The whole lexicon: every pair of linked words."""

from typing import Final

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QMenu, QSpinBox, QWidget

from wordweft.app.exports.export import ExportOptions
from wordweft.app.views.lexicon.translations import EntryQuery
from wordweft.app.views.searching import query_state
from wordweft.app.views.sides import side_heading
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.lexicon.entries import EntryOrder, Lexicon
from wordweft.core.messages import counted
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.lexicon.forms_dialog import FormsDialog
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.text import side_direction
from wordweft.ui.widgets.buttons import button, toggle_button
from wordweft.ui.widgets.delegates import ShareDelegate
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, holder, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

COLUMNS: Final[tuple[EntryOrder, ...]] = (
    *SIDES,
    *("count", "source_share", "target_share", "confidence"),
)
SHARE: Final = "How much of the {0} word's use goes to this {1} word."
HINT: Final = "Double-click a word, or type one above, for its translations and examples."


class WholeLexicon(QWidget):
    filled = Signal()

    def __init__(self, session: Session, task: Task, grouping: GroupingBar) -> None:
        super().__init__()
        self._session, self._task = session, task
        self._grouping = grouping
        self._asked: object = None
        self._order: tuple[EntryOrder, bool] = "count", True
        self.lexicon: Lexicon | None = None
        self.min_count = QSpinBox(minimum=1, maximum=1_000_000)
        self.min_confidence = QDoubleSpinBox(maximum=1, singleStep=0.05)
        self.word, self.export = SearchField("Only words like…"), button("Export…", "export")
        self.punctuation = QCheckBox("Punctuation")
        self.table, self.count = TableView("The whole lexicon", "Preparing the lexicon…"), muted()
        self.table.sorts_itself = False
        self.unfold = toggle_button("Filter")
        self._lay_out()
        for box in self.min_count, self.min_confidence:
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.refresh)
        self.punctuation.toggled.connect(self.refresh)
        self.word.searched.connect(self.refresh)
        self.table.order_wanted.connect(self._sort)
        self.word.results_wanted.connect(self.table.setFocus)
        self.table.row_activated.connect(self._look_up)
        self.table.menu_requested.connect(self._fill_menu)
        self.export.clicked.connect(self._export)

    def refresh(self) -> None:
        project, query = self._session.current, self._query()
        set_to = query.min_count > 1, query.min_confidence > 0, bool(query.word), query.punctuation
        self.unfold.setText(f"Filter ({sum(set_to)})" if any(set_to) else "Filter")
        state = query_state(project) if query.word else project.link_state()
        asked = state, query, query.group_forms and self._grouping.groups
        if asked != self._asked and not self._grouping.is_pending:
            self._asked, ahead = asked, self._session.counting_ahead
            self._task.start(lambda: ahead.find(project, query), self._show)

    def pause(self) -> None:
        """Leave the cores to a look-up."""
        if self._task.running:
            self._task.cancel()
            self._asked = None

    def _query(self) -> EntryQuery:
        least = self.min_count.value(), self.min_confidence.value()
        ticks = self._grouping.is_on, self.punctuation.isChecked()
        return EntryQuery(*least, self.word.text().strip(), *self._order, *ticks)

    def _sort(self, column: int) -> None:
        order = COLUMNS[column]
        again = order == self._order[0]
        self._order = order, not self._order[1] if again else order not in SIDES
        self.refresh()

    def _show(self, lexicon: Lexicon) -> None:
        self.lexicon, entry = lexicon, lexicon.entry
        titles = [side_heading(lexicon.corpus, side) for side in SIDES]
        titles += ["Count", "Share of source", "Share of target", "Confidence"]
        titles[COLUMNS.index(self._order[0])] += " ↓" if self._order[1] else " ↑"
        shares = [SHARE.format(*sides) for sides in (SIDES, SIDES[::-1])]
        source, target = (side_direction(lexicon.corpus, side) for side in SIDES)
        columns = [
            Column(titles[0], lambda n: entry(n).source, direction=source),
            Column(titles[1], lambda n: entry(n).target, direction=target),
            Column(titles[2], lambda n: entry(n).links, ",", "The links between the two words."),
            Column(
                titles[3], lambda n: entry(n).source_share, ".1%", shares[0], delegate=ShareDelegate
            ),
            Column(
                titles[4], lambda n: entry(n).target_share, ".1%", shares[1], delegate=ShareDelegate
            ),
            Column(titles[5], lambda n: entry(n).confidence, ".0%", "The mean of those links."),
        ]
        self.table.empty_text = (
            "No word pair fits. Lower the count or the confidence, or change the word."
        )
        self.table.set_table(columns, len(lexicon))
        facts = f"{counted(len(lexicon), 'word pair')}.", self._session.current.left_out, HINT
        self.count.setText(" ".join(filter(None, facts)))
        self.filled.emit()

    def _word_at(self, row: int, column: int) -> tuple[SideName, str]:
        assert self.lexicon is not None
        side: SideName = "target" if COLUMNS[column].startswith("target") else "source"
        return side, getattr(self.lexicon.entry(row), side)

    def _look_up(self, row: int, column: int) -> None:
        side, word = self._word_at(row, column)
        self._session.go(Place("lexicon", side=side, word=word))

    def _fill_menu(self, row: int, column: int, menu: QMenu) -> None:
        word = self._word_at(row, column)
        add_word_actions(menu, self._session, *word)
        if self._grouping.is_on:
            menu.addAction(
                "Forms…", lambda: FormsDialog(self._grouping, self._session, [word]).open()
            )

    def _export(self) -> None:
        query = self._query()
        options = ExportOptions(
            min_count=query.min_count,
            min_confidence=query.min_confidence,
            word=query.word,
            group_forms=query.group_forms,
            punctuation=query.punctuation,
        )
        ExportDialog(self, self._session, "lexicon", options).open()

    def _lay_out(self) -> None:
        row = across()
        add_labelled(
            row, "Least count", self.min_count, "Hide word pairs that are linked less often."
        )
        add_labelled(row, "Least confidence", self.min_confidence, "Hide less certain word pairs.")
        self.word.setToolTip("A word of either language, or a pattern such as *tion")
        self.punctuation.setToolTip("Show the entries that have punctuation too")
        row.addLayout(across(self.word, self.punctuation, grow=self.word), 1)
        filters = holder(row)
        filters.hide()
        self.unfold.toggled.connect(filters.setVisible)
        top = across(self.count, self.unfold, self.export, grow=self.count)
        self.setLayout(stacked(top, filters, self.table, grow=self.table))
