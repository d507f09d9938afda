"""Keep reporting progress during a step that cannot be cut into shards, such as a large sort."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from wordweft.core.work import Progress, Work

T = TypeVar("T")


def waiting(stage: str, fraction: float, step: Callable[[], T]) -> Work[T]:
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(step)
        while not wait([result], timeout=0.05).done:
            yield Progress(stage, fraction)
        return result.result()
