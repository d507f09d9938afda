"""Long work is a generator: it yields progress and returns its result.

The window's worker, the terminal's bar and a test all just iterate. To cancel is to stop.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from wordweft.core.messages import InputError

T = TypeVar("T")
Item = TypeVar("Item")
PATIENCE = 0.05  # seconds between reports, while a step on another thread goes on


@dataclass(frozen=True)
class CurvePoint:
    """One perplexity reading, for a live plot."""

    plot: Literal["alignment", "clustering"]
    curve: str  # its legend, such as "forward" or "held-out"
    stage: str  # such as "Model 1"
    step: int  # counted through all the stages of one plot
    perplexity: float


@dataclass(frozen=True)
class Progress:
    stage: str
    fraction: float  # of the whole work, in proportion to time
    points: tuple[CurvePoint, ...] = ()  # new since the last yield


Work = Generator[Progress, None, T]


def observed(work: Work[T], observe: Callable[[Progress], Progress]) -> Work[T]:
    """The same work, with each progress value passed through `observe`."""
    with closing(work):
        while True:
            try:
                progress = next(work)
            except StopIteration as done:
                return done.value
            yield observe(progress)


def portion(work: Work[T], start: float, end: float) -> Work[T]:
    """`work` as the stretch from `start` to `end` of a longer work."""
    return observed(work, lambda p: replace(p, fraction=start + p.fraction * (end - start)))


def in_turn(works: Sequence[Work[T]]) -> Work[list[T]]:
    """One after another, each as an equal stretch of the whole."""
    results = []
    for done, work in enumerate(works):
        results.append((yield from portion(work, done / len(works), (done + 1) / len(works))))
    return results


def finish(work: Work[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Run `work` to its end and return its result."""
    with closing(work):
        while True:
            try:
                progress = next(work)
            except StopIteration as done:
                return done.value
            report(progress)


def waiting(stage: str, fraction: float, step: Callable[[], T]) -> Work[T]:
    """Keep reporting during a step that cannot be cut into shards, such as a large sort."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(step)
        while not wait([result], timeout=PATIENCE).done:
            yield Progress(stage, fraction)
        return result.result()


def usable_cores() -> int:
    """Those that this process may run on, which taskset or a batch system can make few."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    if sys.platform == "win32":
        import psutil

        return len(psutil.Process().cpu_affinity())
    return os.cpu_count() or 1


def in_order(
    function: Callable[[Item], T], items: Iterable[Item], threads: int | None = None
) -> Generator[T, None, None]:
    """Map on `threads` threads (default: the usable cores), yielding results in the items' order.

    Only a few items run ahead, so memory stays flat and stopping is prompt.
    """
    pool = ThreadPoolExecutor(threads := _counted(threads))
    try:
        yield from map(Future.result, _submitted(pool, function, items, 2 * threads))
    finally:
        pool.shutdown(cancel_futures=True)


def shared_out(
    stage: str,
    function: Callable[[Item], T],
    items: Sequence[Item],
    collect: Callable[[T], object],
    threads: int | None = None,
) -> Work[None]:
    """`in_order` as work that can be cancelled at once, however long an item takes.

    An item that has begun is left to end unseen, so `function` must touch nothing that lasts.
    """
    pool, done = ThreadPoolExecutor(threads := _counted(threads)), 0
    try:
        for result in _submitted(pool, function, items, 2 * threads):
            while not wait([result], timeout=PATIENCE).done:
                yield Progress(stage, done / len(items))
            collect(result.result())
            done += 1
            yield Progress(stage, done / len(items))
    finally:
        pool.shutdown(wait=done == len(items), cancel_futures=True)


def _counted(threads: int | None) -> int:
    if threads is not None and threads < 0:
        raise InputError(f"The number of threads must be at least 1, not {threads}.")
    return threads or usable_cores()


def _submitted(
    pool: ThreadPoolExecutor, function: Callable[[Item], T], items: Iterable[Item], ahead: int
) -> Iterator[Future[T]]:
    running: deque[Future[T]] = deque()
    for item in items:
        running.append(pool.submit(function, item))
        if len(running) > ahead:
            yield running.popleft()
    while running:
        yield running.popleft()
