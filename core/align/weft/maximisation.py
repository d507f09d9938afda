"""The M-step: sum the shards' sufficient statistics in order, and estimate the parameters."""

from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft import attachment
from wordweft.core.align.weft.attachment import BestLinks
from wordweft.core.align.weft.constants import TUNED
from wordweft.core.align.weft.counts import LinkCounts
from wordweft.core.align.weft.hmm import LEAP, REACH
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import CLUES, KINDS, NO_CLUE, BackoffVocabulary
from wordweft.core.arrays import Bytes, Doubles, Floats, Growing, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links
from wordweft.core.memory import release_after

# Pseudocounts that draw each word's estimates towards those of all words.
FERTILITY_PRIOR: Final = 10
NULL_PRIOR: Final = 20
JUMP_PRIOR: Final = 20
ARRIVAL_PRIOR: Final = 50
KIND_PRIOR: Final = 20
LEAST_JUMP: Final = 1e-4  # well above the rounding error of a band that takes from a leap
LEAST_ARRIVAL: Final = 0.1  # so that an arrival keeps it above that error
LEAST_ALPHA: Final = 10.0
LINKS_AT_ONCE: Final = 500_000

_JUMPS: Final = (2, KINDS + 1, LEAP + 1)
_USUAL_JUMPS: Final = np.append(1 / (1 + np.abs(np.arange(-REACH, REACH + 1) - 1)) ** 2, 0.012)


class OrderCounts(NamedTuple):
    """One shard's, for one language."""

    jumps: Doubles  # by the kind of word left, and then by the kind reached
    attachments: Longs
    clues: Longs


class ShardCounts(NamedTuple):
    links: LinkCounts
    words: tuple[Ids, Ids]  # the source's and the target's
    order: tuple[OrderCounts, OrderCounts] | None


def counts_of(shard: Shard, candidates: Links | None) -> ShardCounts:
    """Word order is counted from `candidates`."""
    source, target, links = shard.source.sentences, shard.target.sentences, shard.counted.links()
    counts = LinkCounts(
        source.values.take(np.repeat(source.offsets[:-1], links.lengths) + links.source),
        target.values.take(np.repeat(target.offsets[:-1], links.lengths) + links.target),
        links.confidence,
    )
    order = None if candidates is None else _order(shard, candidates)
    return ShardCounts(counts, (source.values, target.values), order)


def _order(shard: Shard, cells: Links) -> tuple[OrderCounts, OrderCounts]:
    source, target = shard.source, shard.target
    source_jumps = _jumps(cells, FORWARD, cells.source, cells.target, source, target)
    target_jumps = _jumps(cells, REVERSE, cells.target, cells.source, target, source)
    ours, theirs = BestLinks.of(cells, shard)
    return (
        OrderCounts(source_jumps, *attachment.observations(ours)),
        OrderCounts(target_jumps, *attachment.observations(theirs)),
    )


class SufficientStatistics:
    """The sums of one pass."""

    def __init__(self, source: BackoffVocabulary, target: BackoffVocabulary) -> None:
        self.source, self.target = _LanguageSums(source), _LanguageSums(target)
        self._summed, self._waiting = _growing(), [LinkCounts.empty()]

    def add(self, shard: ShardCounts) -> None:
        for number, sums in enumerate((self.source, self.target)):
            sums.add(shard.words[number], shard.order and shard.order[number])
        self._waiting.append(shard.links)
        if sum(len(part.rows) for part in self._waiting) > LINKS_AT_ONCE:
            self._keep(LinkCounts.joined(self._waiting).summed())

    def take_links(self) -> LinkCounts:
        """They are not kept here too, since those of the first pass are many."""
        self._keep(LinkCounts.joined(self._waiting))
        links, self._summed = LinkCounts(*map(Growing.whole, self._summed)), _growing()
        release_after(len(links.rows))
        return links.summed()

    def _keep(self, waiting: LinkCounts) -> None:
        for column, values in zip(self._summed, waiting, strict=True):
            column.add(values)
        self._waiting = [LinkCounts.empty()]


def _growing() -> list[Growing]:
    return [Growing(column.dtype) for column in LinkCounts.empty()]


