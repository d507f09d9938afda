"""How often each source form is linked to each target form, or to nothing.

All sums are whole numbers. So the counts of some rows can be added to others or taken off them,
in any order and on any threads, and the result is exactly that of one count.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordweft.core.arrays import Ids, Longs

NULL = -1  # the other end of a token that has no link
CERTAIN = 2**32  # a confidence of 1; stored counts depend on it


@dataclass(frozen=True, eq=False)
class PairCounts:
    """By form or by word. A pair may be listed more than once."""

    source: Ids
    target: Ids
    counts: Longs
    confidences: Longs  # summed, in parts of `CERTAIN`

    def __neg__(self) -> Self:
        return type(self)(self.source, self.target, -self.counts, -self.confidences)

    def swapped(self) -> Self:
        return type(self)(self.target, self.source, self.counts, self.confidences)

    def renumbered(self, source: Ids, target: Ids) -> Self:
        """By the new number of each form."""
        source, target = (np.append(numbers, np.int32(NULL)) for numbers in (source, target))
        ends = source.take(self.source), target.take(self.target)
        return type(self)(*ends, self.counts, self.confidences)
