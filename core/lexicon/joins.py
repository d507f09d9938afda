"""Neighbouring tokens that the links show to be one word: they go to one word of the other side."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import OTHER_SIDE, Corpus, Side, SideName
from wordweft.core.hashing import Hashes, combined
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.ragged import rows_holding, shards
from wordweft.core.search.scripts import is_chinese_side
from wordweft.core.words.chinese import is_measure
from wordweft.core.words.identity import token_key
from wordweft.core.work import Progress, Work, in_order, portion

STAGE = "Looking for joins"
TOKENS_PER_SHARD = 500_000
LONGEST = 6  # tokens
LEAST_COUNT = 3
LEAST_SHARE = 0.8  # of the times that the tokens meet
LEAST_BOND = 0.3  # of the times that the rarest of them occurs
_INNER = "-", "‐", "·", "・"  # signs that may stand inside a word


class Join(NamedTuple):
    side: SideName
    tokens: tuple[str, ...]
    together: int  # times that they all go to one word, and to no other
    occurrences: int
    translation: str  # the commonest such word
    row: int  # of an example, and its first token there
    position: int
    score: float


class _Shard(NamedTuple):
    start: int  # of its tokens, in the side's
    keys: Longs  # 0 for a sign, and in a pair that does not count
    follows: Mask  # whether a token is in the row of the one before it
    goals: Longs  # the one token that each is linked to, or -1


def suggest_joins(
    corpus: Corpus, links: CountedLinks, name: SideName, threads: int | None = None
) -> Work[list[Join]]:
    """The surest first."""
    side, other = corpus.side(name), corpus.side(OTHER_SIDE[name])
    numbers: dict[str, int] = {}
    keys = np.array(
        [numbers.setdefault(token_key(f), len(numbers) + 1) * _is_word(f) for f in side.forms], int
    )
    spans = shards(side.lengths + 1, TOKENS_PER_SHARD)

    def shard(span: tuple[int, int]) -> _Shard:
        return _shard(corpus, links, name, keys, *span)

    parts, totals = [np.zeros(0, np.uint64)], np.zeros(size := len(numbers) + 1, np.int64)
    runs = in_order(lambda span: _whole_runs(shard(span), size), spans, threads)
    for done, (codes, counts) in enumerate(runs):
        yield Progress(STAGE, 0.5 * done / len(spans))
        parts.append(codes)
        totals += counts
    codes, counts = np.unique(np.concatenate(parts), return_counts=True)
    codes = codes[counts >= LEAST_COUNT]
    if not len(codes):
        return []
    found = []
    for done, table in enumerate(in_order(lambda s: _occurrences(shard(s), codes), spans, threads)):
        yield Progress(STAGE, 0.5 + 0.4 * done / len(spans))
        found.append(table)
    work = _joins(name, side, other, np.concatenate(found, axis=1), totals[keys])
    joins = _without_parts((yield from portion(work, 0.9, 1)))
    if is_chinese_side(side):  # most languages have no measure words, so links attach them
        joins = [join for join in joins if not any(map(is_measure, join.tokens[:2]))]
    return sorted(joins, key=lambda join: (-join.score, join.tokens))


def _without_parts(joins: list[Join]) -> list[Join]:
    """Without those that mostly stand inside one longer join."""
    inside: Counter[tuple[str, ...]] = Counter()
    for join in joins:
        keys = tuple(map(token_key, join.tokens))
        for start, stop in combinations(range(len(keys) + 1), 2):
            if stop - start < len(keys):
                inside[keys[start:stop]] = max(inside[keys[start:stop]], join.together)
    return [j for j in joins if inside[tuple(map(token_key, j.tokens))] < LEAST_SHARE * j.together]


def _is_word(form: str) -> bool:
    return any(map(str.isalpha, form)) or form in _INNER


def _shard(
    corpus: Corpus, links: CountedLinks, name: SideName, keys: Longs, start: int, stop: int
) -> _Shard:
    side, other = corpus.side(name), corpus.side(OTHER_SIDE[name])
    part, offsets = links.between(start, stop), side.offsets[start : stop + 1]
    first, size, rows = int(offsets[0]), offsets[-1] - offsets[0], part.rows()
    near = offsets[rows] - first + getattr(part, name)
    goals = np.full(size, -1)
    goals[near] = other.offsets[start + rows] + getattr(part, OTHER_SIDE[name])
    goals[np.bincount(near, minlength=size) > 1] = -1
    follows = np.ones(size + 1, np.bool_)
    follows[offsets - first] = False
    counts = np.repeat(links.pairs[start:stop], np.diff(offsets))
    return _Shard(first, keys[side.form_ids[first : offsets[-1]]] * counts, follows, goals)


def _sequences(shard: _Shard, starts: Longs) -> Iterator[tuple[int, Longs, Hashes, Mask]]:
    """For each length, the sequences of words from those starts, and which go to one token."""
    keys, goals = shard.keys.astype(np.uint64), shard.goals
    starts = starts[keys[starts] > 0]
    codes, together = keys[starts], goals[starts] >= 0
    for last in range(1, LONGEST):
        kept = shard.follows[starts + last] & (keys.take(starts + last, mode="clip") > 0)
        starts, codes, together = starts[kept], codes[kept], together[kept]
        codes = combined(codes, keys[starts + last])
        together &= goals[starts + last] == goals[starts]
        yield last + 1, starts, codes, together


def _whole_runs(shard: _Shard, words: int) -> tuple[Hashes, Longs]:
    """The longest sequences that go to one token, and how often each word occurs."""
    goals = np.concatenate(([-1], np.where(shard.keys > 0, shard.goals, -1), [-1]))
    continues = (goals[1:] == goals[:-1]) & (goals[1:] >= 0)
    starts = np.flatnonzero(continues[1:] & ~continues[:-1])
    runs = [
        codes[together & ~continues[at + length]]
        for length, at, codes, together in _sequences(shard, starts)
    ]
    return np.concatenate(runs), np.bincount(shard.keys, minlength=words)


def _occurrences(shard: _Shard, wanted: Hashes) -> Longs:
    """A column for each: its sequence's number, length and start, and the token it goes to."""
    tables = []
    for length, starts, codes, together in _sequences(shard, np.arange(len(shard.keys))):
        numbers = np.searchsorted(wanted, codes)
        fits = wanted.take(numbers, mode="clip") == codes
        at, goals = starts[fits], np.where(together[fits], shard.goals[starts[fits]], -1)
        tables.append(np.stack((numbers[fits], np.full(len(at), length), at + shard.start, goals)))
    return np.concatenate(tables, axis=1)


