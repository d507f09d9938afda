"""Sweep on two cores, although each move changes the counts that the next move reads.

Two copies of the partition each move every other word of a shard, and then each makes the other's
moves too. So a word is weighed on counts that lack at most half a shard's moves, which does no
harm while classes are drawn at random. There are two lanes whatever the number of threads.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from wordweft.core.arrays import Floats, Ids
from wordweft.core.cluster.partition import Partition
from wordweft.core.work import usable_cores

Sweep = Callable[[Ids, Floats, Floats], Iterator[tuple[float, int]]]


@contextmanager
def in_lanes(partition: Partition, threads: int | None) -> Iterator[Sweep]:
    """Stands in for `partition.sweep`. Both lanes may leave a class at once, and so empty it."""
    lanes = partition, partition.copy()

    def both(first: Callable[[], object], second: Callable[[], object]) -> None:
        finish_second = pool.submit(second).result if (threads or usable_cores()) > 1 else second
        first()
        finish_second()

    def sweep(words: Ids, heat: Floats, noise: Floats) -> Iterator[tuple[float, int]]:
        shards = partition.shards(words, len(lanes))
        for done, shard in enumerate(shards, 1):
            halves = shard[::2].copy(), shard[1::2].copy()
            both(*(partial(lanes[n].move, halves[n], heat, noise) for n in (0, 1)))
            differing = lanes[0].classes != lanes[1].classes
            moved = [half[differing[half]] for half in halves]
            news = [(words, lanes[n].classes[words]) for n, words in enumerate(moved)]
            both(*(partial(lanes[n].put, *news[1 - n]) for n in (0, 1)))
            yield done / len(shards), sum(map(len, moved))

    with ThreadPoolExecutor(1) as pool:
        yield sweep
