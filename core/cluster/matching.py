"""Set two clusterings of the same words side by side."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs


class Match(NamedTuple):
    """A class of each clustering. One of them is None for a class that is left over."""

    first: int | None
    second: int | None
    shared_words: int
    overlap: float  # the weight of the words in both, over that of the words in either


@dataclass(frozen=True)
class Matching:
    matches: tuple[Match, ...]  # every class once, the best overlaps first
    agreement: float  # the share of all weight that lies in matched classes
    mutual_information: float  # normalised: 1 for the same classes, 0 for unrelated ones


def match(first: Ids, second: Ids, weights: Longs | Doubles | None = None) -> Matching:
    """Pair off the classes greedily by overlap. Pass word counts as `weights` to go by tokens."""
    if not len(first):
        return Matching((), 1.0, 1.0)
    shape = int(first.max()) + 1, int(second.max()) + 1
    cells = first.astype(np.int64) * shape[1] + second
    words, joint = (np.bincount(cells, w, np.prod(shape)).reshape(shape) for w in (None, weights))
    rows, columns = np.nonzero(words)
    shared = joint[rows, columns]
    overlaps = shared / (joint.sum(axis=1)[rows] + joint.sum(axis=0)[columns] - shared)
    firsts, seconds = set(rows.tolist()), set(columns.tolist())
    matches, agreed = [], 0.0
    for cell in np.argsort(-overlaps, kind="stable").tolist():
        row, column = int(rows[cell]), int(columns[cell])
        if row in firsts and column in seconds:
            firsts.remove(row)
            seconds.remove(column)
            matches.append(Match(row, column, int(words[row, column]), float(overlaps[cell])))
            agreed += shared[cell]
    matches += [Match(row, None, 0, 0.0) for row in sorted(firsts)]
    matches += [Match(None, column, 0, 0.0) for column in sorted(seconds)]
    apart = _entropy(joint.sum(axis=0)) + _entropy(joint.sum(axis=1))
    information = 2 * (apart - _entropy(shared)) / apart if apart else 1.0
    return Matching(tuple(matches), float(agreed / joint.sum()), min(max(information, 0.0), 1.0))


def _entropy(weights: Longs | Doubles) -> float:
    shares = weights[weights > 0] / weights.sum()
    return float(-(shares * np.log(shares)).sum())
