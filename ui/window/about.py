"""Versions and credits, and the report of a fault of ours, which quotes them."""

import platform
import sys
import traceback

from PySide6.QtCore import Qt, QTimer, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from wordweft.app import __version__
from wordweft.app.versions import versions
from wordweft.ui.theme import RESOURCES, app_icon
from wordweft.ui.widgets.labels import body, subheading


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


class UnexpectedError(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Unexpected error")
        self._places: set[tuple[object, ...]] = set()
        self.details = QPlainTextEdit(f"{version_line()}\n{platform.platform()}\n", readOnly=True)
        self.details.setAccessibleName("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.copy = buttons.addButton("Copy details", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.clicked.connect(self._copy)
        buttons.rejected.connect(self.reject)

        column = QVBoxLayout(self)
        column.addWidget(subheading("Wordweft met an error of its own"))
        column.addWidget(
            body(
                "That step did not finish, but your project and your edits are as they were, "
                "and you can carry on. These details will help us to mend it."
            )
        )
        column.addWidget(self.details)
        column.addWidget(buttons)
        self.resize(720, 420)
        self.add(error)
        QTimer.singleShot(0, self, self.open)  # not in the middle of the event that failed

    def add(self, error: BaseException) -> None:
        """To the details and to standard error, unless the same line has failed before."""
        lines = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if (place := (type(error), *lines[-1:])) not in self._places:
            self._places.add(place)
            self.details.appendPlainText("".join(traceback.format_exception(error)))
            sys.__excepthook__(type(error), error, error.__traceback__)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
