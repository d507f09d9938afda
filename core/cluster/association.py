"""What goes with a class more than chance would have it, by the log-likelihood ratio G²."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.ragged import gather, offsets_of

SIGNIFICANT = 10.83  # the G² that chance exceeds once in a thousand


class Trait(NamedTuple):
    feature: int
    share: float  # of the class's events
    usual: float  # its share of all events
    strength: float  # G²


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    """How often words meet features, such as the words before them or their own endings."""

    words: Ids
    features: Ids
    counts: np.ndarray

    def telling(self, members: Longs, most: int) -> list[Trait]:
        """The features that these words have significantly often, and twice. Strongest first."""
        order, offsets = self._by_word
        entries = order[gather(offsets, members[members < len(offsets) - 1])[0]]
        features, places = np.unique(self.features[entries], return_inverse=True)
        shared = np.bincount(places, self.counts[entries])
        own, totals, everything = shared.sum(), self._totals[features], self._totals.sum()
        strengths = log_likelihood_ratio(shared, own, totals, everything)
        often = (shared * everything > own * totals) & (shared > 1) & (strengths >= SIGNIFICANT)
        best = np.flatnonzero(often)[np.argsort(-strengths[often], kind="stable")[:most]]
        columns = features[best], shared[best] / own, totals[best] / everything, strengths[best]
        return list(map(Trait, *(column.tolist() for column in columns)))

    @cached_property
    def _by_word(self) -> tuple[Ids, Longs]:
        order = np.argsort(self.words, kind="stable").astype(np.int32)
        return order, offsets_of(np.bincount(self.words))

    @cached_property
    def _totals(self) -> Doubles:
        return np.bincount(self.features, self.counts).astype(np.float64)


def log_likelihood_ratio(both: np.ndarray, row: float, column: Doubles, total: float) -> Doubles:
    """G² of the two-by-two tables with these first cells and margins."""

    def h(count: np.ndarray | float) -> Doubles:
        return count * np.log(np.maximum(count, 1))

    cells = h(both) + h(row - both) + h(column - both) + h(total - row - column + both)
    return 2 * (cells - h(row) - h(total - row) - h(column) - h(total - column) + h(total))
