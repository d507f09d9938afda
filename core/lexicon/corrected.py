"""Links with some pairs replaced, for work that reads them a run of pairs at a time."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from wordweft.core.align.links import Link, Links


@dataclass(frozen=True, eq=False)
class CorrectedLinks:
    """Only a run that holds a correction is copied, and only while it is read."""

    links: Links
    corrections: Mapping[int, Sequence[Link]]  # by row: all the pair's links

    def between(self, start: int, stop: int) -> Links:
        rows = self._rows[bisect_left(self._rows, start) : bisect_left(self._rows, stop)]
        inside = {row - start: self.corrections[row] for row in rows}
        return self.links.between(start, stop).replaced(inside)

    @cached_property
    def _rows(self) -> list[int]:
        return sorted(self.corrections)


AnyLinks = Links | CorrectedLinks
