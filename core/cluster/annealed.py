"""Hybrid, with sweeps that draw each word's class by its gain, cooling to flat."""

import numpy as np

from wordweft.core.cluster import flat, hierarchical
from wordweft.core.cluster.search import Search
from wordweft.core.work import Progress, Work, portion

STAGE = "Annealing"


def search(job: Search) -> Work[None]:
    yield from portion(hierarchical.search(job), 0, 0.02)
    yield from portion(_cool(job), 0.02, 0.85)
    yield from portion(flat.settle(job), 0.85, 1)


def _cool(job: Search) -> Work[None]:
    sweeps = int(np.ceil(60 * job.settings.effort))
    noise = job.random.gumbel(size=1 << 16).astype(np.float32)
    warmth = job.frequency[job.free] ** 0.7
    for sweep in range(sweeps):
        heat = (warmth * (1 - sweep / sweeps)).astype(np.float32)
        draws = job.random.integers(len(noise) - job.partition.width, size=len(heat))
        for done, _ in job.partition.sweep(job.free, heat, noise, draws):
            yield Progress(STAGE, (sweep + done) / sweeps)
        yield job.reading(STAGE, (sweep + 1) / sweeps)
        if job.enough():
            return
