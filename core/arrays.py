"""The kinds of array that kernels take."""

from typing import TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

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


class Growing:
    """An array that is filled piece by piece. Joining the pieces would take twice its memory."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._bytes = np.dtype(dtype), bytearray()

    def add(self, values: np.ndarray) -> None:
        self._bytes += np.ascontiguousarray(values, self._dtype).ravel().data

    def whole(self) -> np.ndarray:
        """Nothing can be added after this."""
        return np.frombuffer(self._bytes, self._dtype)


def placed(array: np.ndarray, start: int, values: np.ndarray) -> np.ndarray:
    """The array with `values` from `start` on, doubled in size if they did not fit."""
    stop = start + len(values)
    if stop > len(array):
        array = np.concatenate((array, np.empty((stop, *array.shape[1:]), array.dtype)))
    array[start:stop] = values
    return array
