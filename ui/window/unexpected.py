"""A fault of ours: say so, give the details to copy, and carry on."""

import platform
import traceback

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from wordweft.ui.widgets.labels import body, subheading
from wordweft.ui.window.about import version_line


class UnexpectedError(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Unexpected error")
        report = [*traceback.format_exception(error), f"\n{version_line()}\n{platform.platform()}"]
        self.details = QPlainTextEdit("".join(report), readOnly=True)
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

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
