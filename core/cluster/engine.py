"""From a task to a scored clustering: count, search, place the remaining words, number."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wordweft.core.arrays import Ids, Mask
from wordweft.core.cluster.annealed import annealed
from wordweft.core.cluster.clustering import Clustering, ClusterTask, StageTime
from wordweft.core.cluster.events import BOUNDARY, STAGE, EventCounts, count
from wordweft.core.cluster.exchange import flat, hierarchical, hybrid
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.numbering import ClassNumbering, numbering_of, usual_classes
from wordweft.core.cluster.partition import Partition, graph_of, partition_of
from wordweft.core.cluster.perplexity import Scorer
from wordweft.core.cluster.search import Search
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import Notice
from wordweft.core.work import Progress, Work, observed, portion, waiting

PLACING = "Placing rare words"
STOPPED = Notice("Clustering was stopped early. These are the best classes that it had found.")

Algorithm = Callable[[Search], Work[None]]
ALGORITHMS = {"hierarchical": hierarchical, "flat": flat, "hybrid": hybrid, "annealed": annealed}


def cluster(task: ClusterTask) -> Work[Clustering]:
    """Group the words of both sides by the task's method."""
    return _timed(_count_and_search(task, ALGORITHMS[task.settings.method]))


def imported(task: ClusterTask) -> Work[Clustering]:
    """Score `task.start` as it stands. Words that it lacks are placed in their best class.

    A side that it lacks altogether is clustered by the hierarchical method.
    """
    settings = task.settings
    for name in SIDES:
        if task.start.get(name):
            settings = replace(settings, **{f"{name}_classes": None})  # type: ignore[arg-type]
    clustering = yield from _timed(
        _count_and_search(replace(task, settings=settings), hierarchical)
    )
    return replace(clustering, imported=True)


def cluster_counted(task: ClusterTask, counts: EventCounts) -> Work[Clustering]:
    """`cluster`, for a task whose events are counted already."""
    return _timed(_search(task, counts, ALGORITHMS[task.settings.method]))


def _count_and_search(task: ClusterTask, method: Algorithm) -> Work[Clustering]:
    share = 0.03 if task.settings.method == "annealed" else 0.2
    counts = yield from portion(count(task), 0, share)
    return (yield from portion(_search(task, counts, method), share, 1))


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


def _search(task: ClusterTask, counts: EventCounts, method: Algorithm) -> Work[Clustering]:
    numberings, job = yield from waiting(STAGE, 0, lambda: _prepare(task, counts))
    yield Progress(STAGE, 0)
    yield from portion(method(job), 0, 0.98)
    stopped = (STOPPED,) if job.stopped else ()
    classes = yield from portion(_place_rest(job, counts, numberings), 0.98, 1)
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


def _prepare(task: ClusterTask, counts: EventCounts) -> tuple[list[ClassNumbering], Search]:
    settings = task.settings
    shaping = counts.frequency >= settings.min_count
    wanted = settings.source_classes, settings.target_classes
    usual = usual_classes(int(shaping[nodes].sum()) for nodes in counts.nodes)
    classes = np.full(len(shaping), UNPLACED, np.int32)
    free, numberings = shaping.copy(), []
    free[BOUNDARY] = False
    for name, nodes, limit in zip(SIDES, counts.nodes, wanted, strict=True):
        pins, labels = task.pins.get(name, {}), task.start.get(name, {})
        numbering = numbering_of(
            name, task.corpus.side(name), shaping[nodes], limit, usual, pins, labels
        )
        classes[nodes] = numbering.start
        free[nodes[numbering.pinned]] = False
        numberings.append(numbering)
    limits = [numbering.limit for numbering in numberings]
    partition = partition_of(counts, counts.kinds_for(settings), limits, task.threads)
    partition.assign(np.where(counts.frequency > 0, classes, UNPLACED))
    words = np.flatnonzero(free).astype(np.int32)
    started, scorer = any(task.start.values()), Scorer(counts)
    return numberings, Search(
        partition, words, counts.frequency, started, settings, scorer, task.enough
    )


def _place_rest(
    job: Search, counts: EventCounts, numberings: Sequence[ClassNumbering]
) -> Work[Ids]:
    """Place the words below the minimum count, and then those that training never saw."""
    partition, seen = job.partition, counts.frequency > 0
    yield from _place(partition, seen)
    for numbering, nodes in zip(numberings, counts.nodes, strict=True):
        partition.classes[nodes[~seen[nodes]]] = numbering.start[~seen[nodes]]
    held_out = [counts.held_out[kind] for kind in counts.kinds_for(job.settings)]
    news = [events.where(~seen[events.given] | ~seen[events.predicted]) for events in held_out]
    partition.graph = graph_of(news, len(seen))
    yield from _place(partition, np.diff(partition.graph.offsets) > 0)
    # Nothing is known of a word met only in pairs that are left out: it joins the largest class.
    largest = partition.sizes.argmax(axis=1).astype(np.int32)
    return np.where(partition.classes == UNPLACED, largest[counts.sides], partition.classes)


def _place(partition: Partition, words: Mask) -> Work[None]:
    unplaced = np.flatnonzero(words & (partition.classes == UNPLACED)).astype(np.int32)
    for _ in partition.sweep(unplaced):
        yield Progress(PLACING, 0)
