"""Pairing the sentences of several bitexts, learning from them all."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.ragged import shards
from wordweft.core.sentences.anchors import find_anchors
from wordweft.core.sentences.bitext import Bitext, Pairing
from wordweft.core.sentences.features import features_of
from wordweft.core.sentences.guide import rough_path
from wordweft.core.sentences.lattice import SHAPES, Beads
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lexicon import cognates_of, learn
from wordweft.core.sentences.search import forward_backward
from wordweft.core.sentences.surface import Surface, score_surface
from wordweft.core.sentences.weights import W
from wordweft.core.sentences.words import score_words
from wordweft.core.together import together
from wordweft.core.work import Progress, Work, in_order

DOUBTFUL = 0.7  # a bead with less confidence is worth a look


def pair(bitexts: Sequence[Bitext], threads: int | None = None) -> Work[list[Pairing]]:
    layout = Layout.of(bitexts)
    source, target = sides = yield from together(list(map(features_of, layout.sentences)), threads)
    cognates, limits = cognates_of(source, target), layout.limits
    fixed = np.flatnonzero(layout.fixed)
    beads = Beads(fixed, limits.high[fixed] - 1, np.zeros(len(fixed), np.int64), np.ones(len(fixed)))
    expected = np.interp(np.arange(len(source.lengths)), *layout.starts).astype(np.int64)
    omissions = [np.stack([W.short - W.omit_len * np.log(side.lengths / side.lengths.mean()) + W.omit_junk * (side.wordiness.mean() - side.wordiness), np.full(len(side.lengths), W.long)], axis=1) for side in sides]
    for o in omissions: o[:,0] = np.minimum(o[:,0], -.1)
    ratios = None
    for number in range(W.passes + 1):
        yield Progress("Pairing the sentences", number / W.passes)
        lexicon = learn(source, target, cognates, beads, threads)
        if number <= W.wide:
            anchors = find_anchors(lexicon, source, target, limits, expected)
            rows, columns, rough = rough_path(layout, source, target, anchors, ratios, 80 if number else 400, threads)
            band = limits.around(rows, columns, W.r0)
            expected = columns.take(np.searchsorted(rows, np.arange(len(expected))), mode="clip")
            beads = beads if number else rough
        else:
            band = limits.around(rows, columns, W.r1)
        surface = Surface.learned(layout, sides, beads)
        scores = np.full((band.size, len(SHAPES)), -np.inf, np.float32)

        def score(shard):
            score_surface(surface, band, layout.room, layout.fixed, *shard, scores)
            score_words(lexicon, source, target, band, *shard, scores)

        list(in_order(score, shards(np.diff(band.offsets)[:-1], 4000), threads))
        om = [o.copy() for o in omissions]
        if number < 2:
            for o in om: o[:, 1] = -W.guide_gap
        posteriors = forward_backward(band, scores, *om, threads)
        beads = posteriors.likely(W.likely)
        rows, columns, confidences = posteriors.best()
        starts = layout.starts
        ratios = np.diff(surface.source.ends[starts[0]]) / np.add.reduceat(source.lengths, starts[0][:-1])
        ratios **= 2
    W.last = posteriors, layout
    return list(layout.pairings(rows, columns, confidences))
