"""Which passes are made, over which shards, and how they report their progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, TypeVar

import numpy as np

from wordweft.core.align.model import TrainingData
from wordweft.core.align.registry import MODELS
from wordweft.core.align.weft.expectation import Distortion, Posteriors, e_step
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import SHARD_CELLS, Shard
from wordweft.core.arrays import Doubles
from wordweft.core.memory import release_after, release_memory
from wordweft.core.work import CurvePoint, Progress, Work, portion, shared_out

T = TypeVar("T")

# Word order and the common words can be learned from a part of a large corpus. So its early passes
# see every second, fourth, eighth or sixteenth shard: as many as keep five passes within a budget.
WHOLE_PASSES: Final = 2  # the last ones, which see every pair
BUDGET: Final = 220  # visits to a shard; five passes over some 35,000 pairs of ordinary sentences
STRIDES: Final = (1, 2, 4, 8, 16)
FIRST_SHARDS: Final = 44  # the most that the first pass sees, since its links are so many
ORDER_SHARDS: Final = 20  # enough to learn word order and attachment from
SHARDS_BETWEEN_RELEASES: Final = 128


@dataclass(frozen=True)
class Pass:
    stage: str
    distortion: Distortion
    iteration: int  # within its stage
    step: int  # through all the stages
    shards: Sequence[Shard]
    start: float  # as fractions of the whole work
    end: float
    threads: int | None
    teachers: frozenset[Shard]  # those from which the next pass gets its jumps and attachments
    is_last: bool

    @property
    def label(self) -> str:
        return f"{self.stage}, iteration {self.iteration}"

    @property
    def tentative(self) -> bool:
        return self.step == 1

    def teaches(self, shard: Shard) -> bool:
        return shard in self.teachers or bool(self.teachers and shard.pins)

    def e_step(
        self,
        parameters: Parameters,
        summarise: Callable[[Shard, Posteriors], T],
        collect: Callable[[T], None],
    ) -> Work[None]:
        """Shards are summarised on any thread, and collected in order."""

        def visit(shard: Shard) -> tuple[Doubles, T]:
            needs_all = self.is_last or self.tentative or self.teaches(shard)
            posteriors = e_step(parameters, shard, self.distortion, agreed_only=not needs_all)
            result = _fit(shard, posteriors), summarise(shard, posteriors)
            shard.put_away()
            return result

        def add(visited: tuple[Doubles, T]) -> None:
            fits.append(visited[0])
            collect(visited[1])
            if len(fits) % SHARDS_BETWEEN_RELEASES == 0:
                release_memory()  # the last pass frees each shard's links as its results grow

        fits: list[Doubles] = []
        release_after(len(parameters.tables.counts))
        work = shared_out(self.stage, visit, self.shards, add, self.threads)
        yield from portion(work, self.start, self.end)
        fit = np.sum(fits, axis=0)
        points = tuple(
            CurvePoint("alignment", curve, self.stage, self.step, float(np.exp(-log / tokens)))
            for curve, (log, tokens) in zip(("forward", "reverse"), fit, strict=True)
        )
        yield Progress(self.stage, self.end, points)


def passes_of(data: TrainingData, shards: Sequence[Shard]) -> list[Pass]:
    stages = zip(MODELS["weft"].stages, Distortion, data.settings.completed().schedule, strict=True)
    plan = [(stage, distortion, n + 1) for stage, distortion, count in stages for n in range(count)]
    first, later = strides_for(sum(shard.cells for shard in shards))
    # The first pass keeps a dozen links a word: too many for a large corpus, whatever the schedule.
    whole = min(WHOLE_PASSES, max(len(plan) - 1, 1))
    strides = [first, *[later] * len(plan)][: len(plan) - whole] + [1] * whole
    samples = [shards[stride - 1 :: stride] for stride in strides]
    ends = np.cumsum([0, *map(len, samples)])
    spans = list(pairwise((ends / ends[-1]).tolist()))
    teaches = [distortion is Distortion.HMM for _, distortion, _ in plan[1:-1]] + [True, True]
    teachers = [
        frozenset(own[:: max(len(own) // ORDER_SHARDS, 1)] if needed else ())
        for own, needed in zip(samples, teaches, strict=False)
    ]
    return [
        Pass(*own, n + 1, samples[n], *spans[n], data.threads, teachers[n], own is plan[-1])
        for n, own in enumerate(plan)
    ]


def strides_for(cells: int) -> tuple[int, int]:
    """Of the first pass, and of the other early ones. Each sample holds those before it."""
    shards = cells / SHARD_CELLS
    affordable = (n for n in STRIDES if shards * (WHOLE_PASSES + 3 / n) <= BUDGET)
    first = later = next(affordable, STRIDES[-1])
    while shards / first > FIRST_SHARDS:
        first *= 2
    return first, later


def _fit(shard: Shard, posteriors: Posteriors) -> Doubles:
    """Each direction's log-likelihood and number of tokens."""
    lifts = posteriors.forward.sum(), posteriors.reverse.sum()
    return np.column_stack((shard.log_chances + lifts, (len(shard.target), len(shard.source))))
