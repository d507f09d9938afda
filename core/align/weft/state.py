"""What EM keeps between passes: the training data in shards, and its vocabularies."""

from dataclasses import dataclass, replace
from typing import Final, Self

import numpy as np

from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft.counts import LinkCounts
from wordweft.core.align.weft.shard import Shard, ShardSide, cut, excerpt, shard_of
from wordweft.core.align.weft.vocabulary import BackoffVocabulary
from wordweft.core.corpus.corpus import Side
from wordweft.core.links.links import FORWARD, POSSIBLE, REVERSE, Links
from wordweft.core.work import in_order

# A dictionary entry counts as part of a link: beside chance, that is strong evidence already.
# Chance is high in a corpus of a few sentences, so there it counts for more.
ENTRY_WEIGHT: Final = 0.2
FEW_TOKENS: Final = 200
MOST_CHECKED_TOKENS: Final = 100_000


@dataclass(frozen=True, eq=False)
class EmState:
    data: TrainingData
    vocabularies: tuple[BackoffVocabulary, BackoffVocabulary]
    texts: tuple[ShardSide, ShardSide]
    shards: list[Shard]
    dictionary: LinkCounts

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        """Dictionary words join the vocabularies, so that their affixes get counts too."""
        corpus, entries = data.corpus, sorted(set(data.dictionary))
        words, translations = [word for word, _ in entries], [word for _, word in entries]
        sides = zip(corpus.sides, (words, translations), strict=True)
        (source, ours), (target, theirs) = in_order(_prepared, sides, data.threads)
        weight = ENTRY_WEIGHT + FEW_TOKENS / corpus.source.counts.sum()
        weights = np.full(len(entries), weight, np.float32)
        dictionary = LinkCounts(source.ids(words), target.ids(translations), weights)
        shards, pinned = cut(ours, theirs, data.matches), _as_certain(data)
        for number, row in enumerate(data.pinned_rows.tolist()):
            shard = shard_of(shards, row)
            shard.pins[row - shard.start] = pinned[number]
        return cls(data, (source, target), (ours, theirs), shards, dictionary)

    def watched(self) -> list[Shard]:
        return excerpt(self.shards, *self.texts, self.data.watched_rows, self.data.matches)

    def checked(self) -> list[Shard]:
        """The checked pairs, or an even spread of them if there are very many."""
        rows, corpus = self.data.pinned_rows, self.data.corpus
        tokens = corpus.source.lengths[rows].sum() + corpus.target.lengths[rows].sum()
        rows = rows[:: 1 + tokens // MOST_CHECKED_TOKENS]
        return excerpt(self.shards, *self.texts, rows, self.data.matches)


def _prepared(side_and_words: tuple[Side, list[str]]) -> tuple[BackoffVocabulary, ShardSide]:
    side, words = side_and_words
    vocabulary = BackoffVocabulary.of(side).including(words, ENTRY_WEIGHT)
    return vocabulary, ShardSide.of(side, vocabulary)


def _as_certain(data: TrainingData) -> Links:
    """The checked links as both directions would give them, with one best link to a word."""
    pinned, rows = data.pinned, data.pinned.rows()
    flags = pinned.flags & np.uint8(POSSIBLE)
    for flag, positions in (FORWARD, pinned.target), (REVERSE, pinned.source):
        flags[np.unique(rows << 16 | positions, return_index=True)[1]] |= flag
    return replace(pinned, confidence=np.ones(len(flags), np.float32), flags=flags)
