"""The SQLite side of a project: its tables, its transactions, and its failures in plain words."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from wordweft.app.storage import obstacles
from wordweft.core.formats.files.obstacles import absence
from wordweft.core.messages import InputError

SUFFIX = ".weft"
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"Weft")

SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE state (revision TEXT NOT NULL, parts INTEGER NOT NULL);
INSERT INTO state VALUES ('', 0);
CREATE TABLE parts (name TEXT PRIMARY KEY, crc INTEGER NOT NULL, json BLOB NOT NULL);
CREATE TABLE chunks (
    array INTEGER, start INTEGER, crc INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (array, start)
);
"""


def is_project(path: Path) -> bool:
    """By its name or, as users rename files, by its first bytes."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():  # to look into a pipe would use it up
            return False
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return False
    return header.startswith(b"SQLite format 3") and header[68:] == APPLICATION_ID.to_bytes(4)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def uri_of(path: PurePath) -> str:
    """Of an absolute path. SQLite refuses a host, so a share is file:////server/share."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _connect(path: Path) -> sqlite3.Connection:
    """Only a URI can tell SQLite not to make a file that is missing."""
    path.stat()  # which fails with the cause, where SQLite says only "unable to open"
    uri = f"{uri_of(path.absolute())}?mode=rw"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def initialise(path: Path) -> None:
    """Make an empty file a project."""
    with closing(_connect(path)) as database:
        database.executescript(SCHEMA)


@contextmanager
def transaction(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing. Even a reader opens for writing, to roll back a save that was killed."""
    with closing(_connect(path)) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA secure_delete = FAST")
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        _check_format(database, path)
        yield database
        database.execute("COMMIT")


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise InputError(f"{path} is not a Wordweft project. Choose a {SUFFIX} file that it saved.")
    version = version_of(database)
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} was saved by a newer version of Wordweft (project format {version}; this one "
            f"reads up to {FORMAT_VERSION}). Update Wordweft to open it."
        )


def checksum(data: bytes, name: str = "") -> int:
    """SQLite does not notice a changed byte inside a value, and kernels trust their arrays."""
    return zlib.crc32(data, zlib.crc32(name.encode()))


def verified(crc: int, data: bytes, name: str = "") -> bytes:
    if checksum(data, name) != crc:
        raise ValueError("a checksum does not match")
    return data


@contextmanager
def failures_of_opening(path: Path) -> Iterator[None]:
    with failures_of_reading(path):
        if not path.is_file():
            raise InputError(f"There is no project {path}: {absence(path)}.")
        yield


@contextmanager
def failures_of_reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, AttributeError, LookupError, TypeError, ValueError) as error:
        if obstacle := obstacles.behind_reading(error, path, journal_of(path)):
            raise obstacles.ObstacleError(f"Could not open {path}: {obstacle}.") from error
        raise InputError(
            f"{path} is damaged, or is not a Wordweft project ({error}). "
            "It has not been changed: open a backup, or read the corpus again."
        ) from error


@contextmanager
def failures_of_saving(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise InputError(
            f"Could not save {path}: {obstacles.behind_saving(error, path)}. "
            "Nothing that was saved before has been changed."
        ) from error
