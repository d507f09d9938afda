"""The user's own work. It lies above what the models computed, so no new run can overwrite it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from wordweft.app.project.reviews import Review
from wordweft.core.arrays import Ids
from wordweft.core.cluster.clustering import Clustering
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, Corpus, SideName
from wordweft.core.messages import counted

NO_CLASS = -1


class ClassName(NamedTuple):
    side: SideName
    number: int
    name: str


class Placement(NamedTuple):
    """A word that the user put in a class. If pinned, it stays with that class's words later on."""

    side: SideName
    word: str
    number: int
    pinned: bool


class Company(NamedTuple):
    """The words of an earlier class: those that were given a name, or that pins were put with."""

    side: SideName
    number: int  # the class that they became; NO_CLASS for a name that fits none
    name: str  # empty for the company of pins
    words: tuple[str, ...]  # commonest first


class Merge(NamedTuple):
    """A class that the user joined to another, with all the words that the clustering gave it."""

    side: SideName
    number: int
    into: int


@dataclass(frozen=True)
class ClassEdits:
    """What the user has said of one clustering."""

    names: tuple[ClassName, ...] = ()
    placements: tuple[Placement, ...] = ()
    companies: tuple[Company, ...] = ()  # of the names and pins that were inherited
    merges: tuple[Merge, ...] = ()  # in the order of their making; placements lie above them

    @property
    def pins(self) -> tuple[Placement, ...]:
        return tuple(placement for placement in self.placements if placement.pinned)

    @property
    def lost_names(self) -> tuple[Company, ...]:
        """Those that found no class, unless the user has since given one that name."""
        given = {(each.side, each.name) for each in self.names}
        lost = (each for each in self.companies if each.number == NO_CLASS)
        return tuple(each for each in lost if (each.side, each.name) not in given)

    def name_of(self, side: SideName, number: int) -> str:
        return next((n.name for n in self.names if (n.side, n.number) == (side, number)), "")

    def named(self, side: SideName, number: int, name: str) -> Self:
        others = tuple(n for n in self.names if (n.side, n.number) != (side, number))
        return replace(self, names=(*others, ClassName(side, number, name)) if name else others)

    def merged(self, side: SideName, number: int, into: int) -> Self:
        """The class that is left bears both names."""
        names = dict.fromkeys(filter(None, (self.name_of(side, into), self.name_of(side, number))))
        placements = tuple(
            p._replace(number=into) if (p.side, p.number) == (side, number) else p
            for p in self.placements
        )
        edits = self.named(side, number, "").named(side, into, " + ".join(names))
        return replace(
            edits, placements=placements, merges=(*self.merges, Merge(side, number, into))
        )

    def after_merges(self, side: SideName, classes: Ids) -> Ids:
        """A copy of class numbers that the clustering gave, as they are now."""
        now = np.arange(classes.max(initial=-1) + 1, dtype=np.int32)
        for merge in self.merges:
            if merge.side == side:
                now[now == merge.number] = merge.into
        return now[classes]

    def swapped(self) -> Self:
        return type(self)(
            tuple(name._replace(side=OTHER_SIDE[name.side]) for name in self.names),
            tuple(p._replace(side=OTHER_SIDE[p.side]) for p in self.placements),
            tuple(each._replace(side=OTHER_SIDE[each.side]) for each in self.companies),
            tuple(merge._replace(side=OTHER_SIDE[merge.side]) for merge in self.merges),
        )


def with_moves(corpus: Corpus, clustering: Clustering, edits: ClassEdits) -> Clustering:
    """The clustering itself if no word changes class. Its perplexities are not yet renewed."""
    classes = {side: edits.after_merges(side, clustering.classes(side)) for side in SIDES}
    for move in edits.placements:
        if (word := corpus.side(move.side).id_of.get(move.word)) is not None:
            classes[move.side][word] = move.number
    if all(np.array_equal(classes[side], clustering.classes(side)) for side in SIDES):
        return clustering
    return replace(clustering, source=classes["source"], target=classes["target"])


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
