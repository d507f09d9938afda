"""A list of pairs that one page hands to another, and where rows go when the text changes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.text.text import Text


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

    def following(self, old: Text, new: Text) -> Self:
        rows = new.rows_of(old.ids[self.rows])
        return replace(self, rows=rows[rows >= 0])


def row_now(row: int, old: Text, new: Text) -> int:
    """Where that pair is in the new text; or, if it is gone, the first after it that is not."""
    if row < len(new) and new.ids[row] == old.ids[row]:
        return row
    later = new.rows_of(old.ids[row:])
    return int(later[(later >= 0).argmax()]) if (later >= 0).any() else len(new) - 1
