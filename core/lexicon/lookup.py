"""How a word, a phrase or a pattern is translated.

An occurrence's translation is all the words that it is linked to, in their order and with their
gaps. So every occurrence counts once, and the shares sum to 1.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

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
from wordweft.core.work import Progress, Work, finish, in_order

UNLINKED, MISSED = 0, 1  # the fingerprints of no link; of none, though a usual translation is there
GAP_MARK = -1  # stands among word ids
NO_CONFIDENCES = freeze(np.zeros(0, np.float32))


@dataclass(frozen=True, eq=False)
class Lookup:
    """Translations by rank, commonest first. The two kinds of "no link" are among them."""

    query: str
    everywhere: Occurrences  # all of them, in the corpus's order
    rank_of: Ids  # each occurrence's translation
    counts: Longs
    confidences: Doubles  # the mean of the links; NaN where there are none, or if not asked for
    examples: Longs  # each translation's first occurrence
    keys: Longs  # each translation's fingerprint, the same in any look-up of this corpus
    left_out: int  # further occurrences, in pairs on view that do not count
    outside: int = 0  # and those outside the sub-corpus
    loose: bool = False  # a value matched nothing exactly, so its accents were overlooked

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


def look_up(
    index: CorpusIndex,
    links: CountedLinks,
    side: SideName,
    query: str,
    threads: int | None = None,
    with_confidences: bool = True,
) -> Work[Lookup]:
    """Search one side (`core/search/` has the notations) and rank the translations."""
    searched, other = index.side(side), index.corpus.side(OTHER_SIDE[side])
    wanted = matcher(replace(index, links=links.corrected), side, query)

    def translate(shard: tuple[int, int]) -> tuple[Spans, Longs, Floats, Longs]:
        found = wanted.find(shard)
        paired = links.pairs[found.rows]
        spans = found if paired.all() else found.take(paired)
        keys = np.full(len(spans.rows), UNLINKED, np.int64)
        confidences = np.full(len(keys), np.nan, np.float32)
        for held in links.holding(spans.rows.astype(np.int64)) if len(keys) else ():
            weights = held.cells.confidence if with_confidences else NO_CONFIDENCES
            words = other.form_ids, other.word_of_form, other.offsets
            marks = np.full(other.lengths[slice(*shard)].max(), -1, np.int32)
            own = held.selection, held.ends(side), weights
            scratch = marks, np.empty(held.sizes.max(initial=0), np.int64)
            _fingerprint(spans, *own, words, scratch, keys, confidences)
        on_view = len(paired) if links.in_view is None else links.in_view[found.rows].sum()
        return spans, keys, confidences, np.array([on_view - len(keys), len(paired) - on_view])

    tally, parts, seen, uncounted = Tally(), [], 0, np.zeros(2, np.int64)
    runs = searched.shards if searched.shards and not wanted.is_void else [(0, 0)]
    for done, (spans, keys, confidences, skipped) in enumerate(in_order(translate, runs, threads)):
        yield Progress("Looking up", done / len(runs))
        numbers, firsts = tally.add(keys)
        parts.append((*spans, numbers, confidences, firsts + seen))
        seen, uncounted = seen + len(keys), uncounted + skipped
    rows, starts, stops, numbers, confidences, firsts = map(
        np.concatenate, zip(*parts, strict=True)
    )
    everywhere = Occurrences(index, links, side, rows, starts, stops, np.zeros(seen, np.bool_))
    keys, counts = tally.keys, tally.counts.copy()
    if (no_link := keys == UNLINKED).any():
        unlinked, usual = numbers == no_link.argmax(), tally.ranking()
        usual = usual[~no_link[usual]]
        missed = overlooked(everywhere, unlinked, firsts[usual], counts[usual])
        numbers[missed], firsts[no_link] = len(keys), (unlinked & ~missed).argmax()
        counts[no_link] -= missed.sum()
        keys, counts = np.append(keys, MISSED), np.append(counts, missed.sum())
        firsts, everywhere = (
            np.append(firsts, missed.argmax()),
            replace(everywhere, overlooked=missed),
        )
    order = np.argsort(-counts, kind="stable")
    rank_of, met = np.argsort(order).astype(np.int32).take(numbers), order[counts[order] > 0]
    means = np.bincount(numbers, confidences, len(keys))[met] / counts[met]
    ranked = counts[met], means, firsts[met], keys[met]
    left_out, outside = uncounted.tolist()
    return Lookup(query, everywhere, rank_of, *ranked, left_out, outside, wanted.loose)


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
    confidences: Floats,
) -> None:
    """Hash each span's translation to 64 bits: among a million, a clash has odds of 1 in 10^7."""
    (rows, starts, stops), (forms, word_of_form, offsets) = spans, words
    (near, far, chosen, link_offsets), (marks, found) = ends, scratch
    for number, span in enumerate(selection.places):
        row, start, stop, own = rows[span], starts[span], stops[span], selection.rows[number]
        linked = np.uint64(0)
        for link in range(np.uint64(link_offsets[own]), np.uint64(link_offsets[own + 1])):
            if np.uint32(near[link] - start) < np.uint32(stop - start):
                found[linked] = link
                linked += np.uint64(chosen[link])  # a branch would often be guessed wrong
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
