"""Classes while they are being searched for."""

import copy
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs
from wordweft.core.cluster import kernels
from wordweft.core.cluster.events import (
    BOUNDARY,
    NEITHER,
    SOURCE,
    TARGET,
    EventCounts,
    Events,
    Kind,
)
from wordweft.core.cluster.kernels import LANES, NOISE, UNPLACED, Graph, ShapeTable, Unsigned
from wordweft.core.cluster.shapes import no_shapes, shape_table
from wordweft.core.ragged import offsets_of, shards
from wordweft.core.work import in_order

SHARD_CELLS = 20_000_000  # table cells read between two reports of progress, at most
MOST_PSEUDOCOUNT = 100


class Prior(NamedTuple):
    """Added to G. It steers rare words, whose few events mislead."""

    size_weight: float = 0.0  # towards classes of many words
    pseudocount: int = 0  # added to each given class's total: against tiny classes
    size_cap: float = 1e6  # in mean sizes: a larger class attracts no more for it


def graph_of(kinds: Sequence[Events], nodes: int) -> Graph:
    views = [view for e in kinds for view in (e, Events(e.predicted, e.given, e.counts))]
    offsets = offsets_of(sum(np.bincount(view.given, minlength=nodes) for view in views))
    graph = Graph(offsets, *(np.empty(offsets[-1], t) for t in (np.uint32, np.uint8, np.uint32)))
    free = offsets.copy()
    for relation, view in enumerate(views):
        kernels.file_events(*view, relation, free, graph)
    return graph


def tally(events: Events, classes: Ids, table: Unsigned) -> Events:
    """Count into an empty `table[given class, predicted class]`, and list the cells so filled."""
    met = np.empty((2, min(len(events.counts), table.size) + 1), np.int32)
    given, predicted = met[:, : kernels.tally(*events, classes, table, met)]
    return Events(given, predicted, table[given, predicted].view(np.int32))


