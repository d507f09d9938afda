"""The links that look-ups and the lexicon count, read where they lie.

To gather them would take longer than to count them, and again after every edit.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from wordweft.core.arrays import Longs, Mask, Positions, freeze
from wordweft.core.corpus.corpus import SideName
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import Selection

Ends = tuple[Positions, Positions, Mask, Longs]  # one side's, the other's, `chosen`, and offsets


class Held(NamedTuple):
    """The links of some pairs, among cells of which only the `chosen` are links."""

    cells: Links
    chosen: Mask
    selection: Selection  # their rows in `cells`, and their places among the pairs asked for
    turned: bool = False  # the cells' source is the text's target

    @property
    def sizes(self) -> Longs:
        """Of each pair, in cells."""
        offsets, rows = self.cells.offsets, self.selection.rows
        return offsets[1:][rows] - offsets[rows]

    def ends(self, side: SideName) -> Ends:
        """For a kernel."""
        cells, is_source = self.cells, (side == "source") != self.turned
        near, far = (cells.source, cells.target) if is_source else (cells.target, cells.source)
        return near, far, freeze(self.chosen.view()), cells.offsets


class LinkStore(Protocol):
    @property
    def links(self) -> Links:
        """Gathered, which may be slow."""

    def holding(self, rows: Longs) -> Iterator[Held]:
        """A row that none of them has is without links."""

    def ends_in(self, row: int) -> tuple[list[int], list[int]]:
        """The source and the target positions of one pair's links."""


@dataclass(frozen=True, eq=False)
class PlainLinks:
    """A `LinkStore` of links that are gathered already."""

    links: Links

    def holding(self, rows: Longs) -> Iterator[Held]:
        yield Held(self.links, self._all, Selection(rows, np.arange(len(rows))))

    def ends_in(self, row: int) -> tuple[list[int], list[int]]:
        span = slice(*self.links.offsets[row : row + 2])
        return self.links.source[span].tolist(), self.links.target[span].tolist()

    @cached_property
    def _all(self) -> Mask:
        return np.ones(len(self.links.source), np.bool_)


@dataclass(frozen=True, eq=False)
class CountedLinks:
    store: LinkStore
    pairs: Mask  # those that count
    corrections: Mapping[int, Sequence[Link]] = field(default_factory=dict)  # all a row's links
    in_view: Mask | None = None  # a sub-corpus, outside which no pair counts
    _gathering: threading.Lock = field(default_factory=threading.Lock, init=False)

    @classmethod
    def of(cls, links: Links, pairs: Mask) -> "CountedLinks":
        return cls(PlainLinks(links), pairs)

    def holding(self, rows: Longs) -> Iterator[Held]:
        """The corrected links of those rows, whether they count or not. Nothing is copied."""
        if not self.corrections or not (corrected := self._is_corrected[rows]).any():
            yield from self.store.holding(rows)
            return
        own, others = np.flatnonzero(corrected), np.flatnonzero(~corrected)
        for store, places, there in (
            (self.store, others, rows[others]),
            (self._corrected, own, np.searchsorted(self._rows, rows[own])),
        ):
            for held in store.holding(there):
                found = held.selection
                yield held._replace(selection=found._replace(places=places[found.places]))

    def between(self, start: int, stop: int) -> Links:
        """A run is copied only if it has a pair to correct or leave out."""
        return self.corrected(start, stop).within(self.pairs[start:stop])

    def corrected(self, start: int, stop: int) -> Links:
        """With the links of pairs that do not count, for a reader that skips those itself."""
        with self._gathering:  # or each thread would gather them for itself
            links = self.store.links
        return links.between(start, stop).replaced(self.corrections, start)

    def ends_in(self, row: int) -> tuple[list[int], list[int]]:
        if row in self.corrections:
            own = self.corrections[row]
            return [link.source for link in own], [link.target for link in own]
        return self.store.ends_in(row)

    @cached_property
    def _rows(self) -> Longs:
        return np.array(sorted(self.corrections), np.int64)

    @cached_property
    def _is_corrected(self) -> Mask:
        marks = np.zeros(len(self.pairs), np.bool_)
        marks[self._rows] = True
        return marks

    @cached_property
    def _corrected(self) -> PlainLinks:
        return PlainLinks(Links.of(self.corrections[row] for row in self._rows.tolist()))
