"""A lesson, laid out for EM."""

from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.model import Lesson
from wordweft.core.align.weft.agreement import Cells, flag_best
from wordweft.core.align.weft.counts import Counts
from wordweft.core.align.weft.shard import Shard, Text, cut, excerpt, shard_of
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.arrays import Longs, offsets_of

ENTRY_WEIGHT: Final = 3.0  # a dictionary entry counts as this many links


@dataclass(frozen=True, eq=False)
class Course:
    vocabularies: tuple[Vocabulary, Vocabulary]
    texts: tuple[Text, Text]
    shards: list[Shard]
    dictionary: Counts

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        """The vocabularies take in the dictionary: absent words teach through their parts."""
        corpus, entries = lesson.corpus, sorted(set(lesson.dictionary))
        words, translations = [word for word, _ in entries], [word for _, word in entries]
        source = Vocabulary(corpus.source.words, corpus.source.counts).including(words)
        target = Vocabulary(corpus.target.words, corpus.target.counts).including(translations)
        weights = np.full(len(entries), ENTRY_WEIGHT, np.float32)
        dictionary = Counts(source.ids(words), target.ids(translations), weights)
        texts = Text.of(corpus.source, source), Text.of(corpus.target, target)
        shards, pinned = cut(*texts), _as_certain(lesson)
        for number, row in enumerate(lesson.pinned_rows.tolist()):
            shard = shard_of(shards, row)
            shard.pins[row - shard.start] = pinned[number]
        return cls((source, target), texts, shards, dictionary)

    def excerpt(self, rows: Longs) -> list[Shard]:
        return excerpt(self.shards, *self.texts, rows)


def _as_certain(lesson: Lesson) -> Links:
    """The checked links as both directions would give them, with one best link to a word."""
    pinned, corpus = lesson.pinned, lesson.corpus
    ones, flags = np.ones(len(pinned.source), np.float32), np.zeros_like(pinned.flags)
    cells = Cells(pinned.source, pinned.target, ones, ones, flags, pinned.offsets)
    target = offsets_of(corpus.target.lengths[lesson.pinned_rows])
    source = offsets_of(corpus.source.lengths[lesson.pinned_rows])
    flag_best(
        cells, target, source, np.zeros(target[-1], np.float32), np.zeros(source[-1], np.float32)
    )
    return cells.links(ones)
