"""Train weft by EM, in both directions at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.model import Lesson, Snapshot, Trained
from wordweft.core.align.registry import MODELS
from wordweft.core.align.weft.expectation import Beliefs, Order, agreed, expect
from wordweft.core.align.weft.guidance import dictionary_counts, pin
from wordweft.core.align.weft.maximisation import Tally, statistics_of
from wordweft.core.align.weft.model import WeftModel, joined
from wordweft.core.align.weft.shard import Shard, Text, cut, shard_of
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.work import CurvePoint, Progress, Work, in_order

MODEL = WeftModel
FEWEST_SHARDS: Final = 40
GROWTH: Final = 4
FULL: Final = 2


@dataclass(frozen=True)
class Pass:
    stage: str
    order: Order
    iteration: int  # within its stage
    step: int  # through all stages
    shards: Sequence[Shard]


def train(lesson: Lesson) -> Work[Trained]:
    corpus = lesson.corpus
    vocabularies, texts = [], []
    for number, side in enumerate((corpus.source, corpus.target)):
        yield Progress("Preparing", 0)
        entries = [entry[number] for entry in lesson.dictionary]
        vocabularies.append(Vocabulary(side.words, side.counts).including(entries))
        texts.append(Text.of(side, vocabularies[-1]))
    dictionary = dictionary_counts(lesson.dictionary, *vocabularies)
    shards = cut(*texts)
    pin(lesson, shards)
    passes = _passes(lesson, shards)
    watched = cut(*(text.take(lesson.watched_rows) for text in texts))
    parameters = Tally(*vocabularies, dictionary).parameters(habits=False)
    snapshots, parts, done, total = [], [], 0, sum(len(this.shards) for this in passes)
    for this in passes:
        if watched:
            snapshots.append(_snapshot(parameters, this, lesson, watched, shards))

        def step(shard, this=this, parameters=parameters):
            beliefs = expect(parameters, shard, this.order)
            if this is passes[-1]:
                shard.own = Links.of([])
                return _fit(beliefs, shard), beliefs.evidence(shard)
            shard.own = agreed(beliefs, shard, this.step == 1)
            return _fit(beliefs, shard), statistics_of(shard, shard.own)

        tally, fit = Tally(*vocabularies, dictionary), np.zeros((2, 2))
        for shard_fit, result in in_order(step, this.shards, lesson.threads):
            (parts.append if this is passes[-1] else tally.add)(result)
            fit += shard_fit
            done += 1
            yield Progress(this.stage, done / total)
        points = tuple(
            CurvePoint("alignment", curve, this.stage, this.step, float(np.exp(-log / tokens)))
            for curve, (log, tokens) in zip(("forward", "reverse"), fit, strict=True)
        )
        yield Progress(this.stage, done / total, points)
        if this is not passes[-1]:
            parameters = tally.parameters(habits=this.step > 1)
    return Trained(WeftModel(replace(parameters)), joined(parts), tuple(snapshots))


def memory_needed(lesson: Lesson) -> int:
    source, target = lesson.corpus.source.lengths, lesson.corpus.target.lengths
    return int(100e6 + 30 * (source.sum() + target.sum()) + 50 * (source * target).max())


def _passes(lesson: Lesson, shards: list[Shard]) -> list[Pass]:
    stages = zip(MODELS["weft"].stages, Order, lesson.settings.completed().schedule, strict=True)
    plan = [(stage, order, n + 1) for stage, order, count in stages for n in range(count)]
    passes = []
    for step, (stage, order, iteration) in enumerate(plan, 1):
        stride = GROWTH ** max(len(plan) - step + 1 - FULL, 0)
        while stride > 1 and len(shards) < FEWEST_SHARDS * stride:
            stride //= 2
        sample = [shard for n, shard in enumerate(shards) if n % stride == 0 or shard.pins]
        passes.append(Pass(stage, order, iteration, step, sample))
    return passes


def _fit(beliefs: Beliefs, shard: Shard):
    return [
        (
            lifts.sum() + np.log(text.reading.shares.take(text.sentences.words)).sum(),
            len(text.sentences.words),
        )
        for lifts, text in ((beliefs.forward, shard.target), (beliefs.reverse, shard.source))
    ]


def _snapshot(parameters, this, lesson, watched, shards) -> Snapshot:
    parts = []
    for shard in watched:
        rows = lesson.watched_rows[shard.start : shard.start + len(shard)].tolist()
        homes = [(home := shard_of(shards, row), row - home.start) for row in rows]
        shard.own = Links.joined([home.own.between(row, row + 1) for home, row in homes])
        shard.pins = {n: home.pins[row] for n, (home, row) in enumerate(homes) if row in home.pins}
        parts.append(expect(parameters, shard, this.order).evidence(shard))
    return Snapshot(f"{this.stage}, iteration {this.iteration}", joined(parts).candidates)
