"""Rows of unequal length, held flat: row n is `values[offsets[n]:offsets[n + 1]]`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from wordweft.core.arrays import Bytes, Ids, Longs, freeze


def offsets_of(lengths: ArrayLike) -> Longs:
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def places_in(starts: Longs, lengths: Ids | Longs) -> Longs:
    """Every place of these runs, one run after another."""
    places = np.repeat(starts - offsets_of(lengths)[:-1], lengths)
    places += np.arange(len(places))
    return places


def gather(offsets: Longs, rows: Longs) -> tuple[Longs, Longs]:
    """Where the values of `rows` lie, and the offsets of those rows once they are gathered."""
    lengths = offsets[rows + 1] - offsets[rows]
    return places_in(offsets[rows], lengths), offsets_of(lengths)


def rows_holding(offsets: Longs, places: ArrayLike) -> Longs:
    """The row in which each of these values lies."""
    return np.searchsorted(offsets, np.asarray(places, np.int64), "right") - 1


def shards(costs: ArrayLike, size: int) -> list[tuple[int, int]]:
    """Cut rows into (start, stop) runs that cost about `size` each, whatever the threads."""
    before = offsets_of(costs)[:-1]
    starts = np.flatnonzero(np.diff(before // size, prepend=-1)).tolist()
    return list(pairwise([*starts, len(before)]))


def row_numbers(lengths: Longs) -> Longs:
    """The row that each value belongs to."""
    return np.repeat(np.arange(len(lengths)), lengths)


class Ragged(NamedTuple):
    """Rows of ids, such as sentences of words. Kernels take it as it is."""

    values: Ids
    offsets: Longs

    @property
    def lengths(self) -> Longs:
        return self.offsets[1:] - self.offsets[:-1]

    def lengths_of(self, rows: Ids | Longs) -> Longs:
        return self.offsets[rows + 1] - self.offsets[rows]

    def between(self, start: int, stop: int) -> Self:
        """A run of rows, sharing this one's values."""
        offsets = self.offsets[start : stop + 1]
        return type(self)(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def take(self, rows: Longs) -> Self:
        places, offsets = gather(self.offsets, rows)
        return type(self)(self.values[places], offsets)


class Selection(NamedTuple):
    """Rows of one of several sources, and the places that they take in a whole."""

    rows: Longs
    places: Longs

    @classmethod
    def none(cls) -> Self:
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64))


def selections(sources: np.ndarray, rows: np.ndarray) -> dict[int, Selection]:
    """From the source and the row there of each place, to the choice from each source."""
    order = np.argsort(sources, kind="stable")
    firsts = np.flatnonzero(np.diff(sources[order], prepend=-2))
    parts = np.split(order, firsts)[1:]
    return {int(sources[places[0]]): Selection(rows[places], places) for places in parts}


@dataclass(frozen=True, eq=False)
class Texts:
    """Many strings in two arrays, for text that is shown but never computed on."""

    utf8: Bytes
    offsets: Longs

    def __post_init__(self) -> None:
        freeze(self.utf8, self.offsets)

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode() for string in strings]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(list(map(len, encoded))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[str]:
        data = self.utf8.data
        return (str(data[start:stop], "utf-8") for start, stop in pairwise(self.offsets.data))

    def __getitem__(self, row: int) -> str:
        return self.utf8[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()
