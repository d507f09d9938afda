"""The results of comparing the methods. It loads no kernel, since a project holds one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import NamedTuple, Self

from wordweft.core.cluster.clustering import Clustering, StageTime, TestCorpus
from wordweft.core.cluster.tags import TagScore
from wordweft.core.corpus.corpus import SIDES, SideName

BASELINE = "flat"

Classes = tuple[int, int]  # source and target, as asked for
TagScores = tuple[TagScore | None, TagScore | None]  # of each side that has parts of speech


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
    # One per seed, or just one if the method draws nothing. Only the first keeps its classes.
    clusterings: tuple[Clustering, ...]
    tags: tuple[TagScores, ...]  # one per seed

    def tag_score(self, side: SideName) -> TagScore | None:
        """The mean over the seeds."""
        scores = [score for both in self.tags if (score := both[SIDES.index(side)])]
        return TagScore(*map(fmean, zip(*scores, strict=True))) if scores else None

    def swapped(self) -> Self:
        clusterings = tuple(made.swapped() for made in self.clusterings)
        tags = tuple((target, source) for source, target in self.tags)
        return replace(self, classes=self.classes[::-1], clusterings=clusterings, tags=tags)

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

    def swapped(self) -> Self:
        test = self.test and (self.test[0].swapped(), self.test[1] and self.test[1].swapped())
        cells = tuple(cell.swapped() for cell in self.cells)
        return type(self)(self.methods, tuple(size[::-1] for size in self.classes), cells, test)

    def with_clustering(
        self, method: str, classes: Classes, made: Clustering, tags: TagScores
    ) -> "Comparison":
        grown = Cell(method, classes, (made,), (tags,))
        if before := self.cell(method, classes):
            figures = replace(made, source=made.source[:0].copy(), target=made.target[:0].copy())
            grown = Cell(method, classes, (*before.clusterings, figures), (*before.tags, tags))
        cells = [grown, *(cell for cell in self.cells if cell is not before)]
        cells.sort(key=lambda c: (self.classes.index(c.classes), self.methods.index(c.method)))
        return replace(self, cells=tuple(cells))
