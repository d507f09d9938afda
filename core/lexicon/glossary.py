"""The glossary laid over a corpus: which pairs have a term, and which of its renderings.

An entry covers the grouped forms of its words. A pair has a rendering if that stands in its other
side, linked or not: a link that the aligner missed is no fault of the translation.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Mask
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.core.lexicon.concordance import GAP
from wordweft.core.lexicon.edits import APPROVED, Term
from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.lexicon.forms import GroupedCorpus
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.query import Spans, automaton, find, literal
from wordweft.core.words.identity import token_key
from wordweft.core.words.orthography import NO_BREAK, UNSPACED
from wordweft.core.work import Progress, Work

_NEEDLESS_SPACE = re.compile(f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")


class Check(NamedTuple):
    """Of one term, in the pairs that count."""

    terms: list[Term]  # its entries
    found: Spans  # its first occurrence in each pair that has it
    rendered: list[Mask]  # for each entry, which of those pairs have that rendering

    @property
    def lacking(self) -> Mask:
        both = zip(self.terms, self.rendered, strict=True)
        approved = (pairs for term, pairs in both if term.status == APPROVED)
        return ~reduce(np.logical_or, approved, np.zeros(len(self.found.rows), np.bool_))


class Usage(NamedTuple):
    """An entry with its counts of pairs."""

    term: Term
    pairs: int  # that have its source
    rendered: int  # and its target too
    lacking: int  # that have its source, and no approved rendering


def written(words: Iterable[str]) -> str:
    """With spaces only in a script that has them."""
    return _NEEDLESS_SPACE.sub("", " ".join(words))


def spelling_key(text: str) -> str:
    """The same however a term is capitalised or spaced."""
    return written(token_key(text).split())


@dataclass(frozen=True, eq=False)
class Glossary:
    terms: Sequence[Term]
    grouped: GroupedCorpus

    def key(self, side: SideName, text: str) -> str:
        """The same for all the grouped forms of a term."""
        head_of = self.grouped.side(side).head_of
        whole = head_of(text.replace(" ", NO_BREAK))  # a token that the user joined
        return spelling_key(whole or " ".join(head_of(word) or word for word in text.split()))

    def entries(self, side: SideName, text: str) -> list[Term]:
        """Those that have this word or phrase, in any of its forms."""
        return self._by_key[side].get(self.key(side, text), [])

    def of_group(self, side: SideName, text: str, rendering: str) -> list[Term]:
        """Those of them with any form of this rendering."""
        other = OTHER_SIDE[side]
        key = self.key(other, rendering)
        return [t for t in self.entries(side, text) if self.key(other, t.side(other)) == key]

    def verdict(self, side: SideName, text: str, rendering: str) -> Term | None:
        """The entry that covers this rendering: its own, or else its group's."""
        other, terms = OTHER_SIDE[side], self.of_group(side, text, rendering)
        own = [t for t in terms if spelling_key(t.side(other)) == spelling_key(rendering)]
        return self._general(other, own or terms) if terms else None

    def rejects(self, source: str, target: str) -> bool:
        term = self.verdict("source", source, target)
        return term is not None and term.status != APPROVED

    def allows(self, lexicon: Lexicon) -> Mask:
        """Which of its entries are not rejected."""
        sources, targets = (side.words for side in lexicon.corpus.sides)
        known = np.array([bool(self.entries("source", word)) for word in sources], np.bool_)
        allowed = np.ones(len(lexicon), np.bool_)
        for n in np.flatnonzero(known[lexicon.source]).tolist():
            allowed[n] = not self.rejects(sources[lexicon.source[n]], targets[lexicon.target[n]])
        return allowed

    def check(self, side: SideName, text: str, pairs: Mask) -> Check:
        terms, (found, *_) = self.entries(side, text), _found(self.grouped.index, side, text, pairs)
        firsts = np.unique(found.rows, return_index=True)[1]
        found, having = found.take(firsts), np.zeros_like(pairs)
        having[found.rows] = True
        rows = (self._rendering_rows(side, term, having) for term in terms)
        return Check(terms, found, [np.isin(found.rows, each) for each in rows])

    def usage(self, pairs: Mask) -> Work[list[Usage]]:
        """Every entry, by its source word."""
        counted = []
        for done, (_, terms) in enumerate(sorted(self._by_key["source"].items())):
            yield Progress("Checking the glossary", done / len(self._by_key["source"]))
            check = self.check("source", terms[0].source, pairs)
            sizes = len(check.found.rows), int(check.lacking.sum())
            own = zip(check.terms, (int(mask.sum()) for mask in check.rendered), strict=True)
            ranked = sorted(own, key=lambda each: (each[0].status, -each[1]))
            counted += [Usage(term, sizes[0], count, sizes[1]) for term, count in ranked]
        return counted

    @cached_property
    def _by_key(self) -> dict[SideName, dict[str, list[Term]]]:
        found: dict[SideName, dict[str, list[Term]]] = {side: defaultdict(list) for side in SIDES}
        for side, terms in found.items():
            for term in self.terms:
                terms[self.key(side, term.side(side))].append(term)
        return found

    def _general(self, side: SideName, terms: list[Term]) -> Term:
        """Of entries for forms of one group, the one that speaks for the rest: the head's."""
        heads = [t for t in terms if spelling_key(t.side(side)) == self.key(side, t.side(side))]
        if heads or len({spelling_key(term.side(side)) for term in terms}) == 1:
            return max(heads or terms, key=lambda term: term.status != APPROVED)
        return max(terms, key=lambda term: term.status == APPROVED)

    def _rendering_rows(self, side: SideName, term: Term, pairs: Mask) -> Ids:
        """An approved rendering does not count as part of a rejected one, or in a rejected form."""
        other, pieces = OTHER_SIDE[side], self._renderings(side, term, pairs)
        key, spelling = self.key(other, term.side(other)), spelling_key(term.side(other))
        for rival in self.entries(side, term.side(side)) if term.status == APPROVED else ():
            if rival.status == APPROVED:
                continue
            own = self.key(other, rival.side(other))
            overrides = self._is_exception(side, rival) if own == key else key in own
            if overrides or spelling == spelling_key(rival.side(other)):
                for covering in self._renderings(side, rival, pairs):
                    pieces = [_outside(piece, covering) for piece in pieces]
        return reduce(np.intersect1d, (piece.rows for piece in pieces))

    def _renderings(self, side: SideName, term: Term, pairs: Mask) -> list[Spans]:
        index = self.grouped.plain if self._is_exception(side, term) else self.grouped.index
        return _found(index, OTHER_SIDE[side], term.side(OTHER_SIDE[side]), pairs)

    def _is_exception(self, side: SideName, term: Term) -> bool:
        """Whether it says of one form the opposite of what holds for its group."""
        other = OTHER_SIDE[side]
        terms = self.of_group(side, term.side(side), term.side(other))
        return self._general(other, terms).status != term.status


