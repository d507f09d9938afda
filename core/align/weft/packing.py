"""A shard's links as they wait for the next pass, in four bytes each and not nine."""

from collections.abc import Iterable
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.links.links import Links
from wordweft.core.ragged import offsets_of

STEP: Final = np.float32(2**-15)  # of a confidence, so that 0 and 1 are kept exactly


class PackedLinks(NamedTuple):
    """Without flags. What is counted must be unpacked from here, so that it can be left out."""

    source: np.ndarray  # as bytes, unless a sentence is too long for that
    target: np.ndarray
    steps: np.ndarray
    offsets: Longs

    @classmethod
    def of(cls, links: Links) -> Self:
        source, target = (
            own.astype(np.min_scalar_type(own.max(initial=0)))
            for own in (links.source, links.target)
        )
        return cls(
            source, target, np.rint(links.confidence / STEP).astype(np.uint16), links.offsets
        )

    @classmethod
    def none(cls, pairs: int) -> Self:
        source, target = np.zeros((2, 0), np.uint8)
        return cls(source, target, np.zeros(0, np.uint16), np.zeros(pairs + 1, np.int64))

    @classmethod
    def gathered(cls, rows: Iterable[tuple["PackedLinks", int]]) -> Self:
        """One row of each."""
        spans = [(links, slice(*links.offsets[row : row + 2])) for links, row in rows]
        source, target, steps = ([links[n][span] for links, span in spans] for n in range(3))
        offsets = offsets_of(list(map(len, steps)))
        return cls(np.concatenate(source), np.concatenate(target), np.concatenate(steps), offsets)

    def links(self) -> Links:
        source, target = self.source.astype(np.int16), self.target.astype(np.int16)
        return Links(
            source, target, self.steps * STEP, np.zeros(len(source), np.uint8), self.offsets
        )
