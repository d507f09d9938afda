"""A run of pairs that the E-step takes at once, with what it keeps between passes."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Self

import numpy as np

from wordweft.core.align.links import Link, Links
from wordweft.core.align.weft.grid import Layout, Sentences
from wordweft.core.align.weft.spelling import LookAlikes, look_alikes
from wordweft.core.align.weft.vocabulary import Reading, Vocabulary
from wordweft.core.arrays import Longs, shards
from wordweft.core.corpus.corpus import Side

SHARD_CELLS: Final = 150_000


@dataclass(frozen=True, eq=False)
class Text:
    """One side of some pairs."""

    sentences: Sentences
    reading: Reading

    @classmethod
    def of(cls, side: Side, vocabulary: Vocabulary) -> Self:
        return cls(Sentences(side.word_ids, side.offsets), vocabulary.read(side.words))

    def take(self, rows: Longs) -> Self:
        return type(self)(self.sentences.take(rows), self.reading)

    def between(self, start: int, stop: int) -> Self:
        return type(self)(self.sentences.between(start, stop), self.reading)

    def keys(self, level: int) -> Sentences:
        return self.sentences.mapped(self.reading.keys[level])


@dataclass(eq=False)
class Shard:
    start: int  # its first row
    source: Text
    target: Text
    own: Links  # what it last added to the counts
    pins: dict[int, list[Link]] = field(default_factory=dict)  # by row within the shard
    _look_alikes: LookAlikes | None = None

    def __len__(self) -> int:
        return len(self.own)

    def look_alikes(self, layout: Layout) -> LookAlikes:
        if self._look_alikes is None:
            spellings = self.source.reading.spellings, self.target.reading.spellings
            sentences = self.source.sentences, self.target.sentences
            self._look_alikes = look_alikes(*sentences, *spellings, layout)
        return self._look_alikes


def cut(source: Text, target: Text) -> list[Shard]:
    cells = (source.sentences.lengths + 4) * (target.sentences.lengths + 4)  # with their padding
    nothing = Links.of([])
    return [
        Shard(a, source.between(a, b), target.between(a, b), nothing.spread(np.zeros(b - a, bool)))
        for a, b in shards(cells, SHARD_CELLS)
    ]


def shard_of(shards: Sequence[Shard], row: int) -> Shard:
    return shards[bisect_right(shards, row, key=lambda shard: shard.start) - 1]
