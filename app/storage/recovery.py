"""Where an untitled project is kept until it is given a name, so that a crash loses nothing."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import platformdirs
import psutil

from wordweft.app.storage.database import SUFFIX
from wordweft.core.formats.files import obstacles
from wordweft.core.messages import InputError

FOLDER_VARIABLE = "WORDWEFT_DATA"


def data_folder() -> Path:
    """The user's folder for preferences and untitled projects."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_data_path("Wordweft", appauthor=False)


def new_draft() -> Path:
    """A place for an untitled project. Its name tells which process is using it."""
    folder = data_folder() / "untitled"
    draft = folder / f"{os.getpid()}-{secrets.token_hex(4)}{SUFFIX}"
    with suppress(OSError):  # the obstacle says why
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if obstacle := obstacles.to_writing(draft):
        raise InputError(
            f"This untitled project would not outlast a crash, as no copy can be kept in {folder}: "
            f"{obstacle.cause}. Save it under a name."
        )
    return draft


def is_draft(path: Path) -> bool:
    return path.parent == data_folder() / "untitled"


def abandoned_drafts() -> list[Path]:
    """Untitled projects whose process ended without closing them, the latest first."""
    folder = data_folder() / "untitled"
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):  # to recover a draft is to rename it
        return []
    drafts = folder.glob(f"[0-9]*-*{SUFFIX}")
    return sorted(filter(_is_abandoned, drafts), key=lambda d: d.stat().st_mtime, reverse=True)


def _is_abandoned(draft: Path) -> bool:
    # Process numbers are reused, but not by a process that is older than the draft's last save.
    with suppress(psutil.Error, ValueError):
        owner = psutil.Process(int(draft.name.partition("-")[0]))
        return owner.create_time() > draft.stat().st_mtime + 2
    return True
