"""What is remembered from one start to the next."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDir, QSettings

from wordweft.app.storage.recovery import data_folder

MOST_RECENT = 8


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any = None) -> Any:
    return _settings().value(name, default)


def remember(name: str, value: Any) -> None:
    _settings().setValue(name, value)


def recent_projects() -> list[Path]:
    names: Any = _settings().value("recent", [], list)
    # Path.is_file raises in a folder that may not be entered.
    return [Path(name) for name in names if os.path.isfile(name)]  # noqa: PTH113


def add_recent_project(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_projects()])
    remember("recent", [str(path) for path in paths][:MOST_RECENT])


def last_folder() -> Path:
    return Path(recall("folder", QDir.homePath()))


def remember_folder_of(path: Path) -> None:
    remember("folder", str(path.absolute().parent))
