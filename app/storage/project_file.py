"""Open a project, and keep its file up to date by writing only what has changed."""

import json
import math
import secrets
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.project.revisions import new_revision
from wordweft.app.storage import database
from wordweft.app.storage.codec import Array, Encoder, decode
from wordweft.app.storage.schema import PARTS, name_of, parts_of, project_of
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, in_order


class StoredPart(NamedTuple):
    value: Any
    arrays: dict[int, Array]  # by their numbers in the file
    refers_to: set[str]


@dataclass
class ProjectFile:
    """A file, and what we know it to hold."""

    path: Path
    revision: str = ""  # changes with every save, so that another writer is noticed
    stored: dict[str, StoredPart] = field(default_factory=dict)
    # The arrays of a file in an older format, whose parts the first save writes anew.
    migrated: dict[int, Array] | None = None

    @classmethod
    def open(cls, path: Path, outline: bool = False) -> Work[tuple[Self, Project]]:
        """An `outline` may leave the arrays unread. Opening never changes the file."""
        with database.failures_of_reading(path), database.transaction(path, writing=False) as db:
            is_old = database.version_of(db) < database.FORMAT_VERSION
            (revision,) = db.execute("SELECT revision FROM state").fetchone()
            file = cls(path, revision)
            trees, arrays = _parse(db, path.stat().st_size)
            every = {number: array for own in arrays.values() for number, array in own.items()}
            if is_old or not outline:
                require_memory(path.stat().st_size, f"Opening {path.name}", "Close other programs.")
                yield from _fill(db, every)
            if is_old:
                project = import_module(f"{__package__}.version_1").project_of(trees)
                file.stored = {n: StoredPart(v, {}, set()) for n, v in parts_of(project).items()}
                file.migrated = every
            else:
                project = file._decode(trees, arrays, outline)
        project.revisions.add(revision)
        return file, project

    def write_anew(self, project: Project, draft: Path) -> Work[None]:
        """Write the whole project at `draft`, which is then to be renamed as this file."""
        try:
            with database.failures_of_saving(self.path):
                database.initialise(draft)
                yield from self._write(project, draft)
        finally:
            database.journal_of(draft).unlink(missing_ok=True)  # a full disk leaves one

    def save(self, project: Project) -> Work[None]:
        with database.failures_of_saving(self.path):
            yield from self._write(project, self.path)

    def lacks(self, project: Project) -> set[str]:
        """The kinds of part, such as 'run' or 'review', that a save would write or remove."""
        parts = parts_of(project)
        names = _changed(parts, self.stored).keys() | (self.stored.keys() - parts.keys())
        kinds = set(map(_kind, names)) & PARTS.keys()
        return kinds | {"text"} if kinds and self.migrated is not None else kinds

    def _decode(
        self, trees: dict[str, Any], arrays: dict[str, dict[int, Array]], outline: bool
    ) -> Project:
        def part(name: str, annotation: Any, referrer: set[str] | None = None) -> Any:
            if referrer is not None:
                referrer.add(name)
            if name not in self.stored:
                own = set[str]()
                value = decode(annotation, trees.pop(name), lambda *wanted: part(*wanted, own))  # type: ignore[call-arg]
                self.stored[name] = StoredPart(value, arrays[name], own)
            return self.stored[name].value

        roots = [name for name in trees if _kind(name) in PARTS]
        parts = {name: part(name, PARTS[_kind(name)]) for name in roots}
        if not outline:  # It counts as stored, and is written with the next change to the text.
            parts["text"] = parts["text"].compacted()
            self.stored["text"] = self.stored["text"]._replace(value=parts["text"])
        return project_of(parts)

    def _write(self, project: Project, path: Path) -> Work[None]:
        parts, revision = parts_of(project), new_revision()
        known = self.stored if self.migrated is None else {}
        old_arrays = _arrays_of(known.values()) | (self.migrated or {})
        writer = _Writer(known, old_arrays)
        for name, value in _changed(parts, known).items():
            writer.add(name, value)
        stored = _reached(parts, writer.stored)
        arrays = _arrays_of(stored.values())
        with database.transaction(path, writing=True) as db:
            if db.execute("SELECT revision FROM state").fetchone() != (self.revision,):
                raise InputError(
                    f"{self.path} was changed by another window or command since it was opened "
                    "here, so it is left as it is. Save this work under another name."
                )
            if self.migrated is not None:
                db.execute("DELETE FROM parts")
                db.execute(f"PRAGMA user_version = {database.FORMAT_VERSION}")
            rows = ((name, database.checksum(text, name), text) for name, text in writer.texts)
            db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", rows)
            yield from _insert(db, {n: a for n, a in arrays.items() if n not in old_arrays})
            db.executemany("DELETE FROM parts WHERE name = ?", zip(known.keys() - stored))
            db.executemany("DELETE FROM chunks WHERE array = ?", zip(old_arrays.keys() - arrays))
            db.execute("UPDATE state SET revision = ?, parts = ?", (revision, len(stored)))
        self.revision, self.stored, self.migrated = revision, stored, None
        project.revisions.add(revision)


