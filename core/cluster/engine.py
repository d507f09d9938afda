"""From a task to a scored clustering: count, search, place the remaining words, pin, number."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Ids, Mask
from wordweft.core.cluster.annealed import annealed
from wordweft.core.cluster.clustering import Clustering, ClusterTask, StageTime
from wordweft.core.cluster.events import BOUNDARY, STAGE, EventCounts, count
from wordweft.core.cluster.exchange import (
    exchange,
    fill_empty_classes,
    flat,
    grow,
    hierarchical,
    hybrid,
)
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.numbering import ClassNumbering, numbering_of, usual_classes
from wordweft.core.cluster.partition import Partition, graph_of, partition_of
from wordweft.core.cluster.perplexity import Scorer
from wordweft.core.cluster.pins import PinGroups, Pinned
from wordweft.core.cluster.search import Search
from wordweft.core.cluster.shapes import shapes_of
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import Notice
from wordweft.core.work import Progress, Work, observed, portion, waiting

PLACING, PINNING = "Placing rare words", "Placing pinned words"
STOPPED = Notice("Clustering was stopped early. These are the best classes that it had found.")

Algorithm = Callable[[Search], Work[None]]
ALGORITHMS = {"hierarchical": hierarchical, "flat": flat, "hybrid": hybrid, "annealed": annealed}


def cluster(task: ClusterTask) -> Work[Clustering]:
    """Group the words of both sides by the task's method."""
    return _timed(_count_and_search(task, ALGORITHMS[task.settings.method]))


def imported(task: ClusterTask) -> Work[Clustering]:
    """Score `task.start` as it stands. No pin holds.

    Words that it lacks are placed in their best class, and a side that it lacks altogether is
    clustered by the hierarchical method.
    """
    settings = task.settings
    for name in SIDES:
        if task.start.get(name):
            settings = replace(settings, **{f"{name}_classes": None})  # type: ignore[arg-type]
    plain = replace(task, settings=replace(settings, pure=True), pins={}, company={})
    clustering = yield from _timed(_count_and_search(plain, hierarchical))
    settings = replace(clustering.settings, pure=settings.pure)
    return replace(clustering, settings=settings, imported=True)


class Groundwork(NamedTuple):
    """What a search only reads, whatever its seed and its numbers of classes."""

    counts: EventCounts
    blank: Partition
    scorer: Scorer

    @classmethod
    def of(cls, task: ClusterTask, counts: EventCounts) -> Self:
        blank = partition_of(counts, counts.kinds_for(task.settings), (0, 0), task.threads)
        if task.settings.uses_shapes:
            blank.shapes = shapes_of(task.corpus, counts, task.threads)
        return cls(counts, blank, Scorer(counts))


def cluster_on(task: ClusterTask, ground: Groundwork) -> Work[Clustering]:
    """`cluster`, with the groundwork done, and with no curves of perplexity."""
    return _timed(_search(task, ground, ALGORITHMS[task.settings.method], curves=False))


def _count_and_search(task: ClusterTask, method: Algorithm) -> Work[Clustering]:
    share = 0.03 if task.settings.method == "annealed" else 0.2
    counts = yield from portion(count(task), 0, share)
    ground = yield from waiting(STAGE, share, lambda: Groundwork.of(task, counts))
    return (yield from portion(_search(task, ground, method), share, 1))


def _timed(work: Work[Clustering]) -> Work[Clustering]:
    """Each report's stage is charged the time since the report before."""
    seconds: dict[str, float] = {}
    last = time.perf_counter()

    def note(progress: Progress) -> Progress:
        nonlocal last
        before, last = last, time.perf_counter()
        seconds[progress.stage] = seconds.get(progress.stage, 0) + last - before
        return progress

    clustering = yield from observed(work, note)
    return replace(clustering, stages=tuple(StageTime(*entry) for entry in seconds.items()))


