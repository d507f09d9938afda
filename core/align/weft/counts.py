"""Link counts as a list, and as the tables in which the E-step looks them up."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.vocabulary import Level
from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import inlined, kernel

# Keys a side in a table's dense block. Its rows are an odd number of cache lines long, so that
# their busy beginnings do not all compete for the same few places in the cache.
COMMON: Final = 16 * 15 - 1


class LinkCounts(NamedTuple):
    """A sparse matrix, as a list of its entries."""

    rows: Ids
    columns: Ids
    weights: Floats

    @classmethod
    def empty(cls, length: int = 0) -> Self:
        return cls._make(np.empty(length, kind) for kind in (np.int32, np.int32, np.float32))

    @classmethod
    def joined(cls, parts: Sequence["LinkCounts"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def summed(self) -> Self:
        """With each entry once, and the rows ascending."""
        _, columns, weights = self.empty(len(self.rows))
        places = np.zeros(self.rows.max(initial=0) + 3, np.int64)
        _sum(self, places, np.zeros(self.columns.max(initial=0) + 1), columns, weights)
        offsets = places[:-1]
        for array in columns, weights:
            array.resize(offsets[-1], refcheck=False)  # in place: a copy would be the peak
        rows = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
        return type(self)(rows, columns, weights)


class CountTables(NamedTuple):
    """Link counts at every level of detail. Arrays run by level first.

    Both languages share one numbering: source key k is 2k, and target key k is 2k + 1. Two common
    keys meet in a dense block. Any other count is listed under the rarer of its keys, so that
    every list is short.
    """

    blocks: Floats  # with a last row and column of zeros for all other keys
    offsets: Longs  # of each key's list in `partners` and `counts`
    totals: Floats  # of each key's links
    rarities: Floats  # one over each key's share of its language's tokens
    partners: Ids
    counts: Floats

    @classmethod
    def of(cls, words: LinkCounts, source: Sequence[Level], target: Sequence[Level]) -> Self:
        levels, size = len(source), 2 * max(len(source[0].shares), len(target[0].shares))
        blocks = np.zeros((levels, COMMON + 1, COMMON + 1), np.float32)
        totals, rarities = np.zeros((levels, size)), np.ones((levels, size), np.float32)
        offsets, end = np.zeros((levels, size + 2), np.int64), 0
        # Room that is never written takes no memory, so each level is summed straight into place.
        # The coarse levels go first: they shrink the most, and the next can use what they leave.
        _, partners, counts = LinkCounts.empty(levels * len(words.rows))
        for level in reversed(range(levels)):
            ours, theirs = source[level], target[level]
            keys, sums = (ours.keys, theirs.keys), (totals[level], np.zeros(size))
            _tabulate(
                words, keys, blocks[level], offsets[level], sums, partners[end:], counts[end:]
            )
            offsets[level] += end
            end = offsets[level, size]
            rarities[level, 0::2][: len(ours.shares)] = 1 / ours.shares
            rarities[level, 1::2][: len(theirs.shares)] = 1 / theirs.shares
        lists = partners[:end], counts[:end]
        return cls(blocks, offsets, totals.astype(np.float32), rarities, *lists)

    def between(self, level: int, source_key: int, target_key: int) -> float:
        if max(source_key, target_key) < COMMON:
            return float(self.blocks[level, source_key, target_key])
        partner, owner = sorted((2 * source_key, 2 * target_key + 1))
        entries = slice(*self.offsets[level, owner : owner + 2])
        return float(self.counts[entries][self.partners[entries] == partner].sum())


@kernel
def _sum(entries: LinkCounts, places: Longs, sums: Doubles, columns: Ids, weights: Floats) -> None:
    """Sort by row, and add up its columns. `places[row + 1]` goes from its start to its end."""
    for row in entries.rows:
        places[np.uint32(row + 2)] += 1
    _accumulate(places)
    for n in range(len(entries.rows)):
        _file(entries.rows[n], entries.columns[n], entries.weights[n], places, columns, weights)
    _merge(places, sums, columns, weights)


@kernel
def _tabulate(
    words: LinkCounts,
    keys: tuple[Ids, Ids],
    block: Floats,
    places: Longs,
    sums: tuple[Doubles, Doubles],
    partners: Ids,
    counts: Floats,
) -> None:
    """The same for one level's keys, but that the counts of common keys go to the block."""
    totals, common = sums[0], len(block) - 1
    for n in range(len(words.rows)):
        e, f = keys[0][np.uint32(words.rows[n])], keys[1][np.uint32(words.columns[n])]
        totals[np.uint32(2 * e)] += words.weights[n]
        totals[np.uint32(2 * f + 1)] += words.weights[n]
        places[np.uint32(max(2 * e, 2 * f + 1) + 2)] += max(e, f) >= common
    _accumulate(places)
    for n in range(len(words.rows)):
        e, f = keys[0][np.uint32(words.rows[n])], keys[1][np.uint32(words.columns[n])]
        if max(e, f) < common:
            block[e, f] += words.weights[n]
        else:
            owner, partner = np.int32(max(2 * e, 2 * f + 1)), np.int32(min(2 * e, 2 * f + 1))
            _file(owner, partner, words.weights[n], places, partners, counts)
    _merge(places, sums[1], partners, counts)


@inlined
def _accumulate(places: Longs) -> None:
    for row in range(2, len(places)):
        places[row] += places[row - 1]


@inlined
def _file(
    row: np.int32, column: np.int32, weight: float, places: Longs, columns: Ids, weights: Floats
) -> None:
    place = np.uint64(places[np.uint32(row + 1)])
    columns[place], weights[place] = column, weight
    places[np.uint32(row + 1)] += 1


@inlined
def _merge(places: Longs, sums: Doubles, columns: Ids, weights: Floats) -> None:
    start = count = 0
    for row in range(1, len(places) - 1):
        for at in range(np.uint64(start), np.uint64(places[row])):
            column = np.uint32(columns[at])
            columns[np.uint64(count)] = column
            count += (sums[column] == 0) & (weights[at] > 0)
            sums[column] += weights[at]
        for at in range(np.uint64(places[row - 1]), np.uint64(count)):
            weights[at] = sums[np.uint32(columns[at])]
            sums[np.uint32(columns[at])] = 0
        start, places[row] = places[row], count
