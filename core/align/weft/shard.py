"""A run of pairs that the E-step takes at once, with what it keeps between passes."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, Self

import numpy as np

from wordweft.core.align.weft.cognates import Cognates, find_cognates
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.packing import PackedLinks
from wordweft.core.align.weft.vocabulary import BackoffVocabulary, WordFeatures
from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask, freeze
from wordweft.core.corpus.corpus import Side
from wordweft.core.encoder.evidence import TrustedMatches
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import Ragged, shards

SHARD_CELLS: Final = 640_000
# With so many cells the first pass is the peak of memory, and smaller shards are worth their time.
CROWDED: Final = range(10_000_000, 28_000_000)


@dataclass(frozen=True, eq=False)
class ShardSide:
    """One side of some pairs. Its arrays have a value for each token."""

    forms: Ragged  # the corpus's own array: a copy as words would double the text's memory
    word_of_form: Ids
    features: WordFeatures

    @classmethod
    def of(cls, side: Side, vocabulary: BackoffVocabulary) -> Self:
        forms = Ragged(side.form_ids, side.offsets)
        return cls(forms, side.word_of_form, vocabulary.read_side(side))

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.forms.values)

    def take(self, rows: Longs) -> Self:
        return replace(self, forms=self.forms.take(rows))

    def between(self, start: int, stop: int) -> Self:
        return replace(self, forms=self.forms.between(start, stop))

    def keys(self, token: int) -> list[int]:
        """At each level."""
        return self.features.keys[self.sentences.values[token]].tolist()

    def by_token(self, by_word: np.ndarray) -> np.ndarray:
        return by_word.take(self._words, mode="clip")  # which is quicker than checking

    @property
    def lengths(self) -> Longs:
        return self.forms.lengths

    @cached_property
    def sentences(self) -> Ragged:
        return Ragged(freeze(self.word_of_form.take(self.forms.values)), self.forms.offsets)

    @cached_property
    def known(self) -> Longs:
        """The vocabulary's number for each token's word."""
        return self.by_token(self.features.known).astype(np.int64)

    @cached_property
    def kinds(self) -> Ids:
        return self.by_token(self.features.kinds)

    @cached_property
    def shares(self) -> Floats:
        return self.by_token(self.features.shares)

    @cached_property
    def is_word(self) -> Mask:
        return self.by_token(self.features.is_word)

    @cached_property
    def _words(self) -> Longs:
        return self.sentences.values.astype(np.int64)  # or each `take` would convert them


@dataclass(eq=False)
class Shard:
    start: int  # its first row
    source: ShardSide
    target: ShardSide
    counted: PackedLinks  # its part in the counts, which is left out when it is aligned
    previous: PackedLinks  # the last pass's links: the same, but for checked pairs
    pins: dict[int, list[Link]] = field(default_factory=dict)  # checked pairs, by row from `start`
    matches: TrustedMatches | None = None  # an encoder's
    _cognates: Cognates | None = None

    def __len__(self) -> int:
        return len(self.source.forms.offsets) - 1

    @property
    def cells(self) -> int:
        return int(padded_cells(self.source.lengths, self.target.lengths).sum())

    @cached_property
    def log_chances(self) -> Doubles:
        """Of all its target tokens by their frequencies alone, and of its source tokens."""
        return np.array([np.log(side.shares).sum() for side in (self.target, self.source)], float)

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

    def put_away(self) -> None:
        """Free what its sides have cached, which is only worth its room during one visit."""
        self.source, self.target = replace(self.source), replace(self.target)

    def forget(self) -> None:
        """Free what only another pass would need."""
        self.counted = self.previous = PackedLinks.none(len(self))
        self._cognates = None


def padded_cells(source_lengths: Longs, target_lengths: Longs) -> Longs:
    """Roughly, for each pair."""
    return (source_lengths + 4) * (target_lengths + 4)


def cut(source: ShardSide, target: ShardSide, matches: TrustedMatches | None = None) -> list[Shard]:
    parts, cells = [], padded_cells(source.lengths, target.lengths)
    size = SHARD_CELLS * 2 // 5 if int(cells.sum()) in CROWDED else SHARD_CELLS
    for start, stop in shards(cells, size):
        sides, none = (
            (source.between(start, stop), target.between(start, stop)),
            PackedLinks.none(stop - start),
        )
        parts.append(Shard(start, *sides, none, none))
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
        part.counted = PackedLinks.gathered((home.counted, n) for home, n in homes)
        part.previous = PackedLinks.gathered((home.previous, n) for home, n in homes)
        part.pins = {row: home.pins[n] for row, (home, n) in enumerate(homes) if n in home.pins}
    return parts
