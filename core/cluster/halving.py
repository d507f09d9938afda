"""Cut one class in two, where the likelihood G gains most while every other word stays."""

from dataclasses import replace

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.cluster.clustering import Clustering
from wordweft.core.cluster.events import SOURCE, TARGET, EventCounts, Events, joined
from wordweft.core.cluster.kernels import NOISE, UNPLACED
from wordweft.core.cluster.partition import Partition, partition_of
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.work import Progress, Work, waiting

STAGE = "Splitting the class"
STARTS = 12
HEATS = np.linspace(1, 0, 12, dtype=np.float32)  # of each start's sweeps, times a count's root
MOST_SWEEPS = 30  # once it is cold


def halve(counts: EventCounts, clustering: Clustering, side: SideName, words: Longs) -> Work[Mask]:
    """Which of a class's words, two or more, leave it. The first stays.

    The best of several annealed starts, on the training pairs. A word of held-out pairs alone
    then joins the half that suits it there.
    """
    nodes, kinds = counts.nodes[SIDES.index(side)][words], counts.kinds_for(clustering.settings)
    inside = np.isin(np.arange(len(counts.sides)), nodes)
    seen = nodes[counts.frequency[nodes] > 0]
    training, held_out = (
        {kind: _touching(events[kind], inside) for kind in kinds}
        for events in (counts.training, counts.held_out)
    )
    others, limit = _contexts(counts, clustering, inside, [*training.values(), *held_out.values()])

    def between_halves(events: dict) -> Partition:
        partition = partition_of(replace(counts, training=events), kinds, [limit, limit])
        partition.limits[:] = 2
        return partition

    partition = yield from waiting(STAGE, 0, lambda: between_halves(training))
    classes = yield from _best_start(partition, others, seen, counts.frequency)
    partition = between_halves({kind: joined([training[kind], held_out[kind]]) for kind in kinds})
    partition.assign(classes)
    for _ in partition.sweep(np.setdiff1d(nodes, seen)):
        yield Progress(STAGE, 1)
    leaving = partition.classes[nodes] != partition.classes[nodes[0]]
    leaving[-1] |= not leaving.any()  # training saw just one of them
    return leaving


def _touching(events: Events, inside: Mask) -> Events:
    return events.where(inside[events.given] | inside[events.predicted])


def _contexts(
    counts: EventCounts, clustering: Clustering, inside: Mask, events: list[Events]
) -> tuple[Ids, int]:
    """The classes of the words that the class meets, numbered from 2; and the next number."""
    met = np.zeros(len(inside), bool)
    for each in events:
        met[each.given] = met[each.predicted] = True
    classes, numbered = (
        counts.classes_of_nodes(clustering),
        np.full(len(inside), UNPLACED, np.int32),
    )
    for side in SOURCE, TARGET:
        own = met & ~inside & (counts.sides == side)
        numbered[own] = np.unique(classes[own], return_inverse=True)[1] + 2
    return numbered, max(int(numbered.max()) + 1, 2)


def _best_start(partition: Partition, others: Ids, words: Ids, frequency: Longs) -> Work[Ids]:
    chance, roots = np.random.default_rng(0), np.sqrt(frequency, dtype=np.float32)
    best, highest = others, -np.inf
    for start in range(STARTS):
        classes = others.copy()
        classes[words] = chance.permutation(len(words)) % 2
        partition.assign(classes)
        for heat in HEATS * (start % 3):
            noise = chance.gumbel(size=NOISE + partition.width).astype(np.float32)
            for _ in partition.sweep(words, heat * roots, noise):
                yield Progress(STAGE, start / STARTS)
        for _ in range(MOST_SWEEPS):
            if not sum(moves for _, moves in partition.sweep(words)):
                break
        table, h = partition.tables()[0], partition.h
        if (likelihood := h[table[::2, :-2]].sum() - h[table[:, -1, :2]].sum()) > highest:
            best, highest = partition.classes, likelihood
    return best
