"""The E-step: the link posteriors of one shard's pairs, in both directions."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft import hmm
from wordweft.core.align.weft.agreement import Cells, DirectionPosteriors, sparse_posteriors
from wordweft.core.align.weft.constants import Constants
from wordweft.core.align.weft.grid import CellLayout, aligned, transposed
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.priors import Lifts
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.translation import lifts_of
from wordweft.core.arrays import Doubles, Floats, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links

NOISE: Final = 0.02  # the lift that any two words have
NULL_ODDS: Final = 0.065  # that the average word has no link


class Distortion(Enum):
    DIAGONAL = auto()
    HMM = auto()


# The least sum of a cell's two posteriors that is kept, and the least product that is counted.
# The diagonal has flat posteriors, and would learn nothing from long pairs by the HMM's rule.
FLOOR: Final = {Distortion.DIAGONAL: 0.02, Distortion.HMM: 0.04}
LEAST_COUNT: Final = {Distortion.DIAGONAL: 0.005, Distortion.HMM: 0.02}


class Posteriors(NamedTuple):
    cells: Cells
    forward: Floats  # the log lift of each target sentence, given its source
    reverse: Floats
    distortion: Distortion

    def mean(self) -> Links:
        return self.cells.links((self.cells.forward + self.cells.reverse) / 2)

    def agreed(self, tentative: bool = False) -> Links:
        """The product of the two posteriors (Liang, Taskar and Klein 2006).

        Before anything is known the two agree on nothing, so `tentative` takes its square root.
        """
        product = self.cells.forward * self.cells.reverse
        links = self.cells.links(np.sqrt(product) if tentative else product)
        return links.where(links.confidence > LEAST_COUNT[self.distortion])


def e_step(parameters: Parameters, shard: Shard, distortion: Distortion) -> Posteriors:
    across = CellLayout.of(shard.source.sentences, shard.target.sentences)
    penalised = distortion is Distortion.HMM and len(shard.previous.source) > 0
    previous = shard.previous.links() if penalised else None
    lifts = lifts_of(parameters, shard, across)
    return _posteriors(parameters, shard, across, lifts, distortion, previous)


def settled_e_step(parameters: Parameters, shard: Shard) -> Posteriors:
    """Of new text: aligned twice, as in training, so that it is known which words are taken."""
    across = CellLayout.of(shard.source.sentences, shard.target.sentences)
    lifts, spare = lifts_of(parameters, shard, across), aligned(across.size)
    spare[:] = lifts.reverse
    first = _posteriors(parameters, shard, across, lifts._replace(reverse=spare), Distortion.HMM)
    return _posteriors(parameters, shard, across, lifts, Distortion.HMM, first.agreed())


def _posteriors(
    parameters: Parameters,
    shard: Shard,
    across: CellLayout,
    lifts: Lifts,
    distortion: Distortion,
    previous: Links | None = None,
) -> Posteriors:
    """The reverse lifts are overwritten; with `previous`, the forward ones too."""
    source, target = shard.source, shard.target
    down = CellLayout.of(target.sentences, source.sentences)
    source_weights, source_nulls = _priors(parameters.source, source, distortion)
    target_weights, target_nulls = _priors(parameters.target, target, distortion)
    if previous is not None:
        both = source_weights, target_weights
        _penalise_second_links(parameters.constants, previous, across, lifts, both)
    forward = DirectionPosteriors(transposed(lifts.forward, across, down), down, target_nulls)
    reverse = DirectionPosteriors(lifts.reverse, across, source_nulls)
    fits = []
    for direction, weights, language, given in (
        (forward, source_weights, parameters.source, source),
        (reverse, target_weights, parameters.target, target),
    ):
        hmm.weigh(direction.cells, direction.layout, weights, NOISE)
        if distortion is Distortion.DIAGONAL:
            likelihoods = hmm.diagonal(*direction)
        else:
            moves = language.jumps, language.arrivals, given.kinds
            likelihoods = hmm.forward_backward(*direction, *moves)
        logs = np.log(likelihoods / (1 + NULL_ODDS))
        fits.append(np.add.reduceat(logs, direction.layout.rows[:-1]))
        if previous is not None:
            fits[-1] -= _reward(parameters.constants, previous, direction)
    cells = sparse_posteriors(forward, reverse, FLOOR[distortion])
    return Posteriors(cells, fits[0], fits[1], distortion)


def _priors(language: Language, text: ShardSide, distortion: Distortion) -> tuple[Floats, Floats]:
    """For each token, its fertility and its null odds.

    The diagonal links function words poorly, and would only learn to link them less and less.
    """
    if distortion is Distortion.DIAGONAL:
        return np.ones(len(text), np.float32), np.full(len(text), NULL_ODDS, np.float32)
    words = text.known
    return language.fertility.take(words), NULL_ODDS * language.null_odds.take(words)


def _reward(constants: Constants, links: Links, direction: DirectionPosteriors) -> Floats:
    """Roughly, how far constants above 1 raised each pair's log lift, which is no evidence."""
    linked = np.add.reduceat(1 - direction.nulls, direction.layout.rows[:-1])
    kept = np.bincount(links.rows(), links.confidence, len(links)).astype(np.float32)
    return (constants.penalty - 1) / 2 * linked + (constants.persistence - constants.penalty) * kept


def _penalise_second_links(
    constants: Constants, links: Links, layout: CellLayout, lifts: Lifts, both: Sequence[Floats]
) -> None:
    """Weigh each word down by the links that it had last time, and those cells up again."""
    taken = np.zeros(len(both[0])), np.zeros(len(both[1]))
    rewards = np.exp(constants.persistence * links.confidence)
    columns = links.source, links.target, links.confidence, links.offsets
    _recall(*columns, layout, rewards, lifts, taken)
    for weights, own in zip(both, taken, strict=True):
        weights *= np.exp(constants.penalty * (0.5 - own), dtype=np.float32)


@kernel
def _recall(
    source: Positions,
    target: Positions,
    confidence: Floats,
    offsets: Longs,
    layout: CellLayout,
    rewards: Floats,
    lifts: Lifts,
    taken: tuple[Doubles, Doubles],
) -> None:
    """Add up each token's links, and multiply each link's cell by its reward."""
    for pair in range(len(layout.widths)):
        for n in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            taken[0][np.uint64(layout.rows[pair] + source[n])] += confidence[n]
            taken[1][np.uint64(layout.columns[pair] + target[n])] += confidence[n]
            cell = np.uint64(layout.starts[pair] + source[n] * layout.widths[pair] + target[n])
            lifts.forward[cell] *= rewards[n]
            lifts.reverse[cell] *= rewards[n]
