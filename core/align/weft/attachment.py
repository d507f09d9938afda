"""Several words to one: a loose word, with no sure link of its own, may share a nearby head's.

English "in" has no Hungarian word, but is part of "házban", beside "house". The directions never
agree on such a link. But the ending, -ban, predicts the loose "in". This module finds the offers
and learns those clues; `confidence` weighs them.
"""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.agreement import best_cells
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import CLUES, FUNCTION_WORDS, NO_CLUE
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links, link_keys

STEPS: Final = (1, -1)  # from a word to its head
SHAPE: Final = (CLUES, len(STEPS), FUNCTION_WORDS, NO_CLUE + 1)
# A clue that predicts a word this many times better than chance has half its full strength.
EVEN_LIFT: Final = 4
LEAST_CHANCE: Final = 0.02
CLUE_PRIOR: Final = 20
LINKED: Final = 0.5  # the confidence above which a word counts as linked
WEAKEST_HEAD: Final = 0.4
FARTHEST_HEAD: Final = 3
MOST_HEADS: Final = 2  # on each side


class BestLinks(NamedTuple):
    """Each token of one side, with its best link."""

    rows: Longs
    positions: Longs
    kinds: Ids
    partners: Positions  # on the other side
    strengths: Floats  # 0 for a token without candidates
    words: Ids  # the partners' own

    @classmethod
    def of(cls, links: Links, shard: Shard) -> tuple[Self, Self]:
        """The source's and the target's."""
        return (
            cls._of(links, links.source, links.target, shard.source, shard.target),
            cls._of(links, links.target, links.source, shard.target, shard.source),
        )

    @classmethod
    def _of(
        cls, links: Links, ours: Positions, theirs: Positions, text: ShardSide, other: ShardSide
    ) -> Self:
        offsets, strengths = text.sentences.offsets, np.zeros(len(text), np.float32)
        best = best_cells(ours, links.confidence, links.offsets, offsets, strengths)
        rows, positions = np.empty((2, len(text)), np.int64)
        partners, words = np.empty(len(text), np.int16), np.empty(len(text), np.int32)
        side = cls(rows, positions, text.kinds, partners, strengths, words)
        _describe(best, np.append(theirs, np.int16(0)), offsets, *other.sentences, side)
        return side

    @property
    def linked(self) -> Mask:
        return self.strengths > LINKED

    def partners_at(self, step: int) -> Positions:
        """For each token, the partner of the linked word `step` places on; -2 if there is none."""
        tokens, heads = self.beside(np.arange(len(self.rows)), step)
        partners = np.full_like(self.partners, -2)
        partners[tokens] = self.partners[heads]
        return partners

    def beside(self, tokens: Longs, step: int) -> tuple[Longs, Longs]:
        """Those of the tokens that have a linked word `step` places on, and those words."""
        heads = (tokens + step).clip(0, len(self.rows) - 1)
        found = self.positions.take(heads) - self.positions.take(tokens) == step
        found &= self.strengths.take(heads) > LINKED
        return tokens[found], heads[found]


@kernel
def _describe(
    best: Ids, theirs: Positions, offsets: Longs, words: Ids, starts: Longs, side: BestLinks
) -> None:
    for pair in range(len(offsets) - 1):
        for token in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            side.rows[token], side.positions[token] = pair, np.int64(token) - offsets[pair]
            side.partners[token] = partner = theirs[best[token]]
            side.words[token] = words[np.uint64(starts[pair] + partner)]


class Offers(NamedTuple):
    """Each loose word with each linked word near it, unless punctuation stands between them."""

    tokens: Longs
    heads: Longs
    sides: Bytes  # as in STEPS
    passed: Bytes  # how many nearer heads there are on that side

    @classmethod
    def of(cls, side: BestLinks, text: ShardSide, is_loose: Mask) -> Self:
        loose = np.flatnonzero(text.is_word & is_loose)
        room = len(STEPS) * MOST_HEADS * len(loose)
        found = cls(*np.empty((2, room), np.int64), *np.empty((2, room), np.uint8))
        count = _offer(loose, side.rows, text.is_word, side.strengths > WEAKEST_HEAD, found)
        return cls._make(column[:count] for column in found)


@kernel
def _offer(loose: Longs, rows: Longs, is_word: Mask, is_head: Mask, found: Offers) -> int:
    count = 0
    for token in loose:
        for side in range(2):
            head, passed = token, 0
            for _ in range(FARTHEST_HEAD):
                head += 1 - 2 * side
                if not (0 <= head < len(rows) and rows[head] == rows[token] and is_word[head]):
                    break
                if is_head[head] and passed < MOST_HEADS:
                    found.tokens[count], found.heads[count] = token, head
                    found.sides[count], found.passed[count] = side, passed
                    count, passed = count + 1, passed + 1
    return count


def observations(side: BestLinks, text: ShardSide, other: ShardSide) -> tuple[Longs, Longs]:
    """Where in SHAPE unlinked function words stand; and the links, counted by clue and key."""
    offers = Offers.of(side, text, ~side.linked & (side.kinds < FUNCTION_WORDS))
    clues, rows = other.features.clues, np.arange(CLUES)[:, None] * len(STEPS) + offers.sides
    rows = rows * FUNCTION_WORDS + side.kinds.take(offers.tokens)
    places = rows * SHAPE[-1] + clues.take(side.words.take(offers.heads), axis=1)
    linked = clues.take(side.words.compress(side.linked), axis=1)
    return places.ravel(), np.array([np.bincount(keys, minlength=SHAPE[-1]) for keys in linked])


def chances(observed: Longs, links: Longs) -> Floats:
    """How well each key of each clue predicts a function word nearby, from 0 to 1."""
    seen = observed.reshape(SHAPE).astype(np.float32)
    totals = links.astype(np.float32)[:, None, None]
    by_chance = (seen.sum(axis=-1, keepdims=True) + 1) / (totals.sum(axis=-1, keepdims=True) + 1)
    predicted = (seen - 1).clip(0) / (totals + CLUE_PRIOR)  # leave-one-out
    table = predicted / (predicted + (EVEN_LIFT * by_chance + LEAST_CHANCE))
    table[..., NO_CLUE] = 0
    return table


def shared_cells(side: BestLinks, tokens: Longs, heads: Longs, swapped: int) -> Longs:
    """The key of the cell that joins each token to its head's partner."""
    ours, theirs = side.positions.take(tokens), side.partners.take(heads)
    return link_keys(side.rows.take(tokens), *((theirs, ours) if swapped else (ours, theirs)))
