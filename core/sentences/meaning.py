"""An encoder's evidence for a bead: whether each subword finds its like on the other side.

A subword's odds for a partner are exp(sharpness · cosine). Their sum over the bead's other side is
set against their sum over the sentences around it, which share its topic. Only beads that the
other evidence leaves possible are scored, and only nearby vectors are held.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs
from wordweft.core.encoder.network import Network, usable_threads
from wordweft.core.ragged import offsets_of
from wordweft.core.sentences.lattice import Beads
from wordweft.core.sentences.layout import Layout
from wordweft.core.work import Progress, Work, in_order

WEIGHT: Final = 0.15
SHARPNESS: Final = 20
DILUTION: Final = 0.6  # how far a long bead's odds are thinned; the other evidence does the rest
USUAL_SHARE: Final = 0.12  # of the subwords around, that lie in the bead
NO_TRUST, FULL_TRUST = 0.25, 0.5  # the mean log odds of a subword in the likely beads
UNMATCHED: Final = 0.5  # the share of subwords that have no like, even in a translation
CONTEXT: Final = 3  # sentences on either side
MOST_SUBWORDS: Final = 1000  # of a sentence
_BLOCK: Final = 512  # sentences
_STAGE: Final = "Encoding the sentences"
Key = tuple[int, int]  # a side, and a sentence's number


def score_meaning(
    network: Network, layout: Layout, beads: Beads, threads: int | None
) -> Work[Doubles]:
    """The log odds to add to each bead's score: none, if the encoder does not know the text."""
    spans = [np.column_stack(beads.bounds(side)) for side in (0, 1)]
    holding: dict[Key, list[int]] = defaultdict(list)  # in the order of the beads
    for bead, both in enumerate(zip(*(own.tolist() for own in spans), strict=True)):
        for side, span in enumerate(both):
            for number in range(*span):
                holding[side, number].append(bead)

    def around(key: Key) -> list[Key]:
        other = 1 - key[0]
        near = {n for a, b in spans[other][holding[key]] for n in range(a - CONTEXT, b + CONTEXT)}
        return [(other, n) for n in sorted(near) if 0 <= n < len(layout.sentences[other])]

    def encode(keys: Sequence[Key]) -> list[Floats]:
        texts = [layout.sentences[side][number].text.split() for side, number in keys]
        return [each.vectors[:MOST_SUBWORDS] for each in network.encode(texts)]

    scores, sizes, keys = np.zeros(len(beads.shapes)), np.zeros(len(beads.shapes)), list(holding)
    vectors: dict[Key, Floats] = {}
    for start in range(0, len(keys), _BLOCK):
        block = {key: around(key) for key in keys[start : start + _BLOCK]}
        needed = sorted(set(block).union(*block.values()))
        vectors = {key: vectors[key] for key in needed if key in vectors}
        new = [key for key in needed if key not in vectors]
        new.sort(key=lambda key: len(layout.sentences[key[0]][key[1]].text))
        parts = [new[n : n + 64] for n in range(0, len(new), 64)]
        for done, found in enumerate(in_order(encode, parts, usable_threads(threads)), 1):
            vectors.update(zip(parts[done - 1], found, strict=True))
            yield Progress(_STAGE, (start + len(block) * done / len(parts)) / len(keys))
        units = _directions(vectors)
        for key, near in block.items():
            own = holding[key]
            places = np.searchsorted([number for _, number in near], spans[1 - key[0]][own])
            bounds = offsets_of([len(units[each]) for each in near])[places]
            others = np.concatenate([units[each] for each in near])
            scores[own] += _log_odds(network.product(units[key], others.T), bounds)
            sizes[own] += len(units[key])
    gain = (scores * beads.posteriors).sum() / max((sizes * beads.posteriors).sum(), 1)
    trust = np.clip((gain - NO_TRUST) / (FULL_TRUST - NO_TRUST), 0, 1)
    return WEIGHT * trust * scores


def _directions(vectors: dict[Key, Floats]) -> dict[Key, Floats]:
    """Unit vectors, less what all of a language's subwords share."""
    units = {}
    for side in 0, 1:
        own = {key: vectors[key] for key in sorted(vectors) if key[0] == side}
        count = sum(map(len, own.values()))
        centre = sum(each.sum(axis=0) for each in own.values()) / np.float32(count + 50)
        for key, each in own.items():
            units[key] = each - centre
            units[key] /= np.linalg.norm(units[key], axis=1, keepdims=True) + 1e-9
    return units


def _log_odds(cosines: Floats, bounds: Longs) -> Doubles:
    """For each stretch of the columns, summed over the rows."""
    sums = np.zeros((len(cosines), cosines.shape[1] + 1))
    np.exp(SHARPNESS * cosines).cumsum(axis=1, dtype=float, out=sums[:, 1:])
    starts, stops = bounds.T
    inside = (sums[:, stops] - sums[:, starts]) / (sums[:, -1:] + 1e-30)
    shares = np.maximum(stops - starts, 1) / max(cosines.shape[1], 1)
    lifts = inside / (shares**DILUTION * USUAL_SHARE ** (1 - DILUTION))
    return np.log(UNMATCHED + (1 - UNMATCHED) * lifts).sum(axis=0)
