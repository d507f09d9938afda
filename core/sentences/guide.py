"""A rough path through a wide band, near which the full search looks.

It goes by lengths, endings and anchors alone, which are quick enough for millions of nodes.
"""

import math
from itertools import pairwise
from typing import Any, Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Longs
from wordweft.core.kernel import kernel
from wordweft.core.sentences.anchors import RIVALS, Anchors
from wordweft.core.sentences.lattice import SHAPES, Band, Beads, Path
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lengths import FREEDOM, Spans
from wordweft.core.sentences.marks import CLASSES, Marks
from wordweft.core.work import in_order

OPENING: Final = -8.0  # of a run of omissions
_SHORTER, _LONGER = -0.7, -0.1  # to omit a sentence of the shorter text, and of the longer
_USUAL: Final = np.array([-0.4, -4.0, -2.2, -2.2, -3.8, -3.8])  # log shares of the first SHAPES
OMITTED: Final = len(_USUAL)  # in place of a shape
SPREAD: Final = 3.5  # the variance of a bead's difference in length, for each letter
FINE: Final = 8
MISFITS: Final = (FREEDOM + 1) / 2 * np.log1p(np.arange(1024) / FINE / FREEDOM)
_ANCHOR_WEIGHT: Final = 0.7
_SAME_MARK: Final = 0.6  # how often a translation keeps a sentence's ending
_NONE: Final = -1e30
# Beside its shape, a node's step says whether a run of omissions comes from above, whether that
# is the best way here, and whether it is the best way into a run that goes on.
_DOWN, _BEST, _GOING_ON = 8, 16, 32


class Rough(NamedTuple):
    path: Path
    beads: Beads  # its own
    tried: Beads  # those of the paths at every ratio of lengths, weighted by how well they fit


class Scores(NamedTuple):
    """Of one bitext, at one ratio of lengths."""

    source: Spans
    target: Spans
    shapes: Doubles
    omissions: tuple[float, float]
    source_marks: Longs
    target_marks: Longs
    marks: Doubles  # by both sides' endings
    anchors: Anchors

    @classmethod
    def of(cls, lengths: list[Doubles], ends: list[Longs], anchors: Anchors, ratio: float) -> Self:
        x, y = lengths[0] * ratio**0.5, lengths[1] / ratio**0.5
        source, target = (
            spans._replace(odds=spans.odds - np.log(SPREAD * spans.lengths) / 4)
            for spans in map(Spans.of, (x, y))
        )
        p, q = (
            (np.bincount(own, minlength=2 * CLASSES) + 0.25) / (len(own) + CLASSES / 2)
            for own in ends
        )
        kept = _SAME_MARK * np.minimum(p, q)
        marks = np.log((1 - kept / p)[:, None] + np.diag(kept / p / q))
        omissions = (_SHORTER, _LONGER) if x.sum() < y.sum() else (_LONGER, _SHORTER)
        shapes = _shapes(x.mean() / y.mean())
        return cls(source, target, shapes, omissions, ends[0], ends[1], marks, anchors)


def rough_paths(
    layout: Layout,
    lengths: list[Doubles],
    marks: list[Marks],
    anchors: Anchors,
    ratios: Doubles | None,
    margin: int,
    threads: int | None,
) -> Rough:
    """Without each bitext's ratio of lengths, the likely ones are tried."""
    band = layout.limits.around(_through(layout, anchors), margin)
    endings = [each.endings for each in marks]
    extents = list(zip(*map(pairwise, layout.starts), strict=True))
    sizes = [[lengths[0][a:b], lengths[1][c:d]] for (a, b), (c, d) in extents]

    def searched(task: tuple[int, float]) -> tuple[int, float, Longs]:
        number, ratio = task
        (a, b), (c, d) = extents[number]
        part = Band.of(band.low[a : b + 1] - c, np.minimum(band.high[a : b + 1], d + 1) - c)
        own = Anchors(anchors.columns[a:b] - c, _ANCHOR_WEIGHT * anchors.scores[a:b])
        ends = [endings[0][a:b], endings[1][c:d]]
        score, path = viterbi(part, layout.room[a:b], Scores.of(sizes[number], ends, own, ratio))
        return number, score, path + np.array([a, c, 0])

    tried = [_ratios(*own) for own in sizes] if ratios is None else ratios[:, None].tolist()
    tasks = [(number, ratio) for number, own in enumerate(tried) for ratio in own]
    numbers, scores, paths = zip(*in_order(searched, tasks, threads), strict=True)
    firsts = np.searchsorted(numbers, range(len(extents)))
    weights = np.exp(0.15 * (scores - np.maximum.reduceat(scores, firsts)[[*numbers]]))
    weights /= np.add.reduceat(weights, firsts)[[*numbers]]
    best = np.vstack([paths[a + weights[a:b].argmax()] for a, b in pairwise([*firsts, len(paths)])])
    every = _beads(np.vstack(paths), weights.repeat(list(map(len, paths))))
    return Rough(
        Path(*best.T[:2]), _beads(best, np.ones(len(best))), every.take(every.posteriors > 0.02)
    )


