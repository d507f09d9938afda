"""Join the two directions' posteriors and best alignments into candidate links."""

from functools import partial
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.links import FORWARD, REVERSE, Links
from wordweft.core.align.model import Evidence
from wordweft.core.align.textbook.batches import Batch, Sentences, batch_of, in_batches
from wordweft.core.align.textbook.stages import STAGES
from wordweft.core.align.textbook.tables import Tables
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.work import Progress, Work, in_order

WORTH_SHOWING: Final = 0.02
CREDIBLE_T: Final = 0.05  # a link with this t counts half towards its pair's score


class Belief(NamedTuple):
    """One direction's view of a batch."""

    batch: Batch
    t: Doubles
    posteriors: Doubles
    best: Ids


def evidence_of(
    stage: str,
    tables: tuple[Tables, Tables],
    sides: tuple[Sentences, Sentences],
    rows: Longs,
    threads: int | None,
) -> Work[Evidence]:
    """Decode `rows` with the forward and the reverse tables."""
    batches = in_batches(*sides, rows)
    parts = [Evidence(Links.of([]), np.zeros(0, np.float32))]
    for part in in_order(partial(_of_batch, stage, *tables, *sides), batches, threads):
        yield Progress("Linking", len(parts) / len(batches))
        parts.append(part)
    candidates = Links.joined([part.candidates for part in parts])
    return Evidence(candidates, np.concatenate([part.pair_scores for part in parts]))


def _of_batch(
    stage: str, forward: Tables, reverse: Tables, source: Sentences, target: Sentences, rows: Longs
) -> Evidence:
    """A pair's score is the share of its words that are linked to a credible translation."""
    batch = batch_of(source, target, rows)
    ahead = _belief(stage, forward, batch)
    back = _belief(stage, reverse, batch_of(target, source, rows))
    positions, flags = np.empty((2, batch.size), np.int16), np.empty(batch.size, np.uint8)
    confidences, scores = np.empty(batch.size, np.float32), np.empty(len(rows), np.float32)
    offsets = np.zeros(len(rows) + 1, np.int64)
    _join(ahead, back, (positions[0], positions[1], confidences, flags), offsets, scores)
    roomy = Links(positions[0], positions[1], confidences, flags, offsets)
    return Evidence(roomy.take(np.arange(len(rows))), scores)


def _belief(stage: str, tables: Tables, batch: Batch) -> Belief:
    t = tables.translation.cells(batch)
    return Belief(batch, t, *STAGES[stage].decode(tables, batch, t))


@kernel
def _join(
    forward: Belief,
    reverse: Belief,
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
