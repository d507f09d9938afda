"""What each pair's links say of it: how sure, how complete, how far reordered."""

from dataclasses import dataclass

import numpy as np

from wordweft.core.arrays import Floats, Ids, Longs, Positions
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links
from wordweft.core.ragged import shards
from wordweft.core.work import Progress, Work, in_order

COMPARISONS_PER_SHARD = 10_000_000


@dataclass(frozen=True, eq=False)
class PairMeasures:
    """One value for each pair; NaN where there is none."""

    length: Ids  # tokens of the longer side
    score: Floats  # the model's, from 0 to 1: higher is better
    confidence: Floats  # the mean of the links
    unlinked: Ids  # tokens of both sides
    reordering: Floats  # the share of pairs of links that cross: 0 in step, 1 reversed


def measure_pairs(
    corpus: Corpus, links: Links, scores: Floats | None = None, threads: int | None = None
) -> Work[PairMeasures]:
    source, target = corpus.source.lengths, corpus.target.lengths
    unlinked = (source + target).astype(np.int32)
    confidence, reordering = np.empty((2, len(corpus)), np.float32)

    def measure(shard: tuple[int, int]) -> None:
        start, stop = shard
        seen = np.full(target[start:stop].max(), -1, np.int32)
        columns = links.source, links.target, links.confidence, links.offsets
        _measure(start, stop, *columns, seen, confidence, unlinked, reordering)

    runs = shards(links.lengths**2 + 100, COMPARISONS_PER_SHARD)
    for done, _ in enumerate(in_order(measure, runs, threads)):
        yield Progress("Measuring pairs", done / len(runs))
    if scores is None:
        scores = np.full(len(corpus), np.nan, np.float32)
    length = np.maximum(source, target).astype(np.int32)
    return PairMeasures(length, scores, confidence, unlinked, reordering)


@kernel
def _measure(
    start: int,
    stop: int,
    sources: Positions,
    targets: Positions,
    confidences: Floats,
    offsets: Longs,
    seen: Ids,
    confidence: Floats,
    unlinked: Ids,
    reordering: Floats,
) -> None:
    for row in range(start, stop):
        first, last = offsets[row], offsets[row + 1]
        total, crossings, highest = 0.0, 0, -1
        for link in range(first, last):
            j = targets[link]
            total += confidences[link]
            unlinked[row] -= (link == first or sources[link] != sources[link - 1]) + (
                seen[j] != row
            )
            seen[j] = row
            if j < highest:  # links ascend, so any earlier one with a later target crosses this
                for earlier in range(first, link):
                    crossings += targets[earlier] > j
            highest = max(highest, j)
        count = last - first
        confidence[row] = total / count
        reordering[row] = crossings / max(count * (count - 1) / 2, 1)
