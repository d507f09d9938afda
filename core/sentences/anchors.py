"""Pairs of sentences that share rare words, wherever they stand in their bitext."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of, row_numbers, shards
from wordweft.core.sentences.lattice import Band, Path
from wordweft.core.sentences.lexicon import Lexicon
from wordweft.core.sentences.stems import Stems
from wordweft.core.work import in_order

RIVALS: Final = 3  # kept for each source sentence
_LOOKED_AT: Final = 60  # sentences that have a stem; of more, those nearest to the last path
_RARE: Final = 0.01  # of the sentences, if that is more
_NEAR: Final = 4  # sentences whose own links are left out
_LEAST_CHANCE: Final = 0.1  # of a translation that gets a vote
_BY_CHANCE: Final = 3.0  # votes
_SHARD: Final = 30_000  # tokens


class Anchors(NamedTuple):
    columns: Longs  # by source sentence and rival
    scores: Doubles  # log odds; 0 for none

    @classmethod
    def found(
        cls,
        lexicon: Lexicon,
        source: Stems,
        target: Stems,
        limits: Band,
        last: Path,
        threads: int | None,
    ) -> Self:
        count, rows = len(target.lengths), len(source.lengths)
        keys = np.sort(target.rows.values * np.int64(count) + row_numbers(target.rows.lengths))
        stems, sentences = np.divmod(keys[np.diff(keys, prepend=-1) > 0], count)
        index = Ragged(
            sentences.astype(np.int32), offsets_of(np.bincount(stems, minlength=len(target.shares)))
        )
        expected = np.interp(np.arange(rows), last.rows, last.columns).astype(np.int64)
        found = cls(np.zeros((rows, RIVALS), np.int64), np.zeros((rows, RIVALS)))

        def vote(run: tuple[int, int]) -> None:
            own, voted = np.zeros_like(lexicon.counts), np.full(len(target.shares), -1)
            scratch = own, np.zeros(count), np.empty(count, np.int64), voted
            _vote(lexicon, source.rows, index, limits, expected, run, scratch, found)

        list(in_order(vote, shards(source.rows.lengths + 1, _SHARD), threads))
        return found

    def chain(self, columns: int) -> Path:
        """Those in order on both sides whose scores have the greatest sum."""
        before, bests = np.full(self.scores.size, -1), np.zeros(columns + 1)
        last, chosen = _chain(self, bests, np.full(columns + 1, -1), np.zeros(RIVALS), before), []
        while last >= 0:
            chosen.append(last)
            last = before[last]
        places = np.array(chosen[::-1], np.int64)
        return Path(places // RIVALS, self.columns.ravel()[places])


@kernel
def _vote(
    lexicon: Lexicon,
    source: Ragged,
    index: Ragged,
    limits: Band,
    expected: Longs,
    run: tuple[int, int],
    scratch: tuple[Floats, Doubles, Longs, Longs],
    found: Anchors,
) -> None:
    """`index` has the sentences of each target stem, and `voted` the last one that it voted for."""
    (stems, entries), (given, rows) = lexicon.targets, lexicon.own
    own, votes, candidates, voted = scratch
    for i in range(*run):
        near = rows[max(i - _NEAR, 0)], rows[min(i + _NEAR + 1, len(rows) - 1)]
        for at in range(*near):
            own[given[at]] += lexicon.own_counts[at]
        count = 0
        for token in range(source.offsets[i], source.offsets[i + 1]):
            for entry in range(entries[source.values[token]], entries[source.values[token] + 1]):
                chance = (lexicon.counts[entry] - own[entry]) * lexicon.source.scales[token]
                if chance < _LEAST_CHANCE or voted[stems[entry]] == i:
                    continue
                low, high = index.offsets[stems[entry]], index.offsets[stems[entry] + 1]
                if high - low > max(_LOOKED_AT, _RARE * len(votes)):
                    continue
                voted[stems[entry]], vote = i, np.log(1 + chance * len(votes) / (high - low))
                middle = low + np.searchsorted(index.values[low:high], expected[i])
                low = max(low, min(middle - _LOOKED_AT // 2, high - _LOOKED_AT))
                for at in range(low, min(high, low + _LOOKED_AT)):
                    j = index.values[at]
                    if limits.low[i] <= j < limits.high[i] - 1:
                        if not votes[j]:
                            candidates[count], count = j, count + 1
                        votes[j] += vote
        for j in candidates[:count]:
            # Of a passage that is repeated, the nearest copy wins.
            score, votes[j] = votes[j] - _BY_CHANCE - abs(j - expected[i]) / len(votes), 0
            worst = 0
            for rival in range(RIVALS):
                worst = rival if found.scores[i, rival] < found.scores[i, worst] else worst
            if score > found.scores[i, worst]:
                found.scores[i, worst], found.columns[i, worst] = score, j
        for at in range(*near):
            own[given[at]] = 0


@kernel
def _chain(anchors: Anchors, bests: Doubles, ends: Longs, sums: Doubles, before: Longs) -> int:
    """`bests` and `ends` are a Fenwick tree of the best chain that ends before each column."""
    top, last = 0.0, -1
    for i in range(len(anchors.scores)):
        for rival in range(RIVALS):
            best, at = 0.0, anchors.columns[i, rival]
            while at:
                if bests[at] > best:
                    best, before[i * RIVALS + rival] = bests[at], ends[at]
                at &= at - 1
            sums[rival] = best + anchors.scores[i, rival] if anchors.scores[i, rival] else 0
        for rival in range(RIVALS):
            at = anchors.columns[i, rival] + 1
            while at < len(bests):
                if sums[rival] > bests[at]:
                    bests[at], ends[at] = sums[rival], i * RIVALS + rival
                at += at & -at
            if sums[rival] > top:
                top, last = sums[rival], i * RIVALS + rival
    return last