def _search(
    task: ClusterTask, ground: Groundwork, method: Algorithm, curves: bool = True
) -> Work[Clustering]:
    numberings, job = yield from waiting(STAGE, 0, lambda: _prepare(task, ground))
    counts, job.curves = ground.counts, curves
    yield Progress(STAGE, 0)
    start = _of_nodes(counts, [numbering.start for numbering in numberings], UNPLACED)
    yield from portion(method(job), 0, 0.96)
    classes = yield from portion(_place_rest(job, counts, start), 0.96, 0.96)
    if any(numbering.pins.numbers for numbering in numberings):
        pinned = [
            numbering.pins.applied(classes[nodes], counts.frequency[nodes], numbering.limit)
            for numbering, nodes in zip(numberings, counts.nodes, strict=True)
        ]
        numberings = [n.insisting(p.numbers) for n, p in zip(numberings, pinned, strict=True)]
        classes = yield from portion(_settle(job, counts, classes, pinned), 0.96, 1)
    stopped = (STOPPED,) if job.stopped else ()
    source, target = (
        numbering.numbered(classes[nodes], counts.frequency[nodes])
        for numbering, nodes in zip(numberings, counts.nodes, strict=True)
    )
    settings = replace(
        task.settings,
        source_classes=numberings[0].limit,
        target_classes=numberings[1].limit or None,
    )
    notices = (*numberings[0].notices, *numberings[1].notices, *stopped)
    yield Progress(PLACING, 1)
    return Clustering(settings, source, target, job.scorer(classes), notices=notices)


def _prepare(task: ClusterTask, ground: Groundwork) -> tuple[list[ClassNumbering], Search]:
    settings, (counts, blank, scorer) = task.settings, ground
    shaping = counts.frequency >= settings.min_count
    wanted = settings.source_classes, settings.target_classes
    usual = usual_classes(int(shaping[nodes].sum()) for nodes in counts.nodes)
    numberings = []
    for name, nodes, limit in zip(SIDES, counts.nodes, wanted, strict=True):
        given = PinGroups.of(task, name), task.start.get(name, {})
        side = task.corpus.side(name)
        numberings.append(numbering_of(name, side, shaping[nodes], limit, usual, *given))
    partition = blank.emptied([numbering.limit for numbering in numberings])
    start = _of_nodes(counts, [numbering.start for numbering in numberings], UNPLACED)
    partition.assign(np.where(counts.frequency > 0, start, UNPLACED))
    shaping[BOUNDARY] = False
    words = np.flatnonzero(shaping).astype(np.int32)
    started = any(task.start.values())
    return numberings, Search(
        partition, words, counts.frequency, started, settings, scorer, task.enough, task.threads
    )


def _of_nodes(counts: EventCounts, sides: Sequence[np.ndarray], boundary: int) -> np.ndarray:
    """From an array by word id for each side."""
    values = np.full(len(counts.sides), boundary, sides[0].dtype)
    values[np.concatenate(counts.nodes)] = np.concatenate(sides)
    return values


def _settle(job: Search, counts: EventCounts, before: Ids, pinned: Sequence[Pinned]) -> Work[Ids]:
    """Let the other words settle round the pinned ones and their company."""
    classes = _of_nodes(counts, [side.classes for side in pinned], before[BOUNDARY])
    if np.array_equal(classes, before):
        return before
    partition, held = job.partition, _of_nodes(counts, [side.held for side in pinned], False)
    job.free = job.free[~held[job.free]]
    partition.assign(np.where(counts.frequency > 0, classes, UNPLACED))
    yield from portion(grow(partition, job.free, PINNING), 0, 0)
    fill_empty_classes(partition, job.free)
    if job.settings.method != "hierarchical":
        yield from exchange(job)
    yield job.curve_points(PINNING, 1)
    return (yield from portion(_place_rest(job, counts, classes), 1, 1))


def _place_rest(job: Search, counts: EventCounts, start: Ids) -> Work[Ids]:
    """Place the words below the minimum count, and then those that training never saw."""
    partition, seen = job.partition, counts.frequency > 0
    yield from _place(partition, seen)
    partition.classes[~seen] = start[~seen]
    held_out = [counts.held_out[kind] for kind in counts.kinds_for(job.settings)]
    news = [events.where(~seen[events.given] | ~seen[events.predicted]) for events in held_out]
    training, partition.graph = partition.graph, graph_of(news, len(seen))
    yield from _place(partition, np.diff(partition.graph.offsets) > 0)
    partition.graph = training
    # Nothing is known of a word met only in pairs that are left out: it joins the largest class.
    largest = partition.sizes.argmax(axis=1).astype(np.int32)
    return np.where(partition.classes == UNPLACED, largest[counts.sides], partition.classes)


def _place(partition: Partition, words: Mask) -> Work[None]:
    unplaced = np.flatnonzero(words & (partition.classes == UNPLACED)).astype(np.int32)
    for _ in partition.sweep(unplaced):
        yield Progress(PLACING, 0)
