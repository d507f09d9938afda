"""The user's own work. It lies above what the models computed, so no new run can overwrite it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, Self

from wordweft.core.corpus.corpus import SideName
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.messages import InputError

Verdict = Literal["sure", "possible", "none"]


class Correction(NamedTuple):
    source: int
    target: int
    verdict: Verdict


@dataclass(frozen=True)
class Review:
    """What the user has said of one pair."""

    corrections: tuple[Correction, ...] = ()
    approved: tuple[tuple[int, int], ...] | None = None  # the model's links when it was checked
    excluded: bool = False  # from training, and from every count
    note: str = ""

    def __post_init__(self) -> None:
        if not all(type(position) is int and position >= 0 for position in chain(*self._cells)):
            raise InputError("A link joins two positions, which are whole numbers from 0.")

    @cached_property
    def extent(self) -> tuple[int, int]:
        """How many source and target tokens the pair must have for its links to fit."""
        source, target = zip((-1, -1), *self._cells, strict=True)
        return max(source) + 1, max(target) + 1

    @property
    def _cells(self) -> list[tuple[int, int]]:
        return [
            *(self.approved or ()),
            *((i, j) for i, j, verdict in self.corrections if verdict != "none"),
        ]

    @property
    def checked(self) -> bool:
        return self.approved is not None

    @property
    def sets_links(self) -> bool:
        return self.checked or bool(self.corrections)

    def over(self, model_links: Iterable[Link]) -> list[Link]:
        """The pair's links: the model's, or the approved ones, with the corrections on top."""
        base = model_links if self.approved is None else (Link(i, j) for i, j in self.approved)
        links = {(link.source, link.target): link for link in base}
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
        if self.checked:
            return self
        return replace(self, approved=tuple((link.source, link.target) for link in model_links))

    def unchecked(self) -> Self:
        return replace(self, approved=None)


class ClassName(NamedTuple):
    side: SideName
    number: int
    name: str


class Placement(NamedTuple):
    """A word that the user put in a class. If pinned, it stays there in later clusterings."""

    side: SideName
    word: str
    number: int
    pinned: bool


@dataclass(frozen=True)
class ClassEdits:
    """What the user has said of one clustering."""

    names: tuple[ClassName, ...] = ()
    placements: tuple[Placement, ...] = ()

    @property
    def pins(self) -> tuple[Placement, ...]:
        return tuple(placement for placement in self.placements if placement.pinned)

    def name_of(self, side: SideName, number: int) -> str:
        return next((n.name for n in self.names if (n.side, n.number) == (side, number)), "")

    def named(self, side: SideName, number: int, name: str) -> Self:
        others = tuple(n for n in self.names if (n.side, n.number) != (side, number))
        return replace(self, names=(*others, ClassName(side, number, name)) if name else others)

    def placed(self, placement: Placement) -> Self:
        others = (
            p for p in self.placements if (p.side, p.word) != (placement.side, placement.word)
        )
        return replace(self, placements=(*others, placement))

    def carried_over(self) -> Self:
        """What still holds in a new clustering: the pins, and the names of their classes."""
        kept = {(pin.side, pin.number) for pin in self.pins}
        return type(self)(tuple(n for n in self.names if (n.side, n.number) in kept), self.pins)


@dataclass(frozen=True)
class Edits:
    """Everything that Undo can take back."""

    reviews: Mapping[int, Review] = field(default_factory=dict)  # by row
    classes: Mapping[str, ClassEdits] = field(default_factory=dict)  # by the grouping's key

    def review(self, row: int) -> Review:
        return self.reviews.get(row, Review())

    def with_review(self, row: int, review: Review) -> Self:
        reviews = {**self.reviews, row: review}
        if review == Review():
            del reviews[row]
        return replace(self, reviews=reviews)

    def with_classes(self, key: str, edits: ClassEdits) -> Self:
        return replace(self, classes={**self.classes, key: edits})
