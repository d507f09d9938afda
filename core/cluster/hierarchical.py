"""The commonest words found the classes; each further word joins the one that leaves G highest."""

import numpy as np

from wordweft.core.arrays import Ids
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.partition import Partition
from wordweft.core.cluster.search import Search
from wordweft.core.work import Progress, Work

STAGE = "Hierarchical"


def search(job: Search) -> Work[None]:
    yield from grow(job.partition, job.free, STAGE)
    yield job.reading(STAGE, 1)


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
