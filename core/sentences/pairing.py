"""Pairing the sentences of several bitexts, learning from them all."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.sentences.bitext import Bitext, Pairing
from wordweft.core.work import Progress, Work

DOUBTFUL = 0.7  # a bead with less confidence is worth a look


def pair(bitexts: Sequence[Bitext], threads: int | None = None) -> Work[list[Pairing]]:
    yield Progress("Pairing the sentences", 0)
    return [_in_order(bitext) for bitext in bitexts]


def _in_order(bitext: Bitext) -> Pairing:
    cuts, at = [(0, 0)], (len(bitext.source), len(bitext.target))
    for start, stop in [
        *(((b.source.start, b.target.start), (b.source.stop, b.target.stop)) for b in bitext.fixed),
        (at, at),
    ]:
        while cuts[-1] != start:
            cuts.append((min(cuts[-1][0] + 1, start[0]), min(cuts[-1][1] + 1, start[1])))
        cuts += [stop] * (stop != start)
    source, target = np.array(cuts).T
    return Pairing(source, target, np.linspace(0.5, 1, len(cuts) - 1))