class _Writer:
    """Gives each array one number and each shared value one name, so that it is stored once."""

    def __init__(self, stored: dict[str, StoredPart], arrays: dict[int, Array]) -> None:
        self.stored = dict(stored)
        self.texts: list[tuple[str, bytes]] = []
        self._numbers = {id(array): number for number, array in arrays.items()}
        self._fresh = count(max(arrays, default=0) + 1)
        self._names = {id(part.value): n for n, part in stored.items() if _kind(n) not in PARTS}

    def add(self, name: str, value: Any) -> None:
        part = self.stored[name] = StoredPart(value, {}, set())

        def number_of(array: Array) -> int:
            if id(array) not in self._numbers:
                self._numbers[id(array)] = next(self._fresh)
            part.arrays[self._numbers[id(array)]] = array
            return self._numbers[id(array)]

        def part_for(shared: Any) -> str:
            if id(shared) not in self._names:
                self._names[id(shared)] = f"{name_of(type(shared))}/{secrets.token_hex(6)}"
                self.add(self._names[id(shared)], shared)
            part.refers_to.add(self._names[id(shared)])
            return self._names[id(shared)]

        tree = Encoder(number_of, part_for).encode(value, is_root=True)
        self.texts.append((name, json.dumps(tree, separators=(",", ":")).encode()))


def _kind(name: str) -> str:
    return name.partition("/")[0]


def _changed(parts: dict[str, Any], stored: dict[str, StoredPart]) -> dict[str, Any]:
    return {
        name: value
        for name, value in parts.items()
        if not ((old := stored.get(name)) and (old.value is value or old.value == value))
    }


def _reached(names: Iterable[str], stored: dict[str, StoredPart]) -> dict[str, StoredPart]:
    """Those parts, and all that they refer to."""
    found = {name: stored[name] for name in names}
    for part in list(found.values()):
        if part.refers_to:
            found |= _reached(part.refers_to, stored)
    return found


def _arrays_of(parts: Iterable[StoredPart]) -> dict[int, Array]:
    return {number: array for part in parts for number, array in part.arrays.items()}


def _parse(
    db: sqlite3.Connection, file_size: int
) -> tuple[dict[str, Any], dict[str, dict[int, Array]]]:
    """Each part's JSON, and its arrays, which stand in it allocated but not yet filled."""
    every: dict[int, Array] = {}

    def allocating(own: dict[int, Array]) -> Callable[[dict[str, Any]], Any]:
        def hook(tree: dict[str, Any]) -> Any:
            if "array" not in tree:
                return tree
            number, dtype, shape = tree["array"], np.dtype(tree["dtype"]), tree["shape"]
            if dtype.kind not in "biuf" or math.prod(shape) * dtype.itemsize > file_size:
                raise ValueError("an array holds no numbers, or is larger than the file")
            own[number] = every.setdefault(number, np.empty(shape, dtype))
            return own[number]

        return hook

    trees, arrays = {}, dict[str, dict[int, Array]]()
    for name, crc, text in db.execute("SELECT name, crc, json FROM parts"):
        hook = allocating(arrays.setdefault(name, {}))
        trees[name] = json.loads(database.verified(crc, text, name), object_hook=hook)
    if (len(trees),) != db.execute("SELECT parts FROM state").fetchone():
        raise ValueError("a part is missing")
    return trees, arrays


def _chunks(arrays: dict[int, Array], stage: str) -> list[tuple[int, int, Array, Progress]]:
    """Each array's bytes in pieces: its number, the piece's start, the piece, and the progress."""
    flat = {n: np.ascontiguousarray(a).reshape(-1).view(np.uint8) for n, a in arrays.items()}
    total, done, pieces = sum(map(len, flat.values())), 0, []
    for number, data in flat.items():
        for start in range(0, len(data), database.CHUNK_BYTES):
            piece = data[start : start + database.CHUNK_BYTES]
            done += len(piece)
            pieces.append((number, start, piece, Progress(stage, done / total)))
    return pieces


def _fill(db: sqlite3.Connection, arrays: dict[int, Array]) -> Work[None]:
    query = "SELECT crc, data FROM chunks WHERE array = ? AND start = ?"

    def place(read: tuple[Any, ...]) -> Progress:
        crc, data, piece, progress = read
        piece[:] = np.frombuffer(database.verified(crc, data), np.uint8).reshape(piece.shape)
        return progress

    chunks = _chunks(arrays, "Opening the project")
    reads = ((*db.execute(query, (n, start)).fetchone(), *rest) for n, start, *rest in chunks)
    yield from in_order(place, reads)  # checks and copies one chunk while the next is read


def _insert(db: sqlite3.Connection, arrays: dict[int, Array]) -> Work[None]:
    for number, start, piece, progress in _chunks(arrays, "Saving the project"):
        row = number, start, database.checksum(piece.data), piece.data
        db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", row)
        yield progress
