"""How long a piece of work still has to go, from how fast it has been going."""

import time
from collections import deque
from collections.abc import Callable

from wordweft.core import compiling

MEMORY_SECONDS = 30  # older readings say little about the present stage
SETTLING_SECONDS = 1


class TimeLeft:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._readings: deque[tuple[float, float]] = deque()

    def update(self, fraction: float) -> str:
        """Take a reading, and give the estimate in words; empty while there is none."""
        now = self._clock()
        if compiling.under_way.is_set():
            self._readings.clear()
        self._readings.append((now, fraction))
        while now - self._readings[0][0] > MEMORY_SECONDS:
            self._readings.popleft()
        then, before = self._readings[0]
        if now - then < SETTLING_SECONDS or fraction <= before:
            return ""
        return f"about {duration((1 - fraction) * (now - then) / (fraction - before))} left"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
