"""The translation model: leave-one-out counts, backed off to affixes and cognates.

The measure is a lift, t(f|e) / p(f): how many times likelier f is as e's translation than at
random. Each level of detail refines the lift of the coarser level beneath it:

    lift = (C(e, f) / p(f) + α · coarser lift) / (N(e) + α)

C counts the links between the two words' keys and N all the links of e's key, both without the
pair's own, so that a rare word cannot overfit its own pair. The reverse lift exchanges e and f.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordweft.core.align.weft.counts import CountTables
from wordweft.core.align.weft.grid import CellLayout, aligned
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.priors import Lifts, Seeds
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.simd import WIDTH, broadcast, load, store
from wordweft.core.arrays import Floats, Ids, Longs, Positions
from wordweft.core.kernel import inlined, kernel, prefetch

Indices = NDArray[np.uint32]


class _ShardArrays(NamedTuple):
    source: Ids  # words
    target: Ids
    source_keys: Ids  # by word and level
    target_keys: Ids
    link_sources: Positions  # the pairs' own links
    link_targets: Positions
    link_weights: Floats
    link_offsets: Longs


class _PairCounts(NamedTuple):
    """One pair's counts at one level, with the totals of their keys in a first row and column.

    The count of two keys is at the sum of their places, and a key's total is at its own place.
    A key that the pair lacks has place 0, so its counts fall on a total, which is written later.
    """

    counts: Floats
    keys: Indices  # of the source's tokens and then the target's, as the tables number them
    places: Indices  # by key; of its last token, if it is repeated
    columns: Indices  # in the dense block, for each target token
    chosen: Indices  # two lists of keys: the common ones of the source, and the rare ones
    rarities: Floats  # 1 / p(f) for each target token
    shares: (
        Floats  # 1 / (N(f) + α); in an array of their own, or the padding's lifts could overflow
    )


def lifts_of(parameters: Parameters, shard: Shard, layout: CellLayout) -> Lifts:
    """Start from the priors, and refine from the coarsest level to whole words."""
    source, target, own = shard.source, shard.target, shard.counted.links()
    tables, priors = parameters.tables, parameters.priors
    room = aligned(2, layout.size + WIDTH * layout.longest)
    room[:, layout.size :] = 0  # for `turn`, which reads on
    lifts = Lifts(*room)
    seeds = Seeds.joined([own for prior in priors for own in prior.seeds(shard, layout)])

    words = source.sentences.values, target.sentences.values
    keys = source.features.keys, target.features.keys
    pairs = _ShardArrays(*words, *keys, own.source, own.target, own.confidence, own.offsets)
    heights, width = source.sentences.lengths + 1, int(layout.widths.max())
    sheet = _PairCounts(
        np.zeros((heights * (layout.widths + 1)).max(), np.float32),
        np.empty(heights.max() + width, np.uint32),
        np.zeros(tables.totals.shape[1], np.uint32),
        np.zeros(width, np.uint32),
        np.empty((2, heights.max() + width), np.uint32),
        *aligned(2, width, fill=0),
    )
    _refine(lifts, seeds, layout, tables, pairs, np.float32(parameters.constants.alpha), sheet)
    for prior in priors:
        prior.weigh(Lifts(*room[:, : layout.size]), shard, layout)
    return lifts


@kernel
def _refine(
    lifts: Lifts,
    seeds: Seeds,
    layout: CellLayout,
    tables: CountTables,
    pairs: _ShardArrays,
    alpha: np.float32,
    sheet: _PairCounts,
) -> None:
    seed = 0
    for pair in range(len(layout.widths)):
        top, left = layout.rows[pair], layout.columns[pair]
        l, m = layout.rows[pair + 1] - top, layout.columns[pair + 1] - left
        width = layout.widths[pair]
        for cell in range(layout.starts[pair], layout.starts[pair + 1], WIDTH):
            store(lifts.forward, cell, broadcast(1))
            store(lifts.reverse, cell, broadcast(1))
        while seed < len(seeds.cells) and seeds.cells[seed] < layout.starts[pair + 1]:
            lifts.forward[seeds.cells[seed]] += seeds.forward[seed]
            lifts.reverse[seeds.cells[seed]] += seeds.reverse[seed]
            seed += 1
        for step in range(len(tables.blocks)):
            level = np.uint32(len(tables.blocks) - 1 - step)
            _name_keys(sheet, pairs, level, top, left, l, m, width)
            _look_up(sheet, tables, level, l, m, width)
            _leave_out(sheet, pairs, pair, l)
            _apply(sheet, tables.rarities, level, l, m, alpha, lifts, layout.starts[pair], width)
            for n in range(l + m):
                sheet.places[sheet.keys[n]] = 0


@inlined
def _name_keys(
    sheet: _PairCounts,
    pairs: _ShardArrays,
    level: np.uint32,
    top: int,
    left: int,
    l: int,
    m: int,
    width: int,
) -> None:
    for i in range(l):
        key = 2 * pairs.source_keys[np.uint32(pairs.source[np.uint64(top + i)]), level]
        sheet.keys[i], sheet.places[np.uint32(key)] = key, (i + 1) * (width + 1)
    for j in range(m):
        key = 2 * pairs.target_keys[np.uint32(pairs.target[np.uint64(left + j)]), level] + 1
        sheet.keys[np.uint64(l + j)], sheet.places[np.uint32(key)] = key, j + 1


@inlined
def _look_up(
    sheet: _PairCounts, tables: CountTables, level: np.uint32, l: int, m: int, width: int
) -> None:
    """Fill the sheet from the dense block, and then from each key's list."""
    counts, keys, places, columns, chosen, _, _ = sheet
    block, common = tables.blocks[level], tables.blocks.shape[1] - 1
    dense = listed = 0
    for i in range(l):  # keys are chosen without a branch, which would be mispredicted
        key, is_last = keys[i], places[keys[i]] == (i + 1) * (width + 1)
        chosen[0, np.uint64(dense)] = chosen[1, np.uint64(listed)] = key
        dense += is_last & (key < 2 * common)
        listed += is_last & (key >= 2 * common)
    for n in range(listed):
        for j in range(0, m, WIDTH):
            store(counts, places[chosen[1, n]] + 1 + j, broadcast(0))
    for j in range(m):
        key = chosen[1, np.uint64(listed)] = keys[np.uint64(l + j)]
        columns[j] = min(key >> 1, common)
        listed += key >= 2 * common
    for n in range(listed):
        prefetch(tables.partners, tables.offsets[level, chosen[1, n]])
        prefetch(tables.counts, tables.offsets[level, chosen[1, n]])
    for n in range(dense):
        row, at = block[chosen[0, n] >> np.uint32(1)], places[chosen[0, n]] + 1
        for j in range(0, m, 8):  # into the padding, so that the loop can be unrolled
            for k in range(8):
                counts[np.uint64(at + j + k)] = row[columns[np.uint64(j + k)]]
    for n in range(listed):
        key, place = chosen[1, n], places[chosen[1, n]]
        first, last = tables.offsets[level, key], tables.offsets[level, key + 1]
        for entry in range(np.uint64(first), np.uint64(last)):
            counts[place + places[np.uint32(tables.partners[entry])]] = tables.counts[entry]
    for n in range(l + m):
        counts[places[keys[n]]] = tables.totals[level, keys[n]]


