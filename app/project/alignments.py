"""A run's links are kept by edition, and laid over whatever the text has become."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.arrays import Floats, Ids, Longs, Mask, freeze
from wordweft.core.lexicon.counted import Held
from wordweft.core.lexicon.pair_counts import PairCounts
from wordweft.core.links.links import Link, Links, swapped_cells
from wordweft.core.ragged import Selection, selections
from wordweft.core.text.segments import turned_editions
from wordweft.core.text.text import Text

SMALL_PART = 200  # pairs; a smaller last part takes in the next, so that the parts stay few


@dataclass(frozen=True, eq=False)
class BatchCounts:
    """Pairs of forms in a batch of the text. Only `recounting.py` can tell whether they hold."""

    basis: tuple[int, ...]  # checksums of what was counted
    rows: Mask  # of the batch
    pairs: PairCounts  # with the sides as the run has them


@dataclass(frozen=True, eq=False)
class Aligned:
    """Some segments, as they stood, and their links."""

    ids: Ids
    editions: Longs
    alignment: Alignment
    counts: BatchCounts | None = None

    @cached_property
    def row_of_id(self) -> Ids:
        rows = np.zeros(self.ids.max(initial=0) + 1, np.int32)
        rows[self.ids] = np.arange(len(self.ids), dtype=np.int32)
        return rows


@dataclass(frozen=True, eq=False)
class RunLinks:
    parts: tuple[Aligned, ...]  # what the run made; then what was aligned as the text changed
    turned: bool = False  # the sides have been swapped since, and the parts have not
    _views: "WeakKeyDictionary[Text, LinkView]" = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )

    @classmethod
    def of(cls, text: Text, alignment: Alignment, turned: bool = False) -> Self:
        """`alignment` is of the text; or, if `turned`, of the text with its sides swapped."""
        editions = turned_editions(text.editions) if turned else text.editions
        return cls((Aligned(text.ids, editions, alignment),), turned)

    def on(self, text: Text) -> "LinkView":
        if (view := self._views.get(text)) is None:
            view = self._views[text] = self._view(text)
        return view

    def extended(self, part: Aligned) -> Self:
        """`part` has its sides as the run had them."""
        *others, last = self.parts
        if not others or len(last.ids) >= SMALL_PART or len(part.ids) >= SMALL_PART:
            return replace(self, parts=(*self.parts, part))
        both = last, part
        places = np.cumsum([0, *(len(each.ids) for each in both)])
        chosen = [
            (each.alignment, Selection(np.arange(len(each.ids)), np.arange(len(each.ids)) + start))
            for each, start in zip(both, places.tolist(), strict=False)
        ]
        ids, editions = (np.concatenate([getattr(p, n) for p in both]) for n in ("ids", "editions"))
        joined = Aligned(ids, editions, Alignment.gathered(chosen, len(ids)))
        return replace(self, parts=(*others, joined))

    def _view(self, text: Text) -> "LinkView":
        first, *later = self.parts
        editions = turned_editions(text.editions) if self.turned else text.editions
        if editions is first.editions or np.array_equal(editions, first.editions):
            return LinkView(self.parts, self.turned, len(text))
        rows = first.row_of_id.take(text.ids, mode="clip")
        part = (first.editions.take(rows) == editions).astype(np.int32) - 1
        for number, each in enumerate(later, 1):
            waiting, order = np.flatnonzero(part < 0), np.argsort(each.editions)
            found = order.take(
                np.searchsorted(each.editions[order], editions[waiting]), mode="clip"
            )
            fits = each.editions[found] == editions[waiting]
            part[waiting[fits]], rows[waiting[fits]] = number, found[fits]
        return LinkView(self.parts, self.turned, len(text), part, rows)


@dataclass(frozen=True, eq=False)
class LinkView:
    """A run's own links, before any correction, by the rows of one state of the text."""

    parts: tuple[Aligned, ...]
    turned: bool
    count: int
    part: Ids | None = None  # of each row, or -1; None while the text is as the run saw it
    rows: Ids | None = None  # and its row there

    @property
    def is_as_trained(self) -> bool:
        return self.part is None

    @property
    def in_first_part(self) -> Mask:
        """The rows that are as the run saw them."""
        return np.ones(self.count, np.bool_) if self.part is None else self.part == 0

    @cached_property
    def missing(self) -> Longs:
        """The rows that the run has yet to align."""
        return np.zeros(0, np.int64) if self.part is None else np.flatnonzero(self.part < 0)

    @cached_property
    def unseen(self) -> int:
        """How many rows are not as the run saw them."""
        return 0 if self.part is None else int(np.count_nonzero(self.part))

    @cached_property
    def pair_scores(self) -> Floats:
        return self._column(lambda alignment: alignment.pair_scores, np.nan)

    @cached_property
    def has_links(self) -> Mask:
        return self._column(lambda alignment: alignment.candidates.lengths > 0, False)

    @cached_property
    def as_made(self) -> Alignment:
        """Of every row, with the sides as the model has them. Slow once a large text is edited."""
        trained = self.parts[0].alignment
        if self.part is None or self.rows is None:
            return trained
        chosen = selections(self.part, self.rows.astype(np.int64))
        parts = [
            (each.alignment, chosen.get(n, Selection.none())) for n, each in enumerate(self.parts)
        ]
        return replace(Alignment.gathered(parts, self.count), model=trained.model)

    @cached_property
    def alignment(self) -> Alignment:
        """The same, with the sides as the text has them."""
        return self.as_made.swapped() if self.turned else self.as_made

    @property
    def links(self) -> Links:
        return self.alignment.links

    def links_in(self, row: int) -> list[Link]:
        return self._cells(row, Alignment.links_in)

    def ends_in(self, row: int) -> tuple[list[int], list[int]]:
        """The source and the target positions of those links."""
        number, own = self._place(row)
        if number < 0:
            return [], []
        made = self.parts[number].alignment
        span, cells = slice(*made.candidates.offsets[own : own + 2]), made.candidates
        kept = made.chosen[span]
        source, target = cells.source[span][kept].tolist(), cells.target[span][kept].tolist()
        return (target, source) if self.turned else (source, target)

    def holding(self, rows: Longs) -> Iterator[Held]:
        """Where the links of those rows lie."""
        if self.part is None or self.rows is None:
            found = {0: Selection(rows, np.arange(len(rows)))}
        else:
            found = selections(self.part[rows], self.rows[rows].astype(np.int64))
        for number, selection in found.items():
            if number >= 0:
                made = self.parts[number].alignment
                yield Held(made.candidates, made.chosen, selection, self.turned)

    def candidates_in(self, row: int) -> list[Link]:
        return self._cells(row, lambda alignment, own: alignment.candidates[own])

    def history_of(self, row: int) -> list[tuple[str, list[Link]]]:
        """The pair's cells in each iteration of training; empty if it was not watched."""
        number, own = self._place(row)
        steps = self.parts[0].alignment.history_of(own) if number == 0 else []
        return [(label, swapped_cells(cells) if self.turned else cells) for label, cells in steps]

    def _place(self, row: int) -> tuple[int, int]:
        if self.part is None or self.rows is None:
            return 0, row
        return int(self.part[row]), int(self.rows[row])

    def _cells(self, row: int, read: Callable[[Alignment, int], list[Link]]) -> list[Link]:
        number, own = self._place(row)
        cells = read(self.parts[number].alignment, own) if number >= 0 else []
        return swapped_cells(cells) if self.turned else cells

    def _column(self, read: Callable[[Alignment], np.ndarray], fill: float) -> np.ndarray:
        values = read(self.parts[0].alignment)
        if self.part is None or self.rows is None:
            return values
        values, others = values.take(self.rows, mode="clip"), np.flatnonzero(self.part)
        for number, (rows, places) in selections(self.part[others], self.rows[others]).items():
            values[others[places]] = (
                fill if number < 0 else read(self.parts[number].alignment)[rows]
            )
        return freeze(values)
