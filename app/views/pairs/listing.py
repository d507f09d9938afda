"""The pair list: which pairs, in what order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.pairs import reference
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.app.views.searching import index_of
from wordweft.app.workflows.pipeline import without_links
from wordweft.core.align.active_learning import teaching_values
from wordweft.core.arrays import Floats, Longs
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, Corpus, SideName
from wordweft.core.links.pair_measures import PairMeasures, measure_pairs
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.pairs import PAIR_ORDERS, PairFilter, find_pairs
from wordweft.core.search.scripts import respelling
from wordweft.core.text.text import Text
from wordweft.core.work import Work

TEACHING, DIFFERING = "teaching", "differing"
ORDERS = {name: order.title for name, order in PAIR_ORDERS.items()} | {
    TEACHING: "Most worth checking first",
    DIFFERING: "Most disagreement first",
}


class Status(NamedTuple):
    title: str
    holds: Callable[[Review], bool]


STATUSES = {
    "any": Status("Any", lambda review: True),
    "edited": Status("Corrected", lambda review: bool(review.corrections)),
    "unedited": Status("Not corrected", lambda review: not review.corrections),
    "checked": Status("Checked", lambda review: review.checked),
    "unchecked": Status("Not checked", lambda review: not review.checked),
    "unfinished": Status("Corrected, not checked", lambda r: r.sets_links and not r.checked),
    "noted": Status("With a note", lambda review: bool(review.note)),
    "flagged": Status("Flagged", lambda review: bool(review.flags)),
    "excluded": Status("Excluded", lambda review: review.excluded),
    "included": Status("Not excluded", lambda review: not review.excluded),
}


@dataclass(frozen=True)
class PairQuery:
    wanted: PairFilter = field(default_factory=PairFilter)  # its text and its ranges
    in_notes: bool = False  # look for the text there
    status: str = "any"
    order: str = "corpus"
    overlay: str = ""  # the reference that DIFFERING compares with
    chosen: ChosenPairs | None = None  # a list from another page

    @property
    def needs_search(self) -> bool:
        return self.order != "corpus" or self.status != "any" or self.narrowed

    @property
    def narrowed(self) -> bool:
        wanted = self.wanted
        return bool(wanted.text) or vars(wanted) != vars(PairFilter(where=wanted.where))

    def following(self, old: Text, new: Text) -> Self:
        where, turned = self.wanted.where, old.is_swapped != new.is_swapped
        where = OTHER_SIDE[where] if turned and where in SIDES else where
        chosen = self.chosen and self.chosen.following(old, new)
        return replace(self, wanted=replace(self.wanted, where=where), chosen=chosen)


@dataclass(frozen=True, eq=False)
class Listing:
    rows: Longs
    measure: str  # a field of PairMeasures, or DIFFERING: what the order is best read by
    values: np.ndarray  # of that measure, for every pair of the corpus

    def following(self, old: Text, new: Text) -> Self:
        """After an edit of a pair or two. A new pair is listed if the one before it is."""
        earlier, rows = old.rows_of(new.ids), new.rows_of(old.ids[self.rows])
        rows = rows[rows >= 0]
        for row in np.flatnonzero(earlier < 0).tolist():
            rows = np.insert(rows, np.flatnonzero(rows == row - 1) + 1, row)
        same = old.editions[earlier] == new.editions
        return replace(self, rows=rows, values=np.where(same, self.values[earlier], np.nan))


def plain_listing(project: Project, query: PairQuery) -> Listing:
    """For a query that needs no search."""
    rows = query.chosen.distinct() if query.chosen else np.arange(len(project.text))
    rows = rows[project.in_view[rows]] if project.subcorpus else rows
    return Listing(rows, "score", pair_scores(project))


def pair_scores(project: Project) -> Floats:
    """NaN for a pair that has none, as all have before the first run."""
    if project.run is None:
        return np.full(len(project.text), np.nan, np.float32)
    return project.own_links.pair_scores


def sought_word(pair: Corpus, query: PairQuery) -> tuple[SideName, int] | None:
    """Where the pair has the query's text, if that is one whole word."""
    text = query.wanted.text
    for name in SIDES:
        side = pair.side(name)
        table = respelling(side, text)
        twins = (n for n, each in enumerate(side.words) if table and each.translate(table) == text)
        word = side.id_of.get(text, next(twins, None)) if text else None
        words = side.words_in(0).tolist()
        if query.wanted.where in (name, "anywhere") and word in words:
            return name, words.index(word)
    return None


class PairFinder:
    """Searches one corpus, keeping its index, and its measures for as long as the links stay."""

    def __init__(self) -> None:
        self._index: CorpusIndex | None = None
        self._measured: tuple[object, PairMeasures] | None = None

    def find(self, project: Project, query: PairQuery) -> Work[Listing]:
        project = project if project.run else project.with_run(without_links(project))
        index = self._index = yield from index_of(project)
        measures = yield from self._measures(project)
        wanted, order, measure = _with_reviews(project, query), query.order, "score"
        values: np.ndarray = measures.score
        ranking: str | np.ndarray = order
        if order == DIFFERING:
            found = yield from reference.differences(project, query.overlay)
            wanted, measure = _within(wanted, found.rows), DIFFERING
            ranking = values = found.counts
        elif order == TEACHING:
            ranking = yield from _teaching(project)
        elif name := PAIR_ORDERS[order].measure:
            measure, values = name, getattr(measures, name)
        rows = yield from find_pairs(index, measures, wanted, ranking)
        return Listing(rows[project.in_view[rows]] if project.subcorpus else rows, measure, values)

    def _measures(self, project: Project) -> Work[PairMeasures]:
        alignment, state = project.own_links, project.widened.link_state()
        measured = self._measured  # a cancelled search may still be running, and replace it
        if measured is None or measured[0] != state:
            work = measure_pairs(project.corpus, project.links, alignment.pair_scores)
            measured = self._measured = state, (yield from work)
        return measured[1]


def _teaching(project: Project) -> Work[Floats]:
    run, checked = project.own_links.alignment, project.checked_pairs().rows
    values = yield from teaching_values(project.corpus, run.candidates, checked, run.pair_scores)
    values[project.excluded_rows()] = np.nan
    return values


def _with_reviews(project: Project, query: PairQuery) -> PairFilter:
    """The query's filter, with what it asks of the user's own work turned into rows."""
    wanted, reviews = query.wanted, project.reviews.items()
    if query.chosen:
        wanted = _within(wanted, query.chosen.distinct())
    if query.in_notes and (text := wanted.text.casefold()):
        noted = [row for row, review in reviews if text in review.note.casefold()]
        wanted = _within(replace(wanted, text=""), noted)
    holds = STATUSES[query.status].holds
    if holds(Review()):
        failing = [row for row, review in reviews if not holds(review)]
        return replace(wanted, without_rows=np.array(failing, np.int64))
    return _within(wanted, [row for row, review in reviews if holds(review)])


def _within(wanted: PairFilter, rows: Longs | Sequence[int] | None) -> PairFilter:
    if rows is None:
        return wanted
    kept = np.asarray(rows, np.int64)
    return replace(wanted, rows=kept if wanted.rows is None else np.intersect1d(wanted.rows, kept))
