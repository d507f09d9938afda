"""Links that people made, for some of the pairs. They are scored against, never trained on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.app.project.carrying import carried
from wordweft.app.project.inputs import Input
from wordweft.app.project.reviews import Review
from wordweft.core.arrays import Longs
from wordweft.core.links.links import Links
from wordweft.core.messages import counted
from wordweft.core.text.segments import Segments
from wordweft.core.text.text import Text


@dataclass(frozen=True, eq=False, repr=False)
class Gold:
    """By the rows of one state of the text."""

    name: str
    rows: Longs  # ascending
    links: Links
    inputs: tuple[Input, ...] = ()
    flagged: Mapping[int, Review] = field(default_factory=dict)  # rows where it does not quite fit

    @classmethod
    def of_checked(cls, name: str, reviews: Mapping[int, Review]) -> Self:
        checked = {row: review for row, review in reviews.items() if review.checked}
        links = Links.of(review.over([]) for review in checked.values())
        flagged = {row: review for row, review in checked.items() if review.flags}
        return cls(name, np.array(list(checked), np.int64), links, flagged=flagged)

    def __repr__(self) -> str:
        return f"<Gold {self.name}: {counted(len(self.rows), 'pair')}>"

    def review(self, row: int) -> Review:
        """As a checked pair, without its wording; blank if the gold lacks the row."""
        place = int(np.searchsorted(self.rows, row))
        if row in self.flagged or row not in self.rows[place : place + 1]:
            return self.flagged.get(row, Review())
        return Review.of_links(self.links[place], Review.wording)


@dataclass(frozen=True, eq=False)
class KeptGold:
    """With the pairs as they stood when it was read, so that it can follow their words."""

    name: str
    pairs: Segments
    links: Links
    inputs: tuple[Input, ...] = ()
    # Pairs that were split, merged or looked over since, by segment id. These stand first.
    revised: tuple[tuple[int, Review], ...] = ()
    _views: "WeakKeyDictionary[Text, Gold]" = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )

    @classmethod
    def of(cls, gold: Gold, text: Text) -> Self:
        pairs = text.whole if len(gold.rows) == len(text) else text.take(gold.rows)
        return cls(gold.name, pairs, gold.links, gold.inputs)

    def on(self, text: Text) -> Gold:
        if (view := self._views.get(text)) is None:
            view = self._views[text] = self._view(text)
        return view

    def orphans(self, text: Text) -> dict[int, Review]:
        """The gold of segments that are gone, by their ids."""
        gone = np.flatnonzero(text.rows_of(self.pairs.ids) < 0).tolist()
        said = {int(self.pairs.ids[place]): self._review(place) for place in gone}
        said |= {id: review for id, review in self.revised if text.rows_of([id])[0] < 0}
        return {id: review for id, review in said.items() if review.checked}

    def with_reviews(self, reviews: Mapping[int, Review]) -> Self:
        """A blank review takes a segment out of the gold."""
        return replace(self, revised=tuple({**dict(self.revised), **reviews}.items()))

    def swapped(self) -> Self:
        revised = tuple((id, review.swapped()) for id, review in self.revised)
        return replace(
            self, pairs=self.pairs.swapped(), links=self.links.swapped(), revised=revised
        )

    def _review(self, place: int) -> Review:
        return Review.of_links(self.links[place], self.pairs.wording(place))

    def _view(self, text: Text) -> Gold:
        rows, revised = text.rows_of(self.pairs.ids), dict(self.revised)
        present = (rows >= 0) & ~np.isin(self.pairs.ids, list(revised))
        same = present & (text.editions[rows] == self.pairs.editions)
        old = {int(rows[n]): self._review(n) for n in np.flatnonzero(present & ~same).tolist()}
        old |= dict(zip(text.rows_of(list(revised)).tolist(), revised.values(), strict=True))
        new = {
            row: carried([review], [text.wording(row)])[0]
            for row, review in old.items()
            if row >= 0 and review.checked
        }
        rows = np.append(rows[same], np.array(list(new), np.int64))
        links = self.links if same.all() else self.links.take(np.flatnonzero(same))
        if new or (np.diff(rows) < 0).any():
            order = np.argsort(rows)
            links = Links.joined([links, Links.of(review.over([]) for review in new.values())])
            rows, links = rows[order], links.take(order)
        flagged = {row: review for row, review in new.items() if review.flags}
        return Gold(self.name, rows, links, self.inputs, flagged)
