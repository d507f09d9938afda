"""The links that look-ups and the lexicon count, for work that reads a run of pairs at a time."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from wordweft.core.arrays import Mask
from wordweft.core.links.links import Link, Links


@dataclass(frozen=True, eq=False)
class CountedLinks:
    """A run is copied only if it has a pair to correct or leave out, and only while it is read."""

    links: Links
    pairs: Mask  # those that count
    corrections: Mapping[int, Sequence[Link]] = field(default_factory=dict)  # all a row's links
    in_view: Mask | None = None  # a sub-corpus, outside which no pair counts

    def between(self, start: int, stop: int) -> Links:
        return self.corrected(start, stop).within(self.pairs[start:stop])

    def corrected(self, start: int, stop: int) -> Links:
        """With the links of pairs that do not count, for a reader that skips those itself."""
        rows = self._rows[bisect_left(self._rows, start) : bisect_left(self._rows, stop)]
        inside = {row - start: self.corrections[row] for row in rows}
        return self.links.between(start, stop).replaced(inside)

    def ends_in(self, row: int) -> tuple[list[int], list[int]]:
        """The source and the target positions of one pair's links."""
        if row in self.corrections:
            own = self.corrections[row]
            return [link.source for link in own], [link.target for link in own]
        span = slice(*self.links.offsets[row : row + 2])
        return self.links.source[span].tolist(), self.links.target[span].tolist()

    @cached_property
    def _rows(self) -> list[int]:
        return sorted(self.corrections)
