"""Whether a kernel is being compiled, so that the wait can be explained. Light to import."""

import threading

under_way = threading.Event()
uncached = threading.Event()


def note() -> str:
    when = "each time: no cache can be written" if uncached.is_set() else "only the first time"
    return f"Compiling for this computer ({when})"
