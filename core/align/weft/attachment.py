"""Several words to one: a word without a link of its own may share its neighbour's.

English "in" has no Hungarian word, but is part of "házban", beside "house". The directions never
agree on such a link. But the ending, -ban, predicts the unlinked "in".
"""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.agreement import best_cells
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import ENDINGS, FUNCTION_WORDS, BackoffVocabulary
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask, Positions
from wordweft.core.links.links import Links, link_keys
from wordweft.core.ragged import row_numbers

STEPS: Final = (1, -1)  # from a word to its head
SHAPE: Final = (len(STEPS), FUNCTION_WORDS, ENDINGS + 1)
# An ending must predict a word this many times better than chance to attach it half the time.
EVEN_LIFT: Final = 4
LEAST_CHANCE: Final = 0.02
ENDING_PRIOR: Final = 20
LEAST_SHARE: Final = 0.05  # of a neighbour's link, to make a new candidate
LINKED: Final = 0.5  # the confidence above which a word counts as linked


class BestLinks(NamedTuple):
    """Each token of one side, with its best link."""

    rows: Longs
    positions: Longs
    kinds: Ids
    partners: Positions  # on the other side
    strengths: Floats  # 0 for a token without candidates
    endings: Ids  # of the partners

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
        partners = np.append(theirs, np.int16(0)).take(best)
        rows = row_numbers(text.sentences.lengths)
        words = other.sentences.values.take(other.sentences.offsets.take(rows) + partners)
        positions = np.arange(len(text)) - offsets.take(rows)
        return cls(
            rows, positions, text.kinds, partners, strengths, other.features.endings.take(words)
        )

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


def observations(side: BestLinks) -> tuple[Longs, Ids]:
    """Where in SHAPE each unlinked function word stands, and the ending of every link."""
    loose = np.flatnonzero(~side.linked & (side.kinds < FUNCTION_WORDS))
    places = [_places(side, n, *side.beside(loose, step)) for n, step in enumerate(STEPS)]
    return np.concatenate(places), side.endings[side.linked]


def chances(observed: Doubles, endings: Doubles, vocabulary: BackoffVocabulary) -> Floats:
    """How likely a function word is to be part of a word with each ending."""
    observed = observed.reshape(SHAPE)
    by_chance = (observed.sum(axis=2, keepdims=True) + 1) / (endings.sum() + 1)
    predicted = (observed - 1).clip(0) / (endings + ENDING_PRIOR)  # leave-one-out
    table = predicted / (predicted + EVEN_LIFT * by_chance + LEAST_CHANCE)
    table[:, :, ENDINGS] = 0
    words = vocabulary.words[:FUNCTION_WORDS]
    table[:, [n for n, word in enumerate(words) if not any(map(str.isalpha, word))]] = 0
    return table.astype(np.float32)


def attached(links: Links, shard: Shard, source_chances: Floats, target_chances: Floats) -> Links:
    """The candidates, with each unlinked word's share in its neighbours' links."""
    keys, shares = [], []
    for swapped, (side, table) in enumerate(
        zip(BestLinks.of(links, shard), (source_chances, target_chances), strict=True)
    ):
        loose = np.flatnonzero(~side.linked)
        for number, step in enumerate(STEPS):
            tokens, heads = side.beside(loose, step)
            strengths = side.strengths.take(tokens)
            chance = table.take(_places(side, number, tokens, heads), mode="clip")
            chance *= (1 - strengths) * (side.kinds.take(tokens) < FUNCTION_WORDS)
            # A word that leans to its neighbour's partner anyway has a second reason to join it.
            leaning = strengths * (side.partners.take(tokens) == side.partners.take(heads))
            share = (chance + leaning - chance * leaning) * side.strengths.take(heads)
            kept = share > LEAST_SHARE
            keys.append(shared_cells(side, tokens[kept], heads[kept], swapped))
            shares.append(share[kept])
    links, places = links.with_cells(np.concatenate(keys))
    doubt = 1 - links.confidence
    np.multiply.at(doubt, places, 1 - np.concatenate(shares))
    return Links(links.source, links.target, 1 - doubt, links.flags, links.offsets)


def shared_cells(side: BestLinks, tokens: Longs, heads: Longs, swapped: int) -> Longs:
    """The key of the cell that joins each token to its head's partner."""
    ours, theirs = side.positions.take(tokens), side.partners.take(heads)
    return link_keys(side.rows.take(tokens), *((theirs, ours) if swapped else (ours, theirs)))


def _places(side: BestLinks, number: int, tokens: Longs, heads: Longs) -> Longs:
    word = number * FUNCTION_WORDS + side.kinds.take(tokens)
    return word * (ENDINGS + 1) + side.endings.take(heads)
