"""The result of aligning a corpus: one row for every pair, whether or not it has links."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from wordweft.core.align.model import LogLifts, Model, Snapshot, no_rows
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Floats, Longs, Mask
from wordweft.core.links.links import FORWARD, REVERSE, Link, Links
from wordweft.core.messages import Notice


@dataclass(frozen=True, eq=False)
class Alignment:
    settings: AlignSettings
    candidates: Links
    chosen: Mask  # which candidates are links
    pair_scores: Floats  # from 0 to 1, higher is better; NaN where no model aligned the pair
    model: Model | None = None  # None for another tool's links
    watched_rows: Longs = field(default_factory=no_rows)  # the pairs that the snapshots hold
    snapshots: tuple[Snapshot, ...] = ()
    notices: tuple[Notice, ...] = ()
    log_lifts: LogLifts | None = None  # NaN as the scores are; None in older projects

    @classmethod
    def given(cls, links: Links) -> Self:
        """Links that were made elsewhere, and so stand under every symmetrisation."""
        flags = links.flags | np.uint8(FORWARD | REVERSE)
        candidates = Links(links.source, links.target, links.confidence, flags, links.offsets)
        scores = np.full(len(links), np.nan, np.float32)
        return cls(AlignSettings(), candidates, np.ones(len(flags), np.bool_), scores)

    @classmethod
    def empty(cls, pairs: int) -> Self:
        return cls.given(Links.none(pairs))

    @cached_property
    def links(self) -> Links:
        return self.candidates.where(self.chosen)

    def links_in(self, row: int) -> list[Link]:
        """One pair's links, without gathering those of all the others."""
        offsets = self.candidates.offsets
        return list(compress(self.candidates[row], self.chosen[offsets[row] : offsets[row + 1]]))

    def history_of(self, row: int) -> list[tuple[str, list[Link]]]:
        """The pair's cells in each iteration of training; empty if it was not watched."""
        place = int(np.searchsorted(self.watched_rows, row))
        if place == len(self.watched_rows) or self.watched_rows[place] != row:
            return []
        return [(snapshot.label, snapshot.candidates[place]) for snapshot in self.snapshots]
