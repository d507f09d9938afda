"""Lay reviews over what their text has become, and flag whatever does not fit there exactly."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, compress, product
from typing import NamedTuple

from wordweft.app.project.reviews import (
    Cell,
    Correction,
    Flag,
    PairWording,
    Problem,
    Review,
    Verdict,
)
from wordweft.core.formats.files.limits import LINK_POSITION
from wordweft.core.text.beads import Stretch
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Heir, Wording, heirs


def carried(old: Sequence[Review], new: Sequence[PairWording]) -> list[Review]:
    """The reviews of some pairs, laid over the pairs that their text has become.

    This is the one function that moves work: across retyping, new tokens, splits and merges.
    """
    source, target = (_Side([r.wording[n] for r in old], [w[n] for w in new]) for n in range(2))
    drafts = [_Draft(wording) for wording in new]
    for number, review in enumerate(old):
        ends = source.heirs_of(number), target.heirs_of(number)
        rows = sorted({row for side in ends for heir in side for row, _ in heir.places}) or [0]
        for row in rows:
            drafts[row].take_on(review, ends, row, first=row == rows[0])
        for flag in (flag for flag in review.flags if flag.problem != "unchecked"):
            fits = [(flag.source in new[r][0].text) + (flag.target in new[r][1].text) for r in rows]
            for row in compress(rows, (fit == max(fits) for fit in fits)):
                drafts[row].flags.append(flag)
        said: dict[Cell, Verdict] = dict.fromkeys(review.approved or (), "sure")
        corrections = {(i, j): verdict for i, j, verdict in review.corrections}
        for (i, j), verdict in (said | corrections).items():
            words = review.wording[0].tokens[i], review.wording[1].tokens[j]
            both = ends[0][i], ends[1][j]
            cells = [(a, b) for a, b in product(*(end.places for end in both)) if a[0] == b[0]]
            for (row, x), (_, y) in cells:
                drafts[row].link((x, y), verdict, (i, j) in said, (i, j) in corrections)
            if not (cells and both[0].exact and both[1].exact):
                kept = all(end.places for end in both)
                problem: Problem = "changed" if cells else "parted" if kept else "gone"
                row = next(iter((*both[0].places, *both[1].places)), rows)[0]
                drafts[row].flags.append(Flag(problem, *words, verdict))
    return [draft.review() for draft in drafts]


def laid_over(said: Mapping[int, Review], text: Text) -> dict[int, Review]:
    """Reviews by segment id, as reviews by row, ascending, and over the present tokens."""

    def moved(review: Review, row: int, edition: int) -> Review:
        if edition not in review.views:  # every click makes a new project, which asks again
            (new,) = carried([review], [text.wording(row)])
            review.views[edition] = replace(new, edition=edition)
        return review.views[edition]

    if not said:  # or the rows of a large text would be indexed for nothing
        return {}
    rows = text.rows_of(list(said))
    found = zip(rows.tolist(), text.editions[rows].tolist(), said.values(), strict=True)
    return {
        row: review if review.edition == edition else moved(review, row, edition)
        for row, edition, review in sorted(found, key=lambda each: each[0])
        if row >= 0
    }


def reshaped(
    said: Callable[[int], Review], old: Text, new: Text, stretch: Stretch
) -> Iterator[tuple[int, Review]]:
    """By segment id: a blank for each old pair of the stretch, then the review of each new one."""
    before, after = stretch
    if not all(said(row).is_blank for row in before):
        reviews = [replace(said(row), wording=old.wording(row)) for row in before]
        yield from ((int(old.ids[row]), Review()) for row in before)
        found = carried(reviews, list(map(new.wording, after)))
        for row, review in zip(after, found, strict=True):
            yield int(new.ids[row]), replace(review, edition=int(new.editions[row]))


class _End(NamedTuple):
    places: list[tuple[int, int]]  # the row and position of each token that stands for an old one
    exact: bool


class _Side:
    """One side of several pairs, before and after, as one text."""

    def __init__(self, old: Sequence[Wording], new: Sequence[Wording]) -> None:
        self._heirs = heirs(Wording.joined(old), Wording.joined(new))
        self._old, self._new = (
            list(accumulate((len(w.tokens) for w in each), initial=0)) for each in (old, new)
        )

    def heirs_of(self, number: int) -> list[_End]:
        return list(map(self._end, self._heirs[self._old[number] : self._old[number + 1]]))

    def _end(self, heir: Heir) -> _End:
        rows = [bisect_right(self._new, token) - 1 for token in heir.tokens]
        places = [(row, t - self._new[row]) for row, t in zip(rows, heir.tokens, strict=True)]
        return _End([place for place in places if place[1] < LINK_POSITION], heir.exact)


class _Draft:
    """A new pair's review, as it is gathered."""

    def __init__(self, wording: PairWording) -> None:
        self.wording = wording
        self.flags: list[Flag] = []
        self._from: list[Review] = []
        self._notes: list[str] = []
        self._seen: tuple[set[int], set[int]] = set(), set()  # by whoever checked the old pairs
        self._approved: set[Cell] = set()
        self._corrections: dict[Cell, Verdict] = {}
        self._linked: set[Cell] = set()

    def take_on(self, old: Review, ends: Sequence[list[_End]], row: int, first: bool) -> None:
        self._from.append(old)
        if first:
            self._notes += filter(None, [old.note])
        for seen, side, unchecked in zip(self._seen, ends, old.unchecked_words, strict=True):
            for position, end in enumerate(side if old.checked else ()):
                seen.update(
                    at for own, at in end.places if own == row and position not in unchecked
                )

    def link(self, cell: Cell, verdict: Verdict, approved: bool, corrected: bool) -> None:
        """Where joined words bring a link and a removal to one cell, the link stays."""
        if verdict != "none":
            self._linked.add(cell)
            self._corrections.pop(cell, None)
        elif cell in self._linked:
            return
        if approved:
            self._approved.add(cell)
        if corrected:
            self._corrections[cell] = verdict
        elif cell not in self._approved:
            self._corrections[cell] = "sure"

    def review(self) -> Review:
        checked, excluded = (
            [getattr(r, name) for r in self._from] for name in ("checked", "excluded")
        )
        source, target = (
            tuple(at for at in range(len(side.tokens)) if any(checked) and at not in seen)
            for side, seen in zip(self.wording, self._seen, strict=True)
        )
        if source or target:
            sides = zip(self.wording, (source, target), strict=True)
            words = [" ".join(side.tokens[at] for at in new) for side, new in sides]
            self.flags.append(Flag("unchecked", words[0], words[1]))
        if any(excluded) and not all(excluded):
            self.flags.append(Flag("excluded"))
        return Review(
            tuple(Correction(*cell, verdict) for cell, verdict in self._corrections.items()),
            tuple(sorted(self._approved)) if any(checked) else None,
            any(excluded),
            " ".join(self._notes),
            (source, target),
            tuple(self.flags),
            self.wording,
        )
