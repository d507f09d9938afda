"""Keep a fault of ours from taking the window down with it.

Every fault goes to `sys.excepthook`. PySide sends a slot's there itself. But it keeps that of an
override, such as `paintEvent`, to raise in whatever Python code set off the event, and on Python
3.11 it can crash if more events come first. So no override may raise.
"""

import sys
import traceback
from collections.abc import Callable
from functools import wraps
from inspect import CO_VARARGS
from types import FunctionType
from typing import Any

from PySide6.QtCore import QSize
from shiboken6 import Shiboken

_EMPTY_RESULTS = bool, int, str, QSize  # Qt takes None for any other


def guard_overrides() -> None:
    """In each class of ours that is derived from one of Qt's from now on."""
    Shiboken.Object.__init_subclass__ = classmethod(_guard)  # type: ignore[assignment, method-assign]


def _guard(kind: type) -> None:
    if kind.__module__.startswith(("PySide6", "pyqtgraph")):
        return
    qt = next(base for base in kind.__mro__ if base.__module__.startswith("PySide6"))
    # What it inherits counts too: a mixin's handlers, and pyqtgraph's, which call our code.
    written = [base for base in reversed(kind.__mro__) if base not in qt.__mro__]
    for name, method in {n: m for base in written for n, m in vars(base).items()}.items():
        is_bare = isinstance(method, FunctionType) and not hasattr(method, "is_guarded")
        if is_bare and not name.startswith("_") and hasattr(qt, name):
            setattr(kind, name, _guarded(method))


def _guarded(handler: FunctionType) -> Callable[..., Any]:
    code, result = handler.__code__, handler.__annotations__.get("return")
    # As a slot it is now sent all of a signal's arguments, where PySide sent only those it takes.
    taken = None if code.co_flags & CO_VARARGS else code.co_argcount

    @wraps(handler)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return handler(*arguments[:taken], **named)
        except Exception as fault:
            traceback.clear_frames(fault.__traceback__)  # a painter must not outlive its event
            sys.excepthook(type(fault), fault, fault.__traceback__)
            return result() if result in _EMPTY_RESULTS else None

    guarded.is_guarded = True  # type: ignore[attr-defined]
    return guarded
