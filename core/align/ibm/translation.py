"""The translation table t(f | e), which every model has."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from wordweft.core.align.ibm.batches import FLOOR, Batch
from wordweft.core.align.ibm.smoothing import Smoothing
from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import offsets_of, row_numbers, shards
from wordweft.core.work import Progress, Work, in_order

SHARD_ENTRIES = 200_000
SLIGHT = 0.1  # of a row's base


@dataclass(frozen=True, eq=False)
class Translation:
    """t(f | e) = the entry of (e, f), if there is one, + base[e].

    A row's entries and its base, once for every target word, sum to 1. The rows are NULL,
    the source words, and an unknown word. A *slot* is the place of an entry, or -1.
    """

    offsets: Longs
    targets: Ids  # ascending in each row
    entries: Doubles
    base: Doubles
    vocabulary: int  # the number of target words
    totals: Doubles | None = None  # of each row's counts and prior, in the M-step that made it

    @classmethod
    def uniform(cls, offsets: Longs, targets: Ids, vocabulary: int) -> Self:
        base = np.full(len(offsets) - 1, 1 / vocabulary)
        return cls(offsets, targets, np.zeros(len(targets)), base, vocabulary)

    def row(self, row: int) -> tuple[Ids, Doubles]:
        """The target words that have an entry, and their t."""
        span = slice(self.offsets[row], self.offsets[row + 1])
        return self.targets[span], self.entries[span] + self.base[row]

    def slots(self, batch: Batch) -> Ids:
        slots = np.empty(batch.size, np.int32)
        _find(batch, self.offsets, self.targets, slots)
        return slots

    def cells(self, batch: Batch, slots: Ids | None = None) -> Doubles:
        """The t of every cell. Training keeps the slots, which do not change."""
        t = np.empty(batch.size)
        _look_up(batch, self.slots(batch) if slots is None else slots, self.entries, self.base, t)
        return t

    def estimated(self, counts: Doubles, smoothing: Smoothing, threads: int | None) -> Work[Self]:
        """The M-step. `counts`, one per slot, become the new table's entries."""
        base, totals = np.empty_like(self.base), np.empty_like(self.base)
        new = replace(self, entries=counts, base=base, totals=totals)
        for _ in in_order(partial(new._normalise, smoothing, totals), self._runs(), threads):
            yield Progress("Estimating", 1.0)
        return new

    def pruned(self) -> Work[Self]:
        """The table with its slight entries given to the base: much smaller, and as good."""
        parts = []
        for start, stop in self._runs():
            parts.append(self._pruned_rows(start, stop))
            yield Progress("Estimating", 1.0)
        lengths, targets, entries, base = map(np.concatenate, zip(*parts, strict=True))
        return type(self)(offsets_of(lengths), targets, entries, base, self.vocabulary, self.totals)

    def _runs(self) -> list[tuple[int, int]]:
        return shards(np.diff(self.offsets), SHARD_ENTRIES)

    def _normalise(self, smoothing: Smoothing, totals: Doubles, run: tuple[int, int]) -> None:
        start, stop = run
        offsets, base = self.offsets[start : stop + 1], self.base[start:stop]
        prior, discount = smoothing.translation, smoothing.discount
        _normalise(
            offsets, self.vocabulary, prior, discount, self.entries, base, totals[start:stop]
        )

    def _pruned_rows(self, start: int, stop: int) -> tuple[Longs, Ids, Doubles, Doubles]:
        span = slice(self.offsets[start], self.offsets[stop])
        entries, base = self.entries[span], self.base[start:stop]
        rows = row_numbers(np.diff(self.offsets[start : stop + 1]))
        kept = entries > np.maximum(SLIGHT * base, FLOOR)[rows]
        freed = np.bincount(rows[~kept], entries[~kept], len(base))
        lengths = np.bincount(rows[kept], minlength=len(base))
        return lengths, self.targets[span][kept], entries[kept], base + freed / self.vocabulary


@kernel
def add_counts(slots: Ids, posteriors: Doubles, counts: Doubles) -> None:
    for cell in range(len(slots)):
        counts[np.uint32(slots[cell])] += posteriors[cell]


@kernel
def _find(batch: Batch, offsets: Longs, targets: Ids, slots: Ids) -> None:
    cell = 0
    for pair in range(len(batch.l)):
        sentence = batch.target[batch.target_offsets[pair] : batch.target_offsets[pair + 1]]
        for row in batch.source[batch.source_offsets[pair] : batch.source_offsets[pair + 1]]:
            found = slots[cell : cell + len(sentence)]
            _search(targets, offsets[row], offsets[row + 1] - offsets[row], sentence, found)
            cell += len(sentence)


@kernel
def _search(targets: Ids, start: int, size: int, sentence: Ids, found: Ids) -> None:
    """Bisect for all the words in step, with no branch, so that their reads overlap."""
    for j in range(len(sentence)):
        found[j] = start
    while size > 1:
        half = size // 2
        for j in range(len(sentence)):
            found[j] += half * (targets[np.uint32(found[j] + half)] <= sentence[j])
        size -= half
    for j in range(len(sentence)):
        if size == 0 or targets[found[j]] != sentence[j]:
            found[j] = -1


@kernel
def _look_up(batch: Batch, slots: Ids, entries: Doubles, base: Doubles, t: Doubles) -> None:
    cell = np.uint64(0)  # unsigned indices spare numba its test for negative ones
    for pair in range(len(batch.l)):
        for row in batch.source[batch.source_offsets[pair] : batch.source_offsets[pair + 1]]:
            shared = max(base[row], FLOOR)
            for _ in range(batch.m[pair]):
                slot = slots[cell]
                t[cell] = shared + entries[np.uint32(slot)] if slot >= 0 else shared
                cell += np.uint64(1)


@kernel
def _normalise(
    offsets: Longs,
    vocabulary: int,
    prior: float,
    discount: float,
    counts: Doubles,
    base: Doubles,
    totals: Doubles,
) -> None:
    """Of a count c, c / (c + discount) stays in its entry; the rest joins the prior."""
    for row in range(len(base)):
        entries = counts[offsets[row] : offsets[row + 1]]
        total = shared = prior * vocabulary
        for slot in range(len(entries)):
            count = entries[slot]
            if count > 0:
                entries[slot] = count * (count / (count + discount))
                shared += count - entries[slot]
                total += count
        if total == 0:
            total = shared = 1.0
        for slot in range(len(entries)):
            entries[slot] /= total
        base[row], totals[row] = shared / total / vocabulary, total
