"""Where the user has made a document differ from its file, so that a revised file can be merged."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from wordweft.core.text.segments import Segment


class Departure(NamedTuple):
    """These segments stand for those pairs of the file. Either may be empty."""

    ids: tuple[int, ...]
    read: tuple[tuple[str, str], ...]

    def swapped(self) -> Self:
        return self._replace(read=tuple((target, source) for source, target in self.read))


def departed(
    so_far: Sequence[Departure], old: Sequence[Segment], new: Sequence[Segment]
) -> tuple[Departure, ...]:
    """Now that the user has made `new` of `old`."""
    gone = {segment.id for segment in old}
    earlier = [each for each in so_far if gone.intersection(each.ids)]
    theirs = {id for each in earlier for id in each.ids}
    read = [pair for each in earlier for pair in each.read]
    read += [(each.source.text, each.target.text) for each in old if each.id not in theirs]
    ids = sorted(theirs - gone | {segment.id for segment in new})
    others = (each for each in so_far if gone.isdisjoint(each.ids))
    return (*others, Departure(tuple(ids), tuple(read)))
