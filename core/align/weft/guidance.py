"""What the user already knows: a dictionary, and pairs that they have checked."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.model import Lesson
from wordweft.core.align.weft.agreement import Cells, flag_best
from wordweft.core.align.weft.counts import Counts
from wordweft.core.align.weft.shard import Shard, shard_of
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.arrays import offsets_of

ENTRY_WEIGHT: Final = 3.0  # a dictionary entry counts as this many links


def dictionary_counts(
    entries: Sequence[tuple[str, str]], source: Vocabulary, target: Vocabulary
) -> Counts:
    source_key, target_key = source.levels[0].key_of, target.levels[0].key_of
    keys = sorted({(source_key[word], target_key[translation]) for word, translation in entries})
    rows, columns = np.array(keys, np.int32).reshape(-1, 2).T.copy()
    return Counts(rows, columns, np.full(len(keys), ENTRY_WEIGHT, np.float32))


def pin(lesson: Lesson, shards: Sequence[Shard]) -> None:
    """Give each shard the links of its checked pairs."""
    links = _as_certain(lesson)
    for number, row in enumerate(lesson.pinned_rows.tolist()):
        shard = shard_of(shards, row)
        shard.pins[row - shard.start] = links[number]


def _as_certain(lesson: Lesson) -> Links:
    """The checked links as both directions would give them, with one best link to a word."""
    pinned, corpus = lesson.pinned, lesson.corpus
    ones, flags = np.ones(len(pinned.source), np.float32), np.zeros_like(pinned.flags)
    cells = Cells(pinned.source, pinned.target, ones, ones, flags, pinned.offsets)
    sides = [offsets_of(s.lengths[lesson.pinned_rows]) for s in (corpus.target, corpus.source)]
    flag_best(cells, *sides, *(np.zeros(side[-1], np.float32) for side in sides))
    return cells.links(ones)
