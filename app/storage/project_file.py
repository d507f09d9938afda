"""Open a project, and keep its file up to date by writing only what has changed."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

from wordweft.app.project.project import Project
from wordweft.app.project.revisions import new_revision
from wordweft.app.storage import chunks, database
from wordweft.app.storage.chunks import Array
from wordweft.app.storage.codec import Encoder
from wordweft.app.storage.contents import Contents
from wordweft.app.storage.schema import PARTS, kind_of, name_of, parts_of
from wordweft.core.messages import InputError
from wordweft.core.work import Work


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
    # The arrays of a file in format 1, whose parts the first save writes anew.
    migrated: dict[int, Array] | None = None

    @classmethod
    def open(cls, path: Path) -> Work[tuple[Self, Project]]:
        """Opening never changes the file."""
        with database.failures_of_opening(path):
            with database.transaction(path, writing=False) as db:
                contents = Contents(path, db)
                yield from contents.read_arrays()
            project = contents.project()
        arrays = {number: contents.array(each) for number, each in contents.arrays.items()}
        if contents.version == 1:
            stored = {n: StoredPart(value, {}, set()) for n, value in parts_of(project).items()}
            return cls(path, contents.revision, stored, arrays), project
        # The compacted text counts as stored, and is written with the next change to the text.
        project = replace(project, text=project.text.compacted())
        stored = {
            name: StoredPart(
                value,
                {number: arrays[number] for number in contents.arrays_of[name]},
                contents.refers_to.get(name, set()),
            )
            for name, value in (contents.values | {"text": project.text}).items()
        }
        return cls(path, contents.revision, stored), project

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
        kinds = set(map(kind_of, names)) & PARTS.keys()
        return kinds | {"text"} if kinds and self.migrated is not None else kinds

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
            yield from chunks.write(db, {n: a for n, a in arrays.items() if n not in old_arrays})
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
        self._names = {id(part.value): n for n, part in stored.items() if kind_of(n) not in PARTS}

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
