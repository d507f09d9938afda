"""What the user has said of a pair, and how it follows the pair's words when they change.

A review keeps the wording that it was made on: the text, and the character span of each token that
its links count. So no edit of the text can spoil it. It is laid over the present wording when it
is read, and whatever does not fit there exactly is flagged.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal, NamedTuple, Self

import numpy as np

from wordweft.core.formats.files.limits import LINK_POSITION
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.messages import InputError
from wordweft.core.text.segments import turned_editions
from wordweft.core.text.wording import Wording

Cell = tuple[int, int]
PairWording = tuple[Wording, Wording]
Verdict = Literal["sure", "possible", "none"]
Problem = Literal[
    "gone", "changed", "parted", "unchecked", "excluded", "revised", "overruled", "deleted"
]
PROBLEMS: dict[Problem, str] = {
    "gone": "One of its words is no longer there",
    "changed": "It now stands on words that were respelt, cut or joined",
    "parted": "Its words are now in different pairs",
    "unchecked": "These words came after the pair was checked",
    "excluded": "It was merged with a pair that was not excluded",
    "revised": "Its document's revised version changed this pair",
    "overruled": "You had changed this pair, and so has its document's revised version",
    "deleted": "They have deleted this pair since",
}
BLANK = Wording("", (), ())


class Correction(NamedTuple):
    source: int
    target: int
    verdict: Verdict


class Flag(NamedTuple):
    """Work that no longer fits, with the words that it was about."""

    problem: Problem
    source: str = ""
    target: str = ""
    verdict: Verdict | None = None  # if it is a link


@dataclass(frozen=True)
class Review:
    corrections: tuple[Correction, ...] = ()
    approved: tuple[Cell, ...] | None = None  # the model's links when it was checked
    excluded: bool = False  # from training, and from every count
    note: str = ""
    unchecked_words: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # of a checked pair
    flags: tuple[Flag, ...] = ()
    wording: PairWording = field(default=(BLANK, BLANK), repr=False)
    edition: int = field(default=0, repr=False)  # of the segment with that wording
    views: dict[int, "Review"] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def of_links(cls, links: Iterable[Link], wording: PairWording) -> Self:
        """Links from elsewhere, so that they can follow their words too."""
        said = (Correction(i, j, "possible" if f & POSSIBLE else "sure") for i, j, _, f in links)
        return cls(tuple(said), (), wording=wording)

    @property
    def checked(self) -> bool:
        return self.approved is not None

    @property
    def sets_links(self) -> bool:
        return self.checked or bool(self.corrections)

    @property
    def is_blank(self) -> bool:
        return not (self.sets_links or self.excluded or self.note or self.flags)

    def over(self, model_links: Iterable[Link]) -> list[Link]:
        """The pair's links: the model's, or the approved ones, with the corrections on top."""
        if self.approved is not None:
            source, target = self.unchecked_words
            new = (link for link in model_links if link.source in source or link.target in target)
            model_links = chain(new, (Link(i, j) for i, j in self.approved))
        links = {(link.source, link.target): link for link in model_links}
        for i, j, verdict in self.corrections:
            links.pop((i, j), None)
            if verdict != "none":
                links[i, j] = Link(i, j, 1.0, POSSIBLE if verdict == "possible" else 0)
        return sorted(links.values())

    def corrected(self, source: int, target: int, verdict: Verdict) -> Self:
        others = [c for c in self.corrections if (c.source, c.target) != (source, target)]
        return replace(self, corrections=(*others, Correction(source, target, verdict)))

    def approving(self, model_links: Iterable[Link]) -> Self:
        """Checked: the links now on view are the pair's links, whatever later runs say."""
        cells = tuple(link[:2] for link in replace(self, corrections=()).over(model_links))
        return replace(self, approved=cells, unchecked_words=((), ()), flags=())

    def unchecked(self) -> Self:
        return replace(self, approved=None, unchecked_words=((), ()))

    def anchored(self, wording: PairWording, edition: int) -> Self:
        """As made on this wording. Kernels trust that a link lies inside its pair."""
        sizes = [min(len(side.tokens), LINK_POSITION) for side in wording]
        for cell in (*(self.approved or ()), *(c[:2] for c in self.corrections)):
            if not all(
                type(n) is int and 0 <= n < size for n, size in zip(cell, sizes, strict=True)
            ):
                raise InputError(
                    f"The link {cell} is outside its pair, which has {sizes[0]} source and "
                    f"{sizes[1]} target tokens. Positions count from 0."
                )
        return replace(self, wording=wording, edition=edition)

    def swapped(self) -> Self:
        return replace(
            self,
            corrections=tuple(Correction(j, i, verdict) for i, j, verdict in self.corrections),
            approved=self.approved and tuple(sorted((j, i) for i, j in self.approved)),
            unchecked_words=self.unchecked_words[::-1],
            flags=tuple(f._replace(source=f.target, target=f.source) for f in self.flags),
            wording=self.wording[::-1],
            edition=int(turned_editions(np.int64(self.edition))),
        )
