"""A lesson, laid out for EM."""

from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from wordweft.core.align.model import Lesson
from wordweft.core.align.weft.agreement import Cells, flag_best
from wordweft.core.align.weft.counts import Counts
from wordweft.core.align.weft.shard import Shard, Text, cut, excerpt, shard_of
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.links.links import POSSIBLE, Links
from wordweft.core.ragged import offsets_of

# A dictionary entry counts as part of a link: beside chance, that is strong evidence already.
# Chance is high in a corpus of a few sentences, so there it counts for more.
ENTRY_WEIGHT: Final = 0.2
FEW_TOKENS: Final = 200
MOST_CHECKED_TOKENS: Final = 100_000


@dataclass(frozen=True, eq=False)
class Course:
    lesson: Lesson
    vocabularies: tuple[Vocabulary, Vocabulary]
    texts: tuple[Text, Text]
    shards: list[Shard]
    dictionary: Counts

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        """The vocabularies take in the dictionary: absent words teach through their parts."""
        corpus, entries = lesson.corpus, sorted(set(lesson.dictionary))
        words, translations = [word for word, _ in entries], [word for _, word in entries]
        source = Vocabulary.of(corpus.source).including(words, ENTRY_WEIGHT)
        target = Vocabulary.of(corpus.target).including(translations, ENTRY_WEIGHT)
        weight = ENTRY_WEIGHT + FEW_TOKENS / corpus.source.counts.sum()
        weights = np.full(len(entries), weight, np.float32)
        dictionary = Counts(source.ids(words), target.ids(translations), weights)
        texts = Text.of(corpus.source, source), Text.of(corpus.target, target)
        shards, pinned = cut(*texts), _as_certain(lesson)
        for number, row in enumerate(lesson.pinned_rows.tolist()):
            shard = shard_of(shards, row)
            shard.pins[row - shard.start] = pinned[number]
        return cls(lesson, (source, target), texts, shards, dictionary)

    def watched(self) -> list[Shard]:
        return excerpt(self.shards, *self.texts, self.lesson.watched_rows)

    def checked(self) -> list[Shard]:
        """The checked pairs, or an even spread of them if there are very many."""
        rows, corpus = self.lesson.pinned_rows, self.lesson.corpus
        tokens = corpus.source.lengths[rows].sum() + corpus.target.lengths[rows].sum()
        return excerpt(self.shards, *self.texts, rows[:: 1 + tokens // MOST_CHECKED_TOKENS])


def _as_certain(lesson: Lesson) -> Links:
    """The checked links as both directions would give them, with one best link to a word."""
    pinned, corpus = lesson.pinned, lesson.corpus
    ones, flags = np.ones(len(pinned.source), np.float32), pinned.flags & np.uint8(POSSIBLE)
    cells = Cells(pinned.source, pinned.target, ones, ones, flags, pinned.offsets)
    target = offsets_of(corpus.target.lengths[lesson.pinned_rows])
    source = offsets_of(corpus.source.lengths[lesson.pinned_rows])
    flag_best(
        cells, target, source, np.zeros(target[-1], np.float32), np.zeros(source[-1], np.float32)
    )
    return cells.links(ones)
