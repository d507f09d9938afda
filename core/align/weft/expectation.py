"""The E-step: what the parameters make of one shard's pairs."""

from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft import order
from wordweft.core.align.weft.agreement import Cells, Posteriors, believed
from wordweft.core.align.weft.grid import Layout, transposed
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, Text
from wordweft.core.align.weft.translation import Lifts, lifts_of
from wordweft.core.arrays import Floats
from wordweft.core.links.links import Links

NOISE: Final = 0.02  # the lift that any two words have
NULL_ODDS: Final = 0.065  # that the average word has no link


class Order(Enum):
    DIAGONAL = auto()
    HMM = auto()


# The least sum of a cell's two posteriors that is kept, and the least product that is counted.
# The diagonal spreads its belief thinly, and would learn nothing from long pairs by the HMM's rule.
FLOOR: Final = {Order.DIAGONAL: 0.02, Order.HMM: 0.04}
LEAST_COUNT: Final = {Order.DIAGONAL: 0.005, Order.HMM: 0.02}


class Beliefs(NamedTuple):
    cells: Cells
    forward: Floats  # the log lift of each target sentence, given its source
    reverse: Floats
    order: Order

    def mean(self) -> Links:
        return self.cells.links((self.cells.forward + self.cells.reverse) / 2)

    def agreed(self, tentative: bool = False) -> Links:
        """The product of the two posteriors (Liang, Taskar and Klein 2006).

        Before anything is known the two agree on nothing, so `tentative` takes its square root.
        """
        product = self.cells.forward * self.cells.reverse
        links = self.cells.links(np.sqrt(product) if tentative else product)
        return links.where(links.confidence > LEAST_COUNT[self.order])


def expect(parameters: Parameters, shard: Shard, model: Order) -> Beliefs:
    source, target = shard.source, shard.target
    across = Layout.of(source.sentences, target.sentences)
    down = Layout.of(target.sentences, source.sentences)
    lifts = lifts_of(parameters.tables, shard, across)
    source_weights, source_nulls = _habits(parameters.source, source, model)
    target_weights, target_nulls = _habits(parameters.target, target, model)
    if model is Order.HMM and len(shard.believed.source):
        _discourage_crowding(shard.believed, across, lifts, source_weights, target_weights)
    forward = Posteriors(transposed(lifts.forward, across, down), down, target_nulls)
    reverse = Posteriors(lifts.reverse, across, source_nulls)
    forward_fit = _infer(forward, source_weights, model, parameters.source.jumps, source)
    reverse_fit = _infer(reverse, target_weights, model, parameters.target.jumps, target)
    return Beliefs(believed(forward, reverse, FLOOR[model]), forward_fit, reverse_fit, model)


def _habits(language: Language, text: Text, model: Order) -> tuple[Floats, Floats]:
    """For each token, its weight as a partner and its odds of having none.

    The diagonal links function words poorly, and would only learn to link them less and less.
    """
    if model is Order.DIAGONAL:
        return np.ones(len(text), np.float32), np.full(len(text), NULL_ODDS, np.float32)
    words = text.known
    return language.fertility.take(words), NULL_ODDS * language.solitude.take(words)


def _discourage_crowding(
    links: Links, layout: Layout, lifts: Lifts, source_weights: Floats, target_weights: Floats
) -> None:
    """Weigh each cell by exp(1/2 - the other links that its explaining word had last time)."""
    rows = links.rows()
    for weights, tokens in (
        (source_weights, layout.rows.take(rows) + links.source),
        (target_weights, layout.columns.take(rows) + links.target),
    ):
        taken = np.bincount(tokens, links.confidence, len(weights))
        weights *= np.exp(0.5 - taken, dtype=np.float32)
    cells = layout.starts.take(rows) + links.source * layout.widths.take(rows) + links.target
    for direction in lifts:
        direction[cells] *= np.exp(links.confidence)


def _infer(
    direction: Posteriors, weights: Floats, model: Order, jumps: Floats, given: Text
) -> Floats:
    """Turn one direction's lifts into its posteriors. Returns each sentence's log lift."""
    order.weigh(direction.cells, direction.layout, weights, np.float32(NOISE))
    if model is Order.DIAGONAL:
        likelihoods = order.diagonal(*direction)
    else:
        likelihoods = order.hmm(*direction, jumps, given.kinds)
    return np.add.reduceat(np.log(likelihoods / (1 + NULL_ODDS)), direction.layout.rows[:-1])
