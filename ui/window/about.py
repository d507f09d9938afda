"""Versions and credits."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QMessageBox, QWidget

from wordweft.app import __version__
from wordweft.app.versions import versions
from wordweft.ui.theme import RESOURCES, app_icon


def version_line() -> str:
    every = versions() | {"Qt": qVersion()}
    return ", ".join(f"{name} {number}" for name, number in every.items())


def show_about(parent: QWidget) -> None:
    text = (RESOURCES / "help" / "about.md").read_text(encoding="utf-8")
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("About Wordweft")
    box.setIconPixmap(app_icon().pixmap(64))
    box.setTextFormat(Qt.TextFormat.MarkdownText)
    box.setText(text.format(version=__version__, versions=version_line()))
    box.open()
