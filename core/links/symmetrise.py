"""Symmetrisation: choose links from the two directions (Och and Ney 2003, Koehn 2003)."""

import numpy as np

from wordweft.core.arrays import Bytes, Longs, Mask, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links
from wordweft.core.ragged import shards
from wordweft.core.work import Progress, Work, in_order

BOTH = FORWARD | REVERSE
SHARD_CELLS = 200_000
# How many of a link's two words must be unlinked for the last step to add it; 3 is never.
FINAL_STEP = {"grow-diag": 3, "grow-diag-final": 1, "grow-diag-final-and": 2}


def symmetrise(
    candidates: Links, method: str, threshold: float = 0.5, threads: int | None = None
) -> Work[Mask]:
    """Which of the candidates are links."""
    runs = shards(candidates.lengths, SHARD_CELLS)
    chosen = np.zeros(len(candidates.source), np.bool_)
    choices = in_order(
        lambda run: _choose(candidates.between(*run), method, threshold), runs, threads
    )
    for (start, stop), choice in zip(runs, choices, strict=True):
        chosen[candidates.offsets[start] : candidates.offsets[stop]] = choice
        yield Progress("Choosing links", stop / len(candidates))
    return chosen


def _choose(cells: Links, method: str, threshold: float) -> Mask:
    if method == "posterior":
        return np.greater(cells.confidence, threshold)
    if method in ("forward", "reverse", "union"):
        return cells.flags & {"forward": FORWARD, "reverse": REVERSE, "union": BOTH}[method] > 0
    chosen = cells.flags & BOTH == BOTH
    if method != "intersect":
        linked = np.zeros((2, np.iinfo(cells.source.dtype).max + 1), np.bool_)
        step = FINAL_STEP[method]
        _grow(cells.source, cells.target, cells.flags, cells.offsets, step, linked, chosen)
    return chosen


@kernel
def _grow(
    source: Positions,
    target: Positions,
    flags: Bytes,
    offsets: Longs,
    final_step: int,
    linked: Mask,
    chosen: Mask,
) -> None:
    """Extend `chosen`, the intersection. `linked` marks a pair's source and target words."""
    for pair in range(len(offsets) - 1):
        start, stop = offsets[pair], offsets[pair + 1]
        for cell in range(start, stop):
            if chosen[cell]:
                linked[0, source[cell]] = linked[1, target[cell]] = True
        growing = True
        while growing:
            growing = False
            for cell in range(start, stop):
                i, j = source[cell], target[cell]
                wanted = flags[cell] & BOTH and not (linked[0, i] and linked[1, j])
                if wanted and _touches(source, target, chosen, start, stop, cell):
                    chosen[cell] = linked[0, i] = linked[1, j] = growing = True
        for direction in (FORWARD, REVERSE):
            for cell in range(start, stop):
                i, j = source[cell], target[cell]
                if flags[cell] & direction and 2 - linked[0, i] - linked[1, j] >= final_step:
                    chosen[cell] = linked[0, i] = linked[1, j] = True
        for cell in range(start, stop):
            linked[0, source[cell]] = linked[1, target[cell]] = False


@kernel
def _touches(
    source: Positions, target: Positions, chosen: Mask, start: int, stop: int, cell: int
) -> bool:
    """Whether one of the cell's eight neighbours is chosen."""
    other = cell
    while other > start and source[other - 1] >= source[cell] - 1:
        other -= 1
    while other < stop and source[other] <= source[cell] + 1:
        if chosen[other] and abs(target[other] - target[cell]) <= 1:
            return True
        other += 1
    return False
