"""Run the methods side by side, at several numbers of classes and with several seeds.

Runs overlap only as far as each has the cores that it would use alone, so their seconds stay fair.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import product
from threading import Event

from wordweft.core.cluster.annealed import takes_lanes
from wordweft.core.cluster.clustering import Clustering, ClusterTask
from wordweft.core.cluster.comparison import Classes, Comparison
from wordweft.core.cluster.engine import Groundwork, cluster_on
from wordweft.core.cluster.events import STAGE, EventCounts, count
from wordweft.core.cluster.settings import COMPARED_CLASSES, METHODS, ClusterSettings
from wordweft.core.cluster.tags import Tagging
from wordweft.core.corpus.corpus import SideName
from wordweft.core.work import PATIENCE, Progress, Work, finish, portion, usable_cores, waiting

COSTS = {"hierarchical": 1, "annealed": 100}  # for the progress bar, against 10 for the others
MOST_AT_ONCE = 4  # more would take much memory, and wait for one another's turn at Python
MOST_CLASSES_AT_ONCE = 2000  # of the runs together, since their tables grow with its square

Run = tuple[Classes, ClusterSettings]


def compare(
    task: ClusterTask,
    classes: Sequence[int | Classes] = COMPARED_CLASSES,
    methods: Sequence[str] = tuple(METHODS),
    seeds: int = 1,
    deliver: Callable[[Comparison], object] = lambda _: None,
    tagged: Mapping[SideName, Tagging] | None = None,
) -> Work[Comparison]:
    """Give `deliver` the comparison so far after each run. Seeds count up from the task's.

    Once the task has had `enough`, the runs under way are dropped: they would not be fair ones.
    """
    sizes = tuple(dict.fromkeys((k, k) if isinstance(k, int) else k for k in classes))
    comparison = Comparison(tuple(dict.fromkeys(methods)), sizes, test=task.test)
    rounds = _rounds(task.settings, comparison, seeds)
    widest = replace(task.settings, method="annealed")  # it learns from most kinds of event
    counts = yield from portion(count(replace(task, settings=widest)), 0, 0.01)

    def keep(size: Classes, made: Clustering) -> None:
        nonlocal comparison
        scores = {side: each.score(made.classes(side)) for side, each in (tagged or {}).items()}
        tags = scores.get("source"), scores.get("target")
        comparison = comparison.with_clustering(made.settings.method, size, made, tags)
        deliver(comparison)

    done, costs = 0.01, [sum(map(_cost, runs)) for runs in rounds]
    for runs, cost in zip(rounds, costs, strict=True):
        begun, done = done, min(done + 0.99 * cost / sum(costs), 1)
        yield from portion(_side_by_side(task, counts, runs, keep), begun, done)
        if task.enough():
            break
    return comparison


def _rounds(base: ClusterSettings, comparison: Comparison, seeds: int) -> list[list[Run]]:
    """Runs that can share their groundwork. A whole table is made before the next seed's."""
    random = {"annealed", "flat"} if base.flat_start == "random" else {"annealed"}
    rounds: dict[tuple[int, bool], list[Run]] = {}
    for turn, size, method in product(range(seeds), comparison.classes, comparison.methods):
        if turn == 0 or method in random:
            sized = replace(base, source_classes=size[0], target_classes=size[1])
            run = size, replace(sized, method=method, seed=base.seed + turn)
            rounds.setdefault((turn, method == "annealed"), []).append(run)
    return list(rounds.values())


def _side_by_side(
    task: ClusterTask,
    counts: EventCounts,
    runs: Sequence[Run],
    keep: Callable[[Classes, Clustering], None],
) -> Work[None]:
    """Each run on a thread, to which no report is a delay. `keep` gets them in their order."""
    first = replace(task, settings=runs[0][1])
    ground = yield from waiting(STAGE, 0, partial(Groundwork.of, first, counts))
    costs, done, ended = list(map(_cost, runs)), [0.0] * len(runs), Event()

    def make(number: int) -> Clustering:
        def note(progress: Progress) -> None:
            if ended.is_set():
                raise CancelledError
            done[number] = costs[number] * progress.fraction

        return finish(cluster_on(replace(task, settings=runs[number][1]), ground), note)

    pool = ThreadPoolExecutor(_at_once(first, ground, max(max(size) for size, _ in runs)))
    try:
        results = [pool.submit(make, number) for number in range(len(runs))]
        for (size, settings), result in zip(runs, results, strict=True):
            title = f"{METHODS[settings.method].title}, {settings.source_classes} classes"
            yield Progress(title, sum(done) / sum(costs))
            while wait([result], timeout=PATIENCE).not_done:
                yield Progress(title, sum(done) / sum(costs))
            if task.enough():
                return
            keep(size, result.result())
    finally:
        ended.set()
        pool.shutdown(cancel_futures=True)


def _at_once(task: ClusterTask, ground: Groundwork, classes: int) -> int:
    settings = task.settings
    lanes = settings.method == "annealed" and takes_lanes(settings, ground.blank)
    cores = min(task.threads or usable_cores(), usable_cores())
    fitting = cores // (2 if lanes or settings.monolingual else 1)
    return max(min(fitting, MOST_AT_ONCE, MOST_CLASSES_AT_ONCE // classes), 1)


def _cost(run: Run) -> int:
    size, settings = run
    return COSTS.get(settings.method, 10) * (100 + max(size))
