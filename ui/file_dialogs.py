"""Asking for files. Each dialog starts in the folder of the last."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.ui import preferences
from wordweft.ui.questions import ask

ANY_FILE = "All files (*)"


def choose_files(parent: QWidget, title: str, filters: str = ANY_FILE) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(preferences.last_folder()), filters)
    if names:
        preferences.remember_folder_of(Path(names[0]))
    return [Path(name) for name in names]


def choose_file(parent: QWidget, title: str, filters: str = ANY_FILE) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(preferences.last_folder()), filters)
    if name:
        preferences.remember_folder_of(Path(name))
    return Path(name) if name else None


def choose_directory(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(preferences.last_folder()))
    if name:
        preferences.remember_folder_of(Path(name))
    return Path(name) if name else None


def choose_destination(parent: QWidget, title: str, name: str, filters: str) -> Path | None:
    """Where to write a file that is suggested to be called `name`."""
    suggested = preferences.last_folder() / name
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), filters)
    if not chosen:
        return None
    path = Path(chosen)
    preferences.remember_folder_of(path)
    suffix = kind.partition("*")[2].partition(" ")[0].rstrip(")") or suggested.suffix
    if path.suffix or not suffix:
        return path
    path = path.with_suffix(suffix)
    # The dialog asked about the name as it was typed, not about this one.
    replace = f"{path.name} exists. Replace it?"
    return path if not path.exists() or ask(parent, replace, "Replace") else None