def _found(index: CorpusIndex, side: SideName, text: str, pairs: Mask) -> list[Spans]:
    """The occurrences of each piece between its gaps, in the pairs that have them all in order."""
    searched, pieces = index.side(side), list[Spans]()
    runs = [run for run in searched.shards if pairs[slice(*run)].any()] or [(0, 0)]
    for piece in list(filter(str.strip, text.split(GAP))) or [text]:
        steps = automaton(searched, literal(piece.strip()))
        parts = (find(searched, steps, run) for run in runs)
        spans = Spans(*map(np.concatenate, zip(*parts, strict=True)))
        pieces.append(spans.take(_after(spans, pieces[-1]) if pieces else pairs[spans.rows]))
    *earlier, last = pieces
    return [*(piece.take(np.isin(piece.rows, last.rows)) for piece in earlier), last]


def _after(spans: Spans, earlier: Spans) -> Mask:
    """Which come after one of the others in their pair."""
    first = np.searchsorted(earlier.rows, spans.rows)
    rows, stops = (np.append(column, -1)[first] for column in (earlier.rows, earlier.stops))
    return (rows == spans.rows) & (stops <= spans.starts)


def _outside(spans: Spans, covering: Spans) -> Spans:
    """Those that lie within none of the others. Both are in the corpus's order."""
    if not len(covering.rows):
        return spans
    starts, stops, others_start, others_stop = (
        each.rows.astype(np.int64) << 32 | end
        for each in (spans, covering)
        for end in (each.starts, each.stops)
    )
    before = np.searchsorted(others_start, starts, "right") - 1
    outside = (before < 0) | (np.maximum.accumulate(others_stop)[before] < stops)
    return spans.take(outside)
