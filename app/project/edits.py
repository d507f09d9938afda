"""The user's own work. It lies above what the models computed, so no new run can overwrite it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from wordweft.app.project.reviews import Review
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.messages import counted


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

    def swapped(self) -> Self:
        names = tuple(name._replace(side=OTHER_SIDE[name.side]) for name in self.names)
        return type(self)(
            names, tuple(p._replace(side=OTHER_SIDE[p.side]) for p in self.placements)
        )

    def carried_over(self) -> Self:
        """What still holds in a new clustering: the pins, and the names of their classes."""
        kept = {(pin.side, pin.number) for pin in self.pins}
        return type(self)(tuple(n for n in self.names if (n.side, n.number) in kept), self.pins)


@dataclass(frozen=True, repr=False)
class Edits:
    reviews: Mapping[int, Review] = field(default_factory=dict)  # by segment id
    classes: Mapping[str, ClassEdits] = field(default_factory=dict)  # by the clustering's key

    def __repr__(self) -> str:
        return f"<Edits of {counted(len(self.reviews), 'pair')}>"

    def with_review(self, id: int, review: Review) -> Self:
        reviews = {**self.reviews, id: review}
        if review.is_blank:
            del reviews[id]
        return replace(self, reviews=reviews)

    def with_classes(self, key: str, edits: ClassEdits) -> Self:
        return replace(self, classes={**self.classes, key: edits})

    def swapped(self) -> Self:
        reviews = {id: review.swapped() for id, review in self.reviews.items()}
        return type(self)(reviews, {key: said.swapped() for key, said in self.classes.items()})
