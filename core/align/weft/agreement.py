"""Join the two directions' posteriors, for the few cells that either finds likely."""

from typing import NamedTuple

import numpy as np

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links


class DirectionPosteriors(NamedTuple):
    """One direction's. The words that it generates run down."""

    cells: Floats
    layout: CellLayout
    nulls: Floats


class Cells(NamedTuple):
    source: Positions
    target: Positions
    forward: Floats
    reverse: Floats
    flags: Bytes
    offsets: Longs

    def links(self, confidence: Floats) -> Links:
        return Links(self.source, self.target, confidence, self.flags, self.offsets)


def sparse_posteriors(
    forward: DirectionPosteriors, reverse: DirectionPosteriors, floor: float
) -> Cells:
    """The cells whose two posteriors add up to more than `floor`, with the best ones flagged."""
    tokens = len(forward.nulls) + len(reverse.nulls)
    room = min(len(reverse.cells), int(1.01 * tokens / floor))
    source, target = np.empty((2, room), np.int16)
    ahead, back = np.empty((2, room), np.float32)
    offsets = np.zeros_like(reverse.layout.rows)
    found = Cells(source, target, ahead, back, np.empty(room, np.uint8), offsets)
    _collect(forward, reverse, np.float32(floor), found)
    cells = Cells._make([*(column[: offsets[-1]].copy() for column in found[:-1]), offsets])
    flag_best(cells, forward.layout.rows, reverse.layout.rows, forward.nulls, reverse.nulls)
    return cells


def flag_best(
    cells: Cells, target: Longs, source: Longs, target_nulls: Floats, source_nulls: Floats
) -> None:
    """Flag each word's likeliest cell, if it is likelier than no link at all."""
    for flag, positions, posteriors, sentences, nulls in (
        (FORWARD, cells.target, cells.forward, target, target_nulls),
        (REVERSE, cells.source, cells.reverse, source, source_nulls),
    ):
        best = best_cells(positions, posteriors, cells.offsets, sentences, nulls.copy())
        cells.flags[best[best >= 0]] |= flag


def best_cells(
    positions: Positions, values: Floats, offsets: Longs, sentences: Longs, highest: Floats
) -> Ids:
    """Each token's highest cell, or -1 if none beats `highest`, which is raised to match."""
    best = np.full(len(highest), -1, np.int32)
    _find_best(positions, values, offsets, sentences, highest, best)
    return best


@kernel
def _collect(
    forward: DirectionPosteriors, reverse: DirectionPosteriors, floor: np.float32, found: Cells
) -> None:
    count, layout = 0, reverse.layout
    for pair in range(len(layout.widths)):
        step = np.uint64(forward.layout.widths[pair])
        for i in range(layout.rows[pair + 1] - layout.rows[pair]):
            row = np.uint64(layout.starts[pair] + i * layout.widths[pair])
            column = np.uint64(forward.layout.starts[pair] + i)
            for j in range(np.uint64(layout.columns[pair + 1] - layout.columns[pair])):
                ahead, back = forward.cells[column + j * step], reverse.cells[row + j]
                if ahead + back > floor:
                    found.source[count], found.target[count] = i, j
                    found.forward[count], found.reverse[count] = ahead, back
                    found.flags[count] = 0
                    count += 1
        found.offsets[pair + 1] = count


@kernel
def _find_best(
    positions: Positions,
    posteriors: Floats,
    offsets: Longs,
    sentences: Longs,
    highest: Floats,
    best: Ids,
) -> None:
    for pair in range(len(offsets) - 1):
        for cell in range(offsets[pair], offsets[pair + 1]):
            token = np.uint64(sentences[pair] + positions[cell])
            # In arithmetic, since a branch here would be mispredicted half the time.
            higher = (np.float32(highest[token] - posteriors[cell]).view(np.int32)) >> 31
            best[token] += higher & (cell - best[token])
            highest[token] = max(highest[token], posteriors[cell])
