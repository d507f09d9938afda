"""What is known of two words apart from the corpus's own links, and how it enters the E-step."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.shard import Shard
from wordweft.core.arrays import Floats, Ids

COGNATE_BONUS: Final = 0.3  # added to t for two words that are spelt the same
COGNATE_POWER: Final = 6
Entries = tuple[Ids, Ids, Floats]  # source words, target words and their weights


class Lifts(NamedTuple):
    """Both with the source running down."""

    forward: Floats
    reverse: Floats


class Prior:
    """A lift is made in three steps, and a prior may take part in any of them."""

    def seed(self, lifts: Lifts, shard: Shard, layout: CellLayout) -> None:
        """First: raise the lifts that the counts back off to. Enough counts outweigh this."""

    def pseudocounts(self) -> list[Entries]:
        """Then: links that count with the corpus's, and so reach other words by their affixes."""
        return []

    def weigh(self, lifts: Lifts, shard: Shard, layout: CellLayout) -> None:
        """Last: change the finished lifts, by evidence of these very sentences."""


class CognatePrior(Prior):
    def seed(self, lifts: Lifts, shard: Shard, layout: CellLayout) -> None:
        cognates = shard.cognates(layout)
        bonus = COGNATE_BONUS * cognates.similarity**COGNATE_POWER
        lifts.forward[cognates.cells] += bonus / shard.target.features.shares[cognates.target]
        lifts.reverse[cognates.cells] += bonus / shard.source.features.shares[cognates.source]


@dataclass(frozen=True, eq=False)
class DictionaryPrior(Prior):
    entries: Entries

    def pseudocounts(self) -> list[Entries]:
        return [self.entries]
