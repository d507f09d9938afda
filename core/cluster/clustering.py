"""What clustering takes and gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from wordweft.core.arrays import Ids, Mask, freeze
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.links.links import Links
from wordweft.core.messages import Notice

TestCorpus = tuple[Corpus, Links | None]  # monolingual classes need no links
Pins = Mapping[SideName, Mapping[str, int]]  # side -> word -> class number
Labels = Mapping[SideName, Mapping[str, int | str]]  # side -> word -> any name of a class


@dataclass(frozen=True, eq=False)
class ClusterTask:
    """All that a clustering is made from. Words that are given by spelling may be strangers."""

    corpus: Corpus
    links: Links | None = None  # not needed for a monolingual clustering
    settings: ClusterSettings = field(default_factory=ClusterSettings)
    counted: Mask | None = None  # other pairs are neither learnt from nor scored
    test: TestCorpus | None = None  # scored in place of held-out pairs
    pins: Pins = field(default_factory=dict)
    start: Labels = field(default_factory=dict)  # a label that is an int is a class number
    threads: int | None = None
    enough: Callable[[], bool] = lambda: False  # once true: stop, and keep the best so far
    company: Pins = field(default_factory=dict)  # the words that each number's pins go with


class Perplexities(NamedTuple):
    training: float
    held_out: float | None  # None if nothing is held out
    source_held_out: float | None  # of the source bigrams alone


class StageTime(NamedTuple):
    stage: str
    seconds: float


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """A class, from 0, for every word id. A pin or a move can leave a class number unused."""

    settings: ClusterSettings  # with the numbers of classes that were really made
    source: Ids
    target: Ids
    perplexity: Perplexities
    stages: tuple[StageTime, ...] = ()
    notices: tuple[Notice, ...] = ()
    imported: bool = False  # the classes were given, so `settings.method` did not make them

    def __post_init__(self) -> None:
        freeze(self.source, self.target)

    def __repr__(self) -> str:
        counts = (self.class_count("source"), self.class_count("target"))
        return f"<Clustering {self.settings.method}: {counts[0]} and {counts[1]} classes>"

    def swapped(self) -> Self:
        counts = self.settings.target_classes, self.settings.source_classes
        settings = replace(self.settings, source_classes=counts[0], target_classes=counts[1])
        return replace(self, settings=settings, source=self.target, target=self.source)

    def classes(self, side: SideName) -> Ids:
        return self.source if side == "source" else self.target

    def class_count(self, side: SideName) -> int:
        """One more than the highest class number."""
        return int(self.classes(side).max(initial=-1)) + 1

    @property
    def seconds(self) -> float:
        return sum(stage.seconds for stage in self.stages)
