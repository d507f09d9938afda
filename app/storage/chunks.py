"""The arrays of a project's file, which are kept in chunks."""

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordweft.app.storage import database
from wordweft.core.work import Progress, Work, in_order

Array = NDArray[Any]
Chunk = tuple[int, bytes]  # its checksum and its data
Fetch = Callable[[int, int], Chunk]  # by the array's number and the chunk's first byte in it


@dataclass(eq=False)
class StoredArray:
    """What a part says of an array; and the array, once it has been read."""

    number: int
    dtype: np.dtype
    shape: tuple[int, ...]
    values: Array | None = None

    @classmethod
    def of(cls, tree: dict[str, Any], file_size: int) -> Self:
        array = cls(tree["array"], np.dtype(tree["dtype"]), tuple(tree["shape"]))
        if array.dtype.kind not in "biuf" or array.nbytes > file_size:
            raise ValueError("an array holds no numbers, or is larger than the file")
        return array

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize


def fetching(db: sqlite3.Connection) -> Fetch:
    query = "SELECT crc, data FROM chunks WHERE array = ? AND start = ?"
    return lambda number, start: db.execute(query, (number, start)).fetchone()


def read(stored: Iterable[StoredArray], fetch: Fetch) -> Work[None]:
    """Give each its values."""

    def place(read: tuple[Any, ...]) -> Progress:
        crc, data, piece, progress = read
        piece[:] = np.frombuffer(database.verified(crc, data), np.uint8).reshape(piece.shape)
        return progress

    wanted = {each.number: each for each in stored if each.values is None}
    arrays = {number: np.empty(each.shape, each.dtype) for number, each in wanted.items()}
    pieces = _pieces(arrays, "Opening the project")
    # One chunk is checked and copied while the next is read.
    yield from in_order(place, ((*fetch(n, start), *rest) for n, start, *rest in pieces))
    for number, array in arrays.items():
        wanted[number].values = array


def write(db: sqlite3.Connection, arrays: dict[int, Array]) -> Work[None]:
    for number, start, piece, progress in _pieces(arrays, "Saving the project"):
        row = number, start, database.checksum(piece.data), piece.data
        db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", row)
        yield progress


def _pieces(arrays: dict[int, Array], stage: str) -> Iterator[tuple[int, int, Array, Progress]]:
    """Each array's bytes in pieces: its number, the piece's start, the piece, and the progress."""
    total, done = sum(array.nbytes for array in arrays.values()), 0
    for number, array in arrays.items():
        data = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        for start in range(0, len(data), database.CHUNK_BYTES):
            piece = data[start : start + database.CHUNK_BYTES]
            done += len(piece)
            yield number, start, piece, Progress(stage, done / total)
