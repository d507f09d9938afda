"""The E-step: the link posteriors of one shard's pairs, in both directions."""

from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.posteriors import posteriors_of
from wordweft.core.align.weft.priors import Lifts
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.translation import lifts_of
from wordweft.core.arrays import Doubles
from wordweft.core.links.links import Links


class Distortion(Enum):
    DIAGONAL = auto()
    HMM = auto()


# The least sum of a cell's two posteriors that is kept, and the least product that is counted.
# The diagonal has flat posteriors, and would learn nothing from long pairs by the HMM's rule.
FLOOR: Final = {Distortion.DIAGONAL: 0.02, Distortion.HMM: 0.04}
LEAST_COUNT: Final = {Distortion.DIAGONAL: 0.005, Distortion.HMM: 0.02}
# Two posteriors with a smaller sum cannot have such a product.
AGREED_FLOOR: Final = {kind: 1.99 * least**0.5 for kind, least in LEAST_COUNT.items()}


class Posteriors(NamedTuple):
    cells: Cells
    forward: Doubles  # the log lift of each target sentence, given its source
    reverse: Doubles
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


def e_step(
    parameters: Parameters, shard: Shard, distortion: Distortion, agreed_only: bool = False
) -> Posteriors:
    """With `agreed_only`, it leaves out cells whose product is too small to be counted."""
    layout = CellLayout.of(shard.source.sentences, shard.target.sentences)
    penalised = distortion is Distortion.HMM and len(shard.previous.source) > 0
    previous = shard.previous.links() if penalised else None
    lifts = lifts_of(parameters, shard, layout)
    floor = (AGREED_FLOOR if agreed_only else FLOOR)[distortion]
    return _posteriors(parameters, shard, layout, lifts, distortion, floor, previous)


def settled_e_step(parameters: Parameters, shard: Shard) -> Posteriors:
    """Of new text: aligned twice, as in training, so that it is known which words are taken."""
    layout = CellLayout.of(shard.source.sentences, shard.target.sentences)
    given = parameters, shard, layout, lifts_of(parameters, shard, layout), Distortion.HMM
    first = _posteriors(*given, AGREED_FLOOR[Distortion.HMM])
    return _posteriors(*given, FLOOR[Distortion.HMM], first.agreed())


def _posteriors(
    parameters: Parameters,
    shard: Shard,
    layout: CellLayout,
    lifts: Lifts,
    distortion: Distortion,
    floor: float,
    previous: Links | None = None,
) -> Posteriors:
    how = distortion is Distortion.HMM, floor, previous
    cells, (forward, reverse) = posteriors_of(parameters, shard, layout, lifts, *how)
    return Posteriors(cells, forward, reverse, distortion)
