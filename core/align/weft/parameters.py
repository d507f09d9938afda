"""All that training learns, and the tables in which the E-step looks link counts up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.constants import Constants
from wordweft.core.align.weft.hmm import LEAP
from wordweft.core.align.weft.priors import CognatePrior, DictionaryPrior, EncoderPrior, Prior
from wordweft.core.align.weft.vocabulary import KINDS, BackoffVocabulary, Level
from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel

# Keys a side in a table's dense block. Its rows are an odd number of cache lines long, so that
# their busy beginnings do not all compete for the same few places in the cache.
COMMON: Final = 16 * 25 - 1


class LinkCounts(NamedTuple):
    """A sparse matrix, as a list of its entries."""

    rows: Ids
    columns: Ids
    weights: Floats

    @classmethod
    def empty(cls, length: int = 0) -> Self:
        rows, columns = np.empty((2, length), np.int32)
        return cls(rows, columns, np.empty(length, np.float32))

    @classmethod
    def joined(cls, parts: Sequence["LinkCounts"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def first(self, count: int) -> Self:
        return type(self)(self.rows[:count], self.columns[:count], self.weights[:count])

    def summed(self) -> Self:
        """With each entry once, and the rows ascending."""
        _, columns, weights = self.empty(len(self.rows))
        offsets = self.sum_into(columns, weights, self.rows.max(initial=0) + 1)
        rows = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
        return type(self)(rows, columns[: len(rows)].copy(), weights[: len(rows)].copy())

    def sum_into(self, columns: Ids, weights: Floats, height: int) -> Longs:
        """Write each entry once, row after row, and return the rows' offsets."""
        offsets = np.zeros(height + 2, np.int64)
        _sum(self, offsets, np.zeros(self.columns.max(initial=0) + 1), columns, weights)
        return offsets[:-1]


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
        offsets, end = np.zeros((levels, size + 1), np.int64), 0
        # Room that is never written takes no memory, so each level is summed straight into place.
        room, rest = levels * len(words.rows), LinkCounts.empty(len(words.rows))
        partners, counts = np.empty(room, np.int32), np.empty(room, np.float32)
        for level, (ours, theirs) in enumerate(zip(source, target, strict=True)):
            count = _divide(words, ours.keys, theirs.keys, blocks[level], totals[level], rest)
            offsets[level] = end + rest.first(count).sum_into(partners[end:], counts[end:], size)
            end = offsets[level, -1]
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
    for row in range(2, len(places)):
        places[row] += places[row - 1]
    for n in range(len(entries.rows)):
        after = np.uint32(entries.rows[n] + 1)
        place = np.uint64(places[after])
        columns[place], weights[place] = entries.columns[n], entries.weights[n]
        places[after] += 1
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


@kernel
def _divide(
    words: LinkCounts,
    source_keys: Ids,
    target_keys: Ids,
    block: Floats,
    totals: Doubles,
    rest: LinkCounts,
) -> int:
    """Add each count to the block, or else put it in `rest`. Returns the length of `rest`."""
    count = 0
    for n in range(len(words.rows)):
        e, f, weight = source_keys[words.rows[n]], target_keys[words.columns[n]], words.weights[n]
        totals[2 * e] += weight
        totals[2 * f + 1] += weight
        if max(e, f) < len(block) - 1:
            block[e, f] += weight
        else:
            rest.rows[count], rest.columns[count] = max(2 * e, 2 * f + 1), min(2 * e, 2 * f + 1)
            rest.weights[count] = weight
            count += 1
    return count


@dataclass(frozen=True, eq=False)
class Language:
    """Arrays by word have a last entry for words that training never met."""

    vocabulary: BackoffVocabulary
    fertility: Floats  # how often each word is linked, against the average word
    null_odds: Floats  # how often it goes unlinked, against the average word
    jumps: Floats  # within this language, from each kind of word, and last from the start
    attachment: Floats  # by clue, side of the head, function word, and the other language's key
    # By kind of word and jump: how often it is reached so, against the average word.
    arrivals: Floats = field(default_factory=lambda: np.ones((KINDS, LEAP), np.float32))


@dataclass(frozen=True, eq=False)
class Parameters:
    source: Language
    target: Language
    links: LinkCounts  # between source words and target words
    rescoring: Floats | None = None  # weights learned from checked pairs, if they help
    dictionary: LinkCounts = field(default_factory=LinkCounts.empty)
    constants: Constants = field(default_factory=Constants)

    @property
    def priors(self) -> tuple[Prior, ...]:
        return CognatePrior(), DictionaryPrior(self.dictionary), EncoderPrior()

    @property
    def counts(self) -> LinkCounts:
        """The corpus's links and the priors'."""
        more = [LinkCounts(*own) for prior in self.priors for own in prior.pseudocounts()]
        more = [own for own in more if len(own.rows)]
        return LinkCounts.joined([self.links, *more]) if more else self.links

    @cached_property
    def tables(self) -> CountTables:
        return CountTables.of(
            self.counts, self.source.vocabulary.levels, self.target.vocabulary.levels
        )
