"""Keep the rescoring weights only as far as cross-validation shows that they help."""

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
# What is learned from so many cells counts for half; a pair has some 60. The model knows the usual
# conventions already, so much of what a few pairs add is noise, unless they follow a plain rule.
CAUTIOUS: Final = 2000
BOLD: Final = 600
PLAIN_RULE: Final = 3  # standard errors by which the bold links must be the better


def validated_weights(parts: Sequence[LabelledCells]) -> Floats | None:
    """Learned from the pairs that look finished. None if they show no sure gain."""
    if not parts:
        return None
    examples = LabelledCells(*(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))
    examples = examples.take(_finished(examples))
    if len(examples.cells) < FOLDS:
        return None
    pairs = np.arange(len(examples.cells))
    sample = examples.take(pairs[:: 1 + len(pairs) // MOST_PAIRS])
    corrections = _cross_validated(sample)
    cautious, bold = (sample.logits + _trust(sample, n) * corrections for n in (CAUTIOUS, BOLD))
    is_plain = _gain(sample, 1.0 * (bold > 0) - (cautious > 0)) > PLAIN_RULE
    if not _helps(sample, bold if is_plain else cautious):
        return None
    return fit(examples) * _trust(examples, BOLD if is_plain else CAUTIOUS)


def _trust(examples: LabelledCells, shrinkage: int) -> float:
    return len(examples.linked) / (len(examples.linked) + shrinkage)


def _finished(examples: LabelledCells) -> Longs:
    sure = examples.logits > SURE
    skipped = examples.by_pair(sure & examples.untouched)
    few = skipped <= MOST_SKIPPED_IN_A_PAIR * examples.by_pair(sure)
    return np.flatnonzero(few & (examples.links > 0))


def _helps(examples: LabelledCells, after: Floats) -> bool:
    before = examples.logits
    # Links left out by a rule, such as punctuation's, are foreseen. Others are work left undone.
    sure = (before > SURE) & (after > 0)
    if (sure & examples.untouched).sum() > MOST_SKIPPED * sure.sum():
        return False
    # Few cells cross the threshold, so a soft one measures the gain with far less noise. But it
    # also rewards mere sureness, so the links themselves must be better too.
    soft = _gain(examples, logistic(SHARPNESS * after) - logistic(SHARPNESS * before))
    changed = 1.0 * (after > 0) - (before > 0)
    needed = 1 + 30 / len(examples.cells)  # few pairs need more proof
    return soft > needed and _gain(examples, changed) > 0


def _cross_validated(examples: LabelledCells) -> Floats:
    """What the pairs of the other folds would add to each cell's logit."""
    added, folds = np.zeros_like(examples.logits), np.arange(len(examples.cells)) % FOLDS
    for fold in range(FOLDS):
        weights = fit(examples.take(np.flatnonzero(folds != fold)))
        held_out = np.repeat(folds == fold, examples.cells)
        added[held_out] = weights[examples.features[:, held_out]].sum(axis=0)
    return added


def _gain(examples: LabelledCells, added: Floats | Doubles) -> float:
    """What adding so much of each cell does for the F-measure, in standard errors.

    F rises just if what is added is right more often than F / 2.
    """
    chosen = examples.logits > 0
    half_f = (chosen & examples.linked).sum() / (chosen.sum() + examples.links.sum())
    gains = examples.by_pair(added * (examples.linked - half_f))
    return float(gains.mean() * np.sqrt(len(gains)) / (gains.std(ddof=1) + 1e-9))
