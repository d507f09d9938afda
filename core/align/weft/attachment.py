"""Several words to one: a loose word, with no sure link of its own, may share a nearby head's.

English "in" has no Hungarian word, but is part of "házban", beside "house". The directions never
agree on such a link. But the ending, -ban, predicts the loose "in". This module finds the offers
and learns those clues; `confidence` weighs them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.agreement import find_best
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import CLUES, FUNCTION_WORDS, NO_CLUE
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links, link_keys
from wordweft.core.ragged import row_numbers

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


@dataclass(frozen=True, eq=False)
class BestLinks:
    """Each token of one side, with its best link."""

    text: ShardSide
    other: ShardSide
    strengths: Floats  # 0 for a token without candidates
    partners: Positions  # on the other side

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
        best = np.zeros(len(text), np.float32), np.zeros(len(text), np.int16)
        _find_best(ours, theirs, links.confidence, links.offsets, text.sentences.offsets, best)
        return cls(text, other, *best)

    @cached_property
    def rows(self) -> Longs:
        return row_numbers(self.text.lengths)

    @cached_property
    def positions(self) -> Longs:
        return np.arange(len(self.rows)) - self.text.sentences.offsets.take(self.rows)

    @cached_property
    def words(self) -> Ids:
        """The partners' own."""
        words, offsets = self.other.sentences
        return words.take(np.repeat(offsets[:-1], self.text.lengths) + self.partners)

    @property
    def kinds(self) -> Ids:
        return self.text.kinds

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
def _find_best(
    ours: Positions,
    theirs: Positions,
    values: Floats,
    offsets: Longs,
    starts: Longs,
    best: tuple[Floats, Positions],
) -> None:
    for pair in range(len(offsets) - 1):
        find_best(ours, theirs, values, (offsets[pair], offsets[pair + 1]), starts[pair], best)


class Offers(NamedTuple):
    """Each loose word with each linked word near it, unless punctuation stands between them."""

    tokens: Ids
    heads: Ids
    passed: Bytes  # how many nearer heads there are on that side
    offsets: Longs

    @classmethod
    def of(cls, side: BestLinks, is_loose: Mask) -> Self:
        is_word, starts = side.text.is_word, side.text.sentences.offsets
        loose = np.flatnonzero(is_word & is_loose)
        room = len(STEPS) * MOST_HEADS * len(loose) + 1
        (tokens, heads), passed = np.empty((2, room), np.int32), np.empty(room, np.uint8)
        found = cls(tokens, heads, passed, np.zeros(len(starts), np.int64))
        _offer(loose, starts, is_word, side.strengths > WEAKEST_HEAD, found)
        count = found.offsets[-1]
        return cls(tokens[:count], heads[:count], passed[:count], found.offsets)

    @property
    def sides(self) -> Mask:
        """As in STEPS."""
        return self.heads < self.tokens


@kernel
def _offer(loose: Longs, starts: Longs, is_word: Mask, is_head: Mask, found: Offers) -> None:
    """Every word near is written, and most are overwritten: a branch would be slower."""
    count = done = np.uint64(0)
    for pair in range(len(starts) - 1):
        first, last = starts[pair], starts[pair + 1] - 1
        while done < len(loose) and loose[done] <= last:
            token, done = loose[done], done + np.uint64(1)
            for side in range(2):
                is_open, passed = True, 0
                for distance in range(1, FARTHEST_HEAD + 1):
                    place = token + (1 - 2 * side) * distance
                    head = min(max(place, first), last)
                    is_open &= (head == place) & is_word[np.uint64(head)]
                    found.tokens[count], found.heads[count], found.passed[count] = (
                        token,
                        head,
                        passed,
                    )
                    is_offer = is_open & is_head[np.uint64(head)] & (passed < MOST_HEADS)
                    count, passed = count + np.uint64(is_offer), passed + is_offer
        found.offsets[pair + 1] = count


def observations(side: BestLinks) -> tuple[Longs, Longs]:
    """Where in SHAPE unlinked function words stand; and the links, counted by clue and key."""
    offers = Offers.of(side, ~side.linked & (side.kinds < FUNCTION_WORDS))
    clues, rows = side.other.features.clues, np.arange(CLUES)[:, None] * len(STEPS) + offers.sides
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
