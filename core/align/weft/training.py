"""Train weft by EM, in both directions at once.

The state is a sparse list of links for each pair. The M-step adds those lists up into counts, and
the E-step aligns each pair anew by the counts of all the other pairs.
"""

from functools import partial
from typing import Final

import numpy as np

from wordweft.core.align.model import DecodedPairs, Snapshot, Trained, TrainingData
from wordweft.core.align.weft.calibration import decode, with_rescoring
from wordweft.core.align.weft.expectation import Distortion, Posteriors, e_step
from wordweft.core.align.weft.maximisation import (
    ShardCounts,
    SufficientStatistics,
    counts_of,
    m_step,
)
from wordweft.core.align.weft.model import WeftModel
from wordweft.core.align.weft.packing import PackedLinks
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.schedule import Pass, passes_of, strides_for
from wordweft.core.align.weft.shard import SHARD_CELLS, Shard, padded_cells
from wordweft.core.align.weft.state import EmState
from wordweft.core.links.links import Links
from wordweft.core.memory import release_after
from wordweft.core.work import Work, portion, shared_out, usable_cores, waiting

WORTH_SHOWING: Final = 0.05  # in a snapshot of the diagonal, where most cells have some mass


def train(data: TrainingData) -> Work[Trained]:
    release_after(len(data.corpus.source.form_ids))  # reading the text
    state = yield from waiting("Preparing", 0, partial(EmState.of, data))
    *passes, last = passes_of(data, state.shards)
    parameters = m_step(SufficientStatistics(*state.vocabularies), state.dictionary)
    snapshots = []

    for this in passes:
        is_rough = this is passes[-1] and this.distortion is Distortion.HMM
        parameters = yield from waiting(
            this.stage, this.start, partial(parameters.for_one_pass, is_rough)
        )
        snapshots += yield from _snapshot(parameters, this, state)
        statistics = SufficientStatistics(*state.vocabularies)
        yield from this.e_step(parameters, partial(_count, this), statistics.add)
        del parameters  # its tables would double the M-step's memory
        estimate = partial(m_step, statistics, state.dictionary)
        parameters = yield from waiting(this.stage, this.end, estimate)

    fit_rescoring = partial(with_rescoring, parameters, state)
    model = WeftModel((yield from waiting(last.stage, last.start, fit_rescoring)))
    parameters = yield from waiting(last.stage, last.start, model.parameters.for_one_pass)
    snapshots += yield from _snapshot(parameters, last, state)
    decoded = DecodedPairs()
    yield from last.e_step(parameters, partial(decode, parameters), decoded.add)
    return Trained(model, decoded.whole(), tuple(snapshots))


def memory_needed(data: TrainingData) -> int:
    """The words, the links of the first pass or of the last, and the matrices in hand."""
    source, target = data.corpus.source.lengths, data.corpus.target.lengths
    cells, tokens = padded_cells(source, target), source.sum() + target.sum()
    first_tokens = tokens / strides_for(cells.sum())[0]
    words = len(data.corpus.source.words) + len(data.corpus.target.words)
    in_hand = np.sort(cells)[-(data.threads or usable_cores()) :] + SHARD_CELLS
    return int(30e6 + 800 * words + max(260 * first_tokens, 20 * tokens) + 25 * in_hand.sum())


def _count(this: Pass, shard: Shard, posteriors: Posteriors) -> ShardCounts:
    """The shard's expected counts. It keeps them, to leave them out in the next pass."""
    agreed = posteriors.agreed(this.tentative)
    shard.previous = PackedLinks.of(agreed)
    shard.counted = PackedLinks.of(shard.with_pins(agreed)) if shard.pins else shard.previous
    return counts_of(shard, shard.with_pins(posteriors.mean()) if this.teaches(shard) else None)


def _snapshot(parameters: Parameters, this: Pass, state: EmState) -> Work[list[Snapshot]]:
    """The watched pairs' cells in this pass, whether or not its sample holds them."""

    def look(shard: Shard) -> Links:
        posteriors = e_step(parameters, shard, this.distortion)
        if this.distortion is Distortion.HMM:
            return decode(parameters, shard, posteriors).candidates
        cells = posteriors.mean()
        return cells.where((cells.confidence > WORTH_SHOWING) | (cells.flags > 0))

    parts: list[Links] = []
    if watched := (yield from waiting(this.stage, this.start, state.watched)):
        work = shared_out(this.stage, look, watched, parts.append, this.threads)
        yield from portion(work, this.start, this.start)
    return [Snapshot(this.label, Links.joined(parts))] if parts else []