def viterbi(band: Band, room: Longs, scores: Scores) -> tuple[float, Longs]:
    """The best path's score, and the row, column and shape of each of its steps."""
    width, steps = band.high[-1] + 1, np.zeros(band.size, np.uint8)
    scratch = np.full((4, width), _NONE), np.full(width, _NONE), np.zeros(width)
    score = _fill(band, room, scores, *scratch, steps)
    path = np.empty((len(band.low) + width, 3), np.int64)
    return score, path[: _trace(band, steps, path)][::-1]


def _beads(steps: Longs, weights: Doubles) -> Beads:
    rows, columns, shapes = steps.T
    return Beads(rows, columns, shapes, weights).take(shapes < OMITTED)


def _through(layout: Layout, anchors: Anchors) -> Path:
    """Straight lines from each anchor or fixed bead to the next."""
    chain, fixed, limits = anchors.chain(layout.starts[1][-1]), layout.fixed_beads, layout.limits
    rows, columns = (
        np.sort(np.concatenate([[0], a, b, b + 1])) for a, b in zip(chain, fixed, strict=False)
    )
    each = np.arange(len(limits.low))
    return Path(
        each, np.interp(each, rows, columns).astype(np.int64).clip(limits.low, limits.high - 1)
    )


def _ratios(source: Doubles, target: Doubles) -> list[float]:
    """From that of the whole texts, which a missing chapter upsets, to that of their sentences."""
    whole, each = target.sum() / source.sum(), target.mean() / source.mean()
    tried = np.geomspace(whole, each, min(int(abs(math.log(whole / each)) / 0.1) + 1, 20))
    return tried[-8:].tolist()  # no translation has twice as many sentences


def _shapes(more: float) -> Doubles:
    """The usual shapes, tilted so that the target has so many sentences for one of the source."""
    source, target = SHAPES[:OMITTED].T
    shares = np.exp(_USUAL + np.linspace(-2, 2, 41)[:, None] * (target - source))
    nearest = shares[abs(np.log(shares @ target / (shares @ source) / more)).argmin()]
    return np.log(nearest / nearest.sum())


@kernel
def _fill(
    band: Band,
    room: Longs,
    scores: Scores,
    best: Doubles,
    omitting: Doubles,
    bonuses: Doubles,
    steps: Bytes,
) -> float:
    """`best` has the scores of the last four rows, and `omitting` those of the runs that go on."""
    source, target, shapes, (down, across), our_marks, their_marks, marks, anchors = scores
    for i in range(len(band.low)):
        low, high, row = band.low[i], band.high[i], best[i % 4]
        own = steps[band.offsets[i] : band.offsets[i + 1]]
        for j in range(low, high):
            row[j] = _NONE if i or j else 0
        for shape in range(OMITTED):
            a, b = SHAPES[shape]
            if a > i or a > room[i - a]:
                continue
            first, stop = max(low - b, band.low[i - a]), min(high - b, band.high[i - a])
            for anchor in range((i - a) * RIVALS, i * RIVALS):
                at = anchors.columns[anchor // RIVALS, anchor % RIVALS]
                for j in range(max(at - b + 1, first), min(at + 1, stop)):
                    bonuses[j] += anchors.scores[anchor // RIVALS, anchor % RIVALS]
            x, odds = source.lengths[a - 1, i - a], source.odds[a - 1, i - a] + shapes[shape]
            ys, theirs, earlier = target.lengths[b - 1], target.odds[b - 1], best[(i - a) % 4]
            for n in range(np.uint64(first), np.uint64(max(first, stop))):
                square = (x - ys[n]) ** 2 / (x + ys[n]) * (2 * FINE / SPREAD)
                misfit = MISFITS[np.uint32(min(square, len(MISFITS) - 1))]
                score, bonuses[n] = earlier[n] + odds + theirs[n] + bonuses[n] - misfit, 0
                end, step = n + np.uint64(b), n + np.uint64(b) - np.uint64(low)
                own[step] = shape if score > row[end] else own[step]
                row[end] = max(row[end], score)
        left = _NONE
        for j in range(low, high):
            above = omitting[j] + down if i and j < band.high[i - 1] else _NONE
            paired = row[j] + (marks[our_marks[i - 1], their_marks[j - 1]] if i and j else 0.0)
            omitted = max(above, left)
            own[j - low] |= _DOWN * (above >= left) + _BEST * (omitted > paired)
            own[j - low] |= _GOING_ON * (omitted > paired + OPENING)
            row[j], omitting[j] = max(paired, omitted), max(omitted, paired + OPENING)
            left = omitting[j] + across
    return row[high - 1]


@kernel
def _trace(band: Band, steps: Bytes, path: Longs) -> int:
    i, j, count, in_run = len(band.low) - 1, band.high[-1] - 1, 0, False
    while i or j:
        step: Any = np.int64(steps[band.offsets[i] + j - band.low[i]])
        in_run = step & (_GOING_ON if in_run else _BEST) > 0
        if in_run:
            shape, down = OMITTED, step // _DOWN % 2
            i, j = i - down, j - 1 + down
        else:
            shape = step % _DOWN
            i, j = i - SHAPES[shape, 0], j - SHAPES[shape, 1]
        path[count, 0], path[count, 1], path[count, 2] = i, j, shape
        count += 1
    return count
