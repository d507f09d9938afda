"""Run the methods side by side, at several numbers of classes and with several seeds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from wordweft.core.cluster.clustering import Clustering, ClusterTask
from wordweft.core.cluster.comparison import Classes, Comparison
from wordweft.core.cluster.engine import cluster_counted
from wordweft.core.cluster.events import count
from wordweft.core.cluster.settings import COMPARED_CLASSES, METHODS, ClusterSettings
from wordweft.core.cluster.tags import Tagging
from wordweft.core.corpus.corpus import SideName
from wordweft.core.work import Progress, Work, observed, portion

COSTS = {"hierarchical": 1, "annealed": 100}  # for the progress bar, against 10 for the others


def compare(
    task: ClusterTask,
    classes: Sequence[int | Classes] = COMPARED_CLASSES,
    methods: Sequence[str] = tuple(METHODS),
    seeds: int = 1,
    deliver: Callable[[Comparison], object] = lambda _: None,
    tagged: Mapping[SideName, Tagging] | None = None,
) -> Work[Comparison]:
    """Give `deliver` the comparison so far after each run. Seeds count up from the task's.

    Once the task has had `enough`, the run under way is dropped: it would not be a fair one.
    """
    sizes = tuple(dict.fromkeys((k, k) if isinstance(k, int) else k for k in classes))
    comparison = Comparison(tuple(dict.fromkeys(methods)), sizes, test=task.test)
    runs = _runs(task.settings, comparison, seeds)
    costs = [COSTS.get(settings.method, 10) * (100 + max(size)) for size, settings in runs]
    widest = replace(task.settings, method="annealed")  # it learns from most kinds of event
    counts = yield from portion(count(replace(task, settings=widest)), 0, 0.01)
    done = 0.01
    for (size, settings), cost in zip(runs, costs, strict=True):
        work = _titled(cluster_counted(replace(task, settings=settings), counts), settings)
        begun, done = done, min(done + 0.99 * cost / sum(costs), 1)
        made = yield from portion(work, begun, done)
        if task.enough():
            break
        scores = {side: each.score(made.classes(side)) for side, each in (tagged or {}).items()}
        tags = scores.get("source"), scores.get("target")
        comparison = comparison.with_clustering(settings.method, size, made, tags)
        deliver(comparison)
    return comparison


def _runs(
    base: ClusterSettings, comparison: Comparison, seeds: int
) -> list[tuple[Classes, ClusterSettings]]:
    """A whole table with the first seed, and only then the next seed."""
    random = {"annealed", "flat"} if base.flat_start == "random" else {"annealed"}
    runs = []
    for turn, size, method in product(range(seeds), comparison.classes, comparison.methods):
        if turn == 0 or method in random:
            sized = replace(base, source_classes=size[0], target_classes=size[1])
            runs.append((size, replace(sized, method=method, seed=base.seed + turn)))
    return runs


def _titled(work: Work[Clustering], settings: ClusterSettings) -> Work[Clustering]:
    title = f"{METHODS[settings.method].title}, {settings.source_classes} classes"
    return observed(work, lambda progress: Progress(title, progress.fraction))
