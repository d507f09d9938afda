"""Decoding: join the two directions' posteriors and Viterbi alignments into candidate links."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

import numpy as np

from wordweft.core.align.ibm.batches import Batch, IndexedBatch, batch_of
from wordweft.core.align.ibm.em import STAGES
from wordweft.core.align.ibm.lift import Baseline, log_lifts
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.model import Decoded, DecodedPairs
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links
from wordweft.core.ragged import Ragged
from wordweft.core.work import Work, shared_out

Item = TypeVar("Item")
BothWays = tuple[IndexedBatch, IndexedBatch]

WORTH_SHOWING: Final = 0.02
CREDIBLE_T: Final = 0.05  # a link with this t counts half towards its pair's score


class BatchPosteriors(NamedTuple):
    """One direction's view of a batch."""

    batch: Batch
    t: Doubles
    posteriors: Doubles
    best: Ids
    log_lifts: Doubles


def decode_batches(
    stage: str,
    tables: Sequence[Tables],
    baselines: Sequence[Baseline],
    items: Sequence[Item],
    lay_out: Callable[[Item], BothWays],
    threads: int | None,
) -> Work[Decoded]:
    """Decode each item's batch with the forward and the reverse tables."""

    def decode(item: Item) -> Decoded:
        return _joined(*map(partial(_posteriors, stage), tables, baselines, lay_out(item)))

    decoded = DecodedPairs()
    yield from shared_out("Linking", decode, items, decoded.add, threads)
    return decoded.whole()


def both_ways(tables: Sequence[Tables], source: Ragged, target: Ragged, rows: Longs) -> BothWays:
    forward, reverse = batch_of(source, target, rows), batch_of(target, source, rows)
    return (
        IndexedBatch(forward, tables[0].translation.slots(forward)),
        IndexedBatch(reverse, tables[1].translation.slots(reverse)),
    )


def _joined(ahead: BatchPosteriors, back: BatchPosteriors) -> Decoded:
    """A pair's score is the share of its words that are linked to a credible translation."""
    batch, pairs = ahead.batch, len(ahead.batch.l)
    positions, flags = np.empty((2, batch.size), np.int16), np.empty(batch.size, np.uint8)
    confidences, scores = np.empty(batch.size, np.float32), np.empty(pairs, np.float32)
    offsets = np.zeros(pairs + 1, np.int64)
    _join(ahead, back, (positions[0], positions[1], confidences, flags), offsets, scores)
    roomy = Links(positions[0], positions[1], confidences, flags, offsets)
    lifts = np.column_stack((ahead.log_lifts, back.log_lifts)).astype(np.float16)
    return Decoded(roomy.take(np.arange(pairs)), scores, lifts)


def _posteriors(
    stage: str, tables: Tables, baseline: Baseline, shard: IndexedBatch
) -> BatchPosteriors:
    batch, t = shard.batch, tables.translation.cells(shard.batch, shard.slots)
    expected, best = STAGES[stage].decode(tables, batch, t)
    lifts = log_lifts(tables.translation, baseline, batch, t, expected)
    return BatchPosteriors(batch, t, expected.posteriors, best, lifts)


@kernel
def _join(
    forward: BatchPosteriors,
    reverse: BatchPosteriors,
    columns: tuple[Positions, Positions, Floats, Bytes],
    offsets: Longs,
    scores: Floats,
) -> None:
    sources, targets, confidences, flags = columns
    batch, turned, found = forward.batch, reverse.batch, 0
    for pair in range(len(scores)):
        l, m = batch.l[pair], batch.m[pair]
        translated = 0.0
        for i in range(l):
            for j in range(m):
                ahead = batch.cell_offsets[pair] + (i + 1) * m + j
                back = turned.cell_offsets[pair] + (j + 1) * l + i
                confidence = (forward.posteriors[ahead] + reverse.posteriors[back]) / 2
                flag = FORWARD * (forward.best[batch.target_offsets[pair] + j] == i + 1)
                flag += REVERSE * (reverse.best[turned.target_offsets[pair] + i] == j + 1)
                if flag or confidence > WORTH_SHOWING:
                    t = min(forward.t[ahead], reverse.t[back])
                    translated += confidence * t / (t + CREDIBLE_T)
                    sources[found], targets[found] = i, j
                    confidences[found], flags[found] = confidence, flag
                    found += 1
        offsets[pair + 1] = found
        scores[pair] = 2 * translated / (l + m)
