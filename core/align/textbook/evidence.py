"""Join the two directions' posteriors and best alignments into candidate links."""

from typing import Final

import numpy as np

from wordweft.core.align.links import FORWARD, REVERSE, Links
from wordweft.core.align.model import Evidence
from wordweft.core.align.textbook.batches import Batch, Sentences, batch_of
from wordweft.core.align.textbook.stages import STAGES
from wordweft.core.align.textbook.tables import Tables
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel

WORTH_SHOWING: Final = 0.02


def evidence_of(
    stage: str, forward: Tables, reverse: Tables, source: Sentences, target: Sentences, rows: Longs
) -> Evidence:
    """A pair's score is the share of its words on whose links the two directions agree."""
    decode = STAGES[stage].decode
    batch, turned = batch_of(source, target, rows), batch_of(target, source, rows)
    ahead = decode(forward, batch, forward.translation.cells(batch))
    back = decode(reverse, turned, reverse.translation.cells(turned))
    columns = [np.empty(batch.size, kind) for kind in (np.int16, np.int16, np.float32, np.uint8)]
    offsets, scores = np.zeros(len(rows) + 1, np.int64), np.empty(len(rows), np.float32)
    _join(batch, turned, *ahead, *back, tuple(columns), offsets, scores)
    sources, targets, confidences, flags = (column[: offsets[-1]].copy() for column in columns)
    return Evidence(Links(sources, targets, confidences, flags, offsets), scores)


@kernel
def _join(
    batch: Batch,
    turned: Batch,
    forward: Doubles,
    forward_best: Ids,
    reverse: Doubles,
    reverse_best: Ids,
    columns: tuple[Positions, Positions, Floats, Bytes],
    offsets: Longs,
    scores: Floats,
) -> None:
    sources, targets, confidences, flags = columns
    found = 0
    for pair in range(len(scores)):
        l, m = batch.l[pair], batch.m[pair]
        agreed = 0.0
        for i in range(l):
            for j in range(m):
                ahead = forward[batch.cell_offsets[pair] + (i + 1) * m + j]
                back = reverse[turned.cell_offsets[pair] + (j + 1) * l + i]
                agreed += min(ahead, back)
                flag = FORWARD * (forward_best[batch.target_offsets[pair] + j] == i + 1)
                flag += REVERSE * (reverse_best[turned.target_offsets[pair] + i] == j + 1)
                if flag or ahead + back > 2 * WORTH_SHOWING:
                    sources[found], targets[found] = i, j
                    confidences[found], flags[found] = (ahead + back) / 2, flag
                    found += 1
        offsets[pair + 1] = found
        scores[pair] = 2 * agreed / (l + m)
