"""Where the user has made a document differ from its file, so that a revised file can be merged."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from wordweft.core.text.segments import Segment


class Departure(NamedTuple):
    """These segments stand for those pairs of the file. Either may be empty."""

    ids: tuple[int, ...]
    read: tuple[tuple[str, str], ...]

    def swapped(self) -> Self:
        return self._replace(read=tuple((target, source) for source, target in self.read))


def squeezed(text: str) -> str:
    return "".join(text.split())


def run_together(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Each side without spaces or boundaries, so that pairing it otherwise changes nothing."""
    return [squeezed("".join(side)) for side in zip(("", ""), *pairs, strict=True)]


def departed(
    so_far: Sequence[Departure], changes: Iterable[tuple[Iterable[Segment], Iterable[int]]]
) -> tuple[Departure, ...]:
    """Now that the user has made the segments with those ids of those old ones."""
    found = dict(enumerate(so_far))
    owners = {id: number for number, each in found.items() for id in each.ids}
    for number, (old, new) in enumerate(changes, len(found)):
        gone = {each.id: (each.source.text, each.target.text) for each in old}
        earlier, read = [], list[tuple[str, str]]()
        for id, pair in gone.items():
            if id not in owners:
                read.append(pair)
            elif owners[id] in found:
                earlier.append(found.pop(owners[id]))
                read += earlier[-1].read
        ids = sorted({id for each in earlier for id in each.ids if id not in gone}.union(new))
        found[number] = Departure(tuple(ids), tuple(read))
        owners.update(dict.fromkeys(ids, number))
    return tuple(found.values())
