"""Ctrl-C ends the program promptly and with no traceback. Light to import."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

INTERRUPTED = 130
SECONDS_TO_TIDY_UP = 0.6


def stop_now(*_: object) -> NoReturn:
    os._exit(INTERRUPTED)


def stop_soon() -> None:
    """Leave time to remove half-written files, but do not wait for a kernel that is compiling."""
    deadline = threading.Timer(SECONDS_TO_TIDY_UP, stop_now)
    deadline.daemon = True
    deadline.start()


def stop_on_ctrl_c() -> None:
    """For while there is nothing to tidy up."""
    signal.signal(signal.SIGINT, stop_now)
    if sys.platform != "win32":  # packaging/start.py holds the signal back while Python starts
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


@contextmanager
def unwinding_on_ctrl_c() -> Iterator[None]:
    """A library may report KeyboardInterrupt, swallow it, or raise another error in its place."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        if interrupted:
            return
        interrupted = True
        sys.excepthook = sys.unraisablehook = threading.excepthook = _say_nothing
        stop_soon()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if interrupted:
            sys.exit(INTERRUPTED)
        signal.signal(signal.SIGINT, stop_now)


def _say_nothing(*_: object) -> None:
    pass
