"""A rough path through a wide band, by lengths and anchors, near which the full search looks."""

import math
from itertools import pairwise
from typing import Final

import numpy as np

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.kernel import kernel
from wordweft.core.sentences.anchors import Anchors, chain
from wordweft.core.sentences.features import Features
from wordweft.core.sentences.lattice import SHAPES, Band, Beads
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.weights import W
from wordweft.core.work import in_order

_SHAPES: Final = 6
_COSTS: Final = np.array([0.4, 4.0, 2.2, 2.2, 3.8, 3.8])
_MISFIT: Final = (3 * np.log1p(np.arange(1024) / 8 / 5)).astype(np.float32)


def rough_path(layout: Layout, source: Features, target: Features, anchors: Anchors, ratios: Doubles | None, margin: int, threads: int | None) -> tuple[Longs, Longs, Beads]:
    limits = layout.limits
    rows, columns = chain(anchors, len(target.lengths))
    ends = np.flatnonzero(layout.fixed)
    rows = np.sort(np.concatenate([[0], rows, ends, ends + 1]))
    columns = np.sort(np.concatenate([[0], columns, limits.high[ends] - 1, limits.high[ends]]))
    nodes = np.arange(len(limits.low))
    line = np.interp(nodes, rows, columns).astype(np.int64).clip(limits.low, limits.high - 1)
    band = limits.around(nodes, line, margin)
    tasks = []
    for d, ((a, b), (c, e)) in enumerate(zip(pairwise(layout.starts[0]), pairwise(layout.starts[1]), strict=True)):
        if ratios is not None:
            tried = [ratios[d]]
        else:
            whole = target.lengths[c:e].sum() / source.lengths[a:b].sum()
            each = whole * (b - a) / (e - c)
            tried = np.geomspace(whole, each, min(int(abs(math.log(whole / each)) / 0.1) + 1, 4))
        tasks += [(d, a, b, c, e, r) for r in tried]

    def run(task):
        d, a, b, c, e, ratio = task
        x, y = source.lengths[a:b] * math.sqrt(ratio), target.lengths[c:e] / math.sqrt(ratio)
        part = Band.of(band.low[a : b + 1] - c, np.minimum(band.high[a : b + 1], e + 1) - c)
        own = Anchors(anchors.columns[a:b] - c, anchors.scores[a:b] * W.anchor)
        path = np.empty((b - a + e - c, 3), np.int64)
        tables = [_spans(each) for each in (x, y)]
        score, count = _viterbi(part, layout.room[a:b], *tables[0], *tables[1], own, 3.0, W.guide_gap, W.guide_open, np.empty(part.size, np.uint8), path)
        return d, score, path[:count][::-1] + [a, c, 0]

    best = {}
    for d, score, path in in_order(run, tasks, threads):
        if d not in best or score > best[d][0]:
            best[d] = score, path
    rows, columns, shapes = np.vstack([path for _, path in best.values()]).T
    paired = shapes < _SHAPES
    return rows, columns, Beads(rows[paired], columns[paired], shapes[paired], np.ones(paired.sum()))


def _spans(lengths):
    ends = np.append(0, lengths.cumsum())
    sizes = np.arange(1, 4)[:, None]
    spans = np.maximum(ends[np.minimum(np.arange(len(lengths)) + sizes, len(lengths))] - ends[:-1], 1)
    scale = (lengths.var() * len(lengths) + 1000) / (lengths.sum() + 50)
    shapes = sizes * max(lengths.mean() / scale, 0.5)
    chance = (shapes - 1) * np.log(spans / scale) - spans / scale - np.log(scale) - np.array([[math.lgamma(s)] for s in shapes[:, 0]])
    return spans, -np.maximum(chance, -10) / 2 - np.log(3.0 * spans) / 4 - 0.48


@kernel
def _viterbi(band, room, xs, x_scores, ys, y_scores, anchors, spread, gap, opening, steps, path):
    width = band.high[-1] + 1
    best, skipping, bonus = np.full((4, width), -1e30), np.full(width, -1e30), np.zeros(width)
    fresh, shapes = np.empty(width), np.empty(width, np.uint8)
    for i in range(len(band.low)):
        low, high, row = band.low[i], band.high[i], best[i & 3]
        fresh[low:high] = -1e30
        shapes[low:high] = 0
        for shape in range(_SHAPES):
            a, b = SHAPES[shape]
            if a > i or a > room[i - a]:
                continue
            x, base, earlier = xs[a - 1, i - a], x_scores[a - 1, i - a] - _COSTS[shape], best[(i - a) & 3]
            for n in range(i - a, i):
                for rival in range(anchors.scores.shape[1]):
                    if anchors.scores[n, rival] > 0:
                        at = anchors.columns[n, rival]
                        for j in range(max(at - b + 1, 0), at + 1):
                            bonus[j] += anchors.scores[n, rival]
            y_row, y_score = ys[b - 1], y_scores[b - 1]
            for j in range(max(low - b, band.low[i - a]), min(high - b, band.high[i - a])):
                u = np.uint64(j)
                y = y_row[u]
                misfit = _MISFIT[np.uint64(min((x - y) ** 2 / (x + y) * (16 / spread), 1023))]
                score = earlier[u] + base + y_score[u] - misfit + bonus[u]
                v = np.uint64(j + b)
                shapes[v] = shape if score > fresh[v] else shapes[v]
                fresh[v] = max(fresh[v], score)
            for n in range(i - a, i):
                for rival in range(anchors.scores.shape[1]):
                    if anchors.scores[n, rival] > 0:
                        at = anchors.columns[n, rival]
                        bonus[max(at - b + 1, 0) : at + 1] = 0
        if i == 0:
            fresh[0] = 0
        above = band.high[i - 1] if i else 0
        left = -1e30
        for j in range(low, high):
            down = skipping[j] if j < above else -1e30
            skipped = max(down, left) - gap
            step = np.int64(shapes[j]) | (down >= left) << 3 | (skipped > fresh[j]) << 4 | (skipped > fresh[j] - opening) << 5
            steps[band.offsets[i] + j - low] = step
            row[j] = max(fresh[j], skipped)
            skipping[j] = left = max(skipped, fresh[j] - opening)
    i, j, count = len(band.low) - 1, band.high[-1] - 1, 0
    total, in_gap = best[i & 3, j], False
    while i or j:
        step = np.int64(steps[band.offsets[i] + j - band.low[i]])
        in_gap = step & (32 if in_gap else 16) > 0
        shape = _SHAPES if in_gap else step & 7
        if in_gap:
            i, j = i - (step >> 3 & 1), j - 1 + (step >> 3 & 1)
        else:
            i, j = i - SHAPES[shape, 0], j - SHAPES[shape, 1]
        path[count, 0], path[count, 1], path[count, 2] = i, j, shape
        count += 1
    return total, count
