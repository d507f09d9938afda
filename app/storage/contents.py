"""Read a project's file: all of it at once, or only what is asked for."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from wordweft.app.project.project import Project
from wordweft.app.storage import chunks, database
from wordweft.app.storage.chunks import Array, StoredArray
from wordweft.app.storage.codec import Decoder
from wordweft.app.storage.schema import PARTS, kind_of, project_of
from wordweft.core.memory import require_memory
from wordweft.core.work import Work, finish


def read_project(path: Path) -> Work[Project]:
    """A project that is unpacked as it is used, from a copy of the file as it is now.

    It is for a job that uses a part of the project and does not change the file.
    """
    with database.failures_of_opening(path):
        with database.transaction(path, writing=False) as db:
            contents = Contents(path, db)
            yield from contents.copy_chunks(db)
        return contents.project(lazily=True)


@contextmanager
def peek(path: Path) -> Iterator[Project]:
    """A project that is read from its file as it is used, and so only within the block.

    What was asked for by then lasts. Keep the block short, for nobody can save during it.
    """
    with ExitStack() as stack:
        with database.failures_of_opening(path):
            db = stack.enter_context(database.transaction(path, writing=False))
            project = Contents(path, db).project(lazily=True)
        yield project


class Contents:
    """The parts of a file, checked and parsed. Each is decoded, and each array read, only once."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.version = path, database.version_of(db)
        self.revision, count = db.execute("SELECT revision, parts FROM state").fetchone()
        self.arrays: dict[int, StoredArray] = {}
        self.arrays_of: dict[str, set[int]] = {}  # by part, as the next two are
        self.refers_to: dict[str, set[str]] = {}
        self.values: dict[str, Any] = {}
        self._fetch: chunks.Fetch = chunks.fetching(db)
        self._copies: dict[chunks.Key, chunks.Chunk] = {}
        self._decoding = threading.RLock()
        (self._chunks,) = db.execute("SELECT count(*) FROM chunks").fetchone()
        self._trees = {
            name: self._parsed(name, database.verified(crc, text, name))
            for name, crc, text in db.execute("SELECT name, crc, json FROM parts")
        }
        if len(self._trees) != count:
            raise ValueError("a part is missing")

    def read_arrays(self) -> Work[None]:
        self._require_memory(sum(array.nbytes for array in self.arrays.values()))
        yield from chunks.read(self.arrays.values(), self._fetch)

    def copy_chunks(self, db: sqlite3.Connection) -> Work[None]:
        """After this, the file is not needed."""
        self._require_memory(self.path.stat().st_size)
        self._copies = yield from chunks.copy(db)
        self._fetch = self._copies.__getitem__

    def array(self, stored: StoredArray) -> Array:
        with stored.reading:
            if stored.values is None:
                self._require_memory(stored.nbytes)
                finish(chunks.read([stored], self._fetch))
                for start in range(0, stored.nbytes, chunks.CHUNK_BYTES):
                    self._copies.pop((stored.number, start), None)
        assert stored.values is not None
        return stored.values

    def stretch(self, stored: StoredArray, span: slice) -> Array:
        with database.failures_of_reading(self.path):
            if stored.values is None and not self._copies:  # which go as the array is read
                return chunks.read_stretch(stored, self._fetch, span)
            return self.array(stored)[span]

    def project(self, lazily: bool = False) -> Project:
        later = self._later if lazily else None
        if self.version == 1:
            migrate = import_module(f"{__package__}.version_1").project_of
            project: Project = migrate(
                self._trees, Decoder(self.array, None, later, self.stretch).decode
            )
        else:
            roots = [name for name in self._trees if kind_of(name) in PARTS]
            project = project_of({n: self._part(later, "", n, PARTS[kind_of(n)]) for n in roots})
        project.revisions.add(self.revision)
        return project

    def _parsed(self, name: str, text: bytes) -> Any:
        own = self.arrays_of[name] = set()

        def hook(tree: dict[str, Any]) -> Any:
            if "array" not in tree:
                return tree
            array = StoredArray.of(tree, self._chunks)
            own.add(array.number)
            return self.arrays.setdefault(array.number, array)

        return json.loads(text, object_hook=hook)

    def _part(self, later: Callable[..., Any] | None, referrer: str, name: str, kind: Any) -> Any:
        with self._decoding:
            self.refers_to.setdefault(referrer, set()).add(name)
            if name not in self.values:
                decoder = Decoder(self.array, partial(self._part, later, name), later, self.stretch)
                self.values[name] = decoder.decode(kind, self._trees.pop(name))
            return self.values[name]

    def _require_memory(self, size: int) -> None:
        if size > chunks.CHUNK_BYTES:  # or else it is not worth asking
            require_memory(size, f"Opening {self.path.name}", "Close other programs.")

    def _later(self, read: Callable[[], Any]) -> Any:
        with database.failures_of_reading(self.path):
            return read()