def _joins(
    name: SideName, side: Side, other: Side, table: Longs, totals: Longs
) -> Work[list[Join]]:
    """`totals` says how often each form's word occurs."""
    met, table = np.bincount(table[0]), table[:, table[3] >= 0]
    together = np.bincount(table[0], minlength=len(met))
    table = table[:, (together >= LEAST_SHARE * met)[table[0]]]
    table = table[:, np.lexsort((table[2], table[0]))]
    groups = np.split(table, np.flatnonzero(np.diff(table[0], prepend=-1)), axis=1)[1:]
    joins = []
    for done, (numbers, lengths, starts, goals) in enumerate(groups):
        yield Progress(STAGE, done / len(groups))
        words = other.word_of_form[other.form_ids[goals]]
        distinct, counts = np.unique(words, return_counts=True)
        word = distinct[counts.argmax()]
        start = starts[words == word][0]
        forms, (row,) = (
            side.form_ids[start : start + lengths[0]],
            rows_holding(side.offsets, [start]),
        )
        tokens = tuple(side.forms[form] for form in forms.tolist())
        bonds = len(starts) / totals[forms]
        if bonds.max() >= LEAST_BOND and tokens[0] not in _INNER and tokens[-1] not in _INNER:
            counted = len(starts), int(met[numbers[0]])
            # "Do you" goes to the word for "you", but so does "you" alone.
            needed = min(counts.max() / other.counts[word], 1)
            score = float(
                np.log(counted[0]) * counted[0] / counted[1] * np.sqrt(bonds.min() * needed)
            )
            example = int(row), int(start - side.offsets[row])
            joins.append(Join(name, tokens, *counted, other.words[word], *example, score))
    return joins
