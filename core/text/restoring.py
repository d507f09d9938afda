"""Finding earlier pairs in running text that was read again, and may have been paired otherwise."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, product
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Mask
from wordweft.core.corpus.corpus import Side
from wordweft.core.text.beads import Cut
from wordweft.core.text.departures import Departure, run_together, squeezed
from wordweft.core.text.revision import STAGE, pair_in
from wordweft.core.text.segments import Segments
from wordweft.core.work import Progress, Work

REACH = 8  # rows between the two sides of a pair that is to be restored
MOST_PLACES = 50  # of a text that recurs


class _Place(NamedTuple):
    row: int
    start: int  # tokens of the whole side
    stop: int


_Found = tuple[_Place | None, ...]  # on each side; None for the empty side of an omission


class Restored(NamedTuple):
    cuts: list[Cut]
    # Those still needed, each with the row that now holds all it stands for, if one does.
    departures: list[tuple[Departure, int | None]]


def restored(
    old: Segments, new: Segments, departures: Sequence[Departure], held: Mask
) -> Work[Restored]:
    """The cuts of `new`, moved so that it has the `held` pairs of `old` where their words stand.

    So a departure that only moved boundaries has done its work. One that changed words gets a row.
    """
    sides = _Stream(new.corpus.source), _Stream(new.corpus.target)
    row_of = dict(zip(old.ids.tolist(), range(len(old)), strict=True))
    found: dict[int, _Found] = {}  # by the old row; a deleted pair is given one past the end
    for row in np.flatnonzero(held).tolist():
        yield Progress(STAGE, 0)
        found[row] = _find(sides, run_together([pair_in(old, row)]))
    needed = []
    for number, each in enumerate(departures, len(old)):
        yield Progress(STAGE, 0)
        rows = sorted(row_of[id] for id in each.ids)
        if (read := run_together(each.read)) == run_together(pair_in(old, row) for row in rows):
            if held[rows].any() and not any(map(found.get, rows)):
                needed.append((each, -1))
        elif places := _find(sides, read):
            found |= dict.fromkeys(rows, ()) | {(first := min(rows, default=number)): places}
            needed.append((each, first))
        else:
            needed.append((each, -1))
    cuts, beads = new.cuts(), dict[int, tuple[Cut, Cut]]()
    rows = [row for row in sorted(found) if found[row]]
    for run in [row for row in rows if row < len(old)], *([row] for row in rows if row >= len(old)):
        for row, bead in _beads({row: found[row] for row in run}, cuts):
            _impose(cuts, *bead)
            beads[row] = bead
    cuts = list(dict.fromkeys(cuts))
    places_of = {(cuts[row], cuts[row + 1]): row for row in range(len(cuts) - 1)}
    return Restored(
        cuts, [(each, places_of.get(beads[row]) if row in beads else None) for each, row in needed]
    )


def _find(sides: Sequence["_Stream"], texts: list[str]) -> _Found:
    """Nothing unless there is just one such place."""
    places = [list(islice(sides[n].find(texts[n]), MOST_PLACES)) for n in (0, 1)]
    if not any(texts) or MOST_PLACES in map(len, places):
        return ()
    both = product(*(own if text else [None] for own, text in zip(places, texts, strict=True)))
    near = [(s, t) for s, t in both if not (s and t) or abs(s.row - t.row) <= REACH]
    return near[0] if len(near) == 1 else ()


def _beads(found: dict[int, _Found], cuts: list[Cut]) -> Iterator[tuple[int, tuple[Cut, Cut]]]:
    """Those that are still in order. An omission stays between its neighbours on the other side."""
    limits = [cuts[-1]]
    for places in reversed(found.values()):
        starts = [p.start if p else at for p, at in zip(places, limits[-1], strict=True)]
        limits.append((starts[0], starts[1]))
    done = (0, 0)
    for (row, places), limit in zip(found.items(), limits[:0:-1], strict=True):
        n, own = next((n, place) for n, place in enumerate(places) if place)
        near = cuts[bisect_left(cuts, own.start, key=lambda cut: cut[n])][1 - n]
        at = max(min(near, limit[1 - n]), done[1 - n])
        source, target = (place or _Place(0, at, at) for place in places)
        if source.start >= done[0] and target.start >= done[1]:
            done = source.stop, target.stop
            yield row, ((source.start, target.start), done)


def _impose(cuts: list[Cut], start: Cut, stop: Cut) -> None:
    first = min(bisect_right(cuts, start[n], key=lambda cut: cut[n]) for n in (0, 1))
    last = max(bisect_left(cuts, stop[n], key=lambda cut: cut[n]) for n in (0, 1))
    cuts[first - 1 : last + 1] = dict.fromkeys([cuts[first - 1], start, stop, cuts[last]])


class _Stream:
    """One side as one text, without the spaces that joining sentences adds."""

    def __init__(self, side: Side) -> None:
        texts = [squeezed(side.text(row)) for row in range(len(side))]
        self._side, self._whole = side, "".join(texts)
        self._starts = list(accumulate(map(len, texts), initial=0))

    def find(self, text: str) -> Iterator[_Place]:
        at = -1
        while text and (at := self._whole.find(text, at + 1)) >= 0:
            start, stop = self._token_at(at), self._token_at(at + len(text))
            if start is not None and stop is not None:
                yield _Place(bisect_right(self._starts, at) - 1, start, stop)

    def _token_at(self, at: int) -> int | None:
        """The one that begins there."""
        side, row = self._side, bisect_right(self._starts, at) - 1
        if at == self._starts[row]:
            return int(side.offsets[row])
        before = list(
            accumulate((not c.isspace() for c in side.text(row)), initial=self._starts[row])
        )
        starts = [before[start] for start, _ in side.spans(row)]
        return int(side.offsets[row]) + starts.index(at) if at in starts else None
