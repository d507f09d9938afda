"""From a last pass's beliefs to the confidences that the user sees."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.align.links import Links
from wordweft.core.align.model import Evidence
from wordweft.core.align.weft.attachment import attached
from wordweft.core.align.weft.expectation import Beliefs
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.arrays import Floats


def judge(parameters: Parameters, shard: Shard, beliefs: Beliefs) -> Evidence:
    chances = parameters.source.attachment, parameters.target.attachment
    candidates = attached(beliefs.mean(), shard, *chances)
    return Evidence(candidates.replaced(shard.pins), _pair_scores(shard, beliefs))


def joined(parts: Sequence[Evidence]) -> Evidence:
    candidates = Links.joined([part.candidates for part in parts])
    return Evidence(candidates, np.concatenate([part.pair_scores for part in parts]))


def _pair_scores(shard: Shard, beliefs: Beliefs) -> Floats:
    tokens = shard.source.sentences.lengths + shard.target.sentences.lengths
    return (1 / (1 + np.exp(-(beliefs.forward + beliefs.reverse) / tokens))).astype(np.float32)
