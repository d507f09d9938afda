"""The E-step: what the parameters make of one shard's pairs."""

from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.weft import order
from wordweft.core.align.weft.agreement import Cells, Posteriors, believed
from wordweft.core.align.weft.grid import Layout, transposed
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, Text
from wordweft.core.align.weft.translation import Lifts, refine
from wordweft.core.arrays import Floats

LOOK_ALIKE: Final = 0.3  # added to t for two words that are spelt the same
LOOK_ALIKE_POWER: Final = 6
NOISE: Final = 0.02  # the lift that any two words have
NULL_ODDS: Final = 0.065  # that the average word has no link
FLOOR: Final = 0.04  # the least sum of a cell's two posteriors that is kept
LEAST_COUNT: Final = 0.02
CROWD = 1.0
CROWD0 = 0.5


class Order(Enum):
    DIAGONAL = auto()
    HMM = auto()


class Beliefs(NamedTuple):
    cells: Cells
    forward: Floats  # the log lift of each target sentence, given its source
    reverse: Floats

    def mean(self) -> Links:
        return self.cells.links((self.cells.forward + self.cells.reverse) / 2)

    def agreed(self, tentative: bool = False) -> Links:
        """The product of the two posteriors (Liang, Taskar and Klein 2006).

        Before anything is known the two agree on nothing, so `tentative` takes its square root.
        """
        product = self.cells.forward * self.cells.reverse
        links = self.cells.links(np.sqrt(product) if tentative else product)
        return links.where(links.confidence > LEAST_COUNT)


def expect(parameters: Parameters, shard: Shard, model: Order) -> Beliefs:
    source, target = shard.source, shard.target
    across = Layout.of(source.sentences, target.sentences)
    down = Layout.of(target.sentences, source.sentences)
    lifts = lifts_of(parameters, shard, across)
    source_weights = parameters.source.fertility.take(source.known)
    target_weights = parameters.target.fertility.take(target.known)
    if model is Order.HMM and len(shard.believed.source):
        _discourage_crowding(shard.believed, across, lifts, source_weights, target_weights)
    emissions = transposed(lifts.forward, across, down)
    forward, forward_fit = _posteriors(
        Posteriors(emissions, down, _nulls(parameters.target, target)),
        source_weights,
        model,
        parameters.source.jumps,
        source,
    )
    reverse, reverse_fit = _posteriors(
        Posteriors(lifts.reverse, across, _nulls(parameters.source, source)),
        target_weights,
        model,
        parameters.target.jumps,
        target,
    )
    return Beliefs(believed(forward, reverse, FLOOR), forward_fit, reverse_fit)


def lifts_of(parameters: Parameters, shard: Shard, layout: Layout) -> Lifts:
    """Start from the words' looks, and refine from the coarsest level to whole words."""
    lifts = Lifts(*np.ones((2, layout.size), np.float32))
    alike = shard.look_alikes(layout)
    bonus = LOOK_ALIKE * alike.likeness**LOOK_ALIKE_POWER
    lifts.forward[alike.cells] += bonus / shard.target.reading.shares[alike.target]
    lifts.reverse[alike.cells] += bonus / shard.source.reading.shares[alike.source]
    refine(lifts, layout, parameters.tables, shard)
    return lifts


def _discourage_crowding(
    links: Links, layout: Layout, lifts: Lifts, source_weights: Floats, target_weights: Floats
) -> None:
    """Weigh each cell by exp(1/2 - the other links that its explaining word had last time)."""
    rows = links.rows()
    for weights, tokens in (
        (source_weights, layout.rows.take(rows) + links.source),
        (target_weights, layout.columns.take(rows) + links.target),
    ):
        weights *= np.exp(
            CROWD * (CROWD0 - np.bincount(tokens, links.confidence, len(weights))), dtype=np.float32
        )
    cells = layout.starts.take(rows) + links.source * layout.widths.take(rows) + links.target
    for direction in lifts:
        direction[cells] *= np.exp(CROWD * links.confidence)


def _nulls(language: Language, explained: Text) -> Floats:
    return NULL_ODDS * language.solitude.take(explained.known)


def _posteriors(
    emissions: Posteriors, weights: Floats, model: Order, jumps: Floats, given: Text
) -> tuple[Posteriors, Floats]:
    """One direction's posteriors, made in place, and each sentence's log lift."""
    order.weigh(emissions.cells, emissions.layout, weights, np.float32(NOISE))
    if model is Order.DIAGONAL:
        likelihoods = order.diagonal(*emissions)
    else:
        likelihoods = order.hmm(*emissions, jumps, given.kinds)
    logs = np.log(likelihoods / (1 + NULL_ODDS))
    return emissions, np.add.reduceat(logs, emissions.layout.rows[:-1])
