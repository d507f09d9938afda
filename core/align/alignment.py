"""The result of aligning a corpus: one row for every pair, whether or not it has links."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from wordweft.core.align.model import Decoded, DecodedPairs, LogLifts, Model, Snapshot, no_rows
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Floats, Growing, Longs, Mask
from wordweft.core.links.links import FORWARD, REVERSE, Link, Links
from wordweft.core.messages import Notice, counted
from wordweft.core.ragged import Selection, gather


@dataclass(frozen=True, eq=False, repr=False)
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
    trained_pairs: int | None = None  # the size of the sample, if the model learned from one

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

    @classmethod
    def gathered(cls, parts: Sequence[tuple["Alignment", Selection]], pairs: int) -> Self:
        """Rows of several, by the first one's settings. A row that none has is not aligned."""
        from wordweft.core.interleaving import interleave  # numba would slow the window's start

        scores = np.full(pairs, np.nan, np.float32)
        lifts = np.full((pairs, 2), np.nan, np.float16)
        ragged = []
        for part, choice in parts:
            cells = part.candidates
            columns = cells.source, cells.target, cells.confidence, cells.flags, part.chosen
            ragged.append((cells.offsets, columns, choice))
            scores[choice.places] = part.pair_scores[choice.rows]
            if part.log_lifts is not None:
                lifts[choice.places] = part.log_lifts[choice.rows]
        offsets, (source, target, confidence, flags, chosen) = interleave(ragged, pairs)
        first, candidates = parts[0][0], Links(source, target, confidence, flags, offsets)
        known = None if first.log_lifts is None else lifts
        return cls(first.settings, candidates, chosen, scores, log_lifts=known)

    def __repr__(self) -> str:
        return f"<Alignment by {self.settings.model}: {counted(len(self.candidates), 'pair')}>"

    def swapped(self) -> Self:
        """Its links with the sides exchanged. The model and its snapshots stay as they are."""
        return replace(
            self,
            settings=self.settings.swapped(),
            candidates=self.candidates.swapped(),
            chosen=self.chosen[self.candidates.by_target()],
            log_lifts=None if self.log_lifts is None else self.log_lifts[:, ::-1],
        )

    def take(self, rows: Longs) -> Self:
        """Those pairs, without the model."""
        return type(self)(
            self.settings,
            self.candidates.take(rows),
            self.chosen[gather(self.candidates.offsets, rows)[0]],
            self.pair_scores[rows],
            log_lifts=None if self.log_lifts is None else self.log_lifts[rows],
        )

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


class GrowingAlignment:
    """Takes batch after batch. To join them at the end would need the memory twice over."""

    CELL_BYTES = 10

    def __init__(self, settings: AlignSettings, confidences: bool = True) -> None:
        self._settings, self._notices = settings, list[Notice]()
        self._decoded, self._chosen = DecodedPairs(confidences), Growing(np.bool_)

    def add(self, part: Alignment) -> None:
        unknown = np.full((len(part.candidates), 2), np.nan, np.float16)
        lifts = unknown if part.log_lifts is None else part.log_lifts
        self._decoded.add(Decoded(part.candidates, part.pair_scores, lifts))
        self._chosen.add(part.chosen)
        self._notices += part.notices

    def whole(self) -> Alignment:
        made, chosen = self._decoded.whole(), self._chosen.whole()
        alignment = Alignment(self._settings, made.candidates, chosen, made.pair_scores)
        return replace(alignment, notices=tuple(self._notices), log_lifts=made.log_lifts)
