"""From the two directions' posteriors to each cell's confidence.

A cell is a link on its own evidence, or because a loose word shares its head's link. Each of these
chances is a logistic function of the sums in `evidence`.
"""

from typing import Final, NamedTuple, Self

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.evidence import Attachments, Evidence
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.simd import BITS
from wordweft.core.arrays import Bytes, Floats, Longs, Positions
from wordweft.core.kernel import inlined, kernel
from wordweft.core.links.links import Links

LEAST_SHARE: Final = 0.05  # of a head's link, to make a new candidate
LEAST_CHANCE: Final = 0.02  # to stay a candidate, for a cell that is no word's best
# Chances above a half are too sure. Each in the first row becomes the confidence in the second.
CALIBRATION: Final = (0.0, 0.5, 0.9, 0.96, 1.0), (0.0, 0.5, 0.78, 0.95, 1.0)


class _Chances(NamedTuple):
    source: Positions
    target: Positions
    chances: Floats
    offsets: Longs

    @classmethod
    def of(cls, offers: Attachments) -> Self:
        return cls(offers.source, offers.target, offers.shares(), offers.offsets)


class _Grid(NamedTuple):
    """Room for one pair's cells."""

    kept: Longs  # a bit for each
    doubts: Floats
    flags: Bytes

    @classmethod
    def of(cls, cells: int) -> Self:
        kept = np.zeros(cells // BITS + 1, np.int64)
        return cls(kept, np.empty(cells, np.float32), np.empty(cells, np.uint8))


def confidences(evidence: Evidence, shard: Shard) -> Links:
    """A cell is a link unless its own evidence and every offer of it fail."""
    mean, (ours, theirs) = evidence.mean, evidence.attachments
    own = _Chances(mean.source, mean.target, logistic(evidence.logits), mean.offsets)
    offers = _Chances.of(ours), _Chances.of(theirs)
    room = len(mean.source) + len(ours.source) + len(theirs.source)
    (source, target), flags = np.empty((2, room), np.int16), np.empty(room, np.uint8)
    found = _Chances(source, target, np.empty(room, np.float32), np.zeros_like(mean.offsets))
    lengths = shard.source.lengths, shard.target.lengths
    grid = _Grid.of(int((lengths[0] * lengths[1]).max()))
    _combine(own, mean.flags, offers, lengths, LEAST_SHARE, grid, found, flags)
    kept = slice(found.offsets[-1])
    return Links(source[kept], target[kept], found.chances[kept], flags[kept], found.offsets)


@kernel
def _combine(
    own: _Chances,
    own_flags: Bytes,
    offers: tuple[_Chances, _Chances],
    lengths: tuple[Longs, Longs],
    least_share: float,
    grid: _Grid,
    found: _Chances,
    flags: Bytes,
) -> None:
    count = np.uint64(0)
    for pair in range(len(own.offsets) - 1):
        width = np.uint32(lengths[1][pair])
        for n in range(np.uint64(own.offsets[pair]), np.uint64(own.offsets[pair + 1])):
            at = np.uint32(own.source[n] * width + own.target[n])
            grid.doubts[at], grid.flags[at] = np.float32(1) - own.chances[n], own_flags[n]
            is_kept = (own.chances[n] > LEAST_CHANCE) | (own_flags[n] > 0)
            grid.kept[at // BITS] |= is_kept << at % BITS
        for side in offers:
            for n in range(np.uint64(side.offsets[pair]), np.uint64(side.offsets[pair + 1])):
                if side.chances[n] > least_share:
                    at = np.uint32(side.source[n] * width + side.target[n])
                    if not grid.kept[at // BITS] >> at % BITS & 1:
                        grid.doubts[at], grid.flags[at] = 1, 0
                    grid.doubts[at] *= np.float32(1) - side.chances[n]
                    grid.kept[at // BITS] |= 1 << at % BITS
        for word in range((lengths[0][pair] * width + BITS - 1) // BITS):
            bits, grid.kept[word] = grid.kept[word], 0
            while bits:
                at = np.uint32(word * BITS + trailing_zeros(bits))
                found.source[count], found.target[count] = at // width, at % width
                found.chances[count] = _calibrated(1 - grid.doubts[at])
                flags[count] = grid.flags[at]
                count, bits = count + np.uint64(1), bits & (bits - 1)
        found.offsets[pair + 1] = count


@inlined
def _calibrated(chance: float) -> float:
    (chances, confidences), result = CALIBRATION, 0.0
    for n in range(len(chances) - 1):
        slope = (confidences[n + 1] - confidences[n]) / (chances[n + 1] - chances[n])
        result += slope * (min(max(chance, chances[n]), chances[n + 1]) - chances[n])
    return result
