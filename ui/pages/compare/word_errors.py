"""The words that a run most often gets wrong."""

from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from wordweft.app.project.gold import Gold
from wordweft.app.project.runs import Run
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.app.workflows.measuring import word_errors
from wordweft.core.corpus.corpus import SideName
from wordweft.core.links.scoring import WordErrors
from wordweft.ui.pages.word_links import add_word_actions
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task


class WordErrorsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._asked: tuple[Run, Gold] | None = None
        self._counting = Task(self)
        self.side = Choice("Language", {"source": "Source words", "target": "Target words"})
        self.words = TableView("Errors by word", "No errors to show.")
        self.side.chosen.connect(self._count)
        self.words.row_activated.connect(self._show_sentences)
        self.words.menu_requested.connect(self._offer_links)

        hint = muted("Double-click a word to see them.")
        top = across(subheading("Commonest errors"), hint, self.side, grow=hint)
        self.setLayout(stacked(top, self.words))

    def show_run(self, run: Run, gold: Gold) -> None:
        self._asked = run, gold
        self._count()

    def clear(self) -> None:
        self._asked = None
        self._counting.cancel()
        self.words.set_rows(0)

    def step_through(self, run: Run, chosen: ChosenPairs) -> None:
        """Go to these pairs of that run, with the gold over them."""
        self._session.update(replace(self._session.current, run_key=run.key))
        self._session.go(Place("alignments", chosen=chosen, other_run="gold"))

    def _count(self) -> None:
        if self._asked:
            project, (run, gold), side = self._session.current, self._asked, self.side.key
            self._counting.call(
                lambda: word_errors(project, run, gold, side),
                lambda found: self._fill(found, run, side),
            )

    def _fill(self, errors: WordErrors, run: Run, side: SideName) -> None:
        self._errors, self._run, self._side = errors, run, side
        counts = (
            ("Wrong", errors.wrong, "Links of this word that the gold does not have"),
            ("Missed", errors.missed, "Sure links of the gold that the run does not have"),
            ("Right", errors.right, "Links that both have"),
        )
        numbers = [
            Column(title, each.__getitem__, ",", text, sort_key=each)
            for title, each, text in counts
        ]
        self.words.set_table([Column("Word", self._word), *numbers], len(errors))

    def _word(self, row: int) -> str:
        return self._session.current.corpus.side(self._side).words[self._errors.words[row]]

    def _show_sentences(self, row: int) -> None:
        rows = self._errors.rows_of(int(self._errors.words[row]))
        self.step_through(self._run, ChosenPairs(f"Errors of “{self._word(row)}”", rows))

    def _offer_links(self, row: int, _: int, menu: QMenu) -> None:
        add_word_actions(menu, self._session, self._side, self._word(row))
