"""Looking up a word in a project: in whichever language has it, by the corrected links."""

import threading
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, zip_longest

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.project.recounting import lexicon_of
from wordweft.app.project.subcorpus import NO_VALUE, Subcorpus
from wordweft.app.views.searching import index_of
from wordweft.app.views.sides import side_title
from wordweft.app.workflows.forms import grouped
from wordweft.app.workflows.narrowing import find_field
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.core.lexicon import lookup
from wordweft.core.lexicon.breakdown import Breakdown, Groups, break_down
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.counting import STAGE
from wordweft.core.lexicon.entries import EntryOrder, Lexicon, build_lexicon, is_punctuation
from wordweft.core.lexicon.lookup import Lookup, Matches, matches, translated
from wordweft.core.messages import counted
from wordweft.core.search.cql import is_cql
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.matching import reading
from wordweft.core.tables.table import Table
from wordweft.core.words.chinese import HAN_RUN
from wordweft.core.work import PATIENCE, Progress, Work, in_turn, portion

SUGGESTIONS = 8


@dataclass(frozen=True, eq=False)
class Findings:
    side: SideName  # the one on view
    lookup: Lookup
    other: Matches  # the same query in the other language
    suggestions: tuple[str, ...] = ()  # if it occurs in neither
    loose: bool = False  # nothing matched exactly, so accents and vowel points were overlooked
    left_out: str = ""  # how many pairs do not count, in a sentence
    subcorpus: Subcorpus = field(default_factory=Subcorpus)
    groups: Groups | None = None  # to count the translations in
    grouping: str = ""  # how forms are grouped, in a sentence, if they are

    @cached_property
    def breakdown(self) -> Breakdown | None:
        return self.groups and break_down(self.lookup, self.groups)

    @property
    def scope(self) -> str:
        """For the end of a title, so that no table or chart passes for one of the whole corpus."""
        where = f", where {self.subcorpus}" * bool(self.subcorpus)
        return " (forms grouped)" * bool(self.grouping) + where

    def table(self) -> Table:
        from wordweft.core.lexicon import tables  # with templates, which would slow a look-up

        by = self.breakdown
        table = (
            tables.breakdown_table(self.lookup, by)
            if by
            else tables.translations_table(self.lookup)
        )
        return replace(table, title=table.title + self.scope)

    @cached_property
    def spellings(self) -> dict[str, int]:
        """The Chinese words that were found, with their counts, if the query is one word."""
        found, query = self.lookup.everywhere, self.lookup.query
        if not HAN_RUN.fullmatch(query):
            return {}
        side, whole = found.index.corpus.side(self.side), found.stops - found.starts == 1
        forms = side.form_ids[side.offsets[found.rows[whole]] + found.starts[whole]]
        words, counts = np.unique(side.word_of_form[forms], return_counts=True)
        return {side.words[word]: int(n) for word, n in zip(words, counts, strict=True)}

    @property
    def is_loose(self) -> bool:
        return self.loose or self.lookup.loose

    @property
    def is_literal(self) -> bool:
        """Whether the query would be CQL, if the corpus did not have it as it stands."""
        index, query = self.lookup.everywhere.index, self.lookup.query
        return is_cql(query) and reading(index, query) is None

    @property
    def is_ambiguous(self) -> bool:
        """Whether the query is the simplified spelling of several words here."""
        return len(self.spellings.keys() - {self.lookup.query}) > 1

    @property
    def summary(self) -> str:
        """It never begins with the query, which might set the whole line right to left."""
        found, query = self.lookup, f"“{self.lookup.query}”"
        where = side_title(corpus := found.everywhere.index.corpus, self.side)
        if not len(found):
            if found.left_out:
                return f"Only pairs that are left out have {query}. {self.left_out}"
            which = f"{self.side} " * bool(len(self.other.everywhere)) + "sentence"
            which += " of the sub-corpus" * bool(self.subcorpus)
            outside = f" It occurs {counted(found.outside, 'time')} outside it."
            return f"No {which} has {query}." + outside * bool(found.outside)
        ways = counted(len(found.linked), "translation")
        times = counted(len(found.everywhere), "occurrence")
        how = " (accents and vowel points aside)" * self.is_loose
        how += " (as plain text, which the corpus has)" * self.is_literal
        if (spellings := self.spellings).keys() - {found.query}:
            how += f" (written {', '.join(f'{word} {n:,}' for word, n in spellings.items())})"
        if not corpus.side(OTHER_SIDE[self.side]).words:
            where, ways = "text", "no translation, since it has one language"
        text = f"The {where} has {times} of {query}{how}, with {ways}. {self.left_out}".strip()
        return text + f" It occurs {counted(found.left_out, 'more time')} there." * bool(
            found.left_out
        )


@dataclass(frozen=True)
class EntryQuery:
    min_count: int = 1
    min_confidence: float = 0.0
    word: str = ""  # or a pattern, in either language
    order: EntryOrder = "count"
    descending: bool = True
    group_forms: bool = False
    punctuation: bool = False  # shown without being asked for by name


