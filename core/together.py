"""Working on the two sides of a corpus at once."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TypeVar

from wordweft.core.work import Progress, Work, in_order

T = TypeVar("T")

_TURN = 0.05  # seconds


def together(works: Sequence[Work[T]], threads: int | None) -> Work[list[T]]:
    """Advance independent works in short turns, each on a thread, and return all their results."""
    results: dict[int, T] = {}
    latest = [Progress("", 0)] * len(works)

    def take_turn(number: int) -> None:
        end = time.monotonic() + _TURN
        try:
            while time.monotonic() < end:
                latest[number] = next(works[number])
        except StopIteration as done:
            results[number] = done.value

    with ExitStack() as stack:
        for work in works:
            stack.enter_context(closing(work))
        while running := [number for number in range(len(works)) if number not in results]:
            list(in_order(take_turn, running, threads))
            done = sum(1 if n in results else latest[n].fraction for n in range(len(works)))
            if stage := max(progress.stage for progress in latest):
                yield Progress(stage, done / len(works))
    return [results[number] for number in range(len(works))]
