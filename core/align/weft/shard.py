"""A run of pairs that the E-step takes at once, with what it keeps between passes."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Self

import numpy as np

from wordweft.core.align.weft.cognates import Cognates, find_cognates
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.vocabulary import BackoffVocabulary, WordFeatures
from wordweft.core.arrays import Floats, Ids, Longs, Mask
from wordweft.core.corpus.corpus import Side
from wordweft.core.encoder.evidence import TrustedMatches
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import Ragged, shards

SHARD_CELLS: Final = 640_000


@dataclass(frozen=True, eq=False)
class ShardSide:
    """One side of some pairs. Its arrays have a value for each token."""

    sentences: Ragged
    features: WordFeatures

    @classmethod
    def of(cls, side: Side, vocabulary: BackoffVocabulary) -> Self:
        return cls(side.sentences, vocabulary.read_side(side))

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.sentences.values)

    def take(self, rows: Longs) -> Self:
        return type(self)(self.sentences.take(rows), self.features)

    def between(self, start: int, stop: int) -> Self:
        return type(self)(self.sentences.between(start, stop), self.features)

    def keys(self, token: int) -> list[int]:
        """At each level."""
        return self.features.keys[self.sentences.values[token]].tolist()

    @property
    def known(self) -> Ids:
        """The vocabulary's number for each token's word."""
        return self.features.known.take(self.sentences.values)

    @property
    def kinds(self) -> Ids:
        return self.features.kinds.take(self.sentences.values)

    @property
    def shares(self) -> Floats:
        return self.features.shares.take(self.sentences.values)


@dataclass(eq=False)
class Shard:
    start: int  # its first row
    source: ShardSide
    target: ShardSide
    counted: Links  # its part in the counts, which is left out when it is aligned
    previous: Links  # the last pass's links: the same, but for checked pairs
    pins: dict[int, list[Link]] = field(default_factory=dict)  # checked pairs, by row from `start`
    matches: TrustedMatches | None = None  # an encoder's
    _cognates: Cognates | None = None

    def __len__(self) -> int:
        return len(self.source.sentences.offsets) - 1

    def cognates(self, layout: CellLayout) -> Cognates:
        if self._cognates is None:
            spellings = self.source.features.spellings, self.target.features.spellings
            sentences = self.source.sentences, self.target.sentences
            self._cognates = find_cognates(*sentences, *spellings, layout)
        return self._cognates

    def pinned_links(self) -> Links:
        """The user's links, with none in the pairs that are not checked."""
        return Links.none(len(self)).replaced(self.pins)

    def with_pins(self, cells: Links) -> Links:
        """The user's links, and the model's own between words that the user did not link.

        A missing link is no evidence: the pair may be half done, or no translation.
        """
        if not self.pins:
            return cells
        pins = self.pinned_links()
        links, places = cells.where(self.untouched(cells, pins)).with_cells(pins.keys())
        confidence, flags = links.confidence.copy(), links.flags.copy()
        confidence[places], flags[places] = pins.confidence, pins.flags
        return replace(links, confidence=confidence, flags=flags)

    def untouched(self, cells: Links, pins: Links) -> Mask:
        """The cells of which neither word has a link of the user's."""
        free = np.ones(len(cells.source), np.bool_)
        for name, side in ("source", self.source), ("target", self.target):
            offsets, linked = side.sentences.offsets, np.zeros(len(side), np.bool_)
            linked[offsets[pins.rows()] + getattr(pins, name)] = True
            free &= ~linked[offsets[cells.rows()] + getattr(cells, name)]
        return free

    def forget(self) -> None:
        """Free what only another pass would need."""
        self.counted = self.previous = Links.none(len(self))
        self._cognates = None


def padded_cells(source_lengths: Longs, target_lengths: Longs) -> Longs:
    """Roughly, for each pair."""
    return (source_lengths + 4) * (target_lengths + 4)


def cut(source: ShardSide, target: ShardSide, matches: TrustedMatches | None = None) -> list[Shard]:
    cells = padded_cells(source.sentences.lengths, target.sentences.lengths)
    parts = [
        Shard(a, source.between(a, b), target.between(a, b), Links.none(b - a), Links.none(b - a))
        for a, b in shards(cells, SHARD_CELLS)
    ]
    if matches:
        for part in parts:
            part.matches = matches.take(part.start + np.arange(len(part)))
    return parts


def shard_of(all_shards: Sequence[Shard], row: int) -> Shard:
    return all_shards[bisect_right(all_shards, row, key=lambda shard: shard.start) - 1]


def excerpt(
    all_shards: Sequence[Shard],
    source: ShardSide,
    target: ShardSide,
    rows: Longs,
    matches: TrustedMatches | None = None,
) -> list[Shard]:
    """Some rows as shards of their own, in the state that they have in `all_shards`."""
    parts = cut(source.take(rows), target.take(rows), matches and matches.take(rows))
    for part in parts:
        own_rows = rows[part.start : part.start + len(part)].tolist()
        homes = [(home := shard_of(all_shards, row), row - home.start) for row in own_rows]
        part.counted = Links.joined([home.counted.between(n, n + 1) for home, n in homes])
        part.previous = Links.joined([home.previous.between(n, n + 1) for home, n in homes])
        part.pins = {row: home.pins[n] for row, (home, n) in enumerate(homes) if n in home.pins}
    return parts
