"""IBM Model 2 (Brown et al. 1993): Model 1, with alignment probabilities by position.

P(f, a | e) = Π_j t(f_j | e_aj) a(a_j | j, l, m)
"""

from wordweft.core.align.ibm.batches import Batch
from wordweft.core.align.ibm.model1 import best_rows, choose_independently
from wordweft.core.align.ibm.tables import Expectation, Tables
from wordweft.core.arrays import Doubles, Ids


def e_step(tables: Tables, batch: Batch, t: Doubles) -> Expectation:
    return choose_independently(batch, weights(tables, batch, t))


def decode(tables: Tables, batch: Batch, t: Doubles) -> tuple[Expectation, Ids]:
    cells = weights(tables, batch, t)
    return choose_independently(batch, cells), best_rows(batch, cells)


def weights(tables: Tables, batch: Batch, t: Doubles) -> Doubles:
    assert tables.alignment is not None
    cells = tables.alignment.cells(batch.l, batch.m)
    cells *= t
    return cells
