"""How a word, a phrase or a pattern is translated.

An occurrence's translation is all the words that it is linked to, in their order and with their
gaps. So every occurrence counts once, and the shares sum to 1.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wordweft.core.arrays import Doubles, Floats, Ids, Longs, freeze
from wordweft.core.corpus.corpus import OTHER_SIDE, Corpus, SideName
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.concordance import OVERLOOKED, Occurrences, with_gaps
from wordweft.core.lexicon.counted import CountedLinks, Ends
from wordweft.core.lexicon.tally import SCATTER, Tally
from wordweft.core.lexicon.unlinked import overlooked
from wordweft.core.links.links import Links
from wordweft.core.ragged import Selection
from wordweft.core.search.index import CorpusIndex, build_index
from wordweft.core.search.matching import matcher
from wordweft.core.search.query import Spans
from wordweft.core.work import Progress, Work, finish, in_order, portion

STAGE = "Looking up"
UNLINKED, MISSED = 0, 1  # the fingerprints of no link; of none, though a usual translation is there
GAP_MARK = -1  # stands among word ids
BLOCK = 32  # cells tested at once, past the pair's end too: a loop of one length is the quickest
SPANS_AT_ONCE = 50_000
NO_CONFIDENCES = freeze(np.zeros(0, np.float32))


@dataclass(frozen=True, eq=False)
class Matches:
    """Where a query occurs on one side."""

    query: str
    everywhere: Occurrences  # all of them, in the corpus's order
    left_out: int  # further occurrences, in pairs on view that do not count
    outside: int  # and those outside the sub-corpus
    loose: bool  # a value matched nothing exactly, so its accents were overlooked


@dataclass(frozen=True, eq=False)
class Lookup(Matches):
    """Translations by rank, commonest first. The two kinds of "no link" are among them."""

    rank_of: Ids  # each occurrence's translation
    counts: Longs
    confidences: Doubles  # the mean of the links; NaN where there are none, or if not asked for
    examples: Longs  # each translation's first occurrence
    keys: Longs  # each translation's fingerprint, the same in any look-up of this corpus

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def shares(self) -> Doubles:
        return self.counts / len(self.everywhere)

    @cached_property
    def linked(self) -> Longs:
        """The ranks that are translations indeed."""
        return np.flatnonzero((self.keys != UNLINKED) & (self.keys != MISSED))

    def ranks_for(self, most: int) -> int:
        """How many ranks it takes to show so many translations, with "no link" in its place."""
        return int(self.linked[most - 1]) + 1 if most <= len(self.linked) else len(self)

    def rank_with(self, key: int) -> int | None:
        ranks = np.flatnonzero(self.keys == key)
        return int(ranks[0]) if len(ranks) else None

    def translation(self, rank: int) -> str:
        """Its words, such as `ne … pas`."""
        if self.keys[rank] == MISSED:
            return OVERLOOKED
        line = self.everywhere.line(self.examples[rank])
        other = self.everywhere.index.corpus.side(OTHER_SIDE[self.everywhere.side])
        words = [other.words[word] for word in other.words_in(line.row).tolist()]
        return with_gaps(words, line.other_positions)

    def occurrences(self, rank: int) -> Occurrences:
        """Exactly those behind this translation's count."""
        return self.everywhere.take(np.flatnonzero(self.rank_of == rank))


def look_up(index: CorpusIndex, links: CountedLinks, side: SideName, query: str) -> Work[Lookup]:
    found = yield from portion(matches(index, links, side, query), 0, 0.5)
    return (yield from portion(translated(found), 0.5, 1))


def matches(
    index: CorpusIndex, links: CountedLinks, side: SideName, query: str, threads: int | None = None
) -> Work[Matches]:
    """Search one side. `core/search/` has the notations."""
    wanted = matcher(replace(index, links=links.corrected), side, query)

    def find(shard: tuple[int, int]) -> tuple[Spans, Longs]:
        found = wanted.find(shard)
        paired = links.pairs.take(found.rows)
        spans = found if paired.all() else found.take(paired)
        on_view = len(paired) if links.in_view is None else links.in_view[found.rows].sum()
        return spans, np.array([on_view - len(spans.rows), len(paired) - on_view])

    runs = ([] if wanted.is_void else index.side(side).shards) or [(0, 0)]
    parts, uncounted = [], np.zeros(2, np.int64)
    for done, (spans, skipped) in enumerate(in_order(find, runs, threads)):
        yield Progress(STAGE, done / len(runs))
        parts.append(spans)
        uncounted += skipped
    rows, starts, stops = map(np.concatenate, zip(*parts, strict=True))
    everywhere = Occurrences(index, links, side, rows, starts, stops, np.zeros(len(rows), np.bool_))
    left_out, outside = uncounted.tolist()
    return Matches(query, everywhere, left_out, outside, wanted.loose)


