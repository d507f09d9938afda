"""A binary tree over one side's classes, by Brown's greedy merging.

Each step merges the two classes whose union costs the side's class bigram model the least
likelihood. With h(n) = n log n and g(x, y) = h(x + y) - h(x) - h(y), that loss is the g of the
two classes' totals, less the g of each pair of cells that become one.

Links are left out. A class is linked mostly to one partner, so they would charge for any merge
by its size alone.
"""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.work import Progress, Work

STAGE = "Merging classes"
TABULATED = 1 << 14  # h is looked up below this

Count = np.int64


@dataclass(frozen=True, eq=False)
class Tree:
    """A node below `width` is the class of that number, and node `width + n` is merge n."""

    width: int
    root: int
    merges: Longs  # [merge, 0 or 1]: its two nodes, the commoner first
    losses: Doubles  # of each merge, in bits per bigram
    nearest: Longs  # by class: the one that it would merge with at least loss, or -1

    def children(self, node: int) -> list[int]:
        return [] if node < self.width else self.merges[node - self.width].tolist()

    def height(self, node: int) -> float:
        """All that has been lost by the time that the node is made."""
        return 0.0 if node < self.width else float(self._heights[node - self.width])

    def cut(self, parts: int, node: int | None = None) -> list[int]:
        """What a node falls into when its last merges are undone, in the tree's order."""
        latest = [-(self.root if node is None else node)]
        while len(latest) < parts and -latest[0] >= self.width:
            for child in self.children(-heapq.heappop(latest)):
                heapq.heappush(latest, -child)
        return sorted((-each for each in latest), key=self.paths.__getitem__)

    def leaves(self, node: int) -> list[int]:
        """The classes under a node, in the tree's order."""
        return self._leaves[node]

    @cached_property
    def paths(self) -> dict[int, str]:
        """The bits that lead from the root to each node."""
        paths = {self.root: ""}
        for merge, children in reversed(list(enumerate(self.merges.tolist(), self.width))):
            paths |= {child: f"{paths[merge]}{bit}" for bit, child in enumerate(children)}
        return paths

    @cached_property
    def _leaves(self) -> dict[int, list[int]]:
        leaves = {node: [node] for node in self.paths if node < self.width}
        for merge, (first, second) in enumerate(self.merges.tolist(), self.width):
            leaves[merge] = leaves[first] + leaves[second]
        return leaves

    @cached_property
    def _heights(self) -> Doubles:
        return np.cumsum(self.losses)


def grow_tree(bigrams: np.ndarray, numbers: list[int]) -> Work[Tree]:
    """`bigrams[a, b]` counts class a before class b. Only the classes in `numbers` are merged."""
    width, live = len(bigrams), np.array(numbers, np.int32)
    table = np.stack((bigrams, bigrams.T)).astype(np.uint32)  # [direction, context, class]
    totals = table.sum(axis=1, dtype=np.int64)
    counts = np.arange(TABULATED)
    h = counts * np.log(counts.clip(1))
    losses = np.full((width, width), np.inf)
    for place, own in enumerate(numbers):
        _weigh(table, totals, h, own, live[:place], losses)
        yield Progress(STAGE, 0.5 * (place / len(numbers)) ** 2)
    least = losses.min(axis=1)  # never above a row's least loss, and mended when it is chosen
    nearest = np.where(least < np.inf, losses.argmin(axis=1), -1)
    nodes, merges, lost = list(range(width)), [], []
    while len(live) > 1:
        while least[first := int(least.argmin())] < (true := losses[first].min()):
            least[first] = true
        second = int(losses[first].argmin())
        kept, gone = sorted((first, second), key=lambda own: (-totals[0, own], own))
        merges.append((nodes[kept], nodes[gone]))
        lost.append(max(losses[kept, gone], 0))
        nodes[kept], live = width + len(merges) - 1, live[live != gone]
        others = live[live != kept]
        for contexts in table:
            _join_contexts(contexts[kept], contexts[gone], h, others, losses, least)
        for counted in table, table.swapaxes(1, 2), totals:
            counted[:, kept] += counted[:, gone]
            counted[:, gone] = 0
        losses[gone] = losses[:, gone] = least[gone] = np.inf
        _weigh(table, totals, h, kept, others, losses)
        least[kept] = losses[kept].min()
        yield Progress(STAGE, 1 - 0.5 * (len(live) / len(numbers)) ** 2)
    bits = np.array(lost) / (max(totals[0].sum(), 1) * math.log(2))
    return Tree(width, nodes[live[0]], np.array(merges, np.int64).reshape(-1, 2), bits, nearest)


@kernel
def _h(h: Doubles, count: Count) -> float:
    return h[np.uint64(count)] if count < TABULATED else count * math.log(count)


@kernel
def _g(h: Doubles, first: Count, second: Count) -> float:
    return _h(h, first + second) - _h(h, first) - _h(h, second)


@kernel
def _weigh(
    table: np.ndarray, totals: Longs, h: Doubles, own: int, others: Ids, losses: Doubles
) -> None:
    """Set the loss of merging `own` with each of the others."""
    row = losses[own]
    for other in others:
        a, b = np.int64(table[0, own, own]), np.int64(table[0, own, other])
        c, d = np.int64(table[0, other, own]), np.int64(table[0, other, other])
        # Their four shared cells become one, which the sum below takes for four pairs.
        shared = _g(h, a + b, c + d) - _g(h, a, c) - _g(h, b, d)
        row[other] = _g(h, totals[0, own], totals[0, other]) - shared
        row[other] += _g(h, totals[1, own], totals[1, other])
    for direction in range(2):
        for context in range(table.shape[1]):
            count = np.int64(table[1 - direction, own, context])
            if count:
                cells, alone = table[direction, context], _h(h, count)
                for other in others:
                    theirs = np.int64(cells[np.uint32(other)])
                    row[np.uint32(other)] -= _h(h, count + theirs) - _h(h, theirs) - alone
    for other in others:
        losses[other, own] = row[other]


@kernel
def _join_contexts(
    kept: np.ndarray, gone: np.ndarray, h: Doubles, others: Ids, losses: Doubles, least: Doubles
) -> None:
    """Two contexts become one, so the classes that they told apart grow more alike."""
    for first in others:
        a, b = np.int64(kept[first]), np.int64(gone[first])
        if b:
            for second in others:
                c, d = np.int64(kept[second]), np.int64(gone[second])
                if second < first if d else c > 0:
                    loss = losses[first, second] - _g(h, a + b, c + d) + _g(h, a, c) + _g(h, b, d)
                    losses[first, second] = losses[second, first] = loss
                    least[first] = min(least[first], loss)
