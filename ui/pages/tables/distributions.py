"""The tables that are a row of probabilities, each as a chart with its numbers beside it."""

from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from wordweft.app.views.model_tables import MOST_TRANSLATIONS, Direction, WeftTables, insertions
from wordweft.core.align.ibm.inspection import Bars, Inspection
from wordweft.ui.figures.bars import Bar
from wordweft.ui.figures.bars_view import BarChart
from wordweft.ui.pages.tables.panel import Panel
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.layouts import across
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

MOST_BARS = 15  # of translations
SLIGHT = 0.0005  # a smaller probability is neither drawn nor remarked on
JUMPS = (
    "How far the next link moves in the {side} sentence. "
    "+1 is the next word, 0 the same word, and a minus is a step back."
)


class Shown(NamedTuple):
    title: str
    meaning: str
    bars: Bars
    caption: str


class Distribution(Panel):
    def __init__(self, task: Task, name: str, outcome: str, vertical: bool = True) -> None:
        super().__init__(task)
        self._outcome = outcome
        self.labels: tuple[str, ...] = ()
        self.chart = BarChart(name, vertical)
        self.table = TableView(name, "Nothing was learned of it.")
        self.table.setFixedWidth(200)
        self.column.addLayout(across(self.chart, self.table, grow=self.chart), 1)
        self.chart.bar_activated.connect(self.table.select_row)
        self.table.row_changed.connect(self.chart.set_current)

    def show_table(self, direction: Direction, word: str | None) -> None:
        self.task.call(lambda: self.read(direction, word), self._show)

    def read(self, direction: Direction, word: str | None) -> Shown:
        """Runs in the background."""
        raise NotImplementedError

    def drawn(self, bars: Bars) -> list[Bar]:
        pairs = zip(bars.labels, bars.values.tolist(), strict=True)
        return [Bar(label, value, f"{value:.2f}") for label, value in pairs]

    def _show(self, shown: Shown) -> None:
        self.labels, values, _ = shown.bars
        self.title.setText(shown.title)
        self.meaning.setText(shown.meaning)
        self.chart.set_bars(self.drawn(shown.bars), shown.caption)
        columns = [
            Column(self._outcome, self.labels.__getitem__),
            Column("p", values.__getitem__, ".4f", "The probability"),
        ]
        self.table.set_table(columns, len(values))


class Translations(Distribution):
    def __init__(self, task: Task, session: Session) -> None:
        super().__init__(task, "Translations", "Translation", vertical=False)
        self._session = session
        self.table.menu_requested.connect(self._offer_links)
        self.table.row_activated.connect(self._turn_round)

    def show_table(self, direction: Direction, word: str | None) -> None:
        self._side = direction.other_side
        super().show_table(direction, word)

    def read(self, direction: Direction, word: str | None) -> Shown:
        bars = direction.tables.translations(word, MOST_TRANSLATIONS)
        if isinstance(direction.tables, WeftTables):
            meaning = (
                f"Each translation's share of its {direction.tables.link_total(word):,.1f} links. "
                "A doubtful link counts in part, and an occurrence with no link does not count."
            )
            meaning = meaning if bars.labels else "The model leaves this word unlinked."
            return Shown(f"Translations of “{word}”", meaning, bars, f"Links of {word}")
        meaning = "The chance that it becomes each word: the model's t table."
        if word is None:
            meaning = "NULL stands for no word at all. It makes the words that translate nothing."
        if bars.rest >= SLIGHT:
            meaning += f" The other {bars.rest:.1%} is spread over words that are not listed."
        name = word or "NULL"
        return Shown(f"Translations of “{name}”", meaning, bars, f"t(· | {name})")

    def drawn(self, bars: Bars) -> list[Bar]:
        first = zip(bars.labels[:MOST_BARS], bars.values.tolist(), strict=False)
        return [Bar(label, value, f"{value:.3f}") for label, value in first if value >= SLIGHT]

    def _offer_links(self, row: int, _: int, menu: QMenu) -> None:
        add_word_actions(menu, self._session, self._side, self.labels[row])

    def _turn_round(self, row: int) -> None:
        self._session.go(Place("tables", side=self._side, word=self.labels[row]))


class FertilityPanel(Distribution):
    def __init__(self, task: Task) -> None:
        super().__init__(task, "Fertility", "Words")

    def read(self, direction: Direction, word: str | None) -> Shown:
        tables = direction.tables
        assert isinstance(tables, Inspection)
        if word is None:
            meaning = "NULL has no fertility. After each word it adds one more, or none."
            return Shown("Words added by NULL", meaning, insertions(tables), "p0 and p1")
        meaning = f"How many {direction.other_side} words it becomes. 0 is left untranslated."
        return Shown(f"Fertility of “{word}”", meaning, tables.fertility(word), f"n(φ | {word})")


class Jumps(Distribution):
    def __init__(self, task: Task) -> None:
        super().__init__(task, "Jump widths", "Jump")

    def is_by_word(self, direction: Direction) -> bool:
        return isinstance(direction.tables, WeftTables)

    def read(self, direction: Direction, word: str | None) -> Shown:
        tables, meaning = direction.tables, JUMPS.format(side=direction.side)
        if isinstance(tables, Inspection):
            return Shown("Jump widths", meaning, tables.jumps(), "Jump width")
        if not tables.has_own_jumps(word):
            meaning += " Only the commonest words have jumps of their own: the rest share these."
        title = f"Jumps after “{word}”"
        return Shown(title, meaning, tables.jumps(word), title)
