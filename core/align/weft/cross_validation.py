"""Keep the rescoring weights only if cross-validation shows that they help."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.rescoring import LabelledCells, fit
from wordweft.core.arrays import Doubles, Floats, Longs

FOLDS: Final = 5
MOST_PAIRS: Final = 200  # to cross-validate: what helps with these helps with more
SURE: Final = 1.4  # the logit of a link that is seldom wrong: a confidence of 0.8
# The share of sure links that may be passed over, with both their words left unlinked. It is under
# 0.1 in whole gold sets, and over 0.2 if a quarter of the links are missing.
MOST_SKIPPED_IN_A_PAIR: Final = 0.3
MOST_SKIPPED: Final = 0.08
SHARPNESS: Final = 3  # of the soft threshold, in logits


def validated_weights(parts: Sequence[LabelledCells]) -> Floats | None:
    """Learned from the pairs that look finished. None if they show no sure gain."""
    if not parts:
        return None
    examples = LabelledCells(*(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))
    examples = examples.take(_finished(examples))
    if len(examples.cells) < FOLDS:
        return None
    pairs = np.arange(len(examples.cells))
    return fit(examples) if _helps(examples.take(pairs[:: 1 + len(pairs) // MOST_PAIRS])) else None


def _finished(examples: LabelledCells) -> Longs:
    sure = examples.logits > SURE
    skipped = examples.by_pair(sure & examples.untouched)
    few = skipped <= MOST_SKIPPED_IN_A_PAIR * examples.by_pair(sure)
    return np.flatnonzero(few & (examples.links > 0))


def _helps(examples: LabelledCells) -> bool:
    before, after = examples.logits, _cross_validated(examples)
    # Links left out by a rule, such as punctuation's, are foreseen. Others are work left undone.
    sure = (before > SURE) & (after > 0)
    if (sure & examples.untouched).sum() > MOST_SKIPPED * sure.sum():
        return False
    # Few cells cross the threshold, so a soft one measures the gain with far less noise. But it
    # also rewards mere sureness, so some links must change, and be no worse for it.
    soft = _gain(examples, logistic(SHARPNESS * after) - logistic(SHARPNESS * before))
    changed = 1.0 * (after > 0) - (before > 0)
    needed = 2.5 + 20 / len(examples.cells)  # few pairs need more proof
    return soft > needed and bool(changed.any()) and _gain(examples, changed) > -1


def _cross_validated(examples: LabelledCells) -> Floats:
    """Each cell's logit, as corrected by the pairs of the other folds."""
    logits, folds = examples.logits.copy(), np.arange(len(examples.cells)) % FOLDS
    for fold in range(FOLDS):
        weights = fit(examples.take(np.flatnonzero(folds != fold)))
        held_out = np.repeat(folds == fold, examples.cells)
        logits[held_out] += weights[examples.features[:, held_out]].sum(axis=0)
    return logits


def _gain(examples: LabelledCells, added: Floats | Doubles) -> float:
    """What adding so much of each cell does for the F-measure, in standard errors.

    F rises just if what is added is right more often than F / 2.
    """
    chosen = examples.logits > 0
    half_f = (chosen & examples.linked).sum() / (chosen.sum() + examples.links.sum())
    gains = examples.by_pair(added * (examples.linked - half_f))
    return float(gains.mean() * np.sqrt(len(gains)) / (gains.std(ddof=1) + 1e-9))
