"""Classes while they are being searched for: the one mutable thing in this package."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, offsets_of, shards
from wordweft.core.cluster import kernels
from wordweft.core.cluster.events import BOUNDARY, NEITHER, Events
from wordweft.core.cluster.kernels import UNPLACED, Graph, Scratch, State, Unsigned

SHARD_CELLS = 20_000_000  # table cells read between two reports of progress, at most


def graph_of(kinds: Sequence[Events], nodes: int) -> Graph:
    views = [view for e in kinds for view in (e, Events(e.predicted, e.given, e.counts))]
    offsets = offsets_of(sum(np.bincount(view.given, minlength=nodes) for view in views))
    graph = Graph(offsets, *(np.empty(offsets[-1], t) for t in (np.uint32, np.uint8, np.uint32)))
    free = offsets.copy()
    for relation, view in enumerate(views):
        kernels.file_events(*view, relation, free, graph)
    return graph


def class_table(events: Events, classes: Ids, width: int) -> Unsigned:
    """[given class, predicted class], over the events whose two words are placed."""
    table = np.zeros((width, width), np.uint32)
    kernels.tally(*events, classes, table)
    return table


def entropy_terms(most: int) -> Doubles:
    """h(n) = n log n, for n up to `most`."""
    counts = np.arange(most + 1, dtype=np.float64)
    terms = np.log(counts, out=np.zeros_like(counts), where=counts > 0)
    return np.multiply(terms, counts, out=terms)


class Partition:
    """Words in classes, with the class-level counts that follow from them."""

    def __init__(self, kinds: Sequence[Events], sides: Bytes, limits: Sequence[int]) -> None:
        self.kinds, self.sides = kinds, sides
        self.limits = np.array(limits, np.int64)
        self.width = max(limits) + 1  # the last class is the boundary's
        self.graph = graph_of(kinds, len(sides))
        self.most = max(int(events.counts.sum()) for events in kinds)
        self.score = entropy_terms(self.most)
        self.assign(np.full(len(sides), UNPLACED))

    def assign(self, classes: Ids | Longs) -> None:
        """Start again from these classes."""
        self.classes = classes.astype(np.int32)
        self.classes[BOUNDARY] = self.width - 1
        self.table = np.zeros((2 * len(self.kinds), self.width + 2, self.width), np.uint32)
        for number, events in enumerate(self.kinds):
            cells = class_table(events, self.classes, self.width)
            self.table[2 * number, :-2], self.table[2 * number + 1, :-2] = cells.T, cells
        self.table[:, -1] = self.table.sum(axis=1)
        self.sizes = np.zeros((NEITHER + 1, self.width), np.int64)
        placed = self.classes != UNPLACED
        np.add.at(self.sizes, (self.sides[placed], self.classes[placed]), 1)

    def objective(self) -> float:
        """G."""
        return float(self.score[self.table[::2, :-2]].sum() - self.score[self.table[:, -1]].sum())

    def sweep(
        self,
        words: Ids,
        heat: Floats | None = None,
        noise: Floats | None = None,
        draws: Longs | None = None,
    ) -> Iterator[tuple[float, int]]:
        """Move each word to its best class. Yield the share done and the moves just made."""
        heat = np.zeros(len(words), np.float32) if heat is None else heat
        noise = heat if noise is None else noise
        draws = np.zeros(len(words), np.int64) if draws is None else draws
        state = State(self.classes, self.sides, self.limits, self.sizes, self.table, self.score)
        scratch = self._scratch()
        for start, stop in self._shards(words):
            span = slice(start, stop)
            moved = kernels.sweep(
                self.graph, state, scratch, words[span], heat[span], noise, draws[span]
            )
            yield stop / len(words), moved

    def _shards(self, words: Ids) -> list[tuple[int, int]]:
        rows = np.minimum(np.diff(self.graph.offsets)[words], 3 * self.width) + 8
        return shards(rows * self.width, SHARD_CELLS)

    def _scratch(self) -> Scratch:
        profile = np.zeros(self.table.shape[:2], np.uint32)
        touched = np.zeros((profile.size, 2), np.uint32)
        return Scratch(
            profile, touched, np.arange(self.width, dtype=np.uint32), np.zeros(self.width)
        )
