"""The few questions that must be answered before going on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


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
