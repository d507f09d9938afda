"""Pairing the sentences of several bitexts, learning from them all. See docs/sentences.md."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from wordweft.core.arrays import Doubles
from wordweft.core.encoder.network import Network, load
from wordweft.core.memory import release_memory, require_memory
from wordweft.core.ragged import shards
from wordweft.core.sentences.anchors import Anchors
from wordweft.core.sentences.bitext import Bitext, Pairing
from wordweft.core.sentences.guide import Rough, rough_paths
from wordweft.core.sentences.lattice import SHAPES, Path
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.lexicon import Lexicon
from wordweft.core.sentences.marks import Marks
from wordweft.core.sentences.meaning import score_meaning
from wordweft.core.sentences.search import Lattice, forward_backward
from wordweft.core.sentences.stems import Stems, cognates_of
from wordweft.core.sentences.surface import Surface, score_surface
from wordweft.core.sentences.words import score_words
from wordweft.core.work import Progress, Work, in_order, portion, waiting

MOST_PASSES: Final = 8
_STAGE: Final = "Pairing the sentences"
# The share of a path's beads that a pass changes: above the first, the path may be lost.
_LOST, _SETTLED = 0.1, 0.004
_MARGIN: Final = 5  # sentences on either side of the path
_LIKELY: Final = 0.02  # a bead that is learned from
_POSSIBLE: Final = 1e-7  # and one that an encoder is asked about
_BEFORE_ENCODING: Final = 0.05  # of the time
# Text that is left out teaches nothing, so until the end all that may be a translation is paired.
_IN_LONG_RUN: Final = -0.3
_BY_CHANCE: Final = 0.004  # log odds for each token, times the log of the text's size
_SENTENCE: Final = 20  # tokens that a sentence's shape, length and marks are worth
_LEAST_PAIRED: Final = 0.4  # of the shorter text's sentences are paired rightly, in a translation
_TOO_FEW: Final = 10  # sentences to tell
_SHARD: Final = 4000  # nodes
_BYTES: Final = 7000  # for each sentence of the longer side


def pair(
    bitexts: Sequence[Bitext], threads: int | None = None, encoder: str | None = None
) -> Work[list[Pairing]]:
    if not bitexts:
        return []
    count = sum(max(len(each.source), len(each.target)) for each in bitexts)
    require_memory(_BYTES * count, f"Pairing {count:,} sentences", "Pair fewer at a time.")
    network = (yield from portion(load(encoder), 0, 0)) if encoder else None
    share = _BEFORE_ENCODING if network else 1
    model = yield from portion(_settled(bitexts, threads), 0, share)
    if network:
        yield from portion(model.add_meaning(network), share, 1)
        yield from waiting(_STAGE, 1, model.search)
    return (yield from waiting(_STAGE, 1, model.pairings))


def _settled(bitexts: Sequence[Bitext], threads: int | None) -> Work["_Model"]:
    model = yield from waiting(_STAGE, 0, lambda: _Model(Layout.of(bitexts), threads))
    yield from waiting(_STAGE, 0.1, model.begin)
    changed = 1.0
    for number in range(MOST_PASSES):
        done = 1 - 0.8 * 0.6**number
        yield from waiting(_STAGE, done, model.learn)
        if changed > _LOST:
            yield from waiting(_STAGE, done, model.find_path)
        yield from model.score(done)
        changed = yield from waiting(_STAGE, done, model.search)
        if changed < _SETTLED:
            break
    return model


class _Model:
    """Each pass learns from the beads that the last one found likely."""

    def __init__(self, layout: Layout, threads: int | None) -> None:
        texts = ([each.text for each in side] for side in layout.sentences)
        (self.source, ours), (self.target, theirs) = in_order(Stems.of, texts, threads)
        self.layout, self.threads, self.cognates = layout, threads, cognates_of(ours, theirs)
        self.lengths = [self.source.lengths, self.target.lengths]
        self.marks = list(map(Marks.of, layout.sentences))
        self.beads = layout.fixed_beads
        self.ratios: Doubles | None = None
        self.guide = self.path = Path(*layout.starts)

    def begin(self) -> None:
        """With only cognates and the fixed beads for anchors there may be none, so look widely."""
        self.learn()
        self.beads = self._rough(max(2_000_000 // len(self.layout.room), 200)).tried

    def learn(self) -> None:
        """This is the peak of memory, so what the last pass left is handed back first."""
        sides = self.source, self.target
        for outdated in "lexicon", "lattice", "posteriors":
            vars(self).pop(outdated, None)
        release_memory()
        self.lexicon = Lexicon.learned(*sides, self.cognates, self.beads, self.threads)

    def find_path(self) -> None:
        """Anew, however far from the last one."""
        self.guide, beads, _ = self._rough(80)
        if self.ratios is None:
            self.beads = beads

    def score(self, done: float) -> Work[None]:
        layout, band = self.layout, self.layout.limits.around(self.guide, _MARGIN)
        surface = Surface.learned(layout, self.lengths, self.marks, self.beads)
        scores, self.ratios = np.full((band.size, len(SHAPES)), -np.inf, np.float32), surface.ratios

        def score(run: tuple[int, int]) -> None:
            score_surface(surface, band, layout.room, layout.fixed, *run, scores)
            score_words(self.lexicon, self.source, self.target, band, *run, scores)

        for _ in in_order(score, shards(np.diff(band.offsets)[:-1], _SHARD), self.threads):
            yield Progress(_STAGE, done)
        omissions = _omissions(self.source, _IN_LONG_RUN), _omissions(self.target, _IN_LONG_RUN)
        self.lattice = Lattice(band, scores, *omissions)

    def add_meaning(self, network: Network) -> Work[None]:
        beads, band = self.posteriors.likely(_POSSIBLE), self.lattice.band
        beads = beads.take(~self.layout.fixed[beads.source])
        nodes = band.offsets[beads.source] + beads.target - band.low[beads.source]
        odds = yield from score_meaning(network, self.layout, beads, self.threads)
        self.lattice.beads[nodes, beads.shapes] += odds

    def search(self) -> float:
        """The share of the path that has changed."""
        self.posteriors = forward_backward(self.lattice, self.threads)
        self.beads, before = self.posteriors.likely(_LIKELY), self.path
        self.path, self.confidences = self.posteriors.best()
        self.guide = self.path
        width = self.layout.starts[1][-1] + 1
        old, new = (each.rows * width + each.columns for each in (before, self.path))
        free = ~self.layout.fixed[self.path.rows]
        return np.isin(new, old, assume_unique=True, invert=True).sum() / max(free.sum(), 1)

    def pairings(self) -> list[Pairing]:
        """Leave out the stretches that fit no better than unrelated texts come to by learning."""
        size = max(math.log(len(self.layout.room)) - 2, 0)
        source, target = (
            _omissions(own, size * _BY_CHANCE * (own.rows.lengths + _SENTENCE))
            for own in (self.source, self.target)
        )
        strict = forward_backward(self.lattice._replace(source=source, target=target), self.threads)
        path, confidences = strict.best()
        # What only this last step leaves out is doubtful.
        down = np.diff(path.rows, append=len(source)) > 0
        across = np.diff(path.columns, append=len(target)) > 0
        lenient = self.posteriors
        before = np.where(down, lenient.source[path.rows], lenient.target[path.columns])
        confidences = np.where(down & across, confidences, (confidences + before.clip(max=1)) / 2)
        forced = self.layout.pairings(self.path, self.confidences)
        return list(map(_judged, self.layout.pairings(path, confidences), forced))

    def _rough(self, margin: int) -> Rough:
        sides, limits = (self.source, self.target), self.layout.limits
        anchors = Anchors.found(self.lexicon, *sides, limits, self.guide, self.threads)
        return rough_paths(
            self.layout, self.lengths, self.marks, anchors, self.ratios, margin, self.threads
        )


def _omissions(side: Stems, in_long_run: ArrayLike) -> Doubles:
    """A short sentence is the likelier to be left out alone, and so is one with few words in it."""
    scores = np.empty((len(side.lengths), 2))
    junk, size = side.wordiness.mean() - side.wordiness, np.log(side.lengths / side.lengths.mean())
    scores[:, 0], scores[:, 1] = np.minimum(-1.2 - 0.6 * size + junk, -0.1), in_long_run
    return scores


def _judged(strict: Pairing, forced: Pairing) -> Pairing:
    sizes = np.stack([np.diff(strict.source), np.diff(strict.target)])
    totals, right = sizes.sum(axis=1), sizes @ (strict.confidences * sizes.all(axis=0))
    if totals.min() < _TOO_FEW or (right / totals).max() >= _LEAST_PAIRED:
        return strict
    return forced._replace(confidences=forced.confidences * _LEAST_PAIRED, is_translation=False)
