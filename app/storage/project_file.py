"""Open a project, and keep its file up to date by writing only what has changed."""

import json
import math
import secrets
import sqlite3
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import numpy as np

from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Piece, Project
from wordweft.app.storage import database
from wordweft.app.storage.codec import Array, Decoder, encode
from wordweft.app.storage.parts import KINDS, model_class, parts_of, project_of
from wordweft.core.align.model import Model
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, finish


class StoredPart(NamedTuple):
    value: Any
    arrays: dict[int, Array]  # by their numbers in the file


@dataclass
class ProjectFile:
    """A file, and what we know it to hold."""

    path: Path
    revision: str = ""  # changes with every save, so that another writer is noticed
    stored: dict[str, StoredPart] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path) -> Work[tuple[Self, Project]]:
        with database.failures_of_reading(path), database.transaction(path, writing=False) as db:
            require_memory(path.stat().st_size, f"Opening {path.name}", "Close other programs.")
            revision, stored, arrays = _read_parts(db, path)
            yield from _fill(db, arrays)
            project = project_of({name: part.value for name, part in stored.items()})
        project.revisions.add(revision)
        return cls(path, revision, stored), project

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
        names = self._changed(parts).keys() | (self.stored.keys() - parts.keys())
        if "origin" in self.stored and self.stored["origin"].value is project.origin:
            names.discard("origin")  # its folders go with the next save, but are no cause for one
        return {name.partition("/")[0] for name in names}

    def _changed(self, parts: dict[str, Any]) -> dict[str, Any]:
        return {
            name: value
            for name, value in parts.items()
            if not ((old := self.stored.get(name)) and (old.value is value or old.value == value))
        }

    def _write(self, project: Project, path: Path) -> Work[None]:
        parts, revision = parts_of(project), secrets.token_hex(8)
        old_arrays = _arrays_of(self.stored)
        numbering = _Numbering(old_arrays)
        stored = {name: part for name, part in self.stored.items() if name in parts}
        with database.transaction(path, writing=True) as db:
            if db.execute("SELECT revision FROM state").fetchone() != (self.revision,):
                raise InputError(
                    f"{self.path} was changed by another window or command since it was opened "
                    "here, so it is left as it is. Save this work under another name."
                )
            for name, value in self._changed(parts).items():
                text, arrays = numbering.encoded(value)
                row = name, database.checksum(text, name), text
                db.execute("REPLACE INTO parts VALUES (?, ?, ?)", row)
                stored[name] = StoredPart(value, arrays)
            arrays = _arrays_of(stored)
            yield from _insert(db, {n: a for n, a in arrays.items() if n not in old_arrays})
            db.executemany("DELETE FROM parts WHERE name = ?", zip(self.stored.keys() - parts))
            db.executemany("DELETE FROM chunks WHERE array = ?", zip(old_arrays.keys() - arrays))
            state = revision, len(parts), project.holds_work
            db.execute("UPDATE state SET revision = ?, parts = ?, holds_work = ?", state)
        self.revision, self.stored = revision, stored
        project.revisions.add(revision)


def work_in(path: Path) -> tuple[str, dict[Piece, tuple[Input, ...]]]:
    """A file's revision, and the user's work in it. Of its arrays, only a few are read."""
    with database.failures_of_reading(path), database.transaction(path, writing=False) as db:
        revision, stored, arrays = _read_parts(db, path)
        offsets = [id(side.offsets) for side in stored["corpus"].value.sides]
        finish(_fill(db, {n: array for n, array in arrays.items() if id(array) in offsets}))
        return revision, project_of({name: part.value for name, part in stored.items()}).work()


def _read_parts(
    db: sqlite3.Connection, path: Path
) -> tuple[str, dict[str, StoredPart], dict[int, Array]]:
    revision, parts = db.execute("SELECT revision, parts FROM state").fetchone()
    arrays: dict[int, Array] = {}
    stored = {
        name: _decoded(name, database.verified(crc, text, name), arrays, path.stat().st_size)
        for name, crc, text in db.execute("SELECT name, crc, json FROM parts")
    }
    if len(stored) != parts:
        raise ValueError("a part is missing")
    return revision, stored, arrays


class _Numbering:
    """Gives each array one number, so that what two parts share is stored once."""

    def __init__(self, stored: dict[int, Array]) -> None:
        self._numbers = {id(array): number for number, array in stored.items()}
        self._fresh = count(max(stored, default=0) + 1)

    def encoded(self, value: Any) -> tuple[bytes, dict[int, Array]]:
        arrays = {}

        def number_of(array: Array) -> int:
            if id(array) not in self._numbers:
                self._numbers[id(array)] = next(self._fresh)
            arrays[self._numbers[id(array)]] = array
            return self._numbers[id(array)]

        return json.dumps(encode(value, number_of), separators=(",", ":")).encode(), arrays


def _arrays_of(stored: dict[str, StoredPart]) -> dict[int, Array]:
    return {number: array for part in stored.values() for number, array in part.arrays.items()}


def _decoded(name: str, text: bytes, arrays: dict[int, Array], file_size: int) -> StoredPart:
    """A part whose arrays are allocated, and noted in `arrays`, but not yet filled."""
    own = {}

    def array_of(number: int, dtype: np.dtype[Any], shape: tuple[int, ...]) -> Array:
        if math.prod(shape) * dtype.itemsize > file_size:
            raise ValueError("an array is larger than the file")
        # A view, which its owner may make read-only before it is filled.
        own[number] = arrays.setdefault(number, np.empty(shape, dtype).view())
        return own[number]

    decoder = Decoder(array_of, {Model: model_class})
    return StoredPart(decoder.decode(KINDS[name.partition("/")[0]], json.loads(text)), own)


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
    writable = {number: cast(Array, array.base) for number, array in arrays.items()}
    for number, start, piece, progress in _chunks(writable, "Opening the project"):
        piece.data[:] = database.verified(*db.execute(query, (number, start)).fetchone())
        yield progress


def _insert(db: sqlite3.Connection, arrays: dict[int, Array]) -> Work[None]:
    for number, start, piece, progress in _chunks(arrays, "Saving the project"):
        row = number, start, database.checksum(piece.data), piece.data
        db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", row)
        yield progress
