"""Links between token positions, for every pair of a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Bytes, Floats, Growing, Longs, Mask, Positions, freeze
from wordweft.core.messages import counted
from wordweft.core.ragged import gather, offsets_of, row_numbers, shards

# Bits of a link's flags.
POSSIBLE: Final = 1  # a person marked it possible, not sure
FORWARD: Final = 2  # the forward model's best link for this target word
REVERSE: Final = 4  # the reverse model's best link for this source word
AT_ONCE: Final = 500_000  # links


class Link(NamedTuple):
    source: int
    target: int
    confidence: float = 1.0
    flags: int = 0


def swapped_cells(cells: Iterable[Link]) -> list[Link]:
    """One pair's, with its sides exchanged."""
    return Links.of([cells]).swapped()[0]


def link_keys(rows: np.ndarray, source: np.ndarray, target: np.ndarray) -> Longs:
    """One number for each link, ascending as links do. Each position takes 16 bits."""
    keys = rows.astype(np.int64)
    for positions in (source, target):
        keys <<= 16
        keys |= positions
    return keys


@dataclass(frozen=True, eq=False, repr=False)
class Links:
    """Within a pair, links ascend by source and then target position, and none repeats."""

    source: Positions
    target: Positions
    confidence: Floats
    flags: Bytes
    offsets: Longs

    def __post_init__(self) -> None:
        freeze(self.source, self.target, self.confidence, self.flags, self.offsets)

    @classmethod
    def of(cls, pairs: Iterable[Iterable[Link | tuple[int, int]]]) -> Self:
        rows = [sorted({link[:2]: Link(*link) for link in pair}.values()) for pair in pairs]
        table = np.array([link for row in rows for link in row], np.float32).reshape(-1, 4)
        return cls(
            table[:, 0].astype(np.int16),
            table[:, 1].astype(np.int16),
            table[:, 2].copy(),
            table[:, 3].astype(np.uint8),
            offsets_of([len(row) for row in rows]),
        )

    @classmethod
    def none(cls, pairs: int) -> Self:
        """That many pairs, with no link in any."""
        return cls.of([]).spread(np.zeros(pairs, np.bool_))

    @classmethod
    def joined(cls, parts: Sequence["Links"]) -> Self:
        """The pairs of all the parts, one after another."""
        return cls(
            np.concatenate([part.source for part in parts]),
            np.concatenate([part.target for part in parts]),
            np.concatenate([part.confidence for part in parts]),
            np.concatenate([part.flags for part in parts]),
            offsets_of(np.concatenate([part.lengths for part in parts])),
        )

    def __repr__(self) -> str:
        return f"<Links: {counted(len(self.source), 'link')} in {counted(len(self), 'pair')}>"

    def __len__(self) -> int:
        """The number of pairs."""
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> list[Link]:
        span = slice(self.offsets[row], self.offsets[row + 1])
        columns = self.source, self.target, self.confidence, self.flags
        return list(map(Link, *(column[span].tolist() for column in columns)))

    @property
    def lengths(self) -> Longs:
        return np.diff(self.offsets)

    def rows(self) -> Longs:
        """The pair that each link belongs to."""
        return row_numbers(self.lengths)

    def keys(self) -> Longs:
        return link_keys(self.rows(), self.source, self.target)

    def between(self, start: int, stop: int) -> Self:
        """A run of pairs, sharing this one's memory."""
        offsets = self.offsets[start : stop + 1]
        return self._at(slice(offsets[0], offsets[-1]), offsets - offsets[0])

    def take(self, rows: Longs) -> Self:
        return self._at(*gather(self.offsets, rows))

    def where(self, kept: Mask) -> "Links":
        """The same pairs with only the kept links."""
        if len(kept) <= 2 * AT_ONCE or len(runs := shards(self.lengths, AT_ONCE)) == 1:
            places = np.flatnonzero(kept)
            return self._at(places, np.searchsorted(places, self.offsets))
        growing = GrowingLinks()  # the places of all would take more room than the links
        for start, stop in runs:
            own = kept[self.offsets[start] : self.offsets[stop]]
            growing.add(self.between(start, stop).where(own))
        return growing.whole()

    def within(self, rows: Mask) -> "Links":
        """The same pairs, with links only in those rows."""
        lengths = self.lengths
        return self.where(np.repeat(rows, lengths)) if lengths[~rows].any() else self

    def spread(self, present: Mask) -> Self:
        """These pairs at the `present` rows of a longer corpus, whose other rows have no links."""
        lengths = np.zeros(len(present), np.int64)
        lengths[present] = self.lengths
        return self._at(slice(None), offsets_of(lengths))

    def replaced(self, pairs: Mapping[int, Iterable[Link]], first: int = 0) -> Self:
        """The same, but for the given rows of a corpus in which these pairs begin at `first`."""
        stop = first + len(self)
        if not (pairs := {row - first: own for row, own in pairs.items() if first <= row < stop}):
            return self
        parts, start = [], 0
        for row in sorted(pairs):
            parts += [self.between(start, row), self.of([pairs[row]])]
            start = row + 1
        return self.joined([*parts, self.between(start, len(self))])

    def with_cells(self, keys: Longs) -> tuple[Self, Longs]:
        """With those cells too, at no confidence if they are new; and where each cell is."""
        given = np.concatenate([self.keys(), keys])
        order, ranks = np.argsort(given, kind="stable"), np.empty_like(given)
        merged = given.take(order)
        first = np.diff(merged, prepend=-1) > 0
        merged, ranks[order] = merged.compress(first), np.cumsum(first) - 1
        places, asked = np.split(ranks, [len(self.source)])
        confidence, flags = np.zeros(len(merged), np.float32), np.zeros(len(merged), np.uint8)
        confidence[places], flags[places] = self.confidence, self.flags
        offsets = np.searchsorted(merged, np.arange(len(self) + 1) << 32)
        source, target = (merged >> 16).astype(np.int16), merged.astype(np.int16)
        return type(self)(source, target, confidence, flags, offsets), asked

    def swapped(self) -> Self:
        """The links of the corpus with its sides exchanged."""
        exchanged = (self.flags & FORWARD) << 1 | (self.flags & REVERSE) >> 1
        flags = (self.flags & POSSIBLE | exchanged).astype(np.uint8)
        turned = type(self)(self.target, self.source, self.confidence, flags, self.offsets)
        return turned._at(self.by_target(), self.offsets)

    def by_target(self) -> Longs:
        """The order of the links once the sides are exchanged."""
        return np.argsort(self.rows() << 16 | self.target, kind="stable")

    def _at(self, places: slice | Longs, offsets: Longs) -> Self:
        source, target = self.source[places], self.target[places]
        return type(self)(source, target, self.confidence[places], self.flags[places], offsets)