def translated(
    found: Matches, threads: int | None = None, with_confidences: bool = True
) -> Work[Lookup]:
    """Rank their translations."""
    everywhere = found.everywhere
    other = everywhere.index.corpus.side(OTHER_SIDE[everywhere.side])
    words = other.form_ids, other.word_of_form, other.offsets
    numbers, confidences = np.empty(len(everywhere), np.int64), np.full(len(everywhere), np.nan)

    def translate(first: int) -> Longs:
        some = everywhere.take(own := slice(first, first + SPANS_AT_ONCE))
        spans, keys = Spans(some.rows, some.starts, some.stops), np.full(len(some), UNLINKED)
        for held in some.links.holding(some.rows.astype(np.int64)):
            weights = held.cells.confidence if with_confidences else NO_CONFIDENCES
            marks = np.full(other.lengths[some.rows[0] : some.rows[-1] + 1].max(), -1, np.int32)
            cells = held.selection, held.ends(some.side), weights
            scratch = marks, np.empty(held.sizes.max(initial=0), np.int64)
            _fingerprint(spans, *cells, words, scratch, keys, confidences[own])
        return keys

    tally, firsts = Tally(), np.zeros(0, np.int64)
    runs = range(0, len(everywhere), SPANS_AT_ONCE)
    for first, keys in zip(runs, in_order(translate, runs, threads), strict=True):
        yield Progress(STAGE, first / len(everywhere))
        numbers[first : first + len(keys)], new = tally.add(keys)
        firsts = np.append(firsts, first + new)
    keys, counts = tally.keys, tally.counts.copy()
    if (no_link := keys == UNLINKED).any():
        unlinked, usual = np.flatnonzero(numbers == no_link.argmax()), tally.ranking()
        usual = usual[~no_link[usual]]
        present = overlooked(everywhere, unlinked, firsts[usual], counts[usual])
        missed, marks = unlinked.compress(present), np.zeros(len(everywhere), np.bool_)
        numbers[missed], marks[missed] = len(keys), True
        firsts[no_link], counts[no_link] = unlinked[present.argmin()], len(unlinked) - len(missed)
        keys, counts = np.append(keys, MISSED), np.append(counts, len(missed))
        firsts = np.append(firsts, unlinked[present.argmax()])
        everywhere = replace(everywhere, overlooked=marks)
    order = np.argsort(-counts, kind="stable")
    rank_of, met = np.argsort(order).astype(np.int32).take(numbers), order[counts[order] > 0]
    means = np.bincount(numbers, confidences, len(keys))[met] / counts[met]
    told = found.query, everywhere, found.left_out, found.outside, found.loose
    return Lookup(*told, rank_of, counts[met], means, firsts[met], keys[met])


def warm_up() -> None:
    """Load or compile the kernels now, so that the first look-up does not wait for them."""
    index = finish(build_index(Corpus.of([("a", "x")] * 3)))
    links = CountedLinks.of(Links.of([[(0, 0)], [(0, 0)], []]), index.corpus.two_sided)
    for query in "a", "a|a a :linked x":
        finish(look_up(index, links, "source", query))


@kernel
def _fingerprint(
    spans: Spans,
    selection: Selection,
    ends: Ends,
    link_confidences: Floats,
    words: tuple[Ids, Ids, Longs],
    scratch: tuple[Ids, Longs],
    keys: Longs,
    confidences: Doubles,
) -> None:
    """Hash each span's translation to 64 bits: among a million, a clash has odds of 1 in 10^7."""
    (rows, starts, stops), (forms, word_of_form, offsets) = spans, words
    (near, far, chosen, link_offsets), (marks, found) = ends, scratch
    for number, span in enumerate(selection.places):
        row, start, stop, own = rows[span], starts[span], stops[span], selection.rows[number]
        linked, end = np.uint64(0), link_offsets[own + 1]
        for block in range(link_offsets[own], end, BLOCK):
            hits, base = np.uint32(0), np.uint64(block)
            for at in range(np.uint64(min(BLOCK, len(near) - block))):
                inside = np.uint32(near[base + at] - start) < np.uint32(stop - start)
                hits = np.uint32(hits | np.uint32(inside & chosen[base + at]) << np.uint32(at))
            left = np.int64(hits) & (1 << min(BLOCK, end - block)) - 1
            while left:
                found[linked], left = block + trailing_zeros(left), left & left - 1
                linked += np.uint64(1)
        if linked == 1:  # as most are, and the loops below would be guessed wrong
            word = word_of_form[np.uint32(forms[np.uint64(offsets[row] + far[found[0]])])]
            keys[span] = (word + 2) * SCATTER
            confidences[span] = link_confidences[found[0]] if len(link_confidences) else np.nan
            continue
        first, last, total = len(marks), -1, 0.0
        for at in range(linked):
            position = far[found[at]]
            marks[position] = span
            first, last = min(first, position), max(last, position)
            total += link_confidences[found[at]] if len(link_confidences) else np.nan
        key = UNLINKED
        for position in range(first, last + 1):
            if marks[position] == span:
                word = word_of_form[forms[offsets[row] + position]]
            elif marks[position - 1] == span:
                word = GAP_MARK
            else:
                continue
            key = (key ^ key >> 29 ^ word + 2) * SCATTER
        keys[span] = key
        confidences[span] = total / linked
