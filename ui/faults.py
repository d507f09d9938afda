"""Keep a fault of ours from taking the window down with it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reported() -> Iterator[None]:
    """For an event handler that does real work. On Python 3.11 PySide can crash if one raises."""
    try:
        yield
    except Exception as fault:
        sys.excepthook(type(fault), fault, fault.__traceback__)
