"""What is known of two words apart from the corpus's own links, and how it enters the E-step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.shard import Shard
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask, Positions
from wordweft.core.encoder.evidence import Matches, confidences_at
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links

COGNATE_BONUS: Final = 0.3  # added to t for two words that are spelt the same
COGNATE_POWER: Final = 6
# The first three are for full trust, and shrink with it.
ENCODER_POWER: Final = 1.25
COUNTS_GIVE_WAY: Final = 0.5  # taken from the power of the counts' lift
ENCODER_VOTE: Final = 2.0  # log odds of a confidence, for each unit of its probability
EVEN_VOTE: Final = 0.25  # the probability that leaves a confidence as it is
ENCODER_FLOOR: Final = 0.02  # so that the encoder can forbid no link
Entries = tuple[Ids, Ids, Floats]  # source words, target words and their weights


class Lifts(NamedTuple):
    """Both with the source running down."""

    forward: Floats
    reverse: Floats


class Seeds(NamedTuple):
    """What is added to the lifts of some cells, which are 1 at first."""

    cells: Ids  # ascending
    forward: Floats
    reverse: Floats

    @classmethod
    def joined(cls, parts: Sequence["Seeds"]) -> Self:
        cells, forward, reverse = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(cells, kind="stable")
        return cls(cells.take(order), forward.take(order), reverse.take(order))


class Prior:
    """A lift is made in three steps, and a prior may take part in any of them."""

    def seeds(self, shard: Shard, layout: CellLayout) -> list[Seeds]:
        """First: raise the lifts that the counts back off to. Enough counts outweigh this."""
        return []

    def pseudocounts(self) -> list[Entries]:
        """Then: links that count with the corpus's, and so reach other words by their affixes."""
        return []

    def weigh(self, lifts: Lifts, shard: Shard, layout: CellLayout) -> None:
        """Last: change the finished lifts, by evidence of these very sentences."""

    def vote(self, candidates: Links, shard: Shard) -> Links:
        """After training, it may also have a say in the confidences."""
        return candidates


class CognatePrior(Prior):
    def seeds(self, shard: Shard, layout: CellLayout) -> list[Seeds]:
        cells, e, f, similarity = shard.cognates(layout)
        bonus = COGNATE_BONUS * similarity**COGNATE_POWER
        source, target = shard.source.features.shares, shard.target.features.shares
        return [Seeds(cells, bonus / target.take(f), bonus / source.take(e))]


@dataclass(frozen=True, eq=False)
class DictionaryPrior(Prior):
    entries: Entries

    def pseudocounts(self) -> list[Entries]:
        return [self.entries]


class EncoderPrior(Prior):
    """A product of experts: lift^a · (p / chance)^b, where p is the encoder's probability."""

    def weigh(self, lifts: Lifts, shard: Shard, layout: CellLayout) -> None:
        if shard.matches is None:
            return
        matches, trust = shard.matches
        sizes = np.diff(layout.starts)
        own = np.repeat(np.where(matches.encoded, 1 - COUNTS_GIVE_WAY * trust, 1), sizes)
        for reverse, cells in enumerate(lifts):
            odds = encoder_lifts(matches, layout, bool(reverse))
            np.power(cells.clip(0), own.astype(np.float32), out=cells)  # padding may be negative
            cells *= odds ** np.float32(ENCODER_POWER * trust)

    def vote(self, candidates: Links, shard: Shard) -> Links:
        if shard.matches is None:
            return candidates
        matches, trust = shard.matches
        weights = np.repeat(matches.encoded * np.float32(ENCODER_VOTE * trust), candidates.lengths)
        votes = confidences_at(matches.mutual(), candidates.keys()) - np.float32(EVEN_VOTE)
        raised = candidates.confidence * np.exp(weights * votes)
        return replace(candidates, confidence=raised / (raised + (1 - candidates.confidence)))


def encoder_lifts(matches: Matches, layout: CellLayout, reverse: bool) -> Floats:
    """p / chance for each cell, or 1 if it was not encoded. Unlisted cells share what is left."""
    links, odds = matches[reverse], np.ones(layout.size, np.float32)
    _spread(
        links.source,
        links.target,
        links.confidence,
        links.offsets,
        matches.encoded,
        reverse,
        layout,
        np.empty((2, max(np.diff(layout.rows).max(), layout.widths.max()))),
        odds,
    )
    return odds


@kernel
def _spread(
    source: Positions,
    target: Positions,
    chances: Floats,
    offsets: Longs,
    encoded: Mask,
    reverse: bool,
    layout: CellLayout,
    left: Doubles,
    odds: Floats,
) -> None:
    """`left` has each explained word's probability and partners that are yet to be given out."""
    for pair in range(len(encoded)):
        if not encoded[pair]:
            continue
        l = layout.rows[pair + 1] - layout.rows[pair]
        m = layout.columns[pair + 1] - layout.columns[pair]
        start, width, partners = layout.starts[pair], layout.widths[pair], m if reverse else l
        for word in range(max(l, m)):
            left[0, word], left[1, word] = 1, partners
        for n in range(offsets[pair], offsets[pair + 1]):
            word = source[n] if reverse else target[n]
            left[0, word] -= chances[n]
            left[1, word] -= 1
        for i in range(l):
            for j in range(m):
                word = i if reverse else j
                share = max(left[0, word], 0) / max(left[1, word], 1)
                odds[start + i * width + j] = share * partners + ENCODER_FLOOR
        for n in range(offsets[pair], offsets[pair + 1]):
            odds[start + source[n] * width + target[n]] = chances[n] * partners + ENCODER_FLOOR
