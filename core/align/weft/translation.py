"""How well each source word and target word of a pair translate one another.

The measure is a lift, t(f|e) / p(f): how many times likelier f is as e's translation than at
random. Each level of detail refines the lift of the coarser level beneath it:

    lift = (C(e, f) / p(f) + α · coarser lift) / (N(e) + α)

C counts the links between the two words' keys and N all the links of e's key, both without the
pair's own, so that a rare word cannot vouch for itself. The reverse lift exchanges e and f.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordweft.core.align.links import Links
from wordweft.core.align.weft.counts import COMMON, Table
from wordweft.core.align.weft.grid import Layout
from wordweft.core.align.weft.lanes import WIDTH, load, spread, store
from wordweft.core.arrays import Floats, Ids, Longs, Positions
from wordweft.core.kernel import kernel

ALPHA: Final = 10.0
Places = NDArray[np.uint32]


class Lifts(NamedTuple):
    """Both with the source running down."""

    forward: Floats
    reverse: Floats


class _Own(NamedTuple):
    source: Positions
    target: Positions
    weights: Floats
    offsets: Longs


class _Sheet(NamedTuple):
    """One pair's counts, with the totals of their keys in a first row and column.

    The count of two keys is at the sum of their places, and a key's total is at its own place.
    A key that the pair lacks has place 0, so its counts fall on the totals, which come after.
    """

    counts: Floats
    places: Places
    columns: Places  # in the table's block, for each target word
    factors: Floats  # 1 / p(f) for each target word, then 1 / (N(f) + α)


def refine(
    lifts: Lifts, layout: Layout, table: Table, source_keys: Ids, target_keys: Ids, own: Links
) -> None:
    """Apply one level to the lifts, in place."""
    widest = int(layout.widths.max())
    sheet = _Sheet(
        np.empty(((np.diff(layout.rows) + 1) * (layout.widths + 1)).max(), np.float32),
        np.zeros(len(table.totals), np.uint32),
        np.empty(widest, np.uint32),
        np.zeros(2 * widest, np.float32),
    )
    sheet.counts.fill(0)
    links = _Own(own.source, own.target, own.confidence, own.offsets)
    keys = 2 * source_keys, 2 * target_keys + 1
    _refine(lifts, layout, table, *keys, links, np.float32(ALPHA), sheet)


@kernel
def _refine(
    lifts: Lifts,
    layout: Layout,
    table: Table,
    source: Ids,
    target: Ids,
    own: _Own,
    alpha: float,
    sheet: _Sheet,
) -> None:
    counts, places, columns, factors = sheet
    for pair in range(len(layout.widths)):
        down = source[layout.rows[pair] : layout.rows[pair + 1]]
        across = target[layout.columns[pair] : layout.columns[pair + 1]]
        l, m, width = len(down), len(across), layout.widths[pair]

        # Fill the sheet. A key that is repeated has the place of its last occurrence.
        for j in range(m):
            places[across[j]], columns[j] = j + 1, min(across[j] >> 1, COMMON)
        for i in range(l):
            places[down[i]] = (i + 1) * (width + 1)
            row = np.uint64(min(down[i] >> 1, COMMON) * (COMMON + 1))
            at = np.uint64((i + 1) * (width + 1) + 1)
            for k in range(np.uint64(m)):
                counts[at + k] = table.block[row + columns[k]]
        for n in range(l + m):
            key = np.uint32(down[n] if n < l else across[n - l])
            place = places[key]
            for entry in range(np.uint64(table.offsets[key]), np.uint64(table.offsets[key + 1])):
                counts[place + places[np.uint32(table.partners[entry])]] = table.counts[entry]
            counts[place] = table.totals[key]

        # Leave the pair out.
        for n in range(own.offsets[pair], own.offsets[pair + 1]):
            e, f = places[down[own.source[n]]], places[across[own.target[n]]]
            counts[e + f] = max(counts[e + f] - own.weights[n], np.float32(0))
            counts[e] -= own.weights[n]
            counts[f] -= own.weights[n]

        # Apply the formula.
        for j in range(m):
            last = np.int64(places[across[j]])
            factors[j], factors[width + j] = table.rarities[across[j]], 1 / (counts[last] + alpha)
            if last != j + 1:
                for i in range(1, l + 1):
                    counts[i * (width + 1) + j + 1] = counts[i * (width + 1) + last]
        for i in range(l):
            last = np.int64(places[down[i]])
            share, rarity = spread(1 / (counts[last] + alpha)), spread(table.rarities[down[i]])
            for j in range(0, width, WIDTH):
                cell, count = layout.starts[pair] + i * width + j, load(counts, last + 1 + j)
                forward = count * load(factors, j) + spread(alpha) * load(lifts.forward, cell)
                reverse = count * rarity + spread(alpha) * load(lifts.reverse, cell)
                store(lifts.forward, cell, forward * share)
                store(lifts.reverse, cell, reverse * load(factors, width + j))
        for n in range(l + m):
            places[down[n] if n < l else across[n - l]] = 0
