"""Pairs in the shape that the kernels take.

A pair is a matrix of *cells*: l + 1 rows, NULL's first, by m columns. The t values, position
weights and posteriors of a batch are each its pairs' matrices, end to end in one flat array.
"""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.ragged import Ragged, offsets_of, shards

NULL: Final = 0  # its position, and its row in the tables; word n has row n + 1
BATCH_CELLS: Final = 100_000
FLOOR: Final = 1e-12  # stands in for a probability of 0, so that every score is finite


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


class IndexedBatch(NamedTuple):
    batch: Batch
    slots: Ids  # each cell's place in t
    held_out: bool = False


def batch_of(source: Ragged, target: Ragged, rows: Longs) -> Batch:
    source, target = source.take(rows), target.take(rows)
    l, m = source.lengths, target.lengths
    with_null = np.insert(source.values + 1, source.offsets[:-1], NULL)
    return Batch(with_null, offsets_of(l + 1), *target, offsets_of((l + 1) * m), l, m)


def in_batches(source: Ragged, target: Ragged, rows: Longs) -> list[Longs]:
    """Cut `rows` into runs of about the same work, which are the same in both directions."""
    cells = (source.lengths_of(rows) + 1) * (target.lengths_of(rows) + 1)
    return [rows[start:stop] for start, stop in shards(cells, BATCH_CELLS)]
