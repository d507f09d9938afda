"""What a reader of classes wants to know of them. One `EventCounts` serves every edit."""

from dataclasses import dataclass, replace

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.cluster.clustering import Clustering
from wordweft.core.cluster.events import EventCounts
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.partition import Partition, partition_of
from wordweft.core.cluster.perplexity import Scorer
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.work import Progress, Work, waiting

STAGE = "Weighing words"


@dataclass(frozen=True, eq=False)
class Standing:
    """How well one side's words sit in their classes, by the training pairs.

    Firmness is the share of its probability that each occurrence of a word, with its neighbours
    and links, would lose if the word moved to its next-best class: 0 if it would do as well there.
    """

    firmness: Doubles  # by word id, from 0 to 1; NaN for a word that training never saw
    next_best: Ids  # by word id; -1 for such a word, or if there is no other class


def standings(counts: EventCounts, clustering: Clustering) -> Work[dict[SideName, Standing]]:
    classes = counts.classes_of_nodes(clustering)
    seen = counts.frequency > 0
    limits = [clustering.class_count(side) for side in SIDES]

    def prepare() -> Partition:
        partition = partition_of(counts, counts.kinds_for(clustering.settings), limits)
        partition.assign(np.where(seen, classes, UNPLACED))
        return partition

    partition = yield from waiting(STAGE, 0, prepare)
    rivals, losses = np.full(len(seen), UNPLACED, np.int32), np.full(len(seen), np.nan)
    words = np.flatnonzero(seen)[1:].astype(np.int32)  # the boundary comes first
    for done in partition.find_rivals(words, rivals, losses):
        yield Progress(STAGE, done)
    firmness = 1 - np.exp(-losses.clip(0) / counts.frequency.clip(1))
    return {
        side: Standing(firmness[nodes], rivals[nodes])
        for side, nodes in zip(SIDES, counts.nodes, strict=True)
    }


def rescored(clustering: Clustering, counts: EventCounts) -> Clustering:
    """With the perplexities of its classes as they now stand, after words were moved."""
    return replace(clustering, perplexity=Scorer(counts)(counts.classes_of_nodes(clustering)))


def pairing_order(ties: Longs | Doubles) -> tuple[Longs, Longs]:
    """An order for the rows and columns of a class-by-class table that lays it along a diagonal.

    Each row follows the remaining row that is most like the one before, and each column stands
    at the row that has the largest share in it. Rows and columns of zeros come last.
    """
    if not ties.size:
        return np.arange(ties.shape[0]), np.arange(ties.shape[1])
    totals = ties.sum(axis=1)
    shares = ties / np.where(totals > 0, totals, 1)[:, None]
    profiles = np.sqrt(shares, dtype=np.float32)
    likeness = profiles @ profiles.T
    left, rows = totals > 0, []
    closeness = totals
    while left.any():
        row = int(np.argmax(np.where(left, closeness, -1)))
        rows.append(row)
        left[row], closeness = False, likeness[row]
    order = np.append(np.array(rows, np.int64), np.flatnonzero(totals == 0))
    shares = shares[order]
    return order, np.lexsort((-shares.max(axis=0), shares.argmax(axis=0), ~ties.any(axis=0)))


def agreement_of(first: Ids, second: Ids) -> float:
    """The share of words in matching classes, which are paired off greedily by Jaccard overlap."""
    if not len(first):
        return 1.0
    shape = int(first.max()) + 1, int(second.max()) + 1
    joint = np.bincount(first.astype(np.int64) * shape[1] + second, None, np.prod(shape))
    joint = joint.reshape(shape)
    rows, columns = np.nonzero(joint)
    shared = joint[rows, columns]
    overlaps = shared / (joint.sum(axis=1)[rows] + joint.sum(axis=0)[columns] - shared)
    firsts, seconds, agreed = set(), set(), 0
    for cell in np.argsort(-overlaps, kind="stable").tolist():
        if rows[cell] not in firsts and columns[cell] not in seconds:
            firsts.add(rows[cell])
            seconds.add(columns[cell])
            agreed += int(shared[cell])
    return agreed / len(first)
