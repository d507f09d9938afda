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
from wordweft.core.ragged import offsets_of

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
        return type(self)(
            self.rows[:count].copy(), self.columns[:count].copy(), self.weights[:count].copy()
        )

    def summed(self) -> Self:
        """With each entry once, and the rows ascending."""
        places = offsets_of(np.bincount(self.rows))
        result = self.empty(len(self.rows))
        count = _sum(self, places, np.zeros(self.columns.max(initial=0) + 1), result)
        return result.first(count)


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
        offsets, lists = np.zeros((levels, size + 1), np.int64), list[LinkCounts]()
        for level, (ours, theirs) in enumerate(zip(source, target, strict=True)):
            rest = LinkCounts.empty(len(words.rows))
            count = _divide(words, ours.keys, theirs.keys, blocks[level], totals[level], rest)
            offsets[level] = sum(len(earlier.rows) for earlier in lists)
            lists.append(rest.first(count).summed())
            offsets[level] += offsets_of(np.bincount(lists[-1].rows, minlength=size))
            rarities[level, 0::2][: len(ours.shares)] = 1 / ours.shares
            rarities[level, 1::2][: len(theirs.shares)] = 1 / theirs.shares
        _, partners, counts = LinkCounts.joined(lists)
        return cls(blocks, offsets, totals.astype(np.float32), rarities, partners, counts)

    def between(self, level: int, source_key: int, target_key: int) -> float:
        if max(source_key, target_key) < COMMON:
            return float(self.blocks[level, source_key, target_key])
        partner, owner = sorted((2 * source_key, 2 * target_key + 1))
        entries = slice(*self.offsets[level, owner : owner + 2])
        return float(self.counts[entries][self.partners[entries] == partner].sum())


@kernel
def _sum(entries: LinkCounts, places: Longs, sums: Doubles, result: LinkCounts) -> int:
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