@inlined
def _leave_out(sheet: _PairCounts, pairs: _ShardArrays, pair: int, l: int) -> None:
    counts, keys, places, _, _, _, _ = sheet
    for n in range(pairs.link_offsets[pair], pairs.link_offsets[pair + 1]):
        weight = pairs.link_weights[n]
        down = places[keys[np.uint16(pairs.link_sources[n])]]
        across = places[keys[np.uint64(l + pairs.link_targets[n])]]
        counts[down + across] = max(counts[down + across] - weight, np.float32(0))
        counts[down] -= weight
        counts[across] -= weight


@inlined
def _apply(
    sheet: _PairCounts,
    rarities: Floats,
    level: np.uint32,
    l: int,
    m: int,
    alpha: np.float32,
    lifts: Lifts,
    start: int,
    width: int,
) -> None:
    """The formula, in both directions."""
    counts, keys, places, _, chosen, their_rarities, their_shares = sheet
    repeated = 0
    for j in range(m):
        key = keys[np.uint64(l + j)]
        place = places[key]
        their_rarities[j] = rarities[level, key]
        their_shares[j] = np.float32(1) / (counts[place] + alpha)
        chosen[0, np.uint64(repeated)], chosen[1, np.uint64(repeated)] = j + 1, place
        repeated += place != j + 1
    for n in range(repeated):  # a repeated key's column is copied
        column, original = chosen[0, n], chosen[1, n]
        for row in range(width + 1, (l + 1) * (width + 1), width + 1):
            counts[np.uint64(row + column)] = counts[np.uint64(row + original)]
    for i in range(l):
        place, rarity = places[keys[i]], broadcast(rarities[level, keys[i]])
        share = broadcast(np.float32(1) / (counts[place] + alpha))
        for j in range(0, width, WIDTH):
            cell, count = start + i * width + j, load(counts, place + 1 + j)
            forward = count * load(their_rarities, j) + broadcast(alpha) * load(lifts.forward, cell)
            reverse = count * rarity + broadcast(alpha) * load(lifts.reverse, cell)
            store(lifts.forward, cell, forward * share)
            store(lifts.reverse, cell, reverse * load(their_shares, j))
