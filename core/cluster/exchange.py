"""The exchange algorithm, and the three greedy methods of Zhang (2014).

Each word in turn moves to the class that raises the objective G most. docs/classes.md defines G.
"""

from itertools import count

import numpy as np

from wordweft.core.arrays import Ids
from wordweft.core.cluster.events import NEITHER
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.partition import Partition
from wordweft.core.cluster.search import Search
from wordweft.core.work import Progress, Work, portion

STAGE = "Flat"
USUAL_SWEEPS = 12  # only for the progress bar: how many are needed is not known beforehand


def hierarchical(job: Search) -> Work[None]:
    """The commonest words found the classes, and each further word joins its best one."""
    yield from grow(job.partition, job.free, "Hierarchical")
    yield job.curve_points("Hierarchical", 1)


def hybrid(job: Search) -> Work[None]:
    yield from portion(hierarchical(job), 0, 0.05)
    yield from portion(exchange(job), 0.05, 1)


def flat(job: Search) -> Work[None]:
    """Exchange, from the user's classes or from arbitrary ones."""
    if job.started:
        yield from portion(grow(job.partition, job.free, STAGE), 0, 0)
    else:
        _initialise(job)
    yield job.curve_points(STAGE, 0)
    yield from exchange(job)


def exchange(job: Search, unsettled: float = 0) -> Work[None]:
    """Sweep until no word moves, or no more than the share `unsettled` of them."""
    for sweep in count():
        moves = 0
        for done, moved in job.partition.sweep(job.free):
            moves += moved
            yield Progress(STAGE, _fraction(sweep + done))
            if job.should_stop():
                break
        yield job.curve_points(STAGE, _fraction(sweep + 1))
        if moves <= unsettled * len(job.free) or job.stopped:
            return


def grow(partition: Partition, words: Ids, stage: str) -> Work[None]:
    """Give a class to those of `words` that have none."""
    classes = partition.classes.copy()
    words = words[classes[words] == UNPLACED]
    for side, limit in enumerate(partition.limits):
        empty = np.flatnonzero(partition.sizes[side, :limit] == 0)
        founders = words[partition.sides[words] == side][: len(empty)]
        classes[founders] = empty[: len(founders)]
    partition.assign(classes)
    for done, _ in partition.sweep(words[classes[words] == UNPLACED]):
        yield Progress(stage, done)


def fill_empty_classes(partition: Partition, words: Ids) -> None:
    """Found each with the commonest word that has company."""
    classes, sizes = partition.classes, partition.sizes
    if np.count_nonzero(sizes[:NEITHER]) == partition.limits.sum():
        return
    for side, limit in enumerate(partition.limits):
        empty = np.flatnonzero(sizes[side, :limit] == 0)
        members = words[partition.sides[words] == side]
        founders = np.delete(members, np.unique(classes[members], return_index=True)[1])
        classes[founders[: len(empty)]] = empty[: len(founders)]
    partition.assign(classes)


def _fraction(sweeps: float) -> float:
    return 1 - np.exp(-sweeps / USUAL_SWEEPS).item()


def _initialise(job: Search) -> None:
    partition = job.partition
    classes = partition.classes.copy()
    for side, limit in enumerate(partition.limits):
        words = job.free[partition.sides[job.free] == side]
        emptiest = np.argsort(partition.sizes[side, :limit], kind="stable")
        if job.settings.flat_start == "random":
            classes[job.random.permutation(words)] = np.resize(emptiest, len(words))
        else:
            classes[words] = emptiest[np.minimum(np.arange(len(words)), limit - 1)]
    partition.assign(classes)
