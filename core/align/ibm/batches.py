"""Pairs in the shape that the kernels take.

A pair is a matrix of *cells*: l + 1 rows, NULL's first, by m columns. The t values, position
weights and posteriors of a batch are each its pairs' matrices, end to end in one flat array.
"""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.corpus import Side
from wordweft.core.ragged import gather, offsets_of, shards

NULL: Final = 0  # its position, and its row in the tables; word n has row n + 1
BATCH_CELLS: Final = 100_000
FLOOR: Final = 1e-12  # stands in for a probability of 0, so that every score is finite


class Sentences(NamedTuple):
    """One side in a model's word ids. An unknown word has the id after the last."""

    words: Ids
    offsets: Longs

    @classmethod
    def of(cls, side: Side) -> "Sentences":
        """The side that the model is trained on."""
        return cls(side.word_ids, side.offsets)

    def lengths(self, rows: Ids | Longs) -> Longs:
        return self.offsets[rows + 1] - self.offsets[rows]


class Batch(NamedTuple):
    source: Ids  # table rows; each sentence starts with NULL
    source_offsets: Longs
    target: Ids
    target_offsets: Longs
    cell_offsets: Longs
    l: Longs
    m: Longs

    @property
    def size(self) -> int:
        """The number of cells."""
        return int(self.cell_offsets[-1])


class Shard(NamedTuple):
    batch: Batch
    slots: Ids  # each cell's place in t
    held_out: bool = False


def batch_of(source: Sentences, target: Sentences, rows: Longs) -> Batch:
    source_places, source_offsets = gather(source.offsets, rows)
    target_places, target_offsets = gather(target.offsets, rows)
    l, m = np.diff(source_offsets), np.diff(target_offsets)
    return Batch(
        np.insert(source.words[source_places] + 1, source_offsets[:-1], NULL),
        offsets_of(l + 1),
        target.words[target_places],
        target_offsets,
        offsets_of((l + 1) * m),
        l,
        m,
    )


def in_batches(source: Sentences, target: Sentences, rows: Longs) -> list[Longs]:
    """Cut `rows` into runs of about the same work, which are the same in both directions."""
    cells = (source.lengths(rows) + 1) * (target.lengths(rows) + 1)
    return [rows[start:stop] for start, stop in shards(cells, BATCH_CELLS)]