def m_step(statistics: SufficientStatistics, dictionary: LinkCounts) -> Parameters:
    """t stays as counts, so that the E-step can leave each pair's own out."""
    links = statistics.take_links()
    source = statistics.source.estimated(links.rows, links.weights)
    target = statistics.target.estimated(links.columns, links.weights)
    # A small corpus has too few counts to wait for many.
    tokens = (source.vocabulary.counts.sum() + target.vocabulary.counts.sum()) / 2
    constants = replace(TUNED, alpha=min(TUNED.alpha, max(LEAST_ALPHA, 2 * float(tokens) ** 0.25)))
    return Parameters(source, target, links, dictionary=dictionary, constants=constants)


class _LanguageSums:
    def __init__(self, vocabulary: BackoffVocabulary) -> None:
        self.vocabulary = vocabulary
        self.seen = np.zeros(len(vocabulary.words) + 1, np.int64)
        self.jumps = np.zeros(_JUMPS)
        self.attachments = np.zeros(np.prod(attachment.SHAPE), np.int64)
        self.clues = np.zeros((CLUES, NO_CLUE + 1), np.int64)

    def add(self, words: Ids, order: OrderCounts | None) -> None:
        np.add.at(self.seen, words, 1)
        if order:
            np.add.at(self.attachments, order.attachments, 1)
            self.clues += order.clues
            self.jumps += order.jumps

    def estimated(self, linked_words: Ids, weights: Floats) -> Language:
        linked = np.bincount(linked_words, weights, len(self.seen)).astype(np.float64)
        leaving, reaching = self.jumps
        overall = leaving.sum(axis=0) + 10 * _USUAL_JUMPS
        overall /= overall.sum()
        arrivals = (reaching + ARRIVAL_PRIOR * overall) / overall
        arrivals = (arrivals / (reaching.sum(axis=1, keepdims=True) + ARRIVAL_PRIOR))[:KINDS, :LEAP]
        jumps = leaving + JUMP_PRIOR * overall
        jumps += LEAST_JUMP * jumps.sum(axis=1, keepdims=True)
        return Language(
            self.vocabulary,
            self._relative_rate(linked, FERTILITY_PRIOR),
            self._relative_rate((self.seen - linked).clip(0), NULL_PRIOR),
            (jumps / jumps.sum(axis=1, keepdims=True)).astype(np.float32),
            attachment.chances(self.attachments, self.clues),
            arrivals.clip(LEAST_ARRIVAL).astype(np.float32),
        )

    def _relative_rate(self, events: Doubles, prior: float) -> Floats:
        """Against the average word's. A rare word's is like that of the others of its kind."""
        seen, kinds = self.seen, self.vocabulary.kinds
        events = events * (seen.sum() + 1) / (events.sum() + 1)
        theirs, met = (np.bincount(kinds, own)[kinds] - own + KIND_PRIOR for own in (events, seen))
        return ((events + prior * theirs / met) / (seen + prior)).astype(np.float32)


def _jumps(
    links: Links,
    flag: int,
    ours: Positions,
    theirs: Positions,
    given: ShardSide,
    generated: ShardSide,
) -> Doubles:
    """The steps through the given sentence, from one generated word's best link to the next."""
    jumps = np.zeros(_JUMPS)
    best = np.full(len(generated) + 1, -1, np.int16)
    flagged = _Flagged(links.flags & np.uint8(flag), ours, theirs, links.offsets)
    offsets = generated.sentences.offsets, given.sentences.offsets
    _count_jumps(flagged, best, *offsets, given.kinds, REACH, jumps)
    return jumps


class _Flagged(NamedTuple):
    flags: Bytes
    ours: Positions
    theirs: Positions
    offsets: Longs


@kernel
def _count_jumps(
    cells: _Flagged,
    best: Positions,
    generated: Longs,
    given: Longs,
    kinds: Ids,
    reach: int,
    jumps: Doubles,
) -> None:
    for pair in range(len(generated) - 1):
        for cell in range(np.uint64(cells.offsets[pair]), np.uint64(cells.offsets[pair + 1])):
            # A cell without the flag goes to a spare last place, which is quicker than a branch.
            token = generated[pair] + cells.theirs[cell] if cells.flags[cell] else len(best) - 1
            best[np.uint64(token)] = cells.ours[cell]
        last, kind = -1, jumps.shape[1] - 1
        for token in range(generated[pair], generated[pair + 1]):
            if best[token] >= 0:
                step = best[token] - last
                column = reach + step if abs(step) <= reach else -1
                jumps[0, kind, column] += 1
                last, kind = best[token], kinds[given[pair] + best[token]]
                jumps[1, kind, column] += 1
