"""How a word, a phrase or a pattern is translated.

An occurrence's translation is all the words that it is linked to, in their order and with their
gaps. So every occurrence counts once, and the shares sum to 1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Positions
from wordweft.core.corpus.corpus import OTHER_SIDE, Corpus, SideName
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.concordance import Occurrences, with_gaps
from wordweft.core.lexicon.corrected import AnyLinks
from wordweft.core.lexicon.index import CorpusIndex, build_index
from wordweft.core.lexicon.query import Spans, automaton, find
from wordweft.core.lexicon.tally import SCATTER, Tally
from wordweft.core.work import Progress, Work, finish, in_order

UNLINKED = 0  # the fingerprint of an occurrence with no links
GAP_MARK = -1  # stands among word ids


@dataclass(frozen=True, eq=False)
class Lookup:
    """Translations by rank, commonest first. "Not translated" is one of them."""

    query: str
    everywhere: Occurrences  # all of them, in the corpus's order
    rank_of: Ids  # each occurrence's translation
    counts: Longs
    confidences: Doubles  # the mean of the links; NaN for "not translated"
    examples: Longs  # each translation's first occurrence
    keys: Longs  # each translation's fingerprint, the same in any look-up of this corpus
    unpaired: int  # further occurrences, not counted, in pairs whose other side is empty

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def shares(self) -> Doubles:
        return self.counts / len(self.everywhere)

    @property
    def untranslated(self) -> int | None:
        """The rank of "not translated"."""
        return self.rank_with(UNLINKED)

    def rank_with(self, key: int) -> int | None:
        ranks = np.flatnonzero(self.keys == key)
        return int(ranks[0]) if len(ranks) else None

    def translation(self, rank: int) -> str:
        """Its words, such as `ne … pas`."""
        line = self.everywhere.line(self.examples[rank])
        other = self.everywhere.index.corpus.side(OTHER_SIDE[self.everywhere.side])
        words = [other.words[word] for word in other.words_in(line.row).tolist()]
        return with_gaps(words, line.other_positions)

    def occurrences(self, rank: int) -> Occurrences:
        """Exactly those behind this translation's count."""
        return self.everywhere.take(np.flatnonzero(self.rank_of == rank))


def look_up(
    index: CorpusIndex, links: AnyLinks, side: SideName, query: str, threads: int | None = None
) -> Work[Lookup]:
    """Search one side (see `query.py` for the language) and rank the translations."""
    searched, other = index.side(side), index.corpus.side(OTHER_SIDE[side])
    steps = automaton(searched, query)

    def translate(shard: tuple[int, int]) -> tuple[Spans, Longs, Floats, int]:
        found = find(searched, steps, shard)
        paired = other.lengths[found.rows] > 0
        spans = found if paired.all() else Spans(*(column[paired] for column in found))
        keys, confidences = np.empty(len(spans.rows), np.int64), np.empty(len(spans.rows), "f4")
        if len(keys):
            part, rows = links.between(*shard), spans.rows - shard[0]
            ends = (
                getattr(part, side),
                getattr(part, OTHER_SIDE[side]),
                part.confidence,
                part.offsets,
            )
            words = other.form_ids, other.word_of_form, other.offsets[shard[0] :]
            marks = np.full(other.lengths[slice(*shard)].max(), -1, np.int32)
            _fingerprint(rows, spans.starts, spans.stops, *ends, *words, marks, keys, confidences)
        return spans, keys, confidences, len(paired) - len(keys)

    tally, parts, seen, unpaired = Tally(), [], 0, 0
    runs = searched.shards or [(0, 0)]
    for done, (spans, keys, confidences, skipped) in enumerate(in_order(translate, runs, threads)):
        yield Progress("Looking up", done / len(runs))
        numbers, firsts = tally.add(keys)
        parts.append((*spans, numbers, confidences, firsts + seen))
        seen, unpaired = seen + len(keys), unpaired + skipped
    rows, starts, stops, numbers, confidences, firsts = map(
        np.concatenate, zip(*parts, strict=True)
    )
    everywhere = Occurrences(index, links, side, rows, starts, stops)
    order = tally.ranking()
    counts, keys = tally.counts[order], tally.keys[order]
    means = np.bincount(numbers, confidences)[order] / counts
    rank_of = np.argsort(order).astype(np.int32).take(numbers)
    return Lookup(query, everywhere, rank_of, counts, means, firsts[order], keys, unpaired)


def warm_up() -> None:
    """Load or compile the kernels now, so that the first look-up does not wait for them."""
    index = finish(build_index(Corpus.of([("a", "x")])))
    finish(look_up(index, Links.of([[(0, 0)]]), "source", "a"))


@kernel
def _fingerprint(
    rows: Ids,
    starts: Ids,
    stops: Ids,
    near: Positions,
    far: Positions,
    link_confidences: Floats,
    link_offsets: Longs,
    forms: Ids,
    word_of_form: Ids,
    offsets: Longs,
    marks: Ids,
    keys: Longs,
    confidences: Floats,
) -> None:
    """Hash each span's translation to 64 bits: among a million, a clash has odds of 1 in 10^7."""
    for span in range(len(rows)):
        row, start, stop = rows[span], starts[span], stops[span]
        first, last, linked, total = len(marks), -1, 0, 0.0
        for link in range(np.uint64(link_offsets[row]), np.uint64(link_offsets[row + 1])):
            if np.uint32(near[link] - start) < np.uint32(stop - start):
                marks[far[link]] = span
                first, last = min(first, far[link]), max(last, far[link])
                linked, total = linked + 1, total + link_confidences[link]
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
