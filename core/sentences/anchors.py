"""Pairs of sentences that share rare words, wherever they stand in their bitext."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of, row_numbers
from wordweft.core.sentences.features import Features
from wordweft.core.sentences.lattice import Band
from wordweft.core.sentences.lexicon import Lexicon
from wordweft.core.sentences.weights import W

RIVALS: Final = 3  # kept for each source sentence
_MOST_SENTENCES: Final = 60  # that a rare stem is in


class Anchors(NamedTuple):
    columns: Longs  # by source sentence and rival
    scores: Doubles  # log odds; 0 for none


def find_anchors(lexicon: Lexicon, source: Features, target: Features, limits: Band, expected: Longs) -> Anchors:
    count = len(target.lengths)
    keys = np.unique(target.stems.values.astype(np.int64) * count + row_numbers(target.stems.lengths))
    index = Ragged((keys % count).astype(np.int32), offsets_of(np.bincount(keys // count, minlength=len(target.shares))))
    found = Anchors(np.zeros((len(source.lengths), RIVALS), np.int64), np.zeros((len(source.lengths), RIVALS)))
    _vote(lexicon, source.stems, index, source.lengths, target.lengths, limits, expected, W.anchor_min, found)
    return found


def chain(anchors: Anchors, columns: int) -> tuple[Longs, Longs]:
    """The anchors in order on both sides whose scores have the greatest sum."""
    before = np.full(anchors.scores.size, -1)
    last, chosen = _chain(anchors, np.zeros(columns + 1), np.full(columns + 1, -1), before), []
    while last >= 0:
        chosen.append(last)
        last = before[last]
    places = np.array(chosen[::-1], np.int64)
    return places // RIVALS, anchors.columns.ravel()[places]


@kernel
def _vote(lexicon, source, index, source_lengths, target_lengths, limits, expected, least, found) -> None:
    count = len(target_lengths)
    own, votes = np.zeros(len(lexicon.counts), np.float32), np.zeros(count)
    voted, met = np.empty(count, np.int64), np.full(len(index.offsets), -1)
    entries = lexicon.targets
    for i in range(len(source.offsets) - 1):
        a, b = lexicon.own.offsets[max(i - 4, 0)], lexicon.own.offsets[min(i + 5, len(source.offsets) - 1)]
        for n in range(a, b):
            own[lexicon.own.values[n]] += lexicon.own_counts[n]
        used = 0
        for token in range(source.offsets[i], source.offsets[i + 1]):
            s = source.values[token]
            for entry in range(entries.offsets[s], entries.offsets[s + 1]):
                t = entries.values[entry]
                chance = (lexicon.counts[entry] - own[entry]) * lexicon.source.scales[token]
                spread = index.offsets[t + 1] - index.offsets[t]
                if chance < 0.1 or met[t] == i or not 0 < spread <= _MOST_SENTENCES:
                    continue
                met[t] = i
                vote = np.log(1 + chance * count / spread)
                for j in index.values[index.offsets[t] : index.offsets[t + 1]]:
                    if limits.low[i] <= j < limits.high[i] - 1:
                        if not votes[j]:
                            voted[used] = j
                            used += 1
                        votes[j] += vote
        for j in voted[:used]:
            score = votes[j] - least - abs(j - expected[i]) / count
            votes[j] = 0
            worst = found.scores[i].argmin()
            if score > found.scores[i, worst]:
                found.scores[i, worst], found.columns[i, worst] = score, j
        for n in range(a, b):
            own[lexicon.own.values[n]] = 0


@kernel
def _chain(anchors: Anchors, bests: Doubles, ends: Longs, before: Longs) -> int:
    """`bests` is a Fenwick tree of the best chain that ends before each column."""
    sums, top, last = np.zeros(RIVALS), 0.0, -1
    for i in range(len(anchors.scores)):
        for rival in range(RIVALS):
            best, at = 0.0, anchors.columns[i, rival]
            while at:
                if bests[at] > best:
                    best, before[i * RIVALS + rival] = bests[at], ends[at]
                at &= at - 1
            sums[rival] = best + anchors.scores[i, rival]
        for rival in range(RIVALS):
            at = anchors.columns[i, rival] + 1
            while anchors.scores[i, rival] and at < len(bests):
                if sums[rival] > bests[at]:
                    bests[at], ends[at] = sums[rival], i * RIVALS + rival
                at += at & -at
            if anchors.scores[i, rival] and sums[rival] > top:
                top, last = sums[rival], i * RIVALS + rival
    return last
