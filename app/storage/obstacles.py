"""Why a project's file cannot be used. SQLite's errors seldom say, so the system is asked."""

import sqlite3
from pathlib import Path

from wordweft.core.formats.files.obstacles import FULL, Obstacle, absence, of_system, to_writing
from wordweft.core.messages import InputError


class ObstacleError(InputError):
    """The file cannot be reached, which says nothing of what it holds."""


NO_LOCKS = Obstacle("the disk or share does not let files be locked")
# An extended result code is looked up before its primary one, which is its low byte.
BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: Obstacle("another window or program is using it", "Try again"),
    sqlite3.SQLITE_CANTOPEN: Obstacle(
        "the file cannot be opened there", "If its path is very long, choose a shorter one"
    ),
    sqlite3.SQLITE_IOERR_LOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_WRITE: Obstacle(
        "the disk refused to write", "Check its connection, and any quota or limit on file size"
    ),
    sqlite3.SQLITE_IOERR: Obstacle("the disk or share failed", "Check that it is connected"),
}


def behind_reading(error: Exception, path: Path, journal: Path) -> Obstacle | None:
    """None where the fault is in what the file holds."""
    if isinstance(error, OSError):
        return of_system(error)
    if _is_about_access(error):
        try:
            path.open("rb").close()
        except OSError as refusal:
            return of_system(refusal)
        if journal.exists() and (obstacle := to_writing(path)):
            return Obstacle(
                f"a save that was cut short must be undone, and {obstacle.cause}",
                f"Copy it with {journal.name} to a folder of your own, and open that copy",
            )
    return _of_sqlite(error)


def behind_saving(error: sqlite3.Error | OSError, path: Path) -> Obstacle:
    if isinstance(error, FileNotFoundError):
        cause = "it has been moved or deleted" if path.parent.is_dir() else absence(path).cause
        return Obstacle(cause, "Put it back, or choose another place")
    if isinstance(error, OSError):
        return of_system(error)
    if _is_about_access(error) and (obstacle := to_writing(path)):
        return obstacle
    return _of_sqlite(error) or Obstacle(f"the file is damaged ({error})", "Choose another name")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0)


def _of_sqlite(error: Exception) -> Obstacle | None:
    return BY_SQLITE_CODE.get(_code(error)) or BY_SQLITE_CODE.get(_code(error) & 0xFF)


def _is_about_access(error: Exception) -> bool:
    codes = sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM
    return _code(error) & 0xFF in codes or _code(error) == sqlite3.SQLITE_IOERR_DELETE
