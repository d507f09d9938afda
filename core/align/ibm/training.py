"""Train a textbook model: each stage of the schedule in turn, in both directions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from wordweft.core.align.ibm.batches import BATCH_CELLS, Sentences, in_batches
from wordweft.core.align.ibm.course import prepare, smoothing_of
from wordweft.core.align.ibm.em import Course, Iteration, iterate
from wordweft.core.align.ibm.evidence import BothWays, both_ways, evidence_of
from wordweft.core.align.ibm.lift import Baseline
from wordweft.core.align.ibm.positions import Lengths
from wordweft.core.align.ibm.stages import STAGES
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.ibm.trained import TextbookModel, Vocabulary
from wordweft.core.align.model import Lesson, Snapshot, Trained
from wordweft.core.align.registry import MODELS
from wordweft.core.work import CurvePoint, Progress, Work, in_order, observed, usable_cores

T = TypeVar("T")

MODEL = TextbookModel
DIRECTIONS = ("forward", "reverse")
PREPARING_COST = 3.0  # against an iteration of Model 1
LINKING_COST = 3.0  # beyond the last stage's E-step


class Clock:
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


def train(lesson: Lesson) -> Work[Trained]:
    kind = MODELS[lesson.settings.model]
    schedule = dict(zip(kind.stages, lesson.settings.schedule or kind.schedule, strict=True))
    clock = Clock(schedule)
    tables, snapshots = yield from _learn(lesson, schedule, clock)
    for side, learned in enumerate(tables):
        pruned = yield from clock.run(learned.translation.pruned(), "Linking", 0)
        tables[side] = replace(learned, translation=pruned)
    corpus = lesson.corpus
    source, target = Vocabulary(corpus.source.words), Vocabulary(corpus.target.words)
    lengths = Lengths.common(corpus.source.lengths, corpus.target.lengths, 1)
    model = TextbookModel(kind.stages[-1], source, target, tables[0], tables[1], lengths)
    linking = model.align(corpus, lesson.threads, smoothing_of(lesson).discount)
    evidence = yield from clock.run(linking, "Linking", 2 * clock.linking)
    return Trained(model, evidence, tuple(snapshots))


def _learn(
    lesson: Lesson, schedule: dict[str, int], clock: Clock
) -> Work[tuple[list[Tables], list[Snapshot]]]:
    """Held-out pairs join the counts in the very last M-step, after their last reading."""
    courses, tables, snapshots, step = [], [], [], 0
    for reverse in (False, True):
        course, t = yield from clock.run(prepare(lesson, reverse), "Pairing words", PREPARING_COST)
        courses.append(course)
        tables.append(Tables(t))
    watched = yield from clock.run(_watched(lesson, tables), "Pairing words", 0)
    baselines = [Baseline.of(Sentences.of(s)) for s in (lesson.corpus.target, lesson.corpus.source)]
    for name, iterations in schedule.items():
        stage = STAGES[name]
        for side, course in enumerate(courses):
            tables[side] = stage.start(tables[side], _common_lengths(course))
            if stage.transfer:
                work = iterate(tables[side], stage.transfer, course)
                tables[side] = (yield from clock.run(work, name, stage.cost)).tables
        for iteration in range(1, iterations + 1):
            step += 1
            for side, course in enumerate(courses):
                work = iterate(tables[side], stage.expect, course, step == sum(schedule.values()))
                result = yield from clock.run(work, name, stage.cost)
                tables[side] = result.tables
                yield Progress(name, clock.fraction, tuple(_readings(result, side, name, step)))
            if watched:
                linking = evidence_of(
                    name, tables, baselines, watched, lambda shards: shards, lesson.threads
                )
                seen = yield from clock.run(linking, name, 0)
                snapshots.append(Snapshot(f"{name}, iteration {iteration}", seen.candidates))
    return tables, snapshots


def _common_lengths(course: Course) -> Lengths:
    batches = [shard.batch for shard in course.shards if not shard.held_out]
    l, m = np.concatenate([b.l for b in batches]), np.concatenate([b.m for b in batches])
    return Lengths.common(l, m, course.smoothing.common_lengths)


def _readings(result: Iteration, side: int, stage: str, step: int) -> Iterator[CurvePoint]:
    direction = DIRECTIONS[side]
    yield CurvePoint("alignment", direction, stage, step, result.perplexity)
    if result.held_out_perplexity is not None:
        curve = f"{direction} held-out"
        yield CurvePoint("alignment", curve, stage, step, result.held_out_perplexity)


def _watched(lesson: Lesson, tables: list[Tables]) -> Work[list[BothWays]]:
    """The watched pairs, laid out once for all their snapshots."""
    sides = Sentences.of(lesson.corpus.source), Sentences.of(lesson.corpus.target)
    watched = []
    for shards in in_order(
        partial(both_ways, tables, *sides), in_batches(*sides, lesson.watched_rows), lesson.threads
    ):
        watched.append(shards)
        yield Progress("Pairing words", 1.0)
    return watched


def memory_needed(lesson: Lesson) -> int:
    """Each cell keeps a slot in each direction, and each pair of words that meet has entries."""
    source, target = lesson.corpus.source, lesson.corpus.target
    pair_cells = (source.lengths + 1) * (target.lengths + 1)
    cells, tokens = int(pair_cells.sum()), len(source.form_ids) + len(target.form_ids)
    # Distinct word pairs grow more slowly than the text; this fits English and French.
    word_pairs = min(cells, int(12 * cells**0.75), len(source.words) * len(target.words))
    positions = (
        0
        if lesson.settings.smoothing
        else Lengths.common(source.lengths, target.lengths, 1).offsets[-1]
    )
    running = 3 * (lesson.threads or usable_cores()) * max(BATCH_CELLS, int(pair_cells.max()))
    return int(8 * cells + 32 * word_pairs + 56 * positions + 30 * tokens + 30 * running)
