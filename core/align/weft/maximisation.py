"""The M-step: add up the shards' links, in order, and estimate the parameters from the sums."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft import attachment
from wordweft.core.align.weft.attachment import Partners
from wordweft.core.align.weft.counts import Counts
from wordweft.core.align.weft.order import LEAP, REACH
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, Text
from wordweft.core.align.weft.vocabulary import ENDINGS, KINDS, Vocabulary
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links

# How many sightings it takes to trust a word's own habits as much as the average word's.
FERTILITY_PRIOR: Final = 10
SOLITUDE_PRIOR: Final = 20
JUMP_PRIOR: Final = 20
LEAST_JUMP: Final = 1e-5  # well above the rounding error of a band that takes from a leap
LINKS_AT_ONCE: Final = 500_000

_USUAL_JUMPS: Final = np.append(1 / (1 + np.abs(np.arange(-REACH, REACH + 1) - 1)) ** 2, 0.012)


class Habits(NamedTuple):
    """What one shard shows of one language."""

    words: Ids
    jumps: Doubles
    attachments: Longs
    endings: Ids


class Statistics(NamedTuple):
    links: Counts
    source: Habits
    target: Habits


def statistics_of(shard: Shard, candidates: Links) -> Statistics:
    source, target, links = shard.source, shard.target, shard.counted
    rows = links.rows()
    counts = Counts(
        source.sentences.words.take(source.sentences.offsets.take(rows) + links.source),
        target.sentences.words.take(target.sentences.offsets.take(rows) + links.target),
        links.confidence,
    )
    source_jumps = _jumps(candidates, FORWARD, candidates.source, candidates.target, source, target)
    target_jumps = _jumps(candidates, REVERSE, candidates.target, candidates.source, target, source)
    source_partners, target_partners = Partners.of(candidates, shard)
    return Statistics(
        counts,
        Habits(source.sentences.words, source_jumps, *attachment.sightings(source_partners)),
        Habits(target.sentences.words, target_jumps, *attachment.sightings(target_partners)),
    )


class Tally:
    """The sums of one pass."""

    def __init__(self, source: Vocabulary, target: Vocabulary) -> None:
        self._source, self._target = _LanguageTally(source), _LanguageTally(target)
        self._summed, self._waiting = [Counts.empty()], list[Counts]()

    def add(self, shard: Statistics) -> None:
        self._source.add(shard.source)
        self._target.add(shard.target)
        self._waiting.append(shard.links)
        if sum(len(part.rows) for part in self._waiting) > LINKS_AT_ONCE:
            self._summed.append(Counts.joined(self._waiting).summed())
            self._waiting.clear()

    def parameters(self, dictionary: Counts) -> Parameters:
        links = Counts.joined(self._summed + self._waiting).summed()
        source = self._source.language(links.rows, links.weights)
        target = self._target.language(links.columns, links.weights)
        return Parameters(source, target, Counts.joined([links, dictionary]))


class _LanguageTally:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.seen = np.zeros(len(vocabulary.words) + 1)
        self.jumps = np.zeros((KINDS + 1, LEAP + 1))
        self.attachments, self.endings = np.zeros(np.prod(attachment.SHAPE)), np.zeros(ENDINGS + 1)

    def add(self, habits: Habits) -> None:
        np.add.at(self.seen, habits.words, 1.0)
        np.add.at(self.attachments, habits.attachments, 1.0)
        np.add.at(self.endings, habits.endings, 1.0)
        self.jumps += habits.jumps

    def language(self, linked_words: Ids, weights: Floats) -> Language:
        linked = np.bincount(linked_words, weights, len(self.seen)).astype(np.float64)
        overall = self.jumps.sum(axis=0) + 10 * _USUAL_JUMPS
        jumps = self.jumps + JUMP_PRIOR * overall / overall.sum()
        jumps += LEAST_JUMP * jumps.sum(axis=1, keepdims=True)
        return Language(
            self.vocabulary,
            _against_average(linked, self.seen, FERTILITY_PRIOR),
            _against_average((self.seen - linked).clip(0), self.seen, SOLITUDE_PRIOR),
            (jumps / jumps.sum(axis=1, keepdims=True)).astype(np.float32),
            attachment.chances(self.attachments, self.endings, self.vocabulary),
        )


def _against_average(events: Doubles, seen: Doubles, prior: float) -> Floats:
    average = (events.sum() + 1) / (seen.sum() + 1)
    return ((events / average + prior) / (seen + prior)).astype(np.float32)


def _jumps(
    links: Links, flag: int, ours: Positions, theirs: Positions, given: Text, explained: Text
) -> Doubles:
    """The steps through the given sentence, between one explained word's best link and the next."""
    jumps = np.zeros((KINDS + 1, LEAP + 1))
    best = np.full(len(explained), -1, np.int16)
    flagged = np.flatnonzero(links.flags & flag)
    offsets = explained.sentences.offsets
    best[np.repeat(offsets[:-1], links.lengths).take(flagged) + theirs.take(flagged)] = ours.take(
        flagged
    )
    _count_jumps(best, offsets, given.kinds, given.sentences.offsets, REACH, jumps)
    return jumps


@kernel
def _count_jumps(
    best: Positions, explained: Longs, kinds: Ids, given: Longs, reach: int, jumps: Doubles
) -> None:
    for pair in range(len(explained) - 1):
        last, kind = -1, len(jumps) - 1
        for token in range(explained[pair], explained[pair + 1]):
            if best[token] >= 0:
                step = best[token] - last
                jumps[kind, reach + step if abs(step) <= reach else -1] += 1
                last, kind = best[token], kinds[given[pair] + best[token]]
