"""IBM Model 1 (Brown et al. 1993): each target word translates any source word, or NULL.

P(f, a | e) = Π_j t(f_j | e_aj) / (l + 1)
"""

import math

import numpy as np

from wordweft.core.align.ibm.batches import Batch
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.kernel import kernel


def e_step(tables: Tables, batch: Batch, t: Doubles) -> Expectation:
    chosen = choose_independently(batch, t)
    return Expectation(chosen.posteriors, chosen.log_likelihoods - batch.m * np.log(batch.l + 1))


def decode(tables: Tables, batch: Batch, t: Doubles) -> tuple[Expectation, Ids]:
    """The E-step, and the Viterbi alignment: a source position for each target token."""
    return e_step(tables, batch, t), best_rows(batch, t)


def choose_independently(batch: Batch, weights: Doubles) -> Expectation:
    """The sum over alignments of Π_j weight(a_j, j) is Π_j Σ_i weight(i, j)."""
    posteriors, log_likelihoods = np.empty(batch.size), np.zeros(len(batch.l))
    _share_columns(batch, weights, np.zeros(len(batch.target)), posteriors, log_likelihoods)
    return Expectation(posteriors, log_likelihoods)


def best_rows(batch: Batch, weights: Doubles) -> Ids:
    """The heaviest cell of each column; of equals, the nearest to the diagonal."""
    best = np.empty(len(batch.target), np.int32)
    _best_rows(batch, weights, best)
    return best


@kernel
def _share_columns(
    batch: Batch, weights: Doubles, sums: Doubles, posteriors: Doubles, log_likelihoods: Doubles
) -> None:
    for pair in range(len(batch.l)):
        m = batch.m[pair]
        totals = sums[batch.target_offsets[pair] :]
        rows = range(batch.cell_offsets[pair], batch.cell_offsets[pair + 1], m)
        for start in rows:
            row = weights[start:]
            for j in range(m):
                totals[j] += row[j]
        for j in range(m):
            log_likelihoods[pair] += math.log(totals[j])
        for start in rows:
            row, shares = weights[start:], posteriors[start:]
            for j in range(m):
                shares[j] = row[j] / totals[j]


@kernel
def _best_rows(batch: Batch, weights: Doubles, best: Ids) -> None:
    for pair in range(len(batch.l)):
        l, m = batch.l[pair], batch.m[pair]
        cells = weights[batch.cell_offsets[pair] :]
        for j in range(m):
            diagonal = (j + 0.5) * l / m + 0.5
            winner, heaviest = 0, cells[j]
            for i in range(1, l + 1):
                weight = cells[i * m + j]
                if weight >= heaviest and (
                    weight > heaviest or abs(i - diagonal) < abs(winner - diagonal)
                ):
                    winner, heaviest = i, weight
            best[batch.target_offsets[pair] + j] = winner
