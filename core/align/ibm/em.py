"""Expectation maximisation in one direction, for any of the models.

The models are stages of training, each of which starts from the tables of the one before.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordweft.core.align.ibm import hmm, model1, model2, model3
from wordweft.core.align.ibm.batches import Batch, IndexedBatch
from wordweft.core.align.ibm.fertility import Fertility, FertilityCounts
from wordweft.core.align.ibm.positions import Lengths, PositionCounts, PositionTable
from wordweft.core.align.ibm.smoothing import Smoothing
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.align.ibm.translation import add_counts
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.work import Work, shared_out

EStep = Callable[[Tables, Batch, Doubles], Expectation]


@dataclass(frozen=True)
class Stage:
    start: Callable[[Tables, Lengths], Tables]  # adds its own tables, uniform
    e_step: EStep
    decode: Callable[[Tables, Batch, Doubles], tuple[Expectation, Ids]]
    cost: float  # of an iteration, against Model 1's
    transfer: EStep | None = None  # an E-step of the stage before, which fills the new tables


def _start_model2(tables: Tables, lengths: Lengths) -> Tables:
    return replace(tables, alignment=PositionTable.uniform(False, lengths))


def _start_hmm(tables: Tables, lengths: Lengths) -> Tables:
    return Tables(tables.translation, jumps=hmm.uniform_jumps())


def _start_model3(tables: Tables, lengths: Lengths) -> Tables:
    fertility = Fertility.uniform(len(tables.translation.base))
    return replace(tables, fertility=fertility, distortion=PositionTable.uniform(True, lengths))


STAGES = {
    "Model 1": Stage(lambda tables, _: tables, model1.e_step, model1.decode, 1),
    "Model 2": Stage(_start_model2, model2.e_step, model2.decode, 2),
    "HMM": Stage(_start_hmm, hmm.e_step, hmm.decode, 5),
    "Model 3": Stage(_start_model3, model3.e_step, model3.decode, 5, model3.transfer),
}


@dataclass(frozen=True, eq=False)
class DirectionData:
    """What one direction learns from."""

    shards: Sequence[IndexedBatch]
    given_slots: Ids  # word pairs from the dictionary and the checked pairs
    given_counts: Doubles
    smoothing: Smoothing
    threads: int | None = None


class Iteration(NamedTuple):
    tables: Tables
    perplexity: float  # per target word, under the tables that the iteration began with
    held_out_perplexity: float | None


def iterate(
    tables: Tables, e_step: EStep, direction: DirectionData, count_held_out: bool = False
) -> Work[Iteration]:
    """One E-step and one M-step. Counts are added in corpus order, whatever the threads."""

    def visit(shard: IndexedBatch) -> tuple[IndexedBatch, Expectation]:
        t = tables.translation.cells(shard.batch, shard.slots)
        return shard, e_step(tables, shard.batch, t)

    counts = ExpectedCounts(tables)
    add_counts(direction.given_slots, direction.given_counts, counts.translation)
    trained, held_out = Likelihood(), Likelihood()

    def collect(visited: tuple[IndexedBatch, Expectation]) -> None:
        shard, expectation = visited
        (held_out if shard.held_out else trained).add(shard.batch, expectation)
        if count_held_out or not shard.held_out:
            counts.add(shard, expectation)

    yield from shared_out("Counting", visit, direction.shards, collect, direction.threads)
    new = yield from m_step(tables, counts, direction)
    return Iteration(new, trained.perplexity, held_out.perplexity if held_out.words else None)


class ExpectedCounts:
    """Expected counts for each table that the model has."""

    def __init__(self, tables: Tables) -> None:
        self.translation = np.zeros(len(tables.translation.entries))
        self.positions = PositionCounts.none(tables.alignment.lengths) if tables.alignment else None
        self.jumps = None if tables.jumps is None else np.zeros_like(tables.jumps)
        fertility = tables.fertility
        self.fertility = FertilityCounts(np.zeros(fertility.n.shape)) if fertility else None

    def add(self, shard: IndexedBatch, expectation: Expectation) -> None:
        add_counts(shard.slots, expectation.posteriors, self.translation)
        if self.positions:
            self.positions.add(shard.batch, expectation.posteriors)
        if self.jumps is not None and expectation.jumps is not None:
            self.jumps += expectation.jumps
        if self.fertility and expectation.fertilities is not None:
            self.fertility.add(shard.batch, expectation.fertilities)


def m_step(tables: Tables, counts: ExpectedCounts, direction: DirectionData) -> Work[Tables]:
    smoothing, positions = direction.smoothing, counts.positions
    t = yield from tables.translation.estimated(counts.translation, smoothing, direction.threads)
    a, d = (
        table.estimated(positions, smoothing.position) if table and positions else None
        for table in (tables.alignment, tables.distortion)
    )
    jumps = None if counts.jumps is None else hmm.estimated_jumps(counts.jumps, smoothing.jump)
    n = Fertility.estimated(counts.fertility, smoothing) if counts.fertility else None
    return Tables(translation=t, alignment=a, jumps=jumps, fertility=n, distortion=d)


@dataclass
class Likelihood:
    log_likelihood: float = 0.0
    words: int = 0

    def add(self, batch: Batch, expectation: Expectation) -> None:
        self.log_likelihood += float(expectation.log_likelihoods.sum())
        self.words += len(batch.target)

    @property
    def perplexity(self) -> float:
        return math.exp(-self.log_likelihood / self.words)
