"""Rows of unequal length, held flat: row n is `values[offsets[n]:offsets[n + 1]]`."""

from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Positions = NDArray[np.int16]
Ids = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Array = TypeVar("Array", bound=np.ndarray)


def freeze(array: Array, *others: np.ndarray) -> Array:
    """Make shared arrays read-only, since kernels trust them. Returns the first."""
    array.setflags(write=False)
    for other in others:
        other.setflags(write=False)
    return array


def offsets_of(lengths: ArrayLike) -> Longs:
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def gather(offsets: Longs, rows: Longs) -> tuple[Longs, Longs]:
    """Where the values of `rows` lie, and the offsets of those rows once they are gathered."""
    lengths = offsets[rows + 1] - offsets[rows]
    gathered = offsets_of(lengths)
    places = np.repeat(offsets[rows] - gathered[:-1], lengths)
    places += np.arange(len(places))
    return places, gathered


def shards(costs: ArrayLike, size: int) -> list[tuple[int, int]]:
    """Cut rows into (start, stop) runs that cost about `size` each, whatever the threads."""
    before = offsets_of(costs)[:-1]
    starts = np.flatnonzero(np.diff(before // size, prepend=-1)).tolist()
    return list(pairwise([*starts, len(before)]))


def placed(array: np.ndarray, start: int, values: np.ndarray) -> np.ndarray:
    """The array with `values` from `start` on, doubled in size if they did not fit."""
    stop = start + len(values)
    if stop > len(array):
        array = np.concatenate((array, np.empty((stop, *array.shape[1:]), array.dtype)))
    array[start:stop] = values
    return array