class ChosenLinks(NamedTuple):
    """Links to be read a run at a time. To gather a million pairs' takes 200 MB."""

    cells: Links
    chosen: Mask
    corrections: Mapping[int, Iterable[Link]]  # all of a row's links

    @property
    def lengths(self) -> Longs:
        """Roughly."""
        return self.cells.lengths

    @property
    def total(self) -> int:
        return sum(len(self.between(*run).source) for run in shards(self.lengths, AT_ONCE))

    def between(self, start: int, stop: int) -> Links:
        chosen = self.chosen[self.cells.offsets[start] : self.cells.offsets[stop]]
        return self.cells.between(start, stop).where(chosen).replaced(self.corrections, start)


class GrowingLinks:
    """`Links.joined`, for parts that come one by one and need not be kept."""

    def __init__(self, confidences: bool = True) -> None:
        """Without `confidences` every link has 1, which takes no memory."""
        self._columns = list(map(Growing, (np.int16, np.int16, np.uint8, np.int32)))
        self._confidences = Growing(np.float32) if confidences else None

    def add(self, part: Links) -> None:
        arrays: tuple[np.ndarray, ...] = part.source, part.target, part.flags, part.lengths
        for column, values in zip(self._columns, arrays, strict=True):
            column.add(values)
        if self._confidences:
            self._confidences.add(part.confidence)

    def whole(self) -> Links:
        source, target, flags, lengths = map(Growing.whole, self._columns)
        ones = np.broadcast_to(np.float32(1), len(source))
        confidence = self._confidences.whole() if self._confidences else ones
        return Links(source, target, confidence, flags, offsets_of(lengths))
