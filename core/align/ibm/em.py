"""Expectation maximisation in one direction, for any of the models."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from wordweft.core.align.ibm import hmm
from wordweft.core.align.ibm.batches import Batch, Shard
from wordweft.core.align.ibm.fertility import Fertility, FertilityCounts
from wordweft.core.align.ibm.positions import PositionCounts
from wordweft.core.align.ibm.smoothing import Smoothing
from wordweft.core.align.ibm.stages import EStep
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.align.ibm.translation import add_counts
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.work import Progress, Work, in_order


@dataclass(frozen=True, eq=False)
class Course:
    """What one direction learns from."""

    shards: Sequence[Shard]
    given_slots: Ids  # word pairs that the user vouches for
    given_counts: Doubles
    smoothing: Smoothing
    threads: int | None = None


class Iteration(NamedTuple):
    tables: Tables
    perplexity: float  # per target word, under the tables that the iteration began with
    held_out_perplexity: float | None


def iterate(
    tables: Tables, expect: EStep, course: Course, count_held_out: bool = False
) -> Work[Iteration]:
    """One E-step and one M-step. Counts are added in corpus order, whatever the threads."""
    counts = Counts(tables)
    add_counts(course.given_slots, course.given_counts, counts.translation)
    trained, held_out = Surprise(), Surprise()
    for done, (shard, expectation) in enumerate(_expectations(tables, expect, course), 1):
        (held_out if shard.held_out else trained).add(shard.batch, expectation)
        if count_held_out or not shard.held_out:
            counts.add(shard, expectation)
        yield Progress("Counting", done / len(course.shards))
    tables = yield from maximise(tables, counts, course)
    return Iteration(tables, trained.perplexity, held_out.perplexity if held_out.words else None)


def _expectations(
    tables: Tables, expect: EStep, course: Course
) -> Iterator[tuple[Shard, Expectation]]:
    return in_order(partial(_expectation, tables, expect), course.shards, course.threads)


def _expectation(tables: Tables, expect: EStep, shard: Shard) -> tuple[Shard, Expectation]:
    return shard, expect(tables, shard.batch, tables.translation.cells(shard.batch, shard.slots))


class Counts:
    """Expected counts for each table that the model has."""

    def __init__(self, tables: Tables) -> None:
        self.translation = np.zeros(len(tables.translation.entries))
        self.positions = PositionCounts.none(tables.alignment.lengths) if tables.alignment else None
        self.jumps = None if tables.jumps is None else np.zeros_like(tables.jumps)
        fertility = tables.fertility
        self.fertility = FertilityCounts(np.zeros(fertility.n.shape)) if fertility else None

    def add(self, shard: Shard, expectation: Expectation) -> None:
        add_counts(shard.slots, expectation.posteriors, self.translation)
        if self.positions:
            self.positions.add(shard.batch, expectation.posteriors)
        if self.jumps is not None and expectation.jumps is not None:
            self.jumps += expectation.jumps
        if self.fertility and expectation.fertilities is not None:
            self.fertility.add(shard.batch, expectation.fertilities)


def maximise(tables: Tables, counts: Counts, course: Course) -> Work[Tables]:
    smoothing, positions = course.smoothing, counts.positions
    t = yield from tables.translation.estimated(counts.translation, smoothing, course.threads)
    a, d = (
        table.estimated(positions, smoothing.position) if table and positions else None
        for table in (tables.alignment, tables.distortion)
    )
    jumps = None if counts.jumps is None else hmm.estimated_jumps(counts.jumps, smoothing.jump)
    n = Fertility.estimated(counts.fertility, smoothing) if counts.fertility else None
    return Tables(translation=t, alignment=a, jumps=jumps, fertility=n, distortion=d)


@dataclass
class Surprise:
    log_likelihood: float = 0.0
    words: int = 0

    def add(self, batch: Batch, expectation: Expectation) -> None:
        self.log_likelihood += float(expectation.log_likelihoods.sum())
        self.words += len(batch.target)

    @property
    def perplexity(self) -> float:
        return math.exp(-self.log_likelihood / self.words)
