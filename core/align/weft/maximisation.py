"""The M-step: add up the shards' links, in order, and estimate the parameters from the sums."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.links import FORWARD, REVERSE, Links
from wordweft.core.align.weft.counts import Counts
from wordweft.core.align.weft.order import LEAP, REACH
from wordweft.core.align.weft.parameters import KINDS, Language, Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel

# How many sightings it takes to trust a word's own habits as much as the average word's.
FERTILITY_PRIOR: Final = 5
SOLITUDE_PRIOR: Final = 20
JUMP_PRIOR: Final = 20
LINKS_AT_ONCE: Final = 1_000_000

_USUAL_JUMPS: Final = np.append(1 / (1 + np.abs(np.arange(-REACH, REACH + 1) - 1)) ** 2, 0.012)


class Statistics(NamedTuple):
    """One shard's."""

    links: Counts
    source_words: Ids
    target_words: Ids
    source_jumps: Doubles
    target_jumps: Doubles


def statistics_of(shard: Shard, links: Links) -> Statistics:
    source, target, rows = shard.source.sentences, shard.target.sentences, links.rows()
    source_tokens = source.offsets.take(rows) + links.source
    target_tokens = target.offsets.take(rows) + links.target
    jumps = []
    for flag, explained, tokens, given, positions in (
        (FORWARD, target, target_tokens, source, links.source),
        (REVERSE, source, source_tokens, target, links.target),
    ):
        best, partners = np.flatnonzero(links.flags & flag), np.full_like(explained.words, -1)
        partners[tokens[best]] = positions[best]
        jumps.append(np.zeros((KINDS + 2, LEAP + 1)))
        _count_jumps(partners, explained.offsets, given.words, given.offsets, jumps[-1])
    words = source.words.take(source_tokens), target.words.take(target_tokens)
    return Statistics(Counts(*words, links.confidence), source.words, target.words, *jumps)


class Tally:
    """The sums of one pass."""

    def __init__(self, source: Vocabulary, target: Vocabulary, dictionary: Counts) -> None:
        self._vocabularies, self._dictionary = (source, target), dictionary
        self._summed, self._waiting = [Counts.empty()], [Counts.empty()]
        self._seen = np.zeros(len(source.words) + 1), np.zeros(len(target.words) + 1)
        self._jumps = np.zeros((2, KINDS + 2, LEAP + 1))

    def add(self, shard: Statistics) -> None:
        np.add.at(self._seen[0], shard.source_words, 1.0)
        np.add.at(self._seen[1], shard.target_words, 1.0)
        self._jumps += (shard.source_jumps, shard.target_jumps)
        self._waiting.append(shard.links)
        if sum(len(part.rows) for part in self._waiting) > LINKS_AT_ONCE:
            self._summed.append(Counts.joined(self._waiting).summed())
            self._waiting.clear()

    def parameters(self, habits: bool) -> Parameters:
        """With `habits`, the links are good enough to show which words tend to have them."""
        links = Counts.joined(self._summed + self._waiting).summed()
        languages = []
        for side, seen in enumerate(self._seen):
            linked = np.bincount(links[side], links.weights, len(seen))
            fertility = _against_average(habits * linked, seen, FERTILITY_PRIOR)
            solitude = _against_average(habits * (seen - linked).clip(0), seen, SOLITUDE_PRIOR)
            jumps = _smoothed(self._jumps[side])
            languages.append(Language(self._vocabularies[side], fertility, solitude, jumps))
        return Parameters(*languages, Counts.joined([links, self._dictionary]))


def _against_average(events: Doubles, seen: Doubles, prior: float) -> Floats:
    average = (events.sum() + 1) / (seen.sum() + 1)
    if not events.any():
        return np.ones(len(seen), np.float32)
    return ((events / average + prior) / (seen + prior)).astype(np.float32)


def _smoothed(jumps: Doubles) -> Floats:
    overall = jumps.sum(axis=0) + 10 * _USUAL_JUMPS
    jumps = jumps + JUMP_PRIOR * overall / overall.sum()
    return (jumps / jumps.sum(axis=1, keepdims=True)).astype(np.float32)


@kernel
def _count_jumps(partners: Ids, explained: Longs, words: Ids, given: Longs, jumps: Doubles) -> None:
    """Count the steps between the best links of one explained word and the next."""
    for pair in range(len(explained) - 1):
        last, kind = -1, KINDS + 1
        for token in range(explained[pair], explained[pair + 1]):
            if partners[token] >= 0:
                step = partners[token] - last
                jumps[kind, REACH + step if abs(step) <= REACH else LEAP] += 1
                last = partners[token]
                kind = min(words[given[pair] + last], KINDS)
