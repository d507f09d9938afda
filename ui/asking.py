"""Asking for an answer, or for files. Each file dialog starts in the folder of the last."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from wordweft.ui import preferences

ANY_FILE = "All files (*)"


def ask(parent: QWidget, question: str, answer: str, destructive_answer: str = "") -> str:
    """The text of the chosen button, or nothing for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "Wordweft", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton(answer, QMessageBox.ButtonRole.AcceptRole))
    if destructive_answer:
        box.addButton(destructive_answer, QMessageBox.ButtonRole.DestructiveRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    chosen = box.clickedButton().text() if box.clickedButton() else ""
    return chosen if chosen in (answer, destructive_answer) else ""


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
