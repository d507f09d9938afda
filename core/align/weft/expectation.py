"""The E-step: what the parameters make of one shard's pairs."""

from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.model import Evidence
from wordweft.core.align.weft import order
from wordweft.core.align.weft.agreement import Cells, Posteriors, believed
from wordweft.core.align.weft.grid import Layout, transposed
from wordweft.core.align.weft.parameters import KINDS, Language, Parameters
from wordweft.core.align.weft.shard import Shard, Text
from wordweft.core.align.weft.translation import Lifts, refine
from wordweft.core.arrays import Floats

LOOK_ALIKE: Final = 0.3  # added to t for two words that are spelt the same
LOOK_ALIKE_POWER: Final = 6
NOISE: Final = 0.02  # the lift that any two words have
NULL_ODDS: Final = 0.065
FLOOR: Final = 0.04  # the least sum of a cell's two posteriors that is kept


class Order(Enum):
    DIAGONAL = auto()
    HMM = auto()


class Beliefs(NamedTuple):
    cells: Cells
    forward: Floats  # the log lift of each target sentence, given its source
    reverse: Floats

    def evidence(self, shard: Shard) -> Evidence:
        candidates = self.cells.links((self.cells.forward + self.cells.reverse) / 2)
        tokens = shard.source.sentences.lengths + shard.target.sentences.lengths
        scores = 1 / (1 + np.exp(-(self.forward + self.reverse) / tokens))
        return Evidence(candidates.replaced(shard.pins), scores.astype(np.float32))


def expect(parameters: Parameters, shard: Shard, model: Order, floor: float = FLOOR) -> Beliefs:
    source, target = shard.source, shard.target
    across = Layout.of(source.sentences, target.sentences)
    down = Layout.of(target.sentences, source.sentences)
    lifts = lifts_of(parameters, shard, across)
    emissions = transposed(lifts.forward, across, down)
    forward, forward_fit = _posteriors(
        emissions, down, model, parameters.source, source, parameters.target, target
    )
    reverse, reverse_fit = _posteriors(
        lifts.reverse, across, model, parameters.target, target, parameters.source, source
    )
    return Beliefs(believed(forward, reverse, floor), forward_fit, reverse_fit)


def lifts_of(parameters: Parameters, shard: Shard, layout: Layout) -> Lifts:
    """Start from the words' looks, and refine from the coarsest level to whole words."""
    lifts = Lifts(*np.ones((2, layout.size), np.float32))
    alike = shard.look_alikes(layout)
    bonus = LOOK_ALIKE * alike.likeness**LOOK_ALIKE_POWER
    lifts.forward[alike.cells] += bonus / shard.target.reading.shares[alike.target]
    lifts.reverse[alike.cells] += bonus / shard.source.reading.shares[alike.source]
    for level, table in reversed(list(enumerate(parameters.tables))):
        keys = shard.source.keys(level).words, shard.target.keys(level).words
        refine(lifts, layout, table, *keys, shard.own)
    return lifts


def _posteriors(
    cells: Floats,
    layout: Layout,
    model: Order,
    given_language: Language,
    given: Text,
    explained_language: Language,
    explained: Text,
) -> tuple[Posteriors, Floats]:
    """One direction's posteriors, made from its lifts in place, and each sentence's log lift."""
    givens = given.keys(0).words
    order.weigh(cells, layout, given_language.fertility.take(givens), np.float32(NOISE))
    nulls = NULL_ODDS * explained_language.solitude.take(explained.keys(0).words)
    if model is Order.DIAGONAL:
        likelihoods = order.diagonal(cells, layout, nulls)
    else:
        kinds = np.minimum(givens, min(KINDS, len(given_language.vocabulary.words)))
        likelihoods = order.hmm(cells, layout, nulls, given_language.jumps, kinds)
    fit = np.add.reduceat(np.log(likelihoods / (1 + NULL_ODDS)), layout.rows[:-1])
    return Posteriors(cells, layout, nulls), fit


def agreed(beliefs: Beliefs, shard: Shard, first: bool) -> Links:
    """The links to count: the product of the two posteriors (Liang, Taskar and Klein 2006).

    The first pass knows too little to agree on anything, so it counts their geometric mean.
    """
    product = beliefs.cells.forward * beliefs.cells.reverse
    links = beliefs.cells.links(np.sqrt(product) if first else product)
    return links.where((links.confidence > 0.02) | (links.flags > 0)).replaced(shard.pins)
