"""Join the two directions' posteriors, for the few cells that either finds likely."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Positions, freeze
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, REVERSE, Links

_LOW: Final = 0xFFFF_FFFF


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
    room = min(len(reverse.cells), int(1.01 * tokens / floor)) + 1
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
        flagged = best.compress(best >= 0).astype(np.int64)
        cells.flags[flagged] = cells.flags.take(flagged) | flag


def best_cells(
    positions: Positions, values: Floats, offsets: Longs, sentences: Longs, highest: Floats
) -> Ids:
    """Each token's highest cell, or -1 if none beats `highest`, which is raised to match."""
    # The bits of a float that is not negative rank as it does. With its cell's number beneath them,
    # counted down so that the first of equals wins, one maximum finds both without a branch.
    ranks = highest.view(np.int32).astype(np.int64) << 32 | _LOW
    inputs = positions.view(), values.view(np.int32), offsets.view(), sentences.view()
    freeze(*inputs)  # or the kernel is loaded once for each mix of read-only arrays
    _find_best(*inputs, ranks)
    highest.view(np.int32)[:] = ranks >> 32
    return ~ranks.astype(np.int32) - 1


@kernel
def _collect(
    forward: DirectionPosteriors, reverse: DirectionPosteriors, floor: np.float32, found: Cells
) -> None:
    count, layout = 0, reverse.layout
    for pair in range(len(layout.widths)):
        step, width = forward.layout.widths[pair], layout.widths[pair]
        down, across, first = forward.layout.starts[pair], layout.starts[pair], count
        for i in range(layout.rows[pair + 1] - layout.rows[pair]):
            for j in range(layout.columns[pair + 1] - layout.columns[pair]):
                # Every cell is written, and most are overwritten: a branch would be slower.
                found.source[np.uint64(count)], found.target[np.uint64(count)] = i, j
                ahead = forward.cells[np.uint64(down + j * step + i)]
                count += ahead + reverse.cells[np.uint64(across + i * width + j)] > floor
        for n in range(np.uint64(first), np.uint64(count)):
            i, j = found.source[n], found.target[n]
            found.forward[n] = forward.cells[np.uint64(down + j * step + i)]
            found.reverse[n] = reverse.cells[np.uint64(across + i * width + j)]
            found.flags[n] = 0
        found.offsets[pair + 1] = count


@kernel
def _find_best(
    positions: Positions, bits: Ids, offsets: Longs, sentences: Longs, ranks: Longs
) -> None:
    for pair in range(len(offsets) - 1):
        first = sentences[pair]
        for cell in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            token = np.uint64(first + positions[cell])
            rank = np.int64(bits[cell]) << 32 | (_LOW - 1 - np.int64(cell))
            ranks[token] = max(ranks[token], rank)
