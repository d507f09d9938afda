"""Why a file cannot be reached or written, in plain words."""

import errno
import os
import secrets
from pathlib import Path
from typing import NamedTuple


class Obstacle(NamedTuple):
    cause: str
    cure: str = "Choose another place"

    def __str__(self) -> str:
        return f"{self.cause}. {self.cure}"


FULL = Obstacle("the disk is full", "Free some disk space, or choose another disk")
READ_ONLY_FILE = Obstacle(
    "the file is read-only, or another program holds it"
    if os.name == "nt"
    else "the file is read-only",
    "Make it writable, or choose another name",
)
READ_ONLY_FOLDER = Obstacle(
    "the folder is read-only", "Get permission to write there, or choose another place"
)
DENIED = Obstacle(
    "permission is denied", "Close any program that has it open, or check its permissions"
)
BY_ERRNO = {
    errno.EACCES: DENIED,
    errno.EPERM: DENIED,
    errno.ENOSPC: FULL,
    errno.EDQUOT: Obstacle("your disk quota is used up", FULL.cure),
    errno.EROFS: Obstacle("the disk is read-only"),
    errno.ENOTDIR: Obstacle("part of its path is a file, not a folder"),
    errno.EISDIR: Obstacle("it is a folder", "Give the name of a file"),
    errno.ENAMETOOLONG: Obstacle("its name is too long", "Choose a shorter one"),
}


def of_system(error: OSError) -> Obstacle:
    return BY_ERRNO.get(error.errno or 0, Obstacle(str(error.strerror or error).lower()))


def to_writing(path: Path) -> Obstacle | None:
    """Found by trying the file, and its folder, where a draft or a journal goes."""
    denied = DENIED
    try:
        if path.exists():
            denied = READ_ONLY_FILE if os.access(path, os.R_OK) else DENIED
            path.open("r+b").close()
        folder = next((each for each in path.absolute().parents if each.exists()), None)
        if folder is None:
            return Obstacle("the disk or share is not there", "Check that it is connected")
        denied = READ_ONLY_FOLDER
        # Not tempfile, which on Windows keeps trying new names in a folder that denies it.
        trial = folder / f".{secrets.token_hex(4)}.tmp"
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        return denied if isinstance(error, PermissionError) else of_system(error)
    return None


def absence(path: Path) -> Obstacle:
    """Why there is no file at `path`."""
    if path.is_dir():
        return BY_ERRNO[errno.EISDIR]
    if path.parent.is_dir():
        return Obstacle("its folder holds no such file", "Check the name")
    return Obstacle("its folder is missing", "Check the name, and that the disk is connected")
