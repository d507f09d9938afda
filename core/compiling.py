"""Whether a kernel is being compiled, so that the wait can be explained. Light to import."""

import threading

NOTE = "Compiling for this computer (only the first time)"

under_way = threading.Event()
