"""Hierarchical, then flat from its result."""

from wordweft.core.cluster import flat, hierarchical
from wordweft.core.cluster.search import Search
from wordweft.core.work import Work, portion


def search(job: Search) -> Work[None]:
    yield from portion(hierarchical.search(job), 0, 0.05)
    yield from portion(flat.settle(job), 0.05, 1)
