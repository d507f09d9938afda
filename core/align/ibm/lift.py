"""How much likelier a model makes each target sentence than word frequency does."""

import math
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.ibm.batches import Batch
from wordweft.core.align.ibm.tables import Expectation
from wordweft.core.align.ibm.translation import Translation
from wordweft.core.arrays import Doubles
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged

NOISE: Final = 0.02  # the least lift of two words, which plain EM would put at 0
SLIGHT: Final = 0.01  # a posterior too small to be worth taking out of the counts


class Baseline(NamedTuple):
    """What one direction's likelihoods are set against."""

    shares: Doubles  # of each generated word among the text's tokens
    discount: float | None  # the last M-step's, if the pairs were trained on

    @classmethod
    def of(cls, generated: Ragged, discount: float | None = None) -> Self:
        return cls(np.bincount(generated.values) / len(generated.values), discount)


def log_lifts(
    translation: Translation, baseline: Baseline, batch: Batch, t: Doubles, expected: Expectation
) -> Doubles:
    """Per word. A pair that was trained on is left out of t, or it would score too well.

    In new text, a word that the model never met counts neither for its pair nor against it.
    """
    shares = baseline.shares[batch.target]
    logs = -np.log(shares)
    if baseline.discount is None:
        _cancel_unknown(batch, t, expected.posteriors, translation.vocabulary, logs)
    else:
        assert translation.totals is not None
        rows, kept = (translation.base, translation.totals), np.ones(len(shares))
        _leave_out(batch, t, expected.posteriors, rows, baseline.discount, NOISE * shares, kept)
        logs += np.log(kept)
    return (expected.log_likelihoods + np.add.reduceat(logs, batch.target_offsets[:-1])) / batch.m


@kernel
def _cancel_unknown(
    batch: Batch, t: Doubles, posteriors: Doubles, unknown: int, logs: Doubles
) -> None:
    """For each unknown word, the log of what takes its t out of the likelihood."""
    for pair in range(len(batch.l)):
        m, first = batch.m[pair], batch.target_offsets[pair]
        for j in range(m):
            if batch.target[first + j] == unknown:
                factor = 0.0
                for cell in range(batch.cell_offsets[pair] + j, batch.cell_offsets[pair + 1], m):
                    factor += posteriors[cell] / t[cell]
                logs[first + j] = math.log(factor)


@kernel
def _leave_out(
    batch: Batch,
    t: Doubles,
    posteriors: Doubles,
    rows: tuple[Doubles, Doubles],
    discount: float,
    least: Doubles,
    kept: Doubles,
) -> None:
    """The share of each word's likelihood that is kept when its posteriors leave the counts."""
    bases, totals = rows
    for pair in range(len(batch.l)):
        m, first = batch.m[pair], batch.target_offsets[pair]
        for i in range(batch.l[pair] + 1):
            row = batch.source[batch.source_offsets[pair] + i]
            start = batch.cell_offsets[pair] + i * m
            shares = posteriors[start : start + m]
            for j in range(m):
                if shares[j] > SLIGHT:
                    # An entry is count² / (count + discount), over its row's total.
                    entry = max(t[start + j] - bases[row], 0) * totals[row]
                    count = (entry + math.sqrt(entry * (entry + 4 * discount))) / 2 - shares[j]
                    rest = count * count / (count + discount) / totals[row] if count > 0 else 0.0
                    rest = max(rest + bases[row], least[first + j])
                    kept[first + j] += shares[j] * (rest / t[start + j] - 1)
