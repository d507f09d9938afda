"""From a pass's beliefs to the confidences and scores that the user sees."""

from dataclasses import replace

import numpy as np

from wordweft.core.align.model import Evidence
from wordweft.core.align.weft import conventions
from wordweft.core.align.weft.attachment import attached
from wordweft.core.align.weft.course import Course
from wordweft.core.align.weft.expectation import Beliefs, Order, expect
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.validation import validated_conventions
from wordweft.core.arrays import Floats
from wordweft.core.links.links import Links


def judge(parameters: Parameters, shard: Shard, beliefs: Beliefs) -> Evidence:
    candidates = _candidates(parameters, shard, beliefs)
    if parameters.conventions is not None:
        candidates = conventions.corrected(candidates, shard, parameters.conventions)
    forward = beliefs.forward / shard.target.sentences.lengths
    reverse = beliefs.reverse / shard.source.sentences.lengths
    lifts = np.column_stack((forward, reverse)).astype(np.float16)
    return Evidence(candidates.replaced(shard.pins), _pair_scores(shard, beliefs), lifts)


def with_conventions(parameters: Parameters, course: Course) -> Parameters:
    """Align the checked pairs as if they were not, and learn from the difference."""
    examples = [
        conventions.examples_of(_candidates(parameters, s, expect(parameters, s, Order.HMM)), s)
        for s in course.checked()
    ]
    return replace(parameters, conventions=validated_conventions(examples))


def _candidates(parameters: Parameters, shard: Shard, beliefs: Beliefs) -> Links:
    chances = parameters.source.attachment, parameters.target.attachment
    links = attached(beliefs.mean(), shard, *chances)
    return replace(links, confidence=_tempered(links.confidence.clip(0, 1)))


def _tempered(posteriors: Floats) -> Floats:
    """EM grows too sure of what it believes: odds above even are taken to their square root."""
    sure, unsure = np.sqrt(posteriors), np.sqrt(1 - posteriors)
    return np.minimum(posteriors, sure / (sure + unsure))


def _pair_scores(shard: Shard, beliefs: Beliefs) -> Floats:
    """A half where the average word is as likely given the other side as it is by chance."""
    tokens = shard.source.sentences.lengths + shard.target.sentences.lengths
    return (1 / (1 + np.exp(-(beliefs.forward + beliefs.reverse) / tokens))).astype(np.float32)
