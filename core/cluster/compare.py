"""Run the methods side by side, at several numbers of classes and with several seeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean, stdev
from typing import NamedTuple

from wordweft.core.cluster.clustering import Clustering, ClusterTask, StageTime, TestCorpus
from wordweft.core.cluster.engine import cluster_counted
from wordweft.core.cluster.events import count
from wordweft.core.cluster.settings import COMPARED_CLASSES, METHODS, ClusterSettings
from wordweft.core.work import Progress, Work, observed, portion

BASELINE = "flat"
COSTS = {"hierarchical": 1, "annealed": 100}  # for the progress bar, against 10 for the others

Classes = tuple[int, int]  # source and target, as asked for


class Spread(NamedTuple):
    """A figure over the seeds."""

    mean: float
    deviation: float  # the sample standard deviation; 0 for one seed
    least: float
    most: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(fmean(values), stdev(values) if len(values) > 1 else 0, min(values), max(values))


@dataclass(frozen=True, eq=False)
class Cell:
    """One method at one number of classes."""

    method: str
    classes: Classes
    clusterings: tuple[Clustering, ...]  # one per seed; just one if the method draws nothing

    @property
    def training(self) -> Spread:
        return Spread.of([made.perplexity.training for made in self.clusterings])

    @property
    def held_out(self) -> Spread | None:
        values = [p for made in self.clusterings if (p := made.perplexity.held_out) is not None]
        return Spread.of(values) if values else None

    @property
    def seconds(self) -> Spread:
        """Without counting the corpus, which all the cells share."""
        return Spread.of([made.seconds for made in self.clusterings])

    @property
    def stages(self) -> tuple[StageTime, ...]:
        """The mean seconds of each stage."""
        totals: dict[str, float] = {}
        for stage, seconds in (entry for made in self.clusterings for entry in made.stages):
            totals[stage] = totals.get(stage, 0) + seconds / len(self.clusterings)
        return tuple(StageTime(*entry) for entry in totals.items())


@dataclass(frozen=True, eq=False)
class Comparison:
    methods: tuple[str, ...]
    classes: tuple[Classes, ...]
    cells: tuple[Cell, ...] = ()  # those begun so far, by number of classes and then by method
    test: TestCorpus | None = None  # what they are scored on, in place of held-out pairs

    def cell(self, method: str, classes: Classes) -> Cell | None:
        return next((c for c in self.cells if (c.method, c.classes) == (method, classes)), None)

    def gain(self, cell: Cell) -> float | None:
        """By how many percent its perplexity is below flat's: held-out, or else training."""
        flat = self.cell(BASELINE, cell.classes)
        if flat is None:
            return None
        return 100 * (
            1 - (cell.held_out or cell.training).mean / (flat.held_out or flat.training).mean
        )

    def with_clustering(self, method: str, classes: Classes, made: Clustering) -> "Comparison":
        before = self.cell(method, classes)
        grown = Cell(method, classes, (*(before.clusterings if before else ()), made))
        cells = [grown, *(cell for cell in self.cells if cell is not before)]
        cells.sort(key=lambda c: (self.classes.index(c.classes), self.methods.index(c.method)))
        return replace(self, cells=tuple(cells))


def compare(
    task: ClusterTask,
    classes: Sequence[int | Classes] = COMPARED_CLASSES,
    methods: Sequence[str] = tuple(METHODS),
    seeds: int = 1,
    deliver: Callable[[Comparison], object] = lambda _: None,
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
        comparison = comparison.with_clustering(settings.method, size, made)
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
