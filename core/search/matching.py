"""A query in either notation, made ready to run on one side of a corpus."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Longs, Mask, Positions
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.core.kernel import kernel
from wordweft.core.messages import InputError
from wordweft.core.search.cql import Pattern, Query, Test, looks_like_cql, parse
from wordweft.core.search.index import CorpusIndex, SideIndex
from wordweft.core.search.nfa import Nfa, Step
from wordweft.core.search.query import Spans, automaton, find, refuse_too_long
from wordweft.core.search.values import Fitting, Values
from wordweft.core.work import in_order

Shard = tuple[int, int]


class Matcher(NamedTuple):
    find: Callable[[Shard], Spans]
    is_void: bool  # it can match nothing
    loose: bool = False  # a value fitted nothing exactly, so its accents are overlooked


def reading(index: CorpusIndex, text: str) -> Query | None:
    """The text as CQL; None if it is a plain query, as is any that the corpus has as it stands."""
    refuse_too_long(text)
    if text not in index.readings:
        is_cql = looks_like_cql(text) and not occurs(index, text)
        index.readings[text] = parse(text) if is_cql else None
    return index.readings[text]


def occurs(index: CorpusIndex, text: str) -> bool:
    """Whether a plain query with signs of CQL finds anything."""
    signs = set(re.findall(r'[|｜\[\]"=:]', text))
    sides = [side for side in (index.source, index.target) if signs <= side.letters]
    words = re.findall(r"\w+", text)
    if not all(any(side.fold(word) in side.forms_of for side in sides) for word in words):
        sides = [side.loose for side in sides]
    found = ((side, _plain(side, text)) for side in sides)
    return any(len(m.find(s).rows) for side, m in found if not m.is_void for s in side.shards)


def matcher(index: CorpusIndex, side: SideName, text: str) -> Matcher:
    query = reading(index, text)
    return _Compiler(index, query).matcher(side) if query else _plain(index.side(side), text)


def single_forms(index: CorpusIndex, text: str) -> dict[SideName, Mask]:
    """Each side's forms that match the query all by themselves: exactly, or else loosely.

    Where that depends on a layer or the translation, a form need only match somewhere.
    """

    def matches(searched: CorpusIndex, name: SideName) -> Mask:
        own = searched.side(name)
        if reading(index, text) is None:
            steps = automaton(own, text)
            return steps[0] == len(steps)
        found, side, forms = matcher(searched, name, text), own.side, _none(own)
        for rows, starts, stops in in_order(found.find, [] if found.is_void else own.shards):
            forms[side.form_ids[(side.offsets[rows] + starts)[stops - starts == 1]]] = True
        return forms

    exact = {name: matches(index, name) for name in SIDES}
    if any(forms.any() for forms in exact.values()):
        return exact
    return {name: matches(index.loose, name) for name in SIDES}


def _none(index: SideIndex) -> Mask:
    return np.zeros(len(index.side.forms), np.bool_)


def _plain(index: SideIndex, text: str) -> Matcher:
    steps = automaton(index, text)
    return Matcher(partial(find, index, steps), not _can_end(steps))


def _can_end(steps: Positions) -> bool:
    reached = np.zeros(len(steps) + 1, np.bool_)
    reached[0] = True
    for state, onward in enumerate(steps):
        if reached[state]:
            reached[onward[onward > 0]] = True
    return bool(reached[-1])


class _Compiler:
    """Each value is taken exactly if either language has it so, and else without accents."""

    def __init__(self, index: CorpusIndex, query: Query) -> None:
        self._index, self._query, self._loose = index, query, False
        self._fitting = cache(Values(index, query.text).fitting)
        self._automaton = cache(automaton)

    def matcher(self, side: SideName) -> Matcher:
        query, links = self._query, self._index.links
        own = self._nfa(query.pattern, side)
        others = [(each, self._nfa(each.pattern, OTHER_SIDE[side])) for each in query.conditions]
        if links is None and any(each.linked for each in query.conditions):
            raise InputError("This project has no links yet, which :linked needs. Align it first.")
        own.is_void |= query.side not in (None, side) or any(nfa.lacks_layer for _, nfa in others)

        def run(shard: Shard) -> Spans:
            spans = own.find(shard)
            for condition, other in others if len(spans.rows) else ():
                theirs = other.find(shard)
                bounds = np.searchsorted(theirs.rows, np.arange(shard[0], shard[1] + 1))
                rows = spans.rows - np.int32(shard[0])
                met = bounds[rows + 1] > bounds[rows]
                if links and condition.linked:
                    part = links(*shard)
                    ends = getattr(part, side), getattr(part, OTHER_SIDE[side]), part.offsets
                    _keep_linked(spans._replace(rows=rows), ends, theirs, bounds, met)
                spans = spans.take(met != condition.negated)
            return spans

        return Matcher(run, own.is_void, self._loose)

    def _nfa(self, pattern: Pattern, side: SideName) -> Nfa:
        steps = cache(partial(self._steps, side))
        return Nfa(self._index.side(side), pattern, partial(self._test, side), steps)

    def _test(self, side: SideName, test: Test) -> Fitting | None:
        def fits(name: SideName, loosely: bool = False) -> bool:
            found = self._fitting(test, name, loosely)
            return found is not None and bool(found.values.any())

        loosely = self._needs_loosening(fits, side)
        return self._fitting(test, side, loosely)

    def _steps(self, side: SideName, text: str) -> tuple[list[Step], int]:
        def has(term: str, name: SideName, loosely: bool = False) -> bool:
            index = self._index.side(name)
            steps = self._automaton(index.loose if loosely else index, term)
            return bool((steps[0] == len(steps)).any())

        index = self._index.side(side)
        loosely = any(self._needs_loosening(partial(has, term), side) for term in text.split())
        steps = self._automaton(index.loose if loosely else index, text)
        if not _can_end(steps):
            return [], len(steps)
        stops = (np.unique(onward[onward > 0]).tolist() for onward in steps)
        return [(a, b, steps[a] == b) for a, own in enumerate(stops) for b in own], len(steps)

    def _needs_loosening(self, fits: Callable[[SideName, bool], bool], side: SideName) -> bool:
        sides = [side] if self._index.source.is_loose else [side, OTHER_SIDE[side]]
        needs = not any(fits(name, False) for name in sides) and fits(side, True)
        self._loose |= needs
        return needs


@kernel
def _keep_linked(
    spans: Spans, ends: tuple[Positions, Positions, Longs], theirs: Spans, bounds: Longs, met: Mask
) -> None:
    """Leave marked the spans that a link joins to one of `theirs`, which `bounds` give by row."""
    near, far, offsets = ends
    for span, row in enumerate(spans.rows):
        if met[span]:
            met[span] = False
            for link in range(offsets[row], offsets[row + 1]):
                if spans.starts[span] <= near[link] < spans.stops[span]:
                    for other in range(bounds[row], bounds[row + 1]):
                        met[span] |= theirs.starts[other] <= far[link] < theirs.stops[other]
