"""Decoding: from posteriors to the calibrated confidences and pair scores that the user sees."""

from dataclasses import replace

import numpy as np

from wordweft.core.align.model import Decoded, logistic
from wordweft.core.align.weft import rescoring
from wordweft.core.align.weft.confidence import confidences
from wordweft.core.align.weft.cross_validation import validated_weights
from wordweft.core.align.weft.evidence import evidence_of
from wordweft.core.align.weft.expectation import Distortion, Posteriors, e_step
from wordweft.core.align.weft.first_confidence import first_confidences
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.state import EmState
from wordweft.core.arrays import Floats
from wordweft.core.links.links import Links


def decode(parameters: Parameters, shard: Shard, posteriors: Posteriors) -> Decoded:
    """The end of a shard's last pass."""
    shard.forget()
    candidates = _candidates(parameters, shard, posteriors)
    if parameters.rescoring is not None:
        candidates = rescoring.rescored(candidates, shard, parameters.rescoring)
    forward = posteriors.forward / shard.target.sentences.lengths
    reverse = posteriors.reverse / shard.source.sentences.lengths
    lifts = np.column_stack((forward, reverse)).astype(np.float16)
    return Decoded(candidates.replaced(shard.pins), _pair_scores(shard, posteriors), lifts)


def with_rescoring(parameters: Parameters, state: EmState) -> Parameters:
    """Align the checked pairs as if they were not, and learn from the difference."""
    examples = []
    for shard in state.checked():
        candidates = _candidates(parameters, shard, e_step(parameters, shard, Distortion.HMM))
        examples.append(rescoring.labelled_cells(candidates, shard))
    return replace(parameters, rescoring=validated_weights(examples))


def _candidates(parameters: Parameters, shard: Shard, posteriors: Posteriors) -> Links:
    if not parameters.constants.cell_weights:
        return first_confidences(parameters, shard, posteriors.mean())
    links = confidences(evidence_of(parameters, shard, posteriors.cells), shard)
    for prior in parameters.priors:
        links = prior.vote(links, shard)
    return links


def _pair_scores(shard: Shard, posteriors: Posteriors) -> Floats:
    """A half where the average word is as likely given the other side as it is by chance."""
    tokens = shard.source.sentences.lengths + shard.target.sentences.lengths
    return logistic((posteriors.forward + posteriors.reverse) / tokens).astype(np.float32)
