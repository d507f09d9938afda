"""How is this word translated?"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from wordweft.app.views.lexicon.translations import Findings, prepare, search
from wordweft.app.views.searching import query_state
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.lexicon.concordance import GAP
from wordweft.core.lexicon.edits import Term
from wordweft.core.lexicon.tables import concordance_table
from wordweft.core.messages import counted
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.query import literal
from wordweft.core.text.text import Text
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.pages.lexicon.glossary import GlossaryView
from wordweft.ui.pages.lexicon.grouping import GroupingBar
from wordweft.ui.pages.lexicon.look_up import LookUpView, NotFound
from wordweft.ui.pages.lexicon.whole import WholeLexicon
from wordweft.ui.pages.page import Page
from wordweft.ui.place import GLOSSARY, Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import toggle_button
from wordweft.ui.widgets.search import SearchField

PAINT_MS = 100  # left to the table, which is drawn slowly while another thread runs Python


@dataclass(frozen=True)
class LookedUp(Place):
    """Its word is a query. Back returns to the same translation and example."""

    page: str = "lexicon"
    either_side: bool = False
    translation: int | None = None  # its key
    order: str = "corpus"
    by: str | None = None  # a field; None leaves the choice as it is
    line: int | None = None
    lacking: bool = False  # the examples are the pairs with no approved rendering

    @property
    def glossary(self) -> bool:
        return self.tab == GLOSSARY.tab

    @property
    def is_whole(self) -> bool:
        return not (self.word or self.glossary)

    def following(self, old: Text, new: Text) -> Self:
        """A translation's key comes from the words' numbers, which change with the text."""
        return replace(super().following(old, new), translation=None, line=None)


class LexiconPage(Page):
    key = "lexicon"
    needs = "links"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted = LookedUp()
        self._links: object = None  # what the counts are of
        self._index: CorpusIndex | None = None  # held, so that every search shares it
        self._needs_preparing = True
        self._preparing, self._searching = self.task(), self.task()
        self.search = SearchField("Look up a word, a phrase or a pattern")
        self.show_glossary = toggle_button(
            "Glossary", "The renderings that you approved or rejected"
        )
        self.grouping = GroupingBar(session, self.task())
        self.whole = WholeLexicon(session, self.task(), self.grouping)
        self.glossary = GlossaryView(session, self.task(), self.grouping)
        self.result = LookUpView(session, self.task(), self.task(), self.grouping)
        self.not_found, self.views = NotFound(), QStackedWidget()
        self._fill()
        self._connect()

    def refresh(self) -> None:
        project = self.session.current
        if (links := query_state(project)) != self._links:
            self._links, self._wanted = links, self.place()
            self.result.offer_fields(project.varied_fields)
            self._preparing.cancel()
            self._needs_preparing = True
            self.grouping.refresh()  # so that it tells whether groups are to be waited for
            self._ask(self._wanted)
        self.grouping.refresh()
        self.result.verdicts.refresh()
        if self.views.currentWidget() is self.glossary:
            self.glossary.refresh()

    def visit(self, place: Place) -> None:
        if not isinstance(place, LookedUp):
            batches = {piece.batch for piece in self.session.current.text.pieces}
            is_word = any(place.word in each.corpus.side(place.side).id_of for each in batches)
            query = literal(place.word) if is_word else place.word
            place = LookedUp(side=place.side, word=query, either_side=not is_word, tab=place.tab)
        self.search.setText(place.word)
        self.result.concordance.order.show_value(place.order)
        if place.by in self.result.by.keys:
            self.result.by.show_value(place.by)
        self._ask(place)

    def place(self) -> LookedUp:
        found, lines = self.result.found, self.result.concordance
        pending = self._preparing.running or self._searching.running or self.grouping.is_pending
        if pending or found is None or self.views.currentWidget() is not self.result:
            return self._wanted
        return LookedUp(
            side=found.side,
            word=found.lookup.query,
            translation=self.result.translation,
            order=lines.order.key,
            by=self.result.by.key,
            line=lines.table.current_row(),
            lacking=self.result.verdicts.lacking.isChecked(),
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.focusWidget() is None and self.search.isVisible():
            self.search.setFocus()

    def _prepare(self) -> None:
        """For look-ups. The whole lexicon does not wait for this."""
        if self._needs_preparing and self.isVisible():
            self._needs_preparing = False
            self._preparing.start(partial(prepare, self.session.current), self._prepared)

    def _prepared(self, index: CorpusIndex) -> None:
        self._index = index
        if not self._wanted.is_whole:
            self._ask(self._wanted)

    def _regrouped(self) -> None:
        if self.grouping.is_on:
            self._ask_again()
        elif self.views.currentWidget() is self.glossary:
            self.glossary.refresh()

    def _toggle_grouping(self) -> None:
        self.grouping.refresh()
        self._ask_again()

    def _ask_again(self) -> None:
        """A translation's key comes from the groups."""
        shown = self.result.found
        if shown and shown.lookup.query == self._wanted.word and not self._searching.running:
            listed = self.result.verdicts.lacking.isChecked()
            self._wanted = replace(self._wanted, side=shown.side, either_side=False, lacking=listed)
        self._ask(replace(self._wanted, translation=None, line=None))

    def _type(self, query: str) -> None:
        if query != self._wanted.word or self._searching.error:
            self._ask(LookedUp(word=query, either_side=True, order=self.place().order))

    def _ask(self, wanted: LookedUp) -> None:
        self._wanted = wanted
        self.banner.hide()
        self.show_glossary.setChecked(wanted.glossary)
        self._searching.cancel()
        self.result.verdicts.show_lookup(None)
        if not wanted.is_whole and not self.grouping.consulted:
            self.grouping.consulted = True
            self.grouping.refresh()
        if not wanted.word:
            self.views.setCurrentWidget(self.glossary if wanted.glossary else self.whole)
        if wanted.is_whole and not self.grouping.is_pending:
            self.whole.refresh()
            return
        self.whole.pause()
        self._prepare()
        if self._preparing.running or self.grouping.is_pending:
            return
        if wanted.word:
            side = None if wanted.either_side else wanted.side
            work = partial(search, self.session.current, wanted.word, side, by=self.result.by.key)
            self._searching.start(partial(work, group_forms=self.grouping.is_on), self._show)
        else:
            self.glossary.refresh()

    def _show(self, found: Findings) -> None:
        if not len(found.lookup) and len(found.other.everywhere):
            self._ask(replace(self._wanted, side=OTHER_SIDE[found.side], either_side=False))
        elif len(found.lookup):
            self.result.verdicts.lacking.setChecked(self._wanted.lacking)
            self.result.show_findings(found, self._wanted.translation, self._wanted.line)
            self.views.setCurrentWidget(self.result)
        else:
            self.not_found.show_findings(found)
            self.views.setCurrentWidget(self.not_found)

    def _turn(self) -> None:
        here = self.place()
        self._ask(replace(here, side=OTHER_SIDE[here.side], translation=None, line=None))

    def _count_apart(self) -> None:
        self._ask(self.place())

    def _show_nothing(self) -> None:
        """The answer to an earlier query must not stand under one that failed."""
        self.not_found.show_nothing()
        self.views.setCurrentWidget(self.not_found)

    def _take_suggestion(self, word: str) -> None:
        self.visit(LookedUp(word=literal(word), either_side=True))
        self.search.setFocus()

    def _browse(self) -> None:
        self.session.go(LookedUp())
        self.search.setFocus()

    def _toggle_glossary(self, wanted: bool) -> None:
        self.session.go(LookedUp(tab=GLOSSARY.tab * wanted))
        (self.glossary.table if wanted else self.search).setFocus()

    def _check(self, term: Term) -> None:
        side: SideName = "target" if GAP in term.source else "source"
        self.grouping.tick.setChecked(True)
        self.session.go(LookedUp(side=side, word=literal(term.side(side)), lacking=True))

    def _enter_results(self) -> None:
        lists = self.not_found.suggestions, self.whole.table, self.glossary.table
        for first in self.result.ranking.table, *lists:
            if first.isVisible():
                first.setFocus()

    def _export_examples(self) -> None:
        shown = self.result.concordance
        if shown.lines is not None and (found := self.result.found):
            table = concordance_table(shown.lines, f"Examples of {shown.title}{found.scope}")
            save_table(self, self.session, table, counted(len(shown.lines), "example"))

    def _export_translations(self) -> None:
        assert self.result.found is not None
        save_table(self, self.session, self.result.found.table(), "the translations")

    def _fill(self) -> None:
        self.tools.addWidget(self.search, 1)
        for tool in self.grouping.tick, self.show_glossary:
            self.tools.addWidget(tool)
        for view in self.whole, self.result, self.not_found, self.glossary:
            self.views.addWidget(view)
        self.body.addWidget(self.views, 1)
        self.body.addWidget(self.grouping)

    def _connect(self) -> None:
        self.search.searched.connect(self._type)
        self.search.results_wanted.connect(self._enter_results)
        self.whole.filled.connect(lambda: QTimer.singleShot(PAINT_MS, self, self._prepare))
        self.whole.word.searched.connect(self.banner.hide)
        self.show_glossary.clicked.connect(self._toggle_glossary)
        self.glossary.opened.connect(self._check)
        self.grouping.changed.connect(self._regrouped)
        self.grouping.tick.toggled.connect(self._toggle_grouping)
        self.not_found.suggestion_taken.connect(self._take_suggestion)
        self._searching.failed.connect(self._show_nothing)
        self.result.turn_wanted.connect(self._turn)
        self.result.by.chosen.connect(self._count_apart)
        self.result.concordance.export.clicked.connect(self._export_examples)
        export = add_action(
            self.result, "Export the translations…", "export", self._export_translations
        )
        self.result.ranking.table.addAction(export)
        add_action(self.result, "Show the whole lexicon", "lexicon", self._browse)
