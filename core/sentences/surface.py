"""The evidence that needs no words: a bead's shape, its lengths, and the marks at and inside it."""

import math
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs, Mask
from wordweft.core.kernel import kernel
from wordweft.core.sentences import lengths
from wordweft.core.sentences.lattice import LARGEST, SHAPES, Band, Beads, covered
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lengths import FREEDOM, POWER, Spans
from wordweft.core.sentences.marks import CLASSES, Marks

# The kinds of evidence overlap, so none counts in full.
SHAPE_WEIGHT: Final = 0.76
LENGTH_WEIGHT: Final = 0.75
GAP_WEIGHT: Final = 0.55
MARK_WEIGHT: Final = 0.5
_USUAL_SHAPES: Final = 70 * np.exp(-1.9 * (SHAPES.sum(axis=1) - 2.0))  # beads
_INSIDE: Final = np.array([1, 0.3, 0.05])  # how readily a bead runs into each of STRUCTURES


class Surface(NamedTuple):
    ratios: Doubles  # of each bitext's lengths
    spreads: Doubles  # by source sentence
    shapes: Doubles
    source: Spans  # with the odds of the gaps inside them
    target: Spans
    source_marks: Marks
    target_marks: Marks
    associations: Doubles  # by field of the marks, and the two sides' classes

    @classmethod
    def learned(
        cls, layout: Layout, sizes: list[Doubles], marks: list[Marks], beads: Beads
    ) -> Self:
        ratios, spreads = lengths.fit(layout, sizes[0], sizes[1], beads)
        beads = beads.take(~layout.fixed[beads.source])
        counts = np.bincount(beads.shapes, beads.posteriors, len(SHAPES)) + _USUAL_SHAPES
        spans, outer = [], []
        for side, own in enumerate(marks):
            alone = Spans.of(sizes[side] * ratios[layout.bitexts(side)] ** (0.5 - side))
            starts, stops = beads.bounds(side)
            gaps = _gap_odds(own, starts, stops, beads.posteriors)
            spans.append(alone._replace(odds=LENGTH_WEIGHT * alone.odds + GAP_WEIGHT * gaps))
            outer.append((own.structures[starts], own.openings[starts], own.closings[stops - 1]))
        tables = [_association(a, b, beads.posteriors) for a, b in zip(*outer, strict=True)]
        shapes = SHAPE_WEIGHT * np.log(counts / counts.sum())
        spreads, associations = spreads[layout.bitexts(0)], MARK_WEIGHT * np.array(tables)
        return cls(ratios, spreads, shapes, spans[0], spans[1], marks[0], marks[1], associations)


def _gap_odds(marks: Marks, starts: Longs, stops: Longs, weights: Doubles) -> Doubles:
    """For each span: how much likelier such gaps between sentences are inside a bead than not."""
    count = len(marks.openings)
    inside, between = (
        covered(starts + 1, stops, weights, count),
        np.bincount(starts, weights, count),
    )
    usual = (inside.sum() + 1) / (inside.sum() + between.sum() + 10)

    def odds(classes: Longs, expected: Doubles | float) -> Doubles:
        """Of the gap before each sentence."""
        own, both = (np.bincount(classes, each)[classes] for each in (inside, inside + between))
        rates = (own + 5 * expected) / (both + 5)
        return np.log(rates / (1 - rates) * (1 - usual) / usual)

    punctuation = odds(np.roll(marks.closings, 1) * CLASSES + marks.openings, usual)
    sums = (punctuation + odds(marks.structures, usual * _INSIDE[marks.structures])).cumsum()
    return sums.take(np.arange(count) + np.arange(LARGEST)[:, None], mode="clip") - sums


def _association(source: Longs, target: Longs, weights: Doubles) -> Doubles:
    """Pointwise mutual information of the two sides' classes."""
    both = np.bincount(source * CLASSES + target, weights, CLASSES**2).reshape(CLASSES, CLASSES)
    expected = np.outer(both.sum(axis=1), both.sum(axis=0)) / (both.sum() + 1e-9)
    return np.log((both + 1) / (expected + 1))


@kernel
def score_surface(
    surface: Surface, band: Band, room: Longs, fixed: Mask, start: int, stop: int, scores: Floats
) -> None:
    """Score the beads that begin in those rows and end in the band, by node and shape."""
    ours, theirs, tables = surface.source_marks, surface.target_marks, surface.associations
    for i in range(start, stop):
        if fixed[i]:
            scores[band.offsets[i + 1] - 1, 0] = 0
            continue
        for j in range(band.low[i], band.high[i]):
            opening = tables[0, ours.structures[i], theirs.structures[j]]
            opening += tables[1, ours.openings[i], theirs.openings[j]]
            for shape in range(len(SHAPES)):
                a, b = SHAPES[shape]
                if a > room[i] or not band.low[i + a] <= j + b < band.high[i + a]:
                    continue
                x, y = surface.source.lengths[a - 1, i], surface.target.lengths[b - 1, j]
                variance = math.log(surface.spreads[i]) + POWER * math.log((x + y) / 2)
                square = (x - y) ** 2 * math.exp(-variance) / FREEDOM
                scores[band.offsets[i] + j - band.low[i], shape] = (
                    surface.shapes[shape]
                    + surface.source.odds[a - 1, i]
                    + surface.target.odds[b - 1, j]
                    - LENGTH_WEIGHT * (variance + (FREEDOM + 1) * math.log(1 + square)) / 2
                    + opening
                    + tables[2, ours.closings[i + a - 1], theirs.closings[j + b - 1]]
                )
