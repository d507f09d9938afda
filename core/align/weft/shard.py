"""A run of pairs that the E-step takes at once, with what it keeps between passes."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Self

from wordweft.core.align.weft.grid import Layout, Sentences
from wordweft.core.align.weft.spelling import LookAlikes, look_alikes
from wordweft.core.align.weft.vocabulary import Reading, Vocabulary
from wordweft.core.arrays import Floats, Ids, Longs
from wordweft.core.corpus.corpus import Side
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import shards

SHARD_CELLS: Final = 640_000


@dataclass(frozen=True, eq=False)
class Text:
    """One side of some pairs. Its arrays have a value for each token."""

    sentences: Sentences
    reading: Reading

    @classmethod
    def of(cls, side: Side, vocabulary: Vocabulary) -> Self:
        return cls(Sentences(side.word_ids, side.offsets), vocabulary.read_side(side))

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.sentences.words)

    def take(self, rows: Longs) -> Self:
        return type(self)(self.sentences.take(rows), self.reading)

    def between(self, start: int, stop: int) -> Self:
        return type(self)(self.sentences.between(start, stop), self.reading)

    def keys(self, token: int) -> list[int]:
        """At each level."""
        return self.reading.keys[self.sentences.words[token]].tolist()

    @property
    def known(self) -> Ids:
        """The vocabulary's number for each token's word."""
        return self.reading.keys[:, 0][self.sentences.words]

    @property
    def kinds(self) -> Ids:
        return self.reading.kinds.take(self.sentences.words)

    @property
    def shares(self) -> Floats:
        return self.reading.shares.take(self.sentences.words)


@dataclass(eq=False)
class Shard:
    start: int  # its first row
    source: Text
    target: Text
    counted: Links  # its part in the counts, which is left out when it is aligned
    believed: Links  # what the last pass made of it: the same, but for checked pairs
    pins: dict[int, list[Link]] = field(default_factory=dict)  # checked pairs, by row from `start`
    _look_alikes: LookAlikes | None = None

    def __len__(self) -> int:
        return len(self.source.sentences.offsets) - 1

    def look_alikes(self, layout: Layout) -> LookAlikes:
        if self._look_alikes is None:
            spellings = self.source.reading.spellings, self.target.reading.spellings
            sentences = self.source.sentences, self.target.sentences
            self._look_alikes = look_alikes(*sentences, *spellings, layout)
        return self._look_alikes

    def forget(self) -> None:
        """Free what only another pass would need."""
        self.counted = self.believed = Links.none(len(self))
        self._look_alikes = None


def padded_cells(source_lengths: Longs, target_lengths: Longs) -> Longs:
    """Roughly, for each pair."""
    return (source_lengths + 4) * (target_lengths + 4)


def cut(source: Text, target: Text) -> list[Shard]:
    cells = padded_cells(source.sentences.lengths, target.sentences.lengths)
    return [
        Shard(a, source.between(a, b), target.between(a, b), Links.none(b - a), Links.none(b - a))
        for a, b in shards(cells, SHARD_CELLS)
    ]


def shard_of(all_shards: Sequence[Shard], row: int) -> Shard:
    return all_shards[bisect_right(all_shards, row, key=lambda shard: shard.start) - 1]


def excerpt(all_shards: Sequence[Shard], source: Text, target: Text, rows: Longs) -> list[Shard]:
    """Some rows as shards of their own, in the state that they have in `all_shards`."""
    parts = cut(source.take(rows), target.take(rows))
    for part in parts:
        own_rows = rows[part.start : part.start + len(part)].tolist()
        homes = [(home := shard_of(all_shards, row), row - home.start) for row in own_rows]
        part.counted = Links.joined([home.counted.between(n, n + 1) for home, n in homes])
        part.believed = Links.joined([home.believed.between(n, n + 1) for home, n in homes])
        part.pins = {row: home.pins[n] for row, (home, n) in enumerate(homes) if n in home.pins}
    return parts
