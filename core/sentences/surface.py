"""The evidence that needs no words: a bead's shape, its lengths, and the marks at and inside it."""

import math
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs, Mask
from wordweft.core.kernel import kernel
from wordweft.core.ragged import offsets_of
from wordweft.core.sentences.features import CLOSINGS, OPENINGS, STRUCTURES, Features
from wordweft.core.sentences.lattice import LARGEST, SHAPES, Band, Beads
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.weights import W

Sides = tuple[Features, Features]
_USUAL = np.exp(-1.9 * (SHAPES.sum(axis=1) - 2.0))
_USUAL /= _USUAL.sum()


class SideScores(NamedTuple):
    ends: Doubles  # the length of all that stands before each sentence
    spans: Doubles  # by first sentence and number of sentences, less one
    openings: Longs
    closings: Longs


class Surface(NamedTuple):
    source: SideScores
    target: SideScores
    shapes: Doubles
    spreads: Doubles  # by source sentence
    openings: Doubles  # by the two sides' marks
    closings: Doubles
    k: Doubles

    @classmethod
    def learned(cls, layout: Layout, sides: Sides, beads: Beads) -> Self:
        documents, count = layout.documents(0), len(layout.starts[0]) - 1
        weights, of = beads.posteriors, documents[beads.source]
        sizes = [
            np.diff(np.append(0, side.lengths.cumsum())[np.stack([start, stop])], axis=0)[0]
            for side, start, stop in zip(sides, beads.starts, beads.stops, strict=True)
        ]
        totals = [np.bincount(of, weights * size, count) + W.ratio_n * (weights @ size + 1) / (weights.sum() + 1) for size in sizes]
        scales = np.sqrt(totals[1] / totals[0])
        a, b = sizes[0] * scales[of], sizes[1] / scales[of]
        squares = (a - b) ** 2 / ((a + b) / 2) / ((a + b) / 160) ** (2*W.vpow-1)
        spreads = np.full(count, W.spread0)
        for _ in range(4):
            tamed = weights * squares * (W.nu + 1) / (W.nu + squares / spreads[of])
            pooled = (tamed.sum() + W.spread_n * W.spread0) / (weights.sum() + W.spread_n)
            spreads = (np.bincount(of, tamed, count) + 50 * pooled) / (np.bincount(of, weights, count) + 50)
        free = beads.take(~layout.fixed[beads.source])
        shapes = np.bincount(free.shapes, free.posteriors, len(SHAPES)) + W.shape_n * _USUAL
        source, target = (
            _side_scores(side, side.lengths * scale[layout.documents(n)], free.starts[n], free.stops[n], free.posteriors)
            for n, (side, scale) in enumerate(zip(sides, (scales, 1 / scales), strict=True))
        )
        firsts = source.openings[free.source], target.openings[free.target]
        lasts = source.closings[free.stops[0] - 1], target.closings[free.stops[1] - 1]
        return cls(
            source,
            target,
            W.prior * np.log(shapes / shapes.sum()),
            spreads[documents],
            W.marks * _association(*firsts, free.posteriors, OPENINGS * STRUCTURES),
            W.marks * _association(*lasts, free.posteriors, CLOSINGS),
            np.array([W.length, W.nu, math.lgamma((W.nu + 1) / 2) - math.lgamma(W.nu / 2) - math.log(W.nu * math.pi) / 2, 2*W.vpow-1]),
        )


def _side_scores(side: Features, lengths: Doubles, starts: Longs, stops: Longs, weights: Doubles) -> SideScores:
    count = len(lengths)
    ends = np.append(0, lengths.cumsum())
    sizes = np.arange(1, LARGEST + 1)
    last = np.minimum(np.arange(count)[:, None] + sizes, count)
    scale = (lengths.var() * count + 1000) / (lengths.sum() + 50)
    shapes = sizes * max(lengths.mean() / scale, 0.5)
    spans = (ends[last] - ends[:-1, None]) / scale
    chance = (shapes - 1) * np.log(spans) - spans - np.log(scale) - [math.lgamma(s) for s in shapes]
    chance = np.maximum(chance, -14)
    openings = side.structures * OPENINGS + side.openings
    # The gap before each sentence.
    gaps = np.roll(side.closings, 1) * OPENINGS * STRUCTURES + openings
    steps = np.bincount(starts + 1, weights, count + 1) - np.bincount(stops, weights, count + 1)
    inside, between = steps.cumsum()[:-1], np.bincount(starts, weights, count)
    usual = (inside.sum() + 1) / (inside.sum() + between.sum() + 10)
    rates = (np.bincount(gaps, inside) + W.gap_n * usual) / (np.bincount(gaps, inside + between) + W.gap_n)
    odds = np.log(rates / (1 - rates) * (1 - usual) / usual)[gaps].cumsum()
    scores = W.gaps * (odds[last - 1] - odds[:, None]) - W.length / 2 * chance
    return SideScores(ends, scores, openings, side.closings)


def _association(source: Longs, target: Longs, weights: Doubles, kinds: int) -> Doubles:
    """Pointwise mutual information of the two sides' marks."""
    both = np.bincount(source * kinds + target, weights, kinds**2).reshape(kinds, kinds)
    expected = np.outer(both.sum(axis=1), both.sum(axis=0)) / (both.sum() + 1e-9)
    return np.log((both + W.mark_n/10) / (expected + W.mark_n/10))


@kernel
def score_surface(
    surface: Surface, band: Band, room: Longs, fixed: Mask, start: int, stop: int, scores: Floats
) -> None:
    """Fill in those rows' scores, by node and shape. A bead that leaves the band has none."""
    source, target = surface.source, surface.target
    weight, nu, constant, more = surface.k[0], surface.k[1], surface.k[2], surface.k[3]
    for i in range(start, stop):
        for j in range(band.low[i], band.high[i]):
            node = band.offsets[i] + j - band.low[i]
            for shape in range(len(SHAPES)):
                a, b = SHAPES[shape]
                scores[node, shape] = -np.inf
                if a > room[i] or not band.low[i + a] <= j + b < band.high[i + a]:
                    continue
                if fixed[i]:
                    scores[node, shape] = 0 if b == 1 and j + 1 == band.high[i] == band.low[i + 1] else -np.inf
                    continue
                x, y = source.ends[i + a] - source.ends[i], target.ends[j + b] - target.ends[j]
                variance = surface.spreads[i] * (x + y) / 2
                if more:
                    variance *= ((x+y)/160)**more
                length = constant - math.log(variance) / 2 - (nu + 1) / 2 * math.log(1 + (x - y) ** 2 / (nu * variance))
                scores[node, shape] = (
                    surface.shapes[shape]
                    + weight * length
                    + source.spans[i, a - 1]
                    + target.spans[j, b - 1]
                    + surface.openings[source.openings[i], target.openings[j]]
                    + surface.closings[source.closings[i + a - 1], target.closings[j + b - 1]]
                )