class Partition:
    """Words in classes, with the class-level counts that follow from them. It is mutable."""

    def __init__(
        self,
        kinds: Sequence[Events],
        sides: Bytes,
        limits: Sequence[int],
        h: Doubles,
        threads: int | None = 1,  # more only if no event joins the two sides
    ) -> None:
        self.kinds, self.sides, self.h, self.threads = kinds, sides, h, threads
        self.graph = graph_of(kinds, len(sides))
        self.prior, self.shapes = Prior(), no_shapes(len(sides))
        self._size_caps = np.zeros(NEITHER + 1, np.int64)
        self._empty(limits)

    def emptied(self, limits: Sequence[int]) -> Self:
        """Another over the same events, with these numbers of classes and no word placed."""
        other = copy.copy(self)
        other._empty(limits)
        return other

    def _empty(self, limits: Sequence[int]) -> None:
        self.limits = np.array(limits, np.int64)
        self.width = (max(limits) // LANES + 1) * LANES  # the last class is the boundary's
        self.assign(np.full(len(self.sides), UNPLACED))

    def assign(self, classes: Ids | Longs) -> None:
        """Start again from these classes."""
        self.classes = classes.astype(np.int32)
        self.classes[BOUNDARY] = self.width - 1
        self.sizes = np.zeros((NEITHER + 1, self.width), np.int64)
        placed = self.classes != UNPLACED
        np.add.at(self.sizes, (self.sides[placed], self.classes[placed]), 1)
        self._tables: tuple[Unsigned, ShapeTable] | None = None

    def tables(self) -> tuple[Unsigned, ShapeTable]:
        """Of events and of traits. They can be large, so they are made only once a word moves."""
        if self._tables is None:
            table = np.zeros((2 * len(self.kinds), self.width + 2, self.width), np.uint32)
            for number, events in enumerate(self.kinds):
                forth, back = table[2 * number], table[2 * number + 1]
                given, predicted, counts = tally(events, self.classes, back[:-2])
                forth[predicted, given] = counts
                forth[-1] = np.bincount(given, counts, self.width) + self.prior.pseudocount
                back[-1] = np.bincount(predicted, counts, self.width)
            table[:, -2] = table.diagonal(axis1=1, axis2=2).copy()
            self._tables = table, shape_table(self.shapes, self.classes, self.width)
        return self._tables

    def set_prior(self, prior: Prior) -> None:
        self.prior = prior
        self.assign(self.classes)

    def sweep(
        self, words: Ids, heat: Floats | None = None, noise: Floats | None = None
    ) -> Iterator[tuple[float, int]]:
        """Move each word to its best class. Yield the share done and the moves just made."""
        heat = np.zeros(len(self.sides), np.float32) if heat is None else heat
        noise = np.zeros(NOISE + self.width, np.float32) if noise is None else noise
        self._cap_sizes(joining=words[self.classes[words] == UNPLACED])
        self.tables()  # before two threads ask for them
        move = partial(self.move, heat=heat, noise=noise)
        steps = self._steps(words)
        for done, parts in enumerate(steps, 1):
            moves = in_order(move, parts, self.threads) if len(parts) > 1 else map(move, parts)
            yield done / len(steps), sum(moves)

    def move(self, words: Ids, heat: Floats, noise: Floats) -> int:
        """One shard of a sweep."""
        return kernels.sweep(self.graph, *self._workspace(), words, heat, noise)

    def put(self, words: Ids, classes: Ids) -> None:
        """Move words that have a class to these."""
        kernels.put(self.graph, *self._workspace(), words, classes)

    def copy(self) -> Self:
        """With classes and counts of its own."""
        twin = copy.copy(self)
        twin.classes, twin.sizes = self.classes.copy(), self.sizes.copy()
        twin._tables = copy.deepcopy(self.tables())
        return twin

    def find_rivals(self, words: Ids, rivals: Ids, losses: Doubles) -> Iterator[float]:
        """Fill in each word's next-best class, and what G would lose. Yield the share done."""
        parts = self.shards(words)
        for done, part in enumerate(parts, 1):
            kernels.find_rivals(self.graph, *self._workspace(), part, rivals, losses)
            yield done / len(parts)

    def _cap_sizes(self, joining: Ids) -> None:
        words = self.sizes.sum(axis=1) + np.bincount(self.sides[joining], minlength=NEITHER + 1)
        means = words / np.append(self.limits, 1).clip(1)
        self._size_caps = (self.prior.size_cap * means).astype(np.int64)

    def _steps(self, words: Ids) -> list[list[Ids]]:
        """Shards, in groups that can be swept at once."""
        if self.threads == 1:
            return [[part] for part in self.shards(words)]
        # The sides do not see each other, so the result is the same as one after the other.
        lanes = (self.shards(words[self.sides[words] == side]) for side in (SOURCE, TARGET))
        return [list(parts) for parts in zip_longest(*lanes, fillvalue=words[:0])]

    def shards(self, words: Ids, lanes: int = 1) -> list[Ids]:
        events = self.graph.offsets[words + 1] - self.graph.offsets[words]
        cells = (np.minimum(events, 3 * self.width) + 8) * self.width + 8 * events
        return [words[start:stop] for start, stop in shards(cells, lanes * SHARD_CELLS)]

    def _workspace(self) -> tuple[kernels.SweepState, kernels.Scratch]:
        weight, caps = self.prior.size_weight, self._size_caps
        table, traits = self.tables()
        profile = np.zeros(table.shape[:2], np.uint32)
        touched = np.zeros((profile.size, 2), np.uint32)
        size_bonus = (weight * np.log(self.sizes.clip(max=caps[:, None]) + 1)).astype(np.float32)
        state = self.classes, self.sides, self.limits, self.sizes, table, self.h, weight, caps
        bonus, bounds = np.zeros((2, self.width), np.float32)
        scratch = kernels.Scratch(profile, touched, size_bonus, bonus, bounds)
        return kernels.SweepState(*state, self.shapes, traits), scratch


def partition_of(
    counts: EventCounts, kinds: Sequence[Kind], limits: Sequence[int], threads: int | None = 1
) -> Partition:
    """The training events, with no word placed yet."""
    most = max(counts.training[k].counts.sum() + counts.held_out[k].counts.sum() for k in kinds)
    h = _entropy_terms(int(most) + MOST_PSEUDOCOUNT)
    events = [counts.training[kind] for kind in kinds]
    return Partition(events, counts.sides, limits, h, 1 if "links" in kinds else threads)


def _entropy_terms(most: int) -> Doubles:
    """h(n) = n log n, for n up to `most`."""
    counts = np.arange(most + 1, dtype=np.float64)
    terms = np.log(counts, out=np.zeros_like(counts), where=counts > 0)
    return np.multiply(terms, counts, out=terms)
