"""A rough path through a wide band, by lengths and anchors, near which the full search looks."""

import math
from itertools import pairwise
from typing import Final

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Longs
from wordweft.core.kernel import kernel
from wordweft.core.sentences.anchors import RIVALS, Anchors
from wordweft.core.sentences.lattice import SHAPES, Band, Beads, Path
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lengths import FREEDOM, Spans
from wordweft.core.work import in_order

COSTS: Final = np.array([0.4, 4.0, 2.2, 2.2, 3.8, 3.8])  # of the commonest shapes
GAP, OPENING = 0.6, 8.0  # the cost of an omission, and of a run of them
SPREAD: Final = 3.5  # the variance of a bead's difference in length, for each letter
_FINE: Final = 8
_MISFITS: Final = (FREEDOM + 1) / 2 * np.log1p(np.arange(1024) / _FINE / FREEDOM)
_OMITTED: Final = len(COSTS)
_NONE: Final = -1e30
# Beside its shape, a node's step says whether a run of omissions comes from above, whether that
# is the best way here, and whether it is the best way into a run that goes on.
_DOWN, _BEST, _GOING_ON = 8, 16, 32


def rough_path(
    layout: Layout,
    lengths: list[Doubles],
    anchors: Anchors,
    ratios: Doubles | None,
    margin: int,
    threads: int | None,
) -> tuple[Path, Beads]:
    """Without each bitext's ratio of lengths, the likely ones are tried."""
    band = layout.limits.around(_through(layout, anchors), margin)
    extents = list(zip(*map(pairwise, layout.starts), strict=True))

    def searched(task: tuple[int, float]) -> tuple[int, float, Longs]:
        number, ratio = task
        (a, b), (c, d) = extents[number]
        part = Band.of(band.low[a : b + 1] - c, np.minimum(band.high[a : b + 1], d + 1) - c)
        source, target = _spans(lengths[0][a:b] * ratio**0.5), _spans(lengths[1][c:d] / ratio**0.5)
        own = Anchors(anchors.columns[a:b] - c, anchors.scores[a:b])
        score, path = viterbi(part, layout.room[a:b], source, target, own)
        return number, score, path + np.array([a, c, 0])

    tasks = [
        (number, ratio)
        for number, ((a, b), (c, d)) in enumerate(extents)
        for ratio in (_ratios(lengths[0][a:b], lengths[1][c:d]) if ratios is None else [ratios[number]])
    ]
    best: dict[int, tuple[float, Longs]] = {}
    for number, score, path in in_order(searched, tasks, threads):
        if number not in best or score > best[number][0]:
            best[number] = score, path
    rows, columns, shapes = np.vstack([path for _, path in best.values()]).T
    return Path(rows, columns), Beads(rows, columns, shapes, np.ones(len(rows))).take(shapes < _OMITTED)


def viterbi(band: Band, room: Longs, source: Spans, target: Spans, anchors: Anchors) -> tuple[float, Longs]:
    """The best path's score, and the row, column and shape of each of its steps."""
    width, steps = band.high[-1] + 1, np.zeros(band.size, np.uint8)
    scratch = np.full((4, width), _NONE), np.full(width, _NONE), np.zeros(width)
    score = _fill(band, room, source, target, anchors, *scratch, steps)
    path = np.empty((len(band.low) + width, 3), np.int64)
    return score, path[: _trace(band, steps, path)][::-1]


def _through(layout: Layout, anchors: Anchors) -> Path:
    """Straight lines from each anchor or fixed bead to the next."""
    chain, fixed, limits = anchors.chain(layout.starts[1][-1]), layout.fixed_beads, layout.limits
    rows, columns = (np.sort(np.concatenate([[0], a, b, b + 1])) for a, b in zip(chain, fixed, strict=False))
    each = np.arange(len(limits.low))
    return Path(each, np.interp(each, rows, columns).astype(np.int64).clip(limits.low, limits.high - 1))


def _ratios(source: Doubles, target: Doubles) -> list[float]:
    """From that of the whole texts, which a missing chapter upsets, to that of their sentences."""
    whole, each = target.sum() / source.sum(), target.mean() / source.mean()
    return np.geomspace(whole, each, min(int(abs(math.log(whole / each)) / 0.1) + 1, 5)).tolist()


def _spans(lengths: Doubles) -> Spans:
    spans = Spans.of(lengths)
    return spans._replace(odds=spans.odds - np.log(SPREAD * spans.lengths) / 4)


@kernel
def _fill(
    band: Band,
    room: Longs,
    source: Spans,
    target: Spans,
    anchors: Anchors,
    best: Doubles,
    omitting: Doubles,
    bonuses: Doubles,
    steps: Bytes,
) -> float:
    """`best` has the scores of the last four rows, and `omitting` those of the runs that go on."""
    for i in range(len(band.low)):
        low, high, row = band.low[i], band.high[i], best[i % 4]
        own = steps[band.offsets[i] : band.offsets[i + 1]]
        for j in range(low, high):
            row[j] = _NONE if i or j else 0
        for shape in range(len(COSTS)):
            a, b = SHAPES[shape]
            if a > i or a > room[i - a]:
                continue
            first, stop = max(low - b, band.low[i - a]), min(high - b, band.high[i - a])
            for anchor in range((i - a) * RIVALS, i * RIVALS):
                at = anchors.columns[anchor // RIVALS, anchor % RIVALS]
                for j in range(max(at - b + 1, first), min(at + 1, stop)):
                    bonuses[j] += anchors.scores[anchor // RIVALS, anchor % RIVALS]
            x, odds = source.lengths[a - 1, i - a], source.odds[a - 1, i - a] - COSTS[shape]
            ys, theirs, earlier = target.lengths[b - 1], target.odds[b - 1], best[(i - a) % 4]
            for n in range(np.uint64(first), np.uint64(max(first, stop))):
                square = (x - ys[n]) ** 2 / (x + ys[n]) * (2 * _FINE / SPREAD)
                misfit = _MISFITS[np.uint32(min(square, len(_MISFITS) - 1))]
                score, bonuses[n] = earlier[n] + odds + theirs[n] + bonuses[n] - misfit, 0
                end, step = n + np.uint64(b), n + np.uint64(b) - np.uint64(low)
                own[step] = shape if score > row[end] else own[step]
                row[end] = max(row[end], score)
        left = _NONE
        for j in range(low, high):
            above = omitting[j] if i and j < band.high[i - 1] else _NONE
            omitted, paired = max(above, left) - GAP, row[j]
            own[j - low] |= _DOWN * (above >= left) + _BEST * (omitted > paired)
            own[j - low] |= _GOING_ON * (omitted > paired - OPENING)
            row[j] = max(paired, omitted)
            omitting[j] = left = max(omitted, paired - OPENING)
    return row[high - 1]


@kernel
def _trace(band: Band, steps: Bytes, path: Longs) -> int:
    i, j, count, in_run = len(band.low) - 1, band.high[-1] - 1, 0, False
    while i or j:
        step = np.int64(steps[band.offsets[i] + j - band.low[i]])
        in_run = step & (_GOING_ON if in_run else _BEST) > 0
        if in_run:
            shape, down = _OMITTED, step // _DOWN % 2
            i, j = i - down, j - 1 + down
        else:
            shape = step % _DOWN
            i, j = i - SHAPES[shape, 0], j - SHAPES[shape, 1]
        path[count, 0], path[count, 1], path[count, 2] = i, j, shape
        count += 1
    return count
