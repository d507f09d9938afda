"""Move each word to the class that raises G most, until no word moves."""

from itertools import count

import numpy as np

from wordweft.core.cluster.hierarchical import grow
from wordweft.core.cluster.search import Search
from wordweft.core.work import Progress, Work, portion

STAGE = "Flat"
USUAL_SWEEPS = 12  # only for the progress bar: how many are needed is not known beforehand


def search(job: Search) -> Work[None]:
    if job.started:
        yield from portion(grow(job.partition, job.free, STAGE), 0, 0)
    else:
        _deal(job)
    yield job.reading(STAGE, 0)
    yield from settle(job)


def settle(job: Search) -> Work[None]:
    for sweep in count():
        moves = 0
        for done, moved in job.partition.sweep(job.free):
            moves += moved
            yield Progress(STAGE, _fraction(sweep + done))
            if job.should_stop():
                break
        yield job.reading(STAGE, _fraction(sweep + 1))
        if not moves or job.stopped:
            return


def _fraction(sweeps: float) -> float:
    return 1 - np.exp(-sweeps / USUAL_SWEEPS).item()


def _deal(job: Search) -> None:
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
