"""All the bitexts end to end, so that one search pairs them and one model learns from them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Longs, Mask
from wordweft.core.corpus.annotations import PARAGRAPH
from wordweft.core.sentences.bitext import Bead, Bitext, Pairing, Sentence
from wordweft.core.sentences.lattice import Band


class Layout(NamedTuple):
    """A fixed bead is one sentence a side here, and an empty one ends each bitext."""

    sentences: tuple[list[Sentence], list[Sentence]]
    numbers: tuple[Longs, Longs]  # of each in its own bitext
    starts: tuple[Longs, Longs]  # of each bitext
    fixed: Mask  # by source sentence
    room: Longs  # how many source sentences a bead that begins with this one may have
    limits: Band  # the nodes that the fixed beads leave

    @classmethod
    def of(cls, bitexts: Sequence[Bitext]) -> Self:
        sentences: tuple[list[Sentence], list[Sentence]] = [], []
        numbers: tuple[list[int], list[int]] = [], []
        fixed, starts = [], [(0, 0)]
        for bitext in bitexts:
            done, end = (0, 0), Bead(*(range(len(own), len(own)) for own in bitext[:2]))
            for bead in (*bitext.fixed, end):
                for side, own in enumerate((bitext.source, bitext.target)):
                    start, stop = bead[side].start, bead[side].stop
                    sentences[side].extend([*own[done[side] : start], _as_one(own[start:stop])])
                    numbers[side].extend(range(done[side], start + 1))
                done = bead.source.stop, bead.target.stop
                fixed.append((len(sentences[0]) - 1, len(sentences[1]) - 1))
            starts.append((len(sentences[0]), len(sentences[1])))
        rows, columns = np.array([*fixed, starts[-1]]).T
        nodes = np.arange(rows[-1] + 1)
        stretch = np.searchsorted(rows, nodes)
        limits = Band.of(np.append(0, columns + 1)[stretch], columns[stretch] + 1)
        free = (rows[stretch] - nodes)[:-1]
        source, target = np.array(starts).T.copy()
        in_own = np.array(numbers[0]), np.array(numbers[1])
        return cls(sentences, in_own, (source, target), free == 0, np.maximum(free, 1), limits)

    def documents(self, side: int) -> Longs:
        """The bitext that each sentence is in."""
        sizes = np.diff(self.starts[side])
        return np.repeat(np.arange(len(sizes)), sizes)

    def pairings(self, rows: Longs, columns: Longs, confidences: Doubles) -> Iterator[Pairing]:
        """From the first nodes of a path's beads."""
        for start, stop in pairwise(np.searchsorted(rows, self.starts[0]).tolist()):
            source, target = self.numbers[0][rows[start:stop]], self.numbers[1][columns[start:stop]]
            yield Pairing(source, target, confidences[start : stop - 1])


def _as_one(sentences: Sequence[Sentence]) -> Sentence:
    opens = sentences[0].opens if sentences else PARAGRAPH
    return Sentence(" ".join(sentence.text for sentence in sentences), opens)
