"""Train a textbook model: each stage of the schedule in turn, in both directions."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from wordweft.core.align.ibm.batches import BATCH_CELLS, in_batches
from wordweft.core.align.ibm.decoding import BothWays, both_ways, decode_batches
from wordweft.core.align.ibm.em import STAGES, DirectionData, Iteration, iterate
from wordweft.core.align.ibm.lift import Baseline
from wordweft.core.align.ibm.model import IbmModel, ModelVocabulary
from wordweft.core.align.ibm.positions import Lengths
from wordweft.core.align.ibm.preparation import prepare, smoothing_of
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.model import Snapshot, Trained, TrainingData
from wordweft.core.align.registry import MODELS
from wordweft.core.work import CurvePoint, Progress, Work, in_order, observed, usable_cores

T = TypeVar("T")

DIRECTIONS = ("forward", "reverse")
PREPARING_COST = 3.0  # against an iteration of Model 1
LINKING_COST = 3.0  # beyond the last stage's E-step


class ProgressBudget:
    """Shares the progress bar among the passes, by their cost."""

    def __init__(self, schedule: dict[str, int]) -> None:
        self.linking = LINKING_COST + STAGES[list(schedule)[-1]].cost
        passes = sum(
            STAGES[name].cost * (iterations + bool(STAGES[name].transfer))
            for name, iterations in schedule.items()
        )
        self._total = 2 * (PREPARING_COST + passes + self.linking)
        self._spent = 0.0

    def run(self, work: Work[T], stage: str, cost: float) -> Work[T]:
        start = self._spent
        self._spent += cost
        return observed(work, lambda p: Progress(stage, (start + p.fraction * cost) / self._total))

    @property
    def fraction(self) -> float:
        return self._spent / self._total


def train(data: TrainingData) -> Work[Trained]:
    kind = MODELS[data.settings.model]
    schedule = dict(zip(kind.stages, data.settings.schedule or kind.schedule, strict=True))
    budget = ProgressBudget(schedule)
    tables, snapshots = yield from _run_em(data, schedule, budget)
    for side, learned in enumerate(tables):
        pruned = yield from budget.run(learned.translation.pruned(), "Linking", 0)
        tables[side] = replace(learned, translation=pruned)
    corpus = data.corpus
    source, target = ModelVocabulary(corpus.source.words), ModelVocabulary(corpus.target.words)
    lengths = Lengths.common(corpus.source.lengths, corpus.target.lengths, 1)
    model = IbmModel(kind.stages[-1], source, target, tables[0], tables[1], lengths)
    linking = model.align(corpus, data.threads, smoothing_of(data).discount)
    decoded = yield from budget.run(linking, "Linking", 2 * budget.linking)
    return Trained(model, decoded, tuple(snapshots))


def _run_em(
    data: TrainingData, schedule: dict[str, int], budget: ProgressBudget
) -> Work[tuple[list[Tables], list[Snapshot]]]:
    """Held-out pairs join the counts in the very last M-step, once their perplexity is measured."""
    directions, tables, snapshots, step = [], [], [], 0
    for reverse in (False, True):
        preparing = prepare(data, reverse)
        direction, t = yield from budget.run(preparing, "Pairing words", PREPARING_COST)
        directions.append(direction)
        tables.append(Tables(t))
    watched = yield from budget.run(_watched(data, tables), "Pairing words", 0)
    baselines = [Baseline.of(s.sentences) for s in (data.corpus.target, data.corpus.source)]
    for name, iterations in schedule.items():
        stage = STAGES[name]
        for side, direction in enumerate(directions):
            tables[side] = stage.start(tables[side], _common_lengths(direction))
            if stage.transfer:
                work = iterate(tables[side], stage.transfer, direction)
                tables[side] = (yield from budget.run(work, name, stage.cost)).tables
        for iteration in range(1, iterations + 1):
            step += 1
            is_last = step == sum(schedule.values())
            for side, direction in enumerate(directions):
                work = iterate(tables[side], stage.e_step, direction, count_held_out=is_last)
                result = yield from budget.run(work, name, stage.cost)
                tables[side] = result.tables
                yield Progress(name, budget.fraction, _curve_points(result, side, name, step))
            if watched:
                linking = decode_batches(
                    name, tables, baselines, watched, lambda shards: shards, data.threads
                )
                seen = yield from budget.run(linking, name, 0)
                snapshots.append(Snapshot(f"{name}, iteration {iteration}", seen.candidates))
    return tables, snapshots


def _common_lengths(direction: DirectionData) -> Lengths:
    batches = [shard.batch for shard in direction.shards if not shard.held_out]
    l, m = np.concatenate([b.l for b in batches]), np.concatenate([b.m for b in batches])
    return Lengths.common(l, m, direction.smoothing.common_lengths)


def _curve_points(result: Iteration, side: int, stage: str, step: int) -> tuple[CurvePoint, ...]:
    name = DIRECTIONS[side]
    curves = {name: result.perplexity, f"{name} held-out": result.held_out_perplexity}
    return tuple(CurvePoint("alignment", c, stage, step, p) for c, p in curves.items() if p)


def _watched(data: TrainingData, tables: list[Tables]) -> Work[list[BothWays]]:
    """The watched pairs, laid out once for all their snapshots."""
    sides = data.corpus.source.sentences, data.corpus.target.sentences
    watched = []
    for shards in in_order(
        partial(both_ways, tables, *sides), in_batches(*sides, data.watched_rows), data.threads
    ):
        watched.append(shards)
        yield Progress("Pairing words", 1.0)
    return watched


def memory_needed(data: TrainingData) -> int:
    """Each cell keeps a slot in each direction, and each pair of words that meet has entries."""
    source, target = data.corpus.source, data.corpus.target
    pair_cells = (source.lengths + 1) * (target.lengths + 1)
    cells, tokens = int(pair_cells.sum()), len(source.form_ids) + len(target.form_ids)
    # Distinct word pairs grow more slowly than the text; this fits English and French.
    word_pairs = min(cells, int(12 * cells**0.75), len(source.words) * len(target.words))
    positions = 0
    if not data.settings.smoothing:
        positions = Lengths.common(source.lengths, target.lengths, 1).offsets[-1]
    running = 3 * (data.threads or usable_cores()) * max(BATCH_CELLS, int(pair_cells.max()))
    return int(8 * cells + 32 * word_pairs + 56 * positions + 30 * tokens + 30 * running)
