"""The phrase pairs behind one template, and the sentences of the chosen one."""

from functools import lru_cache, partial

from PySide6.QtWidgets import QMenu, QWidget

from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.core.arrays import Ids
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.lexicon.templates import Examples, Templates
from wordweft.ui.icons import icon
from wordweft.ui.pages.templates.cells import BothSides, BothSidesDelegate, give_two_lines
from wordweft.ui.pages.word_links import add_word_menu
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.text import side_direction
from wordweft.ui.widgets.delegates import TokensDelegate
from wordweft.ui.widgets.layouts import side_by_side, stacked
from wordweft.ui.widgets.opening_table import OpeningTable
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.widgets.tokens import Tokens
from wordweft.ui.worker import Task


class ExamplesPanel(QWidget):
    def __init__(self, session: Session, task: Task) -> None:
        super().__init__()
        self._session, self._task = session, task
        self.examples: Examples | None = None
        self.phrases, self.sentences = TableView("Phrase pairs"), OpeningTable("Sentences")
        give_two_lines(self.sentences)
        self.setLayout(stacked(side_by_side(self.phrases, self.sentences, 43)))
        self.phrases.row_changed.connect(self._show_sentences)
        self.phrases.row_activated.connect(self._enter_sentences)
        self.phrases.menu_requested.connect(self._offer_words)
        self.sentences.row_activated.connect(self._open)
        self.sentences.menu_requested.connect(self._offer_matrix)

    def clear(self, text: str = "") -> None:
        self._task.cancel()
        self.examples, self.phrases.empty_text = None, text
        self.phrases.set_rows(0)
        self.sentences.set_rows(0)

    def show_template(self, templates: Templates, number: int) -> None:
        """The phrase pair that the list gives as its example is chosen."""
        self.clear("Finding its phrase pairs…")
        place = templates.commonest[number]
        self._task.start(partial(templates.examples, number), partial(self._show, place))

    def _show(self, place: Ids, examples: Examples) -> None:
        self.examples, pair = examples, lru_cache(maxsize=256)(examples.phrase_pair)

        def phrase(side: SideName) -> Column:
            return Column(
                f"{side.title()} phrase",
                lambda n: Tokens(getattr(pair(n), side)),
                delegate=TokensDelegate,
                direction=side_direction(examples.phrases.corpus, side),
            )

        count = Column("Count", examples.counts.__getitem__, ",", sort_key=examples.counts)
        self.phrases.set_table([*map(phrase, SIDES), count], len(examples))
        self.phrases.select_row(examples.rank_at(place))

    def _show_sentences(self, rank: int) -> None:
        examples = self.examples
        assert examples is not None
        corpus, line = examples.phrases.corpus, lru_cache(maxsize=256)(examples.line)

        def both(number: int) -> BothSides:
            shown = line(number)
            source = Tokens(shown.tokens, shown.positions)
            return BothSides(source, Tokens(shown.other_tokens, shown.other_positions))

        widest = self.fontMetrics().horizontalAdvance(corpus.label(len(corpus) - 1))
        rows, width = examples.rows, min(max(widest, 30), 110) + 22
        columns = [
            Column("Pair", lambda n: corpus.label(int(rows[n])), sort_key=rows, width=width),
            Column("Sentences", both, delegate=BothSidesDelegate),
        ]
        self.sentences.set_table(columns, examples.occurrences(rank))

    def _enter_sentences(self) -> None:
        self.sentences.setFocus()

    def _open(self, number: int) -> None:
        rank = self.phrases.current_row()
        assert self.examples is not None and rank is not None
        pair, rows = self.examples.phrase_pair(rank), self.examples.rows
        title = f"“{' '.join(pair.source)}” as “{' '.join(pair.target)}”"
        listed = ChosenPairs(title, rows[self.sentences.shown_rows()])
        self._session.go(Place("alignments", int(rows[number]), chosen=listed))

    def _offer_words(self, rank: int, _: int, menu: QMenu) -> None:
        assert self.examples is not None
        for side in SIDES:
            for word in dict.fromkeys(getattr(self.examples.phrase_pair(rank), side)):
                add_word_menu(menu, self._session, side, word)

    def _offer_matrix(self, number: int, _: int, menu: QMenu) -> None:
        menu.addAction(icon("alignments"), "Open the matrix", partial(self._open, number))
