"""Write a set of files: all of them whole, or none."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordweft.core.formats.files import obstacles
from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, portion

SECONDS_BETWEEN_REPORTS = 0.05

Chunks = Iterable[str | bytes]
Content = Chunks | Callable[[Path], Work[None]]  # or what writes it at the path that it is given


def write_files(
    files: Mapping[Path, Content],
    removed: Iterable[Path] = (),
    approve: Callable[[Path, Path], None] = lambda place, draft: None,
) -> Work[None]:
    """Write each file's chunks, text as UTF-8. Cancelling or failing leaves all as it was.

    Progress is reported between chunks, so a slow writer may give empty ones. `approve` sees
    each file that is to be replaced beside its successor, and may raise.
    """
    drafts: dict[Path, Path | None] = dict.fromkeys(removed)
    with ExitStack() as undo:
        for number, (path, content) in enumerate(files.items()):
            stage, share = f"Writing {path.name}", 1 / len(files)
            yield Progress(stage, number * share)
            with _explained(path):
                _refuse_unwritable(path)
                place = path.resolve()  # write through a symbolic link
                _make_folder(place.parent, undo)
                drafts[place] = draft = _beside(place)
                undo.callback(_quietly, draft.unlink)
                draft.touch(exist_ok=False)
                if place.exists():
                    shutil.copymode(place, draft)  # a private file stays private
                work = content(draft) if callable(content) else _write_draft(draft, content, stage)
                yield from portion(work, number * share, (number + 1) * share)
                if place.exists():
                    approve(path, draft)
        _rename_all(drafts)
        undo.pop_all()


def as_bytes(chunk: str | bytes) -> bytes:
    """UTF-8. A file's name need not be valid Unicode, so what is not gets escaped."""
    return chunk.encode(errors="backslashreplace") if isinstance(chunk, str) else chunk


def check_writable(path: Path) -> None:
    """Refuse, before long work, a file that could not be written after it."""
    with _explained(path):
        _refuse_unwritable(path)
        if obstacle := obstacles.to_writing(path.resolve()):
            raise InputError(f"Cannot write {path}: {obstacle}.")


@contextmanager
def new_folder(path: Path) -> Iterator[None]:
    """Make the folder if it is missing, and remove it again after a failure."""
    if path.is_file():
        raise InputError(f"{path} is a file. Give the name of a folder.")
    with ExitStack() as undo:
        with _explained(path):
            _make_folder(path.resolve(), undo)
        yield
        undo.pop_all()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        obstacle = obstacles.to_writing(path) if isinstance(error, PermissionError) else None
        cause = obstacle or obstacles.of_system(error)
        raise InputError(f"Cannot write {path}: {cause}.") from error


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


def _write_draft(draft: Path, chunks: Chunks, stage: str) -> Work[None]:
    with draft.open("wb") as file:
        reported = time.monotonic()
        for chunk in chunks:
            file.write(as_bytes(chunk))
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                yield Progress(stage, 0)
                reported = time.monotonic()
        file.flush()
        os.fsync(file.fileno())


def _rename_all(drafts: Mapping[Path, Path | None]) -> None:
    """Older files wait under other names, to be put back if a later rename fails."""
    older = []
    with ExitStack() as undo:
        for number, (place, draft) in enumerate(drafts.items(), 1):
            with _explained(place):
                existed = place.exists()
                if existed and (number < len(drafts) or draft is None):
                    older.append(place.replace(_beside(place)))
                    undo.callback(older[-1].replace, place)
                if draft:
                    draft.replace(place)
                if draft and not existed:
                    undo.callback(place.unlink)
        undo.pop_all()
    for path in older:
        path.unlink()
