"""IBM Model 3 (Brown et al. 1993): fertility, then translation, then distortion.

Each source word picks how many words to make, then which, then their places.
After each word so made, NULL inserts another with probability p1. With φ_i words from e_i:

P(f, a | e) = C(m - φ0, φ0) p0^(m - 2 φ0) p1^φ0  Π_i φ_i! n(φ_i | e_i)
              Π_j t(f_j | e_aj)  Π_{j: a_j ≠ 0} d(j | a_j, l, m)

No formula sums this over all alignments. So the E-step climbs from Model 2's best one, by moving
one link or swapping two, and sums over that local maximum and its neighbours.
"""

from dataclasses import replace

import numpy as np

from wordweft.core.align.ibm import model2
from wordweft.core.align.ibm.batches import NULL, Batch
from wordweft.core.align.ibm.fertility import FERTILITIES
from wordweft.core.align.ibm.hill_climbing import climb
from wordweft.core.align.ibm.model1 import best_rows
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.kernel import kernel


def e_step(tables: Tables, batch: Batch, t: Doubles) -> Expectation:
    return decode(tables, batch, t)[0]


def decode(tables: Tables, batch: Batch, t: Doubles) -> tuple[Expectation, Ids]:
    assert tables.fertility is not None and tables.distortion is not None
    alignments = best_rows(batch, model2.weights(tables, batch, t))
    weights = tables.distortion.cells(batch.l, batch.m)
    weights *= t
    return climb(batch, weights, tables.fertility, alignments), alignments


def transfer(tables: Tables, batch: Batch, t: Doubles) -> Expectation:
    """Model 2's E-step with the fertilities that it implies, to give Model 3 its first tables."""
    expectation = model2.e_step(tables, batch, t)
    fertilities = np.zeros((len(batch.source), FERTILITIES))
    _implied_fertilities(batch, expectation.posteriors, fertilities)
    return replace(expectation, fertilities=fertilities)


@kernel
def _implied_fertilities(batch: Batch, posteriors: Doubles, fertilities: Doubles) -> None:
    """Under Model 2 the links are independent, so φ_i is a sum of m coin tosses."""
    for pair in range(len(batch.l)):
        m = batch.m[pair]
        for i in range(batch.l[pair] + 1):
            chances = fertilities[batch.source_offsets[pair] + i]
            start = batch.cell_offsets[pair] + i * m
            chances[0] = i != NULL
            for link in posteriors[start : start + m]:
                if i == NULL:
                    chances[0] += link
                    continue
                for phi in range(FERTILITIES - 1, 0, -1):
                    chances[phi] += link * (chances[phi - 1] - chances[phi])
                chances[0] *= 1 - link
