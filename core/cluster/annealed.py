"""Draw each word's class in proportion to exp(gain / heat), and cool until no word moves.

docs/classes.md explains the stages, and what each is worth.
"""

import math
from dataclasses import dataclass

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.cluster import flat
from wordweft.core.cluster.bundles import bundle, untied
from wordweft.core.cluster.hierarchical import grow
from wordweft.core.cluster.kernels import NOISE
from wordweft.core.cluster.partition import Partition, Prior
from wordweft.core.cluster.search import Search
from wordweft.core.cluster.waiting import waiting
from wordweft.core.work import Progress, Work, portion

STAGE = "Annealing"
PULL = 1.1
CUSHION = 30
POWER = 0.35  # a word's heat is the temperature times its count to this power
HOT, WARM, COOL = 4.5, 1.8, 0.8  # temperatures where a class has USUAL_TOKENS
USUAL_TOKENS = 2300
MELT = 0.6  # the first sweeps' heat per token: enough to loosen even the commonest words
MELTING = 0.15  # the share of the hot sweeps over which that fades
GROWTH = 0.5  # they grow with the tokens of a class to this power
MONOLINGUAL = 0.6  # and are lower without links
COMMON = 0.98  # the share of tokens whose words shape the classes while it is hot
WORK = 1.2e8  # events visited in all, at 100 classes
FEWEST_SWEEPS, MOST_SWEEPS = 80, 450
READINGS = 50


def search(job: Search) -> Work[None]:
    partition = job.partition
    partition.lean(Prior(PULL, CUSHION))
    if job.started:
        yield from portion(_reheat(job), 0, 0.9)
    elif job.settings.monolingual:
        yield from portion(_Cooling(job, partition, job.free, job.frequency).whole(), 0, 0.9)
    else:
        yield from portion(_in_bundles(job), 0, 0.9)
    if not job.stopped:
        yield from portion(flat.settle(job), 0.9, 1)


def _in_bundles(job: Search) -> Work[None]:
    bundles = yield from waiting(STAGE, 0, lambda: bundle(job))
    cooling = _Cooling(job, bundles.partition, bundles.free, bundles.frequency, bundles.heads)
    yield from portion(cooling.whole(), 0, 0.88)
    job.partition.assign(untied(job, bundles))
    yield from portion(grow(job.partition, job.free, STAGE), 0.88, 0.88)
    _fill_empty_classes(job.partition, job.free)
    cooling = _Cooling(job, job.partition, job.free, job.frequency)
    yield from portion(cooling.stretch(job.free, COOL, 0, 0.06), 0.88, 1)


def _reheat(job: Search) -> Work[None]:
    """Improve the user's classes, without melting them."""
    partition = job.partition
    yield from portion(grow(partition, job.free, STAGE), 0, 0)
    _fill_empty_classes(partition, job.free)
    yield job.reading(STAGE, 0)
    start = partition.classes.copy()
    yield from _Cooling(job, partition, job.free, job.frequency).stretch(job.free, WARM / 2, 0, 0.4)
    if job.stopped and job.scorer(start).training < job.scorer(partition.classes).training:
        partition.assign(start)


def _fill_empty_classes(partition: Partition, words: Ids) -> None:
    """Found each with the commonest word that has company."""
    classes, sizes = partition.classes, partition.sizes
    for side, limit in enumerate(partition.limits):
        empty = np.flatnonzero(sizes[side, :limit] == 0)
        members = words[partition.sides[words] == side]
        founders = np.delete(members, np.unique(classes[members], return_index=True)[1])
        classes[founders[: len(empty)]] = empty[: len(founders)]
    partition.assign(classes)


@dataclass(frozen=True, eq=False)
class _Cooling:
    job: Search
    partition: Partition
    words: Ids  # commonest first
    frequency: Longs | Doubles
    heads: Ids | None = None  # the node in `partition` that each word goes with

    def whole(self) -> Work[None]:
        """From no classes at all: first the common words, which decide the outline, then all."""
        yield from portion(self.stretch(self._common(), HOT, WARM, 0.64, MELT), 0, 0.55)
        yield from portion(self.stretch(self.words, WARM, COOL, 0.3), 0.55, 0.93)
        if self.heads is None:
            yield from portion(self.stretch(self.words, COOL, 0, 0.06), 0.93, 1)

    def stretch(
        self, words: Ids, first: float, last: float, share: float, melt: float = 0
    ) -> Work[None]:
        """Place `words`, and cool them from `first` to `last` in a `share` of all the sweeps."""
        job, partition = self.job, self.partition
        yield from portion(grow(partition, words, STAGE), 0, 0)
        warmth = (self._scales()[partition.sides] * self.frequency**POWER).astype(np.float32)
        noise = job.random.gumbel(size=2 * NOISE + partition.width).astype(np.float32)
        sweeps = math.ceil(share * _sweeps(job))
        for sweep, temperature in enumerate(np.linspace(first, last, sweeps).tolist()):
            if job.should_stop():
                return (yield from self._quench(words))
            draws = noise[job.random.integers(NOISE) :]
            melting = melt * max(1 - sweep / (MELTING * sweeps), 0) ** 2
            heat = np.maximum(temperature * warmth, melting * self.frequency, dtype=np.float32)
            for done, _ in partition.sweep(words, heat, draws):
                yield Progress(STAGE, (sweep + done) / sweeps)
            if sweep % math.ceil(_sweeps(job) / READINGS) == 0:
                classes = None if self.heads is None else partition.classes[self.heads]
                yield job.reading(STAGE, (sweep + 1) / sweeps, classes)

    def _quench(self, words: Ids) -> Work[None]:
        for _ in self.partition.sweep(words):
            yield Progress(STAGE, 1)

    def _scales(self) -> Doubles:
        """Of each side's temperature."""
        job = self.job
        tokens = np.bincount(job.partition.sides, job.frequency)
        per_class = tokens / np.append(job.partition.limits, 1).clip(1)
        scales = (per_class / USUAL_TOKENS) ** GROWTH
        return scales * MONOLINGUAL if job.settings.monolingual else scales

    def _common(self) -> Ids:
        common = np.zeros(len(self.words), bool)
        for side, limit in enumerate(self.partition.limits):
            places = np.flatnonzero(self.partition.sides[self.words] == side)
            covered = np.cumsum(self.frequency[self.words[places]])
            needed = np.count_nonzero(covered < COMMON * covered[-1:])
            common[places[: max(needed, 3 * limit)]] = True
        return self.words[common]


def _sweeps(job: Search) -> float:
    """Fewer for a large corpus: each takes longer, and its words' evidence is plainer."""
    cost = len(job.partition.graph.counts) * math.sqrt(job.partition.width / 100)
    return job.settings.effort * min(max(WORK / cost, FEWEST_SWEEPS), MOST_SWEEPS)
