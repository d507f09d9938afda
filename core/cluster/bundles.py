"""Tie each target word to the source word that it mostly translates, so that they move as one.

Alone, neither `dog` nor `chien` can leave its class: the link between them would be broken.
"""

from dataclasses import dataclass

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.cluster.events import BOUNDARY, NEITHER, SOURCE, TARGET, Events, summed
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.partition import Partition, Prior
from wordweft.core.cluster.search import Search
from wordweft.core.cluster.shapes import pooled

LEAST_SHARE = 0.35  # of a target word's tokens that its source word must account for
INNER_DIVISOR = 2  # of the links inside a bundle


@dataclass(frozen=True, eq=False)
class Bundles:
    """A bundle goes by the node of its head, and has one class number on both sides."""

    partition: Partition
    heads: Ids  # of each node
    free: Ids  # the heads that may move, commonest first
    frequency: Longs  # of each head, with its followers


def bundle(job: Search, prior: Prior) -> Bundles:
    words = job.partition
    heads = _heads(job)
    kinds = [summed(heads[e.given], heads[e.predicted], e.counts) for e in words.kinds]
    if job.settings.uses_shapes:
        kinds[1] = _lightened(kinds[1])
    sides = np.where(words.sides == NEITHER, NEITHER, SOURCE).astype(np.uint8)
    partition = Partition(kinds, sides, [words.limits[SOURCE], 0], words.h)
    partition.prior, partition.shapes = prior, pooled(words.shapes, heads)
    partition.assign(np.where(words.sides == SOURCE, words.classes, UNPLACED))
    frequency = np.bincount(heads, job.frequency, len(heads)).astype(np.int64)
    shaping = np.union1d(job.free, np.flatnonzero(words.classes != UNPLACED)).astype(np.int32)
    free = shaping[(heads[shaping] == shaping) & (partition.classes[shaping] == UNPLACED)]
    return Bundles(partition, heads, free[np.argsort(-frequency[free], kind="stable")], frequency)


def _lightened(links: Events) -> Events:
    """A link inside a bundle rewards any even split of the bundles alike, whatever they are.

    At its full weight, nouns are cut into many classes while unlike function words share one.
    """
    counts = np.where(links.given == links.predicted, links.counts // INNER_DIVISOR, links.counts)
    return links._replace(counts=counts).where(counts > 0)


def _heads(job: Search) -> Ids:
    _, links, *_ = job.partition.kinds
    shaping = job.partition.classes != UNPLACED
    shaping[job.free], shaping[BOUNDARY] = True, False
    close = links.counts >= LEAST_SHARE * job.frequency[links.predicted]
    links = links.where(close & shaping[links.given] & shaping[links.predicted])
    strongest = np.lexsort((links.given, -links.counts))
    followers, firsts = np.unique(links.predicted[strongest], return_index=True)
    heads = np.arange(len(shaping), dtype=np.int32)
    heads[followers] = links.given[strongest[firsts]]
    return heads


def untied(job: Search, bundles: Bundles) -> Ids:
    """Each word in its bundle's class; target words in none, if their classes cannot be those."""
    words = job.partition
    classes = bundles.partition.classes[bundles.heads]
    target = words.sides == TARGET
    if words.limits[SOURCE] != words.limits[TARGET] or words.sizes[TARGET].any():
        classes[target] = words.classes[target]
    return classes
