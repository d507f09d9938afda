"""The arrays of a project's file, which are kept in packed chunks."""

import math
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordweft.app.storage import database
from wordweft.app.storage.packing import packed, unpack
from wordweft.core.work import Progress, Work, finish, in_order

CHUNK_BYTES = 4 << 20  # before packing
OPENING = "Opening the project"
UNAIDED = ContextVar("unaided", default=False)  # set by a thread that must leave the other cores be

Array = NDArray[Any]
Key = tuple[int, int]  # an array's number, and where the chunk starts among its bytes
Chunk = tuple[int, bytes]  # its checksum and its data
Fetch = Callable[[Key], Chunk]


@dataclass(eq=False)
class StoredArray:
    """What a part says of an array; and the array, once it has been read."""

    number: int
    dtype: np.dtype
    shape: tuple[int, ...]
    values: Array | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)

    @classmethod
    def of(cls, tree: dict[str, Any], chunks_in_file: int) -> Self:
        array = cls(tree["array"], np.dtype(tree["dtype"]), tuple(tree["shape"]))
        if array.dtype.kind not in "biuf" or not 0 <= array.nbytes <= chunks_in_file * CHUNK_BYTES:
            raise ValueError("an array holds no numbers, or is larger than the file")
        return array

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize


class _Piece(NamedTuple):
    key: Key
    numbers: Array
    progress: Progress


def fetching(db: sqlite3.Connection) -> Fetch:
    """For any thread."""
    query, lock = "SELECT rowid, crc FROM chunks WHERE array = ? AND start = ?", threading.Lock()

    def fetch(key: Key) -> Chunk:
        with lock:
            row, crc = db.execute(query, key).fetchone()
            with db.blobopen("chunks", "data", row, readonly=True) as blob:  # SELECT copies twice
                return crc, blob.read()

    return fetch


def copy(db: sqlite3.Connection) -> Work[dict[Key, Chunk]]:
    """Every chunk, in memory and still packed."""
    keys = db.execute("SELECT array, start FROM chunks").fetchall()
    fetch, copies = fetching(db), {}
    for key in keys:
        copies[key] = fetch(key)
        yield Progress(OPENING, len(copies) / len(keys))
    return copies


def read(stored: Iterable[StoredArray], fetch: Fetch) -> Work[None]:
    """Give each its values."""

    def place(job: tuple[_Piece, Chunk]) -> Progress:
        piece, chunk = job
        unpack(database.verified(*chunk), piece.numbers)
        return piece.progress

    wanted = {each.number: each for each in stored}
    arrays = {number: np.empty(each.shape, each.dtype) for number, each in wanted.items()}
    jobs = ((piece, fetch(piece.key)) for piece in _pieces(arrays, OPENING))
    yield from map(place, jobs) if UNAIDED.get() else in_order(place, jobs)
    for number, array in arrays.items():
        wanted[number].values = array


def read_stretch(stored: StoredArray, fetch: Fetch, span: slice) -> Array:
    """Some items of a flat array, from just the chunks that hold them. Nothing is kept."""
    size = CHUNK_BYTES // stored.dtype.itemsize
    start, stop = span.start // size * size, min(-(-span.stop // size) * size, stored.shape[0])
    some, skipped = replace(stored, shape=(stop - start,)), start * stored.dtype.itemsize
    finish(read([some], lambda key: fetch((key[0], skipped + key[1]))))
    assert some.values is not None
    return some.values[span.start - start : span.stop - start]


def write(db: sqlite3.Connection, arrays: dict[int, Array]) -> Work[None]:
    def row_of(piece: _Piece) -> tuple[tuple[int, int, int, bytes], Progress]:
        data = packed(piece.numbers)
        return (*piece.key, database.checksum(data), data), piece.progress

    for row, progress in in_order(row_of, _pieces(arrays, "Saving the project")):
        db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", row)
        yield progress


def _pieces(arrays: dict[int, Array], stage: str) -> Iterator[_Piece]:
    total, done = sum(array.nbytes for array in arrays.values()), 0
    for number, array in arrays.items():
        flat, size = np.ascontiguousarray(array).reshape(-1), array.itemsize
        for start in range(0, array.nbytes, CHUNK_BYTES):
            numbers = flat[start // size : (start + CHUNK_BYTES) // size]
            done += numbers.nbytes
            yield _Piece((number, start), numbers, Progress(stage, done / total))
