"""Simulated annealing: draw each word's class in proportion to exp(gain / heat), and cool.

docs/classes.md explains the phases.
"""

import math
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.cluster.bundles import bundle, untied
from wordweft.core.cluster.exchange import exchange, fill_empty_classes, grow
from wordweft.core.cluster.kernels import NOISE
from wordweft.core.cluster.lanes import Sweep, in_lanes
from wordweft.core.cluster.partition import Partition, Prior
from wordweft.core.cluster.search import Search
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.work import Progress, Work, portion, waiting

STAGE = "Annealing"
CURVE_POINTS = 50

POWER = 0.35  # a word's heat is the temperature times its count to this power
USUAL_TOKENS = 2300  # of a class; temperatures grow with the root of its tokens over this
MONOLINGUAL = 0.6  # without links there is less to gain, and so less heat
MONOLINGUAL_PSEUDOCOUNT = 70
MELTING = 0.15  # the share of a phase over which its melt fades

MOST_SWEEPS = 450


class CoolingPhase(NamedTuple):
    """Sweeps over which the temperature falls in a line."""

    first: float
    last: float
    share: float  # of all the sweeps
    melt: float = 0  # heat per token at the start: it loosens even the commonest words


HOT = CoolingPhase(4.5, 1.8, 0.64, melt=0.6)
WARM = CoolingPhase(1.8, 0.8, 0.3)
MILD = CoolingPhase(0.9, 0, 0.4)  # improves the user's classes without melting them


class Schedule(NamedTuple):
    prior: Prior
    bundle_prior: Prior
    common: float  # the share of tokens whose words shape the classes while it is hot
    cool: CoolingPhase
    work: float  # events visited in all, if no word rested
    fewest_sweeps: int
    longest_rest: int = 0  # a word that has stayed n times sits out n sweeps, up to this many
    unsettled: float = 0  # the share of words that may still move in the last sweep
    lanes_from: float = math.inf  # events in the graph


PURE = Schedule(
    prior=Prior(size_weight=1.1, pseudocount=30),
    bundle_prior=Prior(size_weight=1.1, pseudocount=30),
    common=0.98,
    cool=CoolingPhase(0.8, 0, 0.06),
    work=1.2e8,
    fewest_sweeps=80,
)
SHAPED = Schedule(
    prior=Prior(size_weight=1.25, pseudocount=30, size_cap=3),
    bundle_prior=Prior(size_weight=2.5, pseudocount=30, size_cap=3),  # a bundle is two words
    common=0.95,
    cool=CoolingPhase(2, 0, 0.3),
    work=6e7,
    fewest_sweeps=40,
    longest_rest=7,
    unsettled=0.02,
    lanes_from=200_000,
)


def annealed(job: Search) -> Work[None]:
    prior = _schedule(job).prior
    if job.settings.monolingual:
        prior = prior._replace(pseudocount=MONOLINGUAL_PSEUDOCOUNT)
    job.partition.set_prior(prior)
    if job.started:
        yield from portion(_reheat(job), 0, 0.9)
    elif job.settings.monolingual:
        yield from portion(_in_words(job), 0, 0.9)
    else:
        yield from portion(_in_bundles(job), 0, 0.9)
    fill_empty_classes(job.partition, job.free)
    if not job.stopped:
        yield from portion(exchange(job, _schedule(job).unsettled), 0.9, 1)


def takes_lanes(settings: ClusterSettings, partition: Partition) -> bool:
    """Lanes pay only on a large corpus. Without links, each side has a core as it is."""
    least = (PURE if settings.pure else SHAPED).lanes_from
    return not settings.monolingual and len(partition.graph.counts) >= least


def _schedule(job: Search) -> Schedule:
    return PURE if job.settings.pure else SHAPED


def _in_words(job: Search) -> Work[None]:
    cooling = _Cooling(job, job.partition, job.frequency)
    yield from portion(cooling.from_nothing(job.free), 0, 0.85)
    yield from portion(cooling.cool(job.free, _schedule(job).cool), 0.85, 1)


def _in_bundles(job: Search) -> Work[None]:
    job.partition.assign((yield from portion(_bundled_classes(job), 0, 0.8)))
    yield from portion(grow(job.partition, job.free, STAGE), 0.8, 0.8)
    fill_empty_classes(job.partition, job.free)
    cooling = _Cooling(job, job.partition, job.frequency)
    yield from portion(cooling.cool(job.free, _schedule(job).cool), 0.8, 1)


