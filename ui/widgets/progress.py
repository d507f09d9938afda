"""Showing how far some work has got."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from wordweft.core.work import Progress


class ProgressBar(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(maximum=1000, textVisible=False)
        self.setAccessibleName(name)
        self.setFixedWidth(160)

    def show_progress(self, progress: Progress) -> None:
        self.setValue(round(progress.fraction * self.maximum()))


@contextmanager
def waiting(parent: QWidget, text: str, steps: int) -> Iterator[QProgressDialog]:
    """For work that only the interface thread can do. Each `setValue` keeps the window awake."""
    dialog = QProgressDialog(text, "Cancel", 0, steps, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(300)
    dialog.setAutoReset(False)
    try:
        yield dialog
    finally:
        dialog.reset()
        dialog.deleteLater()
