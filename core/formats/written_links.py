"""Links as a file gives them: in any order, and not yet checked against the sentences."""

from array import array
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wordweft.core.arrays import Bytes, Floats, Ids
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.files.limits import LINK_POSITION
from wordweft.core.links.links import POSSIBLE, Links, link_keys
from wordweft.core.messages import InputError
from wordweft.core.ragged import offsets_of

FAR = 10**9  # stands for any greater position


@dataclass(frozen=True, eq=False)
class WrittenLinks:
    """Each array has one entry per link."""

    name: str  # of the file
    lines: Ids  # in the file, from 1
    rows: Ids
    source: Ids
    target: Ids
    confidence: Floats
    flags: Bytes

    @classmethod
    def of(cls, name: str, numbers: "array[int]", confidence: "array[float] | None" = None) -> Self:
        """From five numbers a link: line, row, source, target and flags."""
        lines, rows, source, target, flags = np.array(numbers, np.int32).reshape(-1, 5).T
        shares = np.array(np.ones(len(rows)) if confidence is None else confidence, np.float32)
        return cls(name, lines, rows, source, target, shares, flags.astype(np.uint8))

    def swapped(self) -> Self:
        return replace(self, source=self.target, target=self.source)

    def counted_from(self, base: int) -> Self:
        """The zero-based links, if these count from `base`."""
        return replace(self, source=self.source - base, target=self.target - base)

    def misfit(self, corpus: Corpus) -> int | None:
        """The first link that points outside its pair."""
        outside = np.zeros(len(self.rows), bool)
        for positions, side in ((self.source, corpus.source), (self.target, corpus.target)):
            room = np.minimum(side.lengths, LINK_POSITION).astype(np.int32)
            outside |= (positions < 0) | (positions >= room[self.rows])
        return int(outside.argmax()) if outside.any() else None

    def describe(self, link: int, corpus: Corpus) -> str:
        row = self.rows[link]
        source, target = corpus.source.lengths[row], corpus.target.lengths[row]
        beyond = max(source, target) > LINK_POSITION
        return (
            f"{self.name}, line {self.lines[link]}: a link points outside pair {row + 1}, which "
            f"has {source} source and {target} target tokens"
            + (f" (links reach only the first {LINK_POSITION:,})" if beyond else "")
        )

    def checked(self, corpus: Corpus) -> Links:
        """The links of every pair of the corpus."""
        if (link := self.misfit(corpus)) is not None:
            raise InputError(
                f"{self.describe(link, corpus)}. Give the very tokens that were aligned, "
                "with the source side first."
            )
        return self.in_order(len(corpus))

    def in_order(self, pairs: int) -> Links:
        """Sorted, each link once, and sure if it stands as both sure and possible."""
        keys = link_keys(self.rows, self.source, self.target)
        kept: slice | np.ndarray = slice(None)
        if (keys[1:] <= keys[:-1]).any():
            order = np.argsort(keys * 2 + (self.flags & POSSIBLE), kind="stable")
            kept = order[np.diff(keys[order], prepend=-1) > 0]
        return Links(
            self.source[kept].astype(np.int16),
            self.target[kept].astype(np.int16),
            self.confidence[kept],
            self.flags[kept],
            offsets_of(np.bincount(self.rows[kept], minlength=pairs)),
        )
