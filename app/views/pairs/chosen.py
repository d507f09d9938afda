"""A list of pairs that one page hands to another."""

from dataclasses import dataclass

import numpy as np

from wordweft.core.arrays import Ids, Longs


@dataclass(frozen=True, eq=False)
class ChosenPairs:
    title: str  # what they have in common
    rows: Ids | Longs  # in the order to step through; one may recur

    def distinct(self) -> Longs:
        """Each row at its first place. No sorting, so a million rows hold nothing up."""
        places = np.arange(len(self.rows))
        first = np.full(self.rows.max(initial=-1) + 1, len(places))
        np.minimum.at(first, self.rows, places)
        return self.rows[first[self.rows] == places].astype(np.int64)
