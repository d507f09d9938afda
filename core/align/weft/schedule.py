"""Which passes are made, over which shards, and how they report their progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

import numpy as np

from wordweft.core.align.model import Lesson
from wordweft.core.align.registry import MODELS
from wordweft.core.align.weft.expectation import Beliefs, Order, expect
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.arrays import Doubles
from wordweft.core.work import CurvePoint, Progress, Work, in_order, waiting

T = TypeVar("T")

# Word order and the common words are learned as well from a part of a large corpus as from all.
LARGE: Final = 128  # shards, or some 30,000 pairs of ordinary sentences
WHOLE_PASSES: Final = 2  # the last ones see every pair
GROWTH: Final = 8  # each earlier one sees this many times fewer shards than the next
FEWEST_SHARDS: Final = 20  # but no fewer than this


@dataclass(frozen=True)
class Pass:
    stage: str
    order: Order
    iteration: int  # within its stage
    step: int  # through all the stages
    shards: Sequence[Shard]
    start: float  # as fractions of the whole work
    end: float
    threads: int | None

    @property
    def label(self) -> str:
        return f"{self.stage}, iteration {self.iteration}"

    @property
    def tentative(self) -> bool:
        return self.step == 1

    def expect(
        self,
        parameters: Parameters,
        digest: Callable[[Shard, Beliefs], T],
        collect: Callable[[T], None],
    ) -> Work[None]:
        """The E-step. Shards are digested on any thread, and collected in order."""

        def visit(shard: Shard) -> tuple[Doubles, T]:
            beliefs = expect(parameters, shard, self.order)
            return _fit(shard, beliefs), digest(shard, beliefs)

        yield from waiting(self.stage, self.start, lambda: parameters.tables)
        fit = np.zeros((2, 2))
        for done, (more, result) in enumerate(in_order(visit, self.shards, self.threads), 1):
            fit += more
            collect(result)
            share = done / len(self.shards)
            yield Progress(self.stage, self.start + share * (self.end - self.start))
        points = tuple(
            CurvePoint("alignment", curve, self.stage, self.step, float(np.exp(-log / tokens)))
            for curve, (log, tokens) in zip(("forward", "reverse"), fit, strict=True)
        )
        yield Progress(self.stage, self.end, points)


def passes_of(lesson: Lesson, shards: Sequence[Shard]) -> list[Pass]:
    stages = zip(MODELS["weft"].stages, Order, lesson.settings.completed().schedule, strict=True)
    plan = [(stage, order, n + 1) for stage, order, count in stages for n in range(count)]
    samples = [_sample(shards, len(plan) - step) for step in range(len(plan))]
    if len(plan) > 1:  # the first pass keeps many links a word, too many for a large corpus
        samples[0] = _sample(shards, len(shards))
    ends = np.cumsum([0, *map(len, samples)])
    fractions = (ends / ends[-1]).tolist()
    return [
        Pass(*plan[n], n + 1, samples[n], fractions[n], fractions[n + 1], lesson.threads)
        for n in range(len(plan))
    ]


def _sample(shards: Sequence[Shard], passes_left: int) -> list[Shard]:
    """Strides are powers of two, so that every sample holds the one before."""
    if len(shards) <= LARGE:
        return list(shards)
    stride = GROWTH ** min(max(passes_left - WHOLE_PASSES, 0), 16)
    while len(shards) < FEWEST_SHARDS * stride:
        stride //= 2
    return [shard for n, shard in enumerate(shards, 1) if n % stride == 0 or shard.pins]


def _fit(shard: Shard, beliefs: Beliefs) -> Doubles:
    """Each direction's log-likelihood and number of tokens."""
    directions = (beliefs.forward, shard.target), (beliefs.reverse, shard.source)
    return np.array(
        [(lifts.sum() + np.log(text.shares).sum(), len(text)) for lifts, text in directions]
    )