class EntryFinder:
    """Narrows and sorts the whole lexicon, which it keeps for as long as the links stay."""

    def __init__(self) -> None:
        self._counted: tuple[object, Lexicon] | None = None
        self._counting = threading.Lock()
        self._index: CorpusIndex | None = None  # held, so that searches share it

    def prepare(self, project: Project) -> Work[None]:
        """All that the page and its first look-up would wait for."""
        yield from self.count(project)
        self._index = yield from prepare(project)

    def find(self, project: Project, query: EntryQuery) -> Work[Lexicon]:
        lexicon = yield from self.count(project, query.group_forms)
        lexicon = lexicon.filtered(query.min_count, query.min_confidence)
        if not (query.punctuation or (query.word.strip("* ") and is_punctuation(query.word))):
            lexicon = lexicon.without_punctuation()
        if query.word.strip():
            index = self._index = yield from index_of(project, query.group_forms)
            lexicon = lexicon.matching(index, query.word)
        yield Progress("Sorting", 1)
        return lexicon.sorted_by(query.order, query.descending)

    def count(self, project: Project, group_forms: bool = False) -> Work[Lexicon]:
        groups = (yield from grouped(project)).index.corpus if group_forms else None
        state = project.link_state(), groups
        while not self._counting.acquire(timeout=PATIENCE):  # it may be counting these very links
            yield Progress(STAGE, 0)
        try:
            if self._counted is None or self._counted[0] != state:
                links = project.counted_links
                work = lexicon_of(project) if groups is None else build_lexicon(groups, links)
                self._counted = state, (yield from work)
            return self._counted[1]
        finally:
            self._counting.release()


def prepare(project: Project) -> Work[CorpusIndex]:
    """All that a first look-up would wait for. Hold the index, and later ones will share it."""
    index = yield from portion(index_of(project), 0, 0.8)
    yield Progress("Preparing look-ups", 0.8)
    project.counted_links  # noqa: B018 - it is kept
    lookup.warm_up()
    return index


def search(
    project: Project,
    query: str,
    side: SideName | None = None,
    threads: int | None = None,
    by: str | None = None,
    group_forms: bool = False,
    with_confidences: bool = True,
) -> Work[Findings]:
    """Both languages are searched. On view is `side`, or else the one that has more of it.

    `by` names a field, for each of whose values the translations are counted apart.
    """
    groups = _groups(project, find_field(project, by)) if by else None
    index = yield from portion(index_of(project, group_forms), 0, 0.2)
    links, loose = project.counted_links, False
    both = yield from portion(_in_both(index, links, query, threads), 0.2, 0.6)
    if not any(_size(both[name]) > (0, 0, 0) for name in ([side] if side else SIDES)):
        loosely = yield from portion(_in_both(index.loose, links, query, threads), 0.6, 0.7)
        if loose := any(_size(loosely[name]) > _size(both[name]) for name in SIDES):
            both = loosely
    is_there = any(len(each.everywhere) or each.outside for each in both.values())
    like = () if is_there or reading(index, query) else _suggestions(index, query)
    side = side or max(SIDES, key=lambda name: _size(both[name]))
    ranked = yield from portion(translated(both[side], threads, with_confidences), 0.7, 1)
    scope = project.left_out, project.subcorpus, groups
    found = Findings(side, ranked, both[OTHER_SIDE[side]], like, loose, *scope)
    if group_forms:
        found = replace(found, grouping=(yield from grouped(project)).summary)
    found.breakdown  # noqa: B018 - it is kept, and the interface thread must not count
    return found


def _groups(project: Project, field: str) -> Groups:
    values, of_row = project.labelling(field)
    present = np.flatnonzero(np.bincount(of_row[project.in_view]))
    return Groups(field, tuple(value or NO_VALUE for value in values), of_row, present)


def _in_both(
    index: CorpusIndex, links: CountedLinks, query: str, threads: int | None
) -> Work[dict[SideName, Matches]]:
    found = yield from in_turn([matches(index, links, side, query, threads) for side in SIDES])
    return dict(zip(SIDES, found, strict=True))


def _size(found: Matches) -> tuple[int, int, int]:
    return len(found.everywhere), found.left_out, found.outside


def _suggestions(index: CorpusIndex, query: str) -> tuple[str, ...]:
    """Words of both languages, in turn, that are like the query's."""
    terms = query.replace("*", " ").split()[:SUGGESTIONS]
    lists = [side.suggestions(term) for term in terms for side in (index.source, index.target)]
    if not any(lists):
        lists = [side.spelled_like(t) for t in terms[:2] for side in (index.source, index.target)]
    words = dict.fromkeys(chain(*zip_longest(*lists)))
    return tuple(word for word in words if word and word != query)[:SUGGESTIONS]
