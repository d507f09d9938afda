"""Train weft by EM, in both directions at once.

The state is a sparse list of links for each pair. The M-step adds those lists up into counts, and
the E-step aligns each pair anew by the counts of all the other pairs.
"""

from functools import partial
from typing import Final

import numpy as np

from wordweft.core.align.model import Evidence, Lesson, Snapshot, Trained
from wordweft.core.align.weft.checked import with_pins
from wordweft.core.align.weft.course import Course
from wordweft.core.align.weft.expectation import Beliefs, Order, expect
from wordweft.core.align.weft.judgement import judge, with_conventions
from wordweft.core.align.weft.maximisation import Statistics, Tally, statistics_of
from wordweft.core.align.weft.model import WeftModel
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.schedule import Pass, passes_of, stride_for
from wordweft.core.align.weft.shard import SHARD_CELLS, Shard, padded_cells
from wordweft.core.links.links import Links
from wordweft.core.work import Work, in_order, usable_cores, waiting

MODEL = WeftModel
WORTH_SHOWING: Final = 0.05  # in a snapshot of the diagonal, where most cells have a little belief


def train(lesson: Lesson) -> Work[Trained]:
    course = yield from waiting("Preparing", 0, partial(Course.of, lesson))
    *learning, last = passes_of(lesson, course.shards)
    parameters = Tally(*course.vocabularies).parameters(course.dictionary)
    snapshots = []

    for this in learning:
        snapshots += yield from _watch(parameters, this, course)
        tally = Tally(*course.vocabularies)
        yield from this.expect(parameters, partial(_learn, this), tally.add)  # the E-step
        maximise = partial(tally.parameters, course.dictionary)
        parameters = yield from waiting(this.stage, this.end, maximise)  # the M-step

    study = partial(with_conventions, parameters, course)
    parameters = yield from waiting(last.stage, last.start, study)
    snapshots += yield from _watch(parameters, last, course)
    parts: list[Evidence] = []
    yield from last.expect(parameters, partial(_conclude, parameters), parts.append)
    evidence = yield from waiting(last.stage, 1, partial(Evidence.joined, parts))
    return Trained(WeftModel(parameters), evidence, tuple(snapshots))


def memory_needed(lesson: Lesson) -> int:
    """The links of the first pass or of the last, and the matrices of the shards in hand."""
    source, target = lesson.corpus.source.lengths, lesson.corpus.target.lengths
    cells, tokens = padded_cells(source, target), source.sum() + target.sum()
    sampled_tokens = tokens / stride_for(cells.sum() / SHARD_CELLS)
    in_hand = np.sort(cells)[-(lesson.threads or usable_cores()) :] + SHARD_CELLS
    return int(30e6 + max(600 * sampled_tokens, 30 * tokens) + 25 * in_hand.sum())


def _learn(this: Pass, shard: Shard, beliefs: Beliefs) -> Statistics:
    shard.believed = beliefs.agreed(this.tentative)
    shard.counted = with_pins(shard.believed, shard)
    return statistics_of(shard, with_pins(beliefs.mean(), shard))


def _conclude(parameters: Parameters, shard: Shard, beliefs: Beliefs) -> Evidence:
    shard.forget()
    return judge(parameters, shard, beliefs)


def _watch(parameters: Parameters, this: Pass, course: Course) -> Work[list[Snapshot]]:
    """What the pass makes of the watched pairs, whether or not its sample holds them."""

    def look(shard: Shard) -> Links:
        beliefs = expect(parameters, shard, this.order)
        if this.order is Order.HMM:
            return judge(parameters, shard, beliefs).candidates
        cells = beliefs.mean()
        return cells.where((cells.confidence > WORTH_SHOWING) | (cells.flags > 0))

    def look_at_all() -> list[Links]:
        return list(in_order(look, course.watched(), this.threads))

    parts = yield from waiting(this.stage, this.start, look_at_all)
    return [Snapshot(this.label, Links.joined(parts))] if parts else []
