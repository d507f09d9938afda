"""Rescore cells by a logistic regression that is trained on the checked pairs.

A hundred pairs add little to the counts, but they show the user's annotation conventions, such as
whether an article joins its noun. The features are a cell's two words and the links around it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.attachment import STEPS, BestLinks, shared_cells
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask, Positions
from wordweft.core.links.links import POSSIBLE, Links
from wordweft.core.ragged import gather, offsets_of, row_numbers

FEATURES: Final = 1 << 16  # every feature is hashed to one of this many weights
L2_PENALTY: Final = 4.0  # on the square of each weight
ROUNDS: Final = 60
MARGIN: Final = 0.1  # no confidence is so near 0 or 1 that it cannot be overturned
LEAST_CONFIDENCE: Final = 0.05
COST_OF_A_MISS: Final = 1.3  # against a wrong link: F gains from links right under half the time
Integers = NDArray[np.integer]


class LabelledCells(NamedTuple):
    """The cells of some checked pairs."""

    features: NDArray[np.uint16]  # by template and cell
    logits: Floats  # of the model's own confidence
    linked: Mask
    untouched: Mask  # the user linked neither word
    cells: Longs  # by pair: how many it has
    links: Longs  # by pair: the user's sure links, whether or not they are among its cells

    def take(self, pairs: Longs) -> Self:
        places, _ = gather(offsets_of(self.cells), pairs)
        seen = self.features[:, places], self.logits[places]
        said = self.linked[places], self.untouched[places]
        return type(self)(*seen, *said, self.cells[pairs], self.links[pairs])

    def by_pair(self, values: Mask | Floats | Doubles) -> Doubles:
        """The sums of a value of each cell."""
        return np.bincount(row_numbers(self.cells), values, len(self.cells)).astype(float)


class _TokenFeatures(NamedTuple):
    """What can be said of each cell's word on one side."""

    word: Ids
    kind: Ids
    rarity: Integers
    taken: Integers  # 0 if this is its best cell, 1 if a weak one is, 2 if it is linked elsewhere
    step: Integers  # to a neighbour that is linked to the cell's other word, or 0
    neighbour: Ids  # the kind of that neighbour
    company: Integers  # which of its neighbours are linked at all
    in_line: Integers  # how many of them continue the cell's diagonal

    @classmethod
    def of(
        cls, side: BestLinks, text: ShardSide, rows: Longs, ours: Positions, theirs: Positions
    ) -> Self:
        tokens = text.sentences.offsets[rows] + ours
        after, before = (side.partners_at(step)[tokens] for step in (1, -1))
        step = np.where(after == theirs, 1, -1 * (before == theirs))
        return cls(
            text.known[tokens],
            side.kinds[tokens],
            np.log10(text.shares).astype(np.int8)[tokens],
            (side.partners[tokens] != theirs) * (1 + side.linked[tokens]),
            step,
            side.kinds[tokens + step],
            2 * (after >= 0) + (before >= 0),
            1 * (after == theirs + 1) + (before == theirs - 1),
        )

    def templates(self, other: Self) -> list[tuple[Integers, ...]]:
        role = 3 * self.step + self.taken
        return [
            (role, self.word),
            (role, self.kind),
            (role, self.neighbour),
            (role, other.kind),
            (role, self.rarity, other.rarity),
            (self.kind, other.taken),
            (self.step, self.kind, self.neighbour),
            (self.step, self.kind, self.company),
        ]


def labelled_cells(candidates: Links, shard: Shard) -> LabelledCells:
    """From a shard whose pairs are all checked. A possible link teaches nothing either way."""
    cells, features = _with_features(candidates, shard)
    pins = shard.pinned_links()
    possible = pins.flags & POSSIBLE > 0
    clear = ~np.isin(cells.keys(), pins.keys()[possible])
    cells, sure = cells.where(clear), pins.where(~possible)
    return LabelledCells(
        features[:, clear],
        _logit(cells.confidence),
        np.isin(cells.keys(), sure.keys()),
        shard.untouched(cells, pins),
        cells.lengths,
        sure.lengths,
    )


def fit(examples: LabelledCells) -> Floats:
    """Accelerated gradient descent, each weight with the step that its curvature allows."""
    features, logits, linked, *_ = examples
    met = np.unique(features)
    places, costs = np.searchsorted(met, features), np.where(linked, COST_OF_A_MISS, 1)

    def by_feature(values: Doubles) -> Doubles:
        return np.bincount(places.ravel(), np.tile(costs * values, len(places))).astype(float)

    weights = ahead = np.zeros(len(met))
    for number in range(ROUNDS):
        chances = logistic(logits + ahead[places].sum(axis=0))
        gradient = by_feature(chances - linked) + L2_PENALTY * ahead
        curvature = len(places) * by_feature(chances * (1 - chances) + 0.02) + L2_PENALTY
        weights, before = ahead - gradient / curvature, weights
        ahead = weights + number / (number + 3) * (weights - before)
    table = np.zeros(FEATURES, np.float32)
    table[met] = weights
    return table


def rescored(candidates: Links, shard: Shard, weights: Floats) -> Links:
    cells, features = _with_features(candidates, shard)
    confidence = logistic(_logit(cells.confidence) + weights[features].sum(axis=0))
    kept = (confidence > LEAST_CONFIDENCE) | (cells.flags > 0)
    return replace(cells, confidence=confidence).where(kept)


def _with_features(candidates: Links, shard: Shard) -> tuple[Links, NDArray[np.uint16]]:
    """The candidates and the cells beside each link, with their features."""
    sides = BestLinks.of(candidates, shard)
    offered = [
        shared_cells(side, *side.beside(np.arange(len(side.rows)), step), swapped)
        for swapped, side in enumerate(sides)
        for step in STEPS
    ]
    cells, _ = candidates.with_cells(np.concatenate(offered))
    e = _TokenFeatures.of(sides[0], shard.source, cells.rows(), cells.source, cells.target)
    f = _TokenFeatures.of(sides[1], shard.target, cells.rows(), cells.target, cells.source)
    band = (6 * np.sqrt(cells.confidence)).astype(np.int8)
    templates = [
        (band, cells.flags),
        (band, e.taken, f.taken),
        (e.taken, f.taken, e.in_line),
        (e.taken, f.taken, e.step, f.step),
        (e.word, f.word),
        (e.kind, f.kind),
        *e.templates(f),
        *f.templates(e),
    ]
    return cells, np.array([_hashed(number, parts) for number, parts in enumerate(templates)])


def _hashed(template: int, parts: Sequence[Integers]) -> NDArray[np.uint16]:
    mixed = np.full(len(parts[0]), template + 1, np.uint32)
    for part in parts:
        mixed = (mixed * 1_000_003 + part.astype(np.uint32)) * 2_654_435_761
    return (mixed >> 16).astype(np.uint16)


def _logit(chances: Floats) -> Floats:
    chances = chances.clip(MARGIN, 1 - MARGIN)
    return np.log(chances / (1 - chances))
