"""The one place that reaches up to the window, and only when it is wanted."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from wordweft.app import interrupts
from wordweft.core.messages import InputError

DISPLAY_VARIABLES = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, DISPLAY_VARIABLES))


def open_window(paths: Sequence[Path] = (), sample: bool = False) -> int:
    if not has_display():
        raise InputError(
            "There is no display to open the window on. "
            "`wordweft run` does the whole job in the terminal; see `wordweft --help`."
        )
    interrupts.stop_on_ctrl_c()  # an exception in Qt's start-up would abort the process
    from wordweft.ui.application import run

    return run(paths, sample)
