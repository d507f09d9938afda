"""A look-up's translations in each group of pairs, such as a document: a contingency table."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.lexicon.lookup import Lookup

FEW_GROUPS = 12  # up to this many, a group with no occurrence has a column too
MOST_GROUPS = 100


class Groups(NamedTuple):
    field: str
    names: tuple[str, ...]
    of_row: Ids
    present: Longs  # those that have pairs on view


@dataclass(frozen=True, eq=False)
class Breakdown:
    field: str
    names: tuple[str, ...]
    counts: Longs  # [rank, group]

    @cached_property
    def totals(self) -> Longs:
        return self.counts.sum(axis=0)

    @cached_property
    def shares(self) -> Doubles:
        """Of the group's occurrences; NaN if it has none."""
        return self.counts / np.where(self.totals > 0, self.totals, np.nan)


def break_down(lookup: Lookup, groups: Groups) -> Breakdown:
    """In the groups' order. Past MOST_GROUPS, those with fewest occurrences share a column."""
    of_hit = groups.of_row[lookup.everywhere.rows]
    totals = np.bincount(of_hit, minlength=len(groups.names))
    kept = groups.present if len(groups.present) <= FEW_GROUPS else np.flatnonzero(totals)
    others = len(kept) - MOST_GROUPS
    kept = np.sort(kept[np.argsort(-totals[kept], kind="stable")[:MOST_GROUPS]])
    names = [groups.names[group] for group in kept.tolist()] + [f"({others:,} more)"] * (others > 0)
    column = np.full(len(totals), len(kept))
    column[kept] = np.arange(len(kept))
    cells = lookup.rank_of * np.int64(len(names)) + column[of_hit]
    counts = np.bincount(cells, minlength=len(lookup) * len(names))
    return Breakdown(groups.field, tuple(names), counts.reshape(len(lookup), len(names)))
