"""Finding earlier pairs in running text that was read again, and may have been paired otherwise."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, product
from typing import NamedTuple

from wordweft.core.corpus.corpus import Side
from wordweft.core.text.beads import Cut
from wordweft.core.text.segments import Segments
from wordweft.core.work import Progress, Work

Pairs = Sequence[tuple[str, str]]
REACH = 8  # rows between the two sides of a pair that is to be restored
MOST_PLACES = 50  # of a text that recurs


class _Place(NamedTuple):
    row: int
    start: int  # tokens of the whole side
    stop: int


def restoring_cuts(new: Segments, wanted: Iterable[tuple[Pairs, Pairs]]) -> Work[list[Cut]]:
    """The cuts of `new`, moved so that it has those pairs where their words still stand.

    Of each two lists it gets the first if all of that is found, or else what there is of the other.
    """
    sides = _Stream(new.corpus.source), _Stream(new.corpus.target)
    cuts, present = new.cuts(), set(zip(sides[0].texts, sides[1].texts, strict=True))

    def missing(pairs: Pairs) -> list[tuple[Cut, Cut] | None]:
        texts = ((_squeezed(source), _squeezed(target)) for source, target in pairs)
        return [_bead(sides, cuts, each) for each in texts if each not in present]

    for best, others in wanted:
        yield Progress("Comparing the versions", 0)
        for each in best if all(missing(best)) else others:
            for bead in filter(None, missing([each])):  # an omission goes by the cuts as they are
                _impose(cuts, *bead)
    return cuts


def _bead(
    sides: Sequence["_Stream"], cuts: list[Cut], texts: tuple[str, str]
) -> tuple[Cut, Cut] | None:
    """Where that pair would begin and end, if there is just one such place."""
    places = [list(islice(sides[n].find(texts[n]), MOST_PLACES)) for n in (0, 1)]
    if all(texts):
        near = [(s, t) for s, t in product(*places) if abs(s.row - t.row) <= REACH]
        beads = [((s.start, t.start), (s.stop, t.stop)) for s, t in near]
    else:
        beads = [_omission(cuts, n, place) for n in (0, 1) for place in places[n]]
    return beads[0] if len(beads) == 1 else None


def _omission(cuts: list[Cut], side: int, place: _Place) -> tuple[Cut, Cut]:
    at = cuts[bisect_left(cuts, place.start, key=lambda cut: cut[side])][1 - side]
    return ((at, place.start), (at, place.stop)) if side else ((place.start, at), (place.stop, at))


def _impose(cuts: list[Cut], start: Cut, stop: Cut) -> None:
    first = min(bisect_right(cuts, start[n], key=lambda cut: cut[n]) for n in (0, 1))
    last = max(bisect_left(cuts, stop[n], key=lambda cut: cut[n]) for n in (0, 1))
    cuts[first - 1 : last + 1] = dict.fromkeys([cuts[first - 1], start, stop, cuts[last]])


class _Stream:
    """One side as one text, without the spaces that joining sentences adds."""

    def __init__(self, side: Side) -> None:
        self.texts = [_squeezed(side.text(row)) for row in range(len(side))]
        self._side, self._whole = side, "".join(self.texts)
        self._starts = list(accumulate(map(len, self.texts), initial=0))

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


def _squeezed(text: str) -> str:
    return "".join(text.split())
