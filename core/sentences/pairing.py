"""Pairing the sentences of several bitexts, learning from them all. See docs/sentences.md."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.arrays import Doubles
from wordweft.core.memory import require_memory
from wordweft.core.ragged import shards
from wordweft.core.sentences.anchors import Anchors
from wordweft.core.sentences.bitext import Bitext, Pairing
from wordweft.core.sentences.guide import rough_path
from wordweft.core.sentences.lattice import SHAPES, Band, Path
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lexicon import Lexicon
from wordweft.core.sentences.marks import Marks
from wordweft.core.sentences.search import Lattice, forward_backward
from wordweft.core.sentences.stems import Stems, cognates_of
from wordweft.core.sentences.surface import Surface, score_surface
from wordweft.core.sentences.words import score_words
from wordweft.core.work import Progress, Work, in_order, waiting

DOUBTFUL: Final = 0.8  # a bead with less confidence is worth a look
MOST_PASSES: Final = 8
_STAGE: Final = "Pairing the sentences"
# The share of a path's beads that a pass changes: above the first, the path may be lost.
_LOST, _SETTLED = 0.1, 0.015
_MARGIN: Final = 5  # sentences on either side of the path
_LIKELY: Final = 0.02  # a bead that is learned from
_LEAST_PAIRED: Final = 1 / 3  # of the shorter text, in a translation
_SHARD: Final = 4000  # nodes
_BYTES: Final = 5000  # for each sentence of the longer side


def pair(bitexts: Sequence[Bitext], threads: int | None = None) -> Work[list[Pairing]]:
    if not bitexts:
        return []
    count = sum(max(len(each.source), len(each.target)) for each in bitexts)
    require_memory(_BYTES * count, f"Pairing {count:,} sentences", "Pair fewer at a time.")
    model = yield from waiting(_STAGE, 0, lambda: _Model(Layout.of(bitexts), threads))
    changed = 1.0
    for number in range(MOST_PASSES):
        done = 1 - 0.9 * 0.7**number
        lexicon = yield from waiting(_STAGE, done, model.lexicon)
        if changed > _LOST or number < 2:
            yield from waiting(_STAGE, done, lambda: model.find_path(lexicon))  # noqa: B023
        lattice = yield from model.lattice(lexicon, done)
        changed = yield from waiting(_STAGE, done, lambda: model.search(lattice))  # noqa: B023
        if changed < _SETTLED:
            break
    return (yield from waiting(_STAGE, 1, lambda: model.pairings(lattice)))


class _Model:
    """Each pass learns from the beads that the last one found likely."""

    def __init__(self, layout: Layout, threads: int | None) -> None:
        texts = ([each.text for each in side] for side in layout.sentences)
        (self.source, ours), (self.target, theirs) = in_order(Stems.of, texts, threads)
        self.layout, self.threads, self.cognates = layout, threads, cognates_of(ours, theirs)
        self.lengths = [self.source.lengths, self.target.lengths]
        self.marks = list(map(Marks.of, layout.sentences))
        self.beads, self.ratios = layout.fixed_beads, None
        self.guide = self.path = Path(*layout.starts)

    def lexicon(self) -> Lexicon:
        return Lexicon.learned(self.source, self.target, self.cognates, self.beads, self.threads)

    def find_path(self, lexicon: Lexicon) -> None:
        """Anew, however far from the last one. At first there may be no anchor to go by."""
        layout, is_first = self.layout, self.ratios is None
        anchors = Anchors.found(lexicon, self.source, self.target, layout.limits, self.path, self.threads)
        margin = max(2_000_000 // len(layout.room), 200) if is_first else 80
        self.guide, rough = rough_path(layout, self.lengths, anchors, self.ratios, margin, self.threads)
        if is_first and len(rough.source):
            self.beads = rough

    def lattice(self, lexicon: Lexicon, done: float) -> Work[Lattice]:
        layout, band = self.layout, self.layout.limits.around(self.guide, _MARGIN)
        surface = Surface.learned(layout, self.lengths, self.marks, self.beads)
        scores, self.ratios = np.full((band.size, len(SHAPES)), -np.inf, np.float32), surface.ratios

        def score(run: tuple[int, int]) -> None:
            score_surface(surface, band, layout.room, layout.fixed, *run, scores)
            score_words(lexicon, self.source, self.target, band, *run, scores)

        for _ in in_order(score, shards(np.diff(band.offsets)[:-1], _SHARD), self.threads):
            yield Progress(_STAGE, done)
        # Text that is left out teaches nothing, so for now all that may be a translation is paired.
        return Lattice(band, scores, _omissions(self.source, -0.6), _omissions(self.target, -0.6))

    def search(self, lattice: Lattice) -> float:
        """The share of the path that has changed."""
        posteriors, width = forward_backward(lattice, self.threads), self.layout.starts[1][-1] + 1
        before = self.path.rows * width + self.path.columns
        self.beads, (self.path, self.confidences) = posteriors.likely(_LIKELY), posteriors.best()
        self.guide = self.path
        new = np.isin(self.path.rows * width + self.path.columns, before, True, invert=True)
        return new.sum() / max((~self.layout.fixed[self.path.rows]).sum(), 1)

    def pairings(self, lattice: Lattice) -> list[Pairing]:
        """Leave out the stretches that fit no better than unrelated texts come to by learning."""
        by_chance = 0.0055 * max(math.log(len(self.layout.room)) - 2, 0)  # for each token
        source, target = (_omissions(own, by_chance * own.rows.lengths) for own in (self.source, self.target))
        strict = forward_backward(lattice._replace(source=source, target=target), self.threads)
        forced = self.layout.pairings(self.path, self.confidences)
        return list(map(_judged, self.layout.pairings(*strict.best()), forced))


def _omissions(side: Stems, in_long_run: Doubles | float) -> Doubles:
    """A short sentence is the likelier to be left out alone, and so is one with few words in it."""
    scores = np.empty((len(side.lengths), 2))
    junk, size = side.wordiness.mean() - side.wordiness, np.log(side.lengths / side.lengths.mean())
    scores[:, 0], scores[:, 1] = np.minimum(-1.2 - 0.6 * size + junk, -0.1), in_long_run
    return scores


def _judged(strict: Pairing, forced: Pairing) -> Pairing:
    sizes = np.diff([strict.source, strict.target])
    paired = (sizes[:, sizes.all(axis=0)].sum(axis=1) / np.maximum(sizes.sum(axis=1), 1)).max()
    if paired >= _LEAST_PAIRED or not sizes.sum(axis=1).all():
        return strict
    return forced._replace(confidences=forced.confidences * _LEAST_PAIRED, is_translation=False)
