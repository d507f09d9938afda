"""The M-step: sum the shards' sufficient statistics in order, and estimate the parameters."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft import attachment
from wordweft.core.align.weft.attachment import BestLinks
from wordweft.core.align.weft.hmm import LEAP, REACH
from wordweft.core.align.weft.parameters import Language, LinkCounts, Parameters
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import ENDINGS, KINDS, BackoffVocabulary
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links

# Pseudocounts that draw each word's estimates towards those of all words.
FERTILITY_PRIOR: Final = 10
NULL_PRIOR: Final = 20
JUMP_PRIOR: Final = 20
LEAST_JUMP: Final = 1e-5  # well above the rounding error of a band that takes from a leap
LINKS_AT_ONCE: Final = 500_000

_USUAL_JUMPS: Final = np.append(1 / (1 + np.abs(np.arange(-REACH, REACH + 1) - 1)) ** 2, 0.012)


class LanguageCounts(NamedTuple):
    """One shard's, for one language."""

    words: Ids
    jumps: Doubles
    attachments: Longs
    endings: Ids


class ShardCounts(NamedTuple):
    links: LinkCounts
    source: LanguageCounts
    target: LanguageCounts


def counts_of(shard: Shard, candidates: Links) -> ShardCounts:
    source, target, links = shard.source, shard.target, shard.counted
    rows = links.rows()
    counts = LinkCounts(
        source.sentences.values.take(source.sentences.offsets.take(rows) + links.source),
        target.sentences.values.take(target.sentences.offsets.take(rows) + links.target),
        links.confidence,
    )
    source_jumps = _jumps(candidates, FORWARD, candidates.source, candidates.target, source, target)
    target_jumps = _jumps(candidates, REVERSE, candidates.target, candidates.source, target, source)
    source_seen, target_seen = map(attachment.observations, BestLinks.of(candidates, shard))
    return ShardCounts(
        counts,
        LanguageCounts(source.sentences.values, source_jumps, *source_seen),
        LanguageCounts(target.sentences.values, target_jumps, *target_seen),
    )


class SufficientStatistics:
    """The sums of one pass."""

    def __init__(self, source: BackoffVocabulary, target: BackoffVocabulary) -> None:
        self.source, self.target = _LanguageSums(source), _LanguageSums(target)
        self._summed, self._waiting = [LinkCounts.empty()], list[LinkCounts]()

    def add(self, shard: ShardCounts) -> None:
        self.source.add(shard.source)
        self.target.add(shard.target)
        self._waiting.append(shard.links)
        if sum(len(part.rows) for part in self._waiting) > LINKS_AT_ONCE:
            self._summed.append(LinkCounts.joined(self._waiting).summed())
            self._waiting.clear()

    def links(self) -> LinkCounts:
        return LinkCounts.joined(self._summed + self._waiting).summed()


def m_step(statistics: SufficientStatistics, dictionary: LinkCounts) -> Parameters:
    """t stays as counts, so that the E-step can leave each pair's own out."""
    links = statistics.links()
    source = statistics.source.estimated(links.rows, links.weights)
    target = statistics.target.estimated(links.columns, links.weights)
    return Parameters(source, target, links, dictionary=dictionary)


class _LanguageSums:
    def __init__(self, vocabulary: BackoffVocabulary) -> None:
        self.vocabulary = vocabulary
        self.seen = np.zeros(len(vocabulary.words) + 1)
        self.jumps = np.zeros((KINDS + 1, LEAP + 1))
        self.attachments, self.endings = np.zeros(np.prod(attachment.SHAPE)), np.zeros(ENDINGS + 1)

    def add(self, statistics: LanguageCounts) -> None:
        self.seen += np.bincount(statistics.words, minlength=len(self.seen))
        self.attachments += np.bincount(statistics.attachments, minlength=len(self.attachments))
        self.endings += np.bincount(statistics.endings, minlength=len(self.endings))
        self.jumps += statistics.jumps

    def estimated(self, linked_words: Ids, weights: Floats) -> Language:
        linked = np.bincount(linked_words, weights, len(self.seen)).astype(np.float64)
        overall = self.jumps.sum(axis=0) + 10 * _USUAL_JUMPS
        jumps = self.jumps + JUMP_PRIOR * overall / overall.sum()
        jumps += LEAST_JUMP * jumps.sum(axis=1, keepdims=True)
        return Language(
            self.vocabulary,
            _relative_rate(linked, self.seen, FERTILITY_PRIOR),
            _relative_rate((self.seen - linked).clip(0), self.seen, NULL_PRIOR),
            (jumps / jumps.sum(axis=1, keepdims=True)).astype(np.float32),
            attachment.chances(self.attachments, self.endings, self.vocabulary),
        )


def _relative_rate(events: Doubles, seen: Doubles, prior: float) -> Floats:
    average = (events.sum() + 1) / (seen.sum() + 1)
    return ((events / average + prior) / (seen + prior)).astype(np.float32)


def _jumps(
    links: Links,
    flag: int,
    ours: Positions,
    theirs: Positions,
    given: ShardSide,
    generated: ShardSide,
) -> Doubles:
    """The steps through the given sentence, from one generated word's best link to the next."""
    jumps = np.zeros((KINDS + 1, LEAP + 1))
    best = np.full(len(generated), -1, np.int16)
    flagged = np.flatnonzero(links.flags & flag)
    offsets = generated.sentences.offsets
    tokens = np.repeat(offsets[:-1], links.lengths).take(flagged) + theirs.take(flagged)
    best[tokens] = ours.take(flagged)
    _count_jumps(best, offsets, given.kinds, given.sentences.offsets, REACH, jumps)
    return jumps


@kernel
def _count_jumps(
    best: Positions, generated: Longs, kinds: Ids, given: Longs, reach: int, jumps: Doubles
) -> None:
    for pair in range(len(generated) - 1):
        last, kind = -1, len(jumps) - 1
        for token in range(generated[pair], generated[pair + 1]):
            if best[token] >= 0:
                step = best[token] - last
                jumps[kind, reach + step if abs(step) <= reach else -1] += 1
                last, kind = best[token], kinds[given[pair] + best[token]]
