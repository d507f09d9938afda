"""Write a set of files: all of them whole, or none."""

import errno
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work

SECONDS_BETWEEN_REPORTS = 0.05
CURES = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another disk",
    errno.EACCES: "permission is denied. Close any program that has it open, or choose "
    "another place",
    errno.EROFS: "the disk is read-only. Choose another place",
    errno.ENOTDIR: "part of its path is a file, not a folder. Choose another place",
    errno.ENAMETOOLONG: "the name is too long. Choose a shorter one",
}


def write_files(files: Mapping[Path, Iterable[str | bytes]]) -> Work[None]:
    """Write each file's chunks, text as UTF-8. Cancelling or failing leaves all as it was.

    Progress is reported between chunks, so a slow writer may give empty ones.
    """
    drafts: dict[Path, Path] = {}
    with ExitStack() as undo:
        for number, (path, chunks) in enumerate(files.items()):
            progress = Progress(f"Writing {path.name}", number / len(files))
            yield progress
            with _explained(path):
                _refuse_unwritable(path)
                place = path.resolve()  # write through a symbolic link
                _make_folder(place.parent, undo)
                drafts[place] = draft = _beside(place)
                undo.callback(_quietly, draft.unlink)
                yield from _write_draft(draft, place, chunks, progress)
        _rename_all(drafts)
        undo.pop_all()


def as_bytes(chunk: str | bytes) -> bytes:
    """UTF-8. A file's name need not be valid Unicode, so what is not gets escaped."""
    return chunk.encode(errors="backslashreplace") if isinstance(chunk, str) else chunk


def check_writable(path: Path) -> None:
    """Refuse, before long work, a file that could not be written after it."""
    with _explained(path):
        _refuse_unwritable(path)
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror or error}. Choose another place"
        raise InputError(f"Cannot write {path}: {CURES.get(error.errno or 0, cause)}.") from error


def _refuse_unwritable(path: Path) -> None:
    """Renaming would replace even a device, a read-only file, or a log behind /dev/stdout."""
    if path.match("/dev/std*") or path.match("/dev/fd/*"):
        raise InputError(f"Cannot write {path}: it is a stream. Give the name of a file.")
    if path.is_file():
        path.open("r+b").close()
    elif path.exists():
        kind = "a folder" if path.is_dir() else "not an ordinary file"
        raise InputError(f"Cannot write {path}: it is {kind}. Give the name of a file.")


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if folder.exists() or folder == folder.parent:
        return
    _make_folder(folder.parent, undo)
    folder.mkdir(exist_ok=True)
    undo.callback(_quietly, folder.rmdir)


def _quietly(remove: Callable[[], None]) -> None:
    """Tidying up must not hide the failure that called for it."""
    with suppress(OSError):
        remove()


def _beside(place: Path) -> Path:
    return place.with_name(f".{place.name[:40]}.{secrets.token_hex(4)}.part")


def _write_draft(
    draft: Path, place: Path, chunks: Iterable[str | bytes], progress: Progress
) -> Work[None]:
    with draft.open("xb") as file:
        if place.exists():
            shutil.copymode(place, draft)  # a private file stays private
        reported = time.monotonic()
        for chunk in chunks:
            file.write(as_bytes(chunk))
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                yield progress
                reported = time.monotonic()
        file.flush()
        os.fsync(file.fileno())


def _rename_all(drafts: Mapping[Path, Path]) -> None:
    """Older files wait under other names, to be put back if a later rename fails."""
    older = []
    with ExitStack() as undo:
        for number, (place, draft) in enumerate(drafts.items(), 1):
            with _explained(place):
                existed = place.exists()
                if existed and number < len(drafts):
                    older.append(place.replace(_beside(place)))
                    undo.callback(older[-1].replace, place)
                draft.replace(place)
                if not existed:
                    undo.callback(place.unlink)
        undo.pop_all()
    for path in older:
        path.unlink()
