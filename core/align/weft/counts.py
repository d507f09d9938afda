"""How often words are linked, and the tables in which the E-step looks that up."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.vocabulary import Level
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, offsets_of
from wordweft.core.kernel import kernel

COMMON: Final = 1023  # keys a side in a table's dense block


class Counts(NamedTuple):
    """A sparse matrix, as a list of its entries."""

    rows: Ids
    columns: Ids
    weights: Floats

    @classmethod
    def empty(cls, length: int = 0) -> Self:
        return cls(*np.empty((2, length), np.int32), np.empty(length, np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Counts"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def summed(self) -> Self:
        """With each entry once, and the rows ascending."""
        places = offsets_of(np.bincount(self.rows))
        result = self.empty(len(self.rows))
        count = _sum(self, places, np.zeros(self.columns.max(initial=0) + 1), result)
        return type(self)(*(column[:count].copy() for column in result))


class Table(NamedTuple):
    """Link counts at one level of detail.

    Both languages share one numbering: source key k is 2k, and target key k is 2k + 1. Two common
    keys meet in a dense block. Any other count is listed under the rarer of its keys, so that
    every list is short.
    """

    block: Floats  # COMMON + 1 squared; the last row and column are zeros
    offsets: Longs  # of each key's list
    partners: Ids
    counts: Floats
    totals: Floats  # of each key's links
    rarities: Floats  # one over each key's share of its language's tokens

    @classmethod
    def of(cls, words: Counts, source: Level, target: Level) -> Self:
        size = 2 * max(len(source.shares), len(target.shares))
        block, totals = np.zeros((COMMON + 1) ** 2, np.float32), np.zeros(size)
        rest = Counts.empty(len(words.rows))
        count = _divide(words, source.keys, target.keys, block, totals, rest)
        owners, partners, counts = Counts(*(column[:count] for column in rest)).summed()
        offsets = offsets_of(np.bincount(owners, minlength=size))
        rarities = np.ones(size, np.float32)
        rarities[0::2][: len(source.shares)] = 1 / source.shares
        rarities[1::2][: len(target.shares)] = 1 / target.shares
        return cls(block, offsets, partners, counts, totals.astype(np.float32), rarities)

    def between(self, source_key: int, target_key: int) -> float:
        if max(source_key, target_key) < COMMON:
            return float(self.block[source_key * (COMMON + 1) + target_key])
        partner, owner = sorted((2 * source_key, 2 * target_key + 1))
        entries = slice(self.offsets[owner], self.offsets[owner + 1])
        return float(self.counts[entries][self.partners[entries] == partner].sum())


@kernel
def _sum(entries: Counts, places: Longs, sums: Doubles, result: Counts) -> int:
    """Sort by row, from each row's first place; add up its columns; return how many remain."""
    for n in range(len(entries.rows)):
        place = places[entries.rows[n]]
        result.columns[place], result.weights[place] = entries.columns[n], entries.weights[n]
        places[entries.rows[n]] = place + 1
    start = count = 0
    for row in range(len(places)):
        first = count
        for n in range(start, places[row]):
            column = result.columns[count] = result.columns[n]
            count += (sums[column] == 0) & (result.weights[n] > 0)
            sums[column] += result.weights[n]
        for n in range(first, count):
            result.rows[n], result.weights[n] = row, sums[result.columns[n]]
            sums[result.columns[n]] = 0
        start = places[row]
    return count


@kernel
def _divide(
    words: Counts, source_keys: Ids, target_keys: Ids, block: Floats, totals: Doubles, rest: Counts
) -> int:
    """Add each count to the block, or else put it in `rest`. Returns the length of `rest`."""
    count = 0
    for n in range(len(words.rows)):
        e, f, weight = source_keys[words.rows[n]], target_keys[words.columns[n]], words.weights[n]
        totals[2 * e] += weight
        totals[2 * f + 1] += weight
        if max(e, f) < COMMON:
            block[e * (COMMON + 1) + f] += weight
        else:
            rest.rows[count], rest.columns[count] = max(2 * e, 2 * f + 1), min(2 * e, 2 * f + 1)
            rest.weights[count] = weight
            count += 1
    return count
