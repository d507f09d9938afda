import threading

import pytest
from PySide6.QtCore import QEvent

from tests.ui.driving import User, settle
from wordweft.ui.theme import apply_theme
from wordweft.ui.window.main_window import MainWindow


@pytest.fixture
def user(monkeypatch):
    """Answers file dialogs and questions. Any that a test did not expect fails it."""
    return User(monkeypatch)


@pytest.fixture
def window(qapp, user):
    """The real window. A test fails if it leaves a thread running."""
    threads = set(threading.enumerate())
    apply_theme(qapp, "light")
    window = MainWindow()
    window.resize(1280, 800)  # the offscreen platform's own screen is smaller
    window.show()
    window.activateWindow()
    settle()
    yield window
    user.answers = ["Discard"]
    assert window.close()
    settle()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert {t for t in threading.enumerate() if not t.daemon} <= threads


@pytest.fixture
def opened(window, sample_project):
    """The window, on the sample with its links and classes."""
    window.session.adopt(sample_project)
    settle()
    return window
