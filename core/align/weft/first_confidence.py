"""The confidences of a stored model that has no weights for `confidence`. No new model uses this.

Its table of attachments runs by side of the head, function word, and the partner's ending.
"""

from dataclasses import replace
from typing import Final

import numpy as np

from wordweft.core.align.weft.attachment import STEPS, BestLinks, shared_cells
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.vocabulary import ENDINGS, FUNCTION_WORDS
from wordweft.core.links.links import Links

LEAST_SHARE: Final = 0.05  # of a neighbour's link, to make a new candidate


def first_confidences(parameters: Parameters, shard: Shard, mean: Links) -> Links:
    """The mean posteriors, raised by attachment. Odds above even are taken to their square root."""
    tables = parameters.source.attachment, parameters.target.attachment
    keys, shares = [], []
    for swapped, side in enumerate(BestLinks.of(mean, shard)):
        endings = (shard.source if swapped else shard.target).features.endings
        for number, step in enumerate(STEPS):
            tokens, heads = side.beside(np.flatnonzero(~side.linked), step)
            strengths, kinds = side.strengths.take(tokens), side.kinds.take(tokens)
            places = (number * FUNCTION_WORDS + kinds) * (ENDINGS + 1) + endings[side.words[heads]]
            chance = tables[swapped].take(places, mode="clip")
            chance *= (1 - strengths) * (kinds < FUNCTION_WORDS)
            leaning = strengths * (side.partners.take(tokens) == side.partners.take(heads))
            share = (chance + leaning - chance * leaning) * side.strengths.take(heads)
            kept = share > LEAST_SHARE
            keys.append(shared_cells(side, tokens[kept], heads[kept], swapped))
            shares.append(share[kept])
    links, places = mean.with_cells(np.concatenate(keys))
    doubt = 1 - links.confidence
    np.multiply.at(doubt, places, 1 - np.concatenate(shares))
    raised = (1 - doubt).clip(0, 1)
    sure, unsure = np.sqrt(raised), np.sqrt(1 - raised)
    return replace(links, confidence=np.minimum(raised, sure / (sure + unsure)))
