"""Start Qt, show the window, and only then do anything slow."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from wordweft.app import interrupts
from wordweft.app.workflows.warm_up import warm_up
from wordweft.ui import files, preferences
from wordweft.ui.theme import app_icon, apply_theme
from wordweft.ui.window.main_window import MainWindow
from wordweft.ui.worker import Task


def start(paths: Sequence[Path] = (), sample: bool = False) -> MainWindow:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Wordweft")
    application.setDesktopFileName("wordweft")
    application.setWindowIcon(app_icon())
    apply_theme(application, preferences.recall("theme", "system"))
    window = MainWindow()
    sys.excepthook = lambda _, error, __: window.report_unexpected(error)
    # A handler runs in the middle of any Python code, so the closing waits for the event loop.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, lambda: _interrupt(window)))
    window.show()

    def begin() -> None:
        if sample:
            files.open_sample(window, window.session)  # which warms up all that it needs
            return
        if paths:
            files.open_paths(window, window.session, paths)
        Task(window).start(warm_up, lambda _: None)

    QTimer.singleShot(50, begin)
    return window


def run(paths: Sequence[Path] = (), sample: bool = False) -> int:
    window = start(paths, sample)
    status = QApplication.exec()
    interrupts.stop_on_ctrl_c()
    window.deleteLater()
    return status


def _interrupt(window: MainWindow) -> None:
    """Close as Quit does, asking about unsaved work."""
    deadline = window.left.connect(interrupts.stop_soon)
    window.close()
    if not window.isVisible():
        interrupts.stop_now()
    QObject.disconnect(deadline)
