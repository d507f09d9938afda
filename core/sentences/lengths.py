"""The evidence of length: a translation is about as long as its source (Gale and Church 1993)."""

import math
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles
from wordweft.core.sentences.lattice import LARGEST, Beads
from wordweft.core.sentences.layout import Layout

# The difference of a bead's two lengths follows Student's t, with a variance of
# spread * mean ** POWER.
FREEDOM: Final = 5.0
POWER: Final = 1.35
USUAL_SPREAD: Final = 0.45
_STUDENT: Final = math.lgamma(3) - math.lgamma(2.5) - math.log(FREEDOM * math.pi) / 2
_LEAST_SCALE: Final = 3.0  # or in metrical verse, any difference would speak against a bead
_POOLING: Final = 30  # beads' worth of the whole that a bitext's own figures are mixed with


class Spans(NamedTuple):
    """Runs of one side's sentences, by their number less one and their first sentence.

    A bead's log odds are its two `odds`, less the `misfit` of its two `lengths`.
    """

    lengths: Doubles
    odds: Doubles

    @classmethod
    def of(cls, lengths: Doubles) -> Self:
        """Unrelated sentences have gamma-distributed lengths."""
        count, sizes = len(lengths), np.arange(1, LARGEST + 1)[:, None]
        ends = np.append(0, lengths.cumsum())
        spans = ends[np.minimum(np.arange(count) + sizes, count)] - ends[:-1]
        scale = max((lengths.var() * count + 1000) / (lengths.sum() + 50), _LEAST_SCALE)
        shapes = sizes * max(lengths.mean() / scale, 0.5)
        chance = (shapes - 1) * np.log(spans / scale) - spans / scale - math.log(scale)
        chance -= np.vectorize(math.lgamma)(shapes)
        return cls(spans, (_STUDENT - np.maximum(chance, -14)) / 2)


def fit(layout: Layout, source: Doubles, target: Doubles, beads: Beads) -> tuple[Doubles, Doubles]:
    """Each bitext's ratio of target to source, and its spread once the ratio is taken out."""
    of, weights = layout.bitexts(0)[beads.source], beads.posteriors

    def means(values: Doubles, usual: float) -> Doubles:
        count, pooled = (
            len(layout.starts[0]) - 1,
            (weights @ values + 10 * usual) / (weights.sum() + 10),
        )
        own = np.bincount(of, weights * values, count) + _POOLING * pooled
        return own / (np.bincount(of, weights, count) + _POOLING)

    x, y = (
        np.diff(np.append(0, lengths.cumsum())[np.stack(beads.bounds(side))], axis=0)[0]
        for side, lengths in enumerate((source, target))
    )
    ratios = means(y, y.mean()) / means(x, x.mean())
    x, y = x * np.sqrt(ratios[of]), y / np.sqrt(ratios[of])
    squares, spreads = (x - y) ** 2 / ((x + y) / 2) ** POWER, np.full(len(ratios), USUAL_SPREAD)
    for _ in range(4):  # EM for the scale of Student's t
        spreads = means(squares * (FREEDOM + 1) / (FREEDOM + squares / spreads[of]), USUAL_SPREAD)
    return ratios, spreads