def _bundled_classes(job: Search) -> Work[Ids]:
    bundles = yield from waiting(STAGE, 0, lambda: bundle(job, _schedule(job).bundle_prior))
    cooling = _Cooling(job, bundles.partition, bundles.frequency, bundles.heads)
    yield from cooling.from_nothing(bundles.free)
    return untied(job, bundles)


def _reheat(job: Search) -> Work[None]:
    partition = job.partition
    yield from portion(grow(partition, job.free, STAGE), 0, 0)
    fill_empty_classes(partition, job.free)
    yield job.curve_points(STAGE, 0)
    start = partition.classes.copy()
    yield from _Cooling(job, partition, job.frequency).cool(job.free, MILD)
    if job.stopped and job.scorer(start).training < job.scorer(partition.classes).training:
        partition.assign(start)


@dataclass(frozen=True, eq=False)
class _Cooling:
    job: Search
    partition: Partition
    frequency: Longs
    heads: Ids | None = None  # the node in `partition` that each word goes with

    def from_nothing(self, words: Ids) -> Work[None]:
        """First the common words, which decide the outline of the classes, and then all."""
        yield from portion(self.cool(self._common(words), HOT), 0, 0.62)
        yield from portion(self.cool(words, WARM), 0.62, 1)

    def cool(self, words: Ids, plan: CoolingPhase) -> Work[None]:
        """Place `words` and cool them; if the user has had enough, in one cold sweep."""
        job, partition = self.job, self.partition
        yield from portion(grow(partition, words, STAGE), 0, 0)
        warmth = (self._scales()[partition.sides] * self.frequency**POWER).astype(np.float32)
        noise = job.random.gumbel(size=2 * NOISE + partition.width).astype(np.float32)
        sweeps = math.ceil(plan.share * _sweeps(job))
        stays, due = np.zeros((2, len(words)), np.int64)
        with self._sweeper() as sweep:
            for turn, temperature in enumerate(np.linspace(plan.first, plan.last, sweeps).tolist()):
                if job.should_stop():
                    return (yield from self._quench(words))
                draws = noise[job.random.integers(NOISE) :]
                melting = plan.melt * max(1 - turn / (MELTING * sweeps), 0) ** 2
                heat = temperature * warmth
                if melting:
                    heat = np.maximum(heat, melting * self.frequency, dtype=np.float32)
                awake = np.flatnonzero(due <= turn)
                before = partition.classes[words[awake]]
                for done, _ in sweep(words[awake], heat, draws):
                    yield Progress(STAGE, (turn + done) / sweeps)
                stays[awake] = (stays[awake] + 1) * (partition.classes[words[awake]] == before)
                due[awake] = turn + 1 + stays[awake].clip(max=_schedule(job).longest_rest)
                if turn % math.ceil(_sweeps(job) / CURVE_POINTS) == 0:
                    classes = None if self.heads is None else partition.classes[self.heads]
                    yield job.curve_points(STAGE, (turn + 1) / sweeps, classes)

    def _sweeper(self) -> AbstractContextManager[Sweep]:
        if takes_lanes(self.job.settings, self.partition):
            return in_lanes(self.partition, self.job.threads)
        return nullcontext(self.partition.sweep)

    def _quench(self, words: Ids) -> Work[None]:
        for _ in self.partition.sweep(words):
            yield Progress(STAGE, 1)

    def _scales(self) -> Doubles:
        """Of each side's temperature."""
        job = self.job
        tokens = np.bincount(job.partition.sides, job.frequency)
        per_class = tokens / np.append(job.partition.limits, 1).clip(1)
        scales = np.sqrt(per_class / USUAL_TOKENS)
        return scales * MONOLINGUAL if job.settings.monolingual else scales

    def _common(self, words: Ids) -> Ids:
        common = np.zeros(len(words), bool)
        for side, limit in enumerate(self.partition.limits):
            places = np.flatnonzero(self.partition.sides[words] == side)
            covered = np.cumsum(self.frequency[words[places]])
            needed = np.count_nonzero(covered < _schedule(self.job).common * covered[-1:])
            common[places[: max(needed, 3 * limit)]] = True
        return words[common]


def _sweeps(job: Search) -> float:
    """Fewer for a large corpus: each takes longer, and its words' evidence is plainer."""
    schedule = _schedule(job)
    affordable = schedule.work / len(job.partition.graph.counts)
    return job.settings.effort * min(max(affordable, schedule.fewest_sweeps), MOST_SWEEPS)
