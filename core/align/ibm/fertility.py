"""Model 3's fertilities n(φ | e), and its probability p1 of inserting a word from NULL."""

from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from wordweft.core.align.ibm.batches import FLOOR, NULL, Batch
from wordweft.core.align.ibm.smoothing import Smoothing
from wordweft.core.arrays import Doubles, Ids
from wordweft.core.kernel import kernel

FERTILITIES: Final = 10  # φ runs from 0 to 9
USUAL_P1: Final = 0.05


@dataclass(eq=False)
class FertilityCounts:
    words: Doubles  # a row of t by φ
    inserted: float = 0.0  # target words from NULL
    generated: float = 0.0  # target words from the others: each is one chance of an insertion

    def add(self, batch: Batch, fertilities: Doubles) -> None:
        """`fertilities` has each source token's distribution; NULL has its mean, in column 0."""
        _add_rows(batch.source, fertilities, self.words)
        inserted = float(fertilities[batch.source_offsets[:-1], 0].sum())
        self.inserted += inserted
        self.generated += len(batch.target) - inserted


@dataclass(frozen=True, eq=False)
class Fertility:
    n: Doubles  # a row of t by φ; NULL's row is not used
    p1: float

    @classmethod
    def uniform(cls, rows: int) -> Self:
        return cls(np.full((rows, FERTILITIES), 1 / FERTILITIES), USUAL_P1)

    @classmethod
    def estimated(cls, counts: FertilityCounts, smoothing: Smoothing) -> Self:
        """The M-step. A word with no counts takes the fertility of all words together."""
        pooled = counts.words.sum(axis=0) + max(smoothing.fertility / 100, FLOOR)
        n = counts.words + max(smoothing.fertility, FLOOR) * pooled / pooled.sum()
        p1 = min(counts.inserted / max(counts.generated, FLOOR), 1.0)
        p1 += smoothing.insertion * (USUAL_P1 - p1)
        return cls(n / n.sum(axis=1, keepdims=True), p1)


@kernel
def _add_rows(source: Ids, fertilities: Doubles, counts: Doubles) -> None:
    for token in range(len(source)):
        if source[token] != NULL:
            for phi in range(FERTILITIES):
                counts[source[token], phi] += fertilities[token, phi]
