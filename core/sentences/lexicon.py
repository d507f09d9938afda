"""Which stems translate which, learned by EM from the beads that are likely so far."""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, gather, offsets_of, row_numbers, shards
from wordweft.core.sentences.features import Features
from wordweft.core.sentences.lattice import Beads
from wordweft.core.sentences.weights import W
from wordweft.core.work import in_order

MOST_CELLS: Final = 20_000_000
_SHARD: Final = 200_000


class Explaining(NamedTuple):
    """For each token of a side, with its own sentence left out of the counts."""

    scales: Floats  # turn a count into a probability
    masses: Doubles  # running sum of how much of that probability the lexicon has


class Lexicon(NamedTuple):
    targets: Ragged  # of each source stem
    counts: Floats  # for each of those entries, with its bonus
    own: Ragged  # the entries that each source sentence counted for
    own_counts: Floats
    source: Explaining
    target: Explaining


def cognates_of(source: Features, target: Features) -> Ragged:
    """The target stems that are spelt like each source stem."""
    spelt: dict[bytes, list[int]] = {}
    for stem, spelling in enumerate(target.spellings):
        spelt.setdefault(spelling, []).append(stem)
    rows = [spelt.get(spelling, []) for spelling in source.spellings]
    return Ragged(np.array([t for row in rows for t in row], np.int32), offsets_of(list(map(len, rows))))


def learn(source: Features, target: Features, cognates: Ragged, beads: Beads, threads: int | None) -> Lexicon:
    sides = source, target
    bounds = np.stack([side.stems.offsets[at] for side, *both in zip(sides, beads.starts, beads.stops, strict=True) for at in both], axis=1)
    sizes = (bounds[:, 1] - bounds[:, 0]) * (bounds[:, 3] - bounds[:, 2])
    chosen = np.flatnonzero(sizes)[:: sizes.sum() // MOST_CELLS + 1]
    bounds, sizes, weights = bounds[chosen], sizes[chosen], beads.posteriors[chosen] ** W.sharpen
    offsets = offsets_of(sizes)
    # A row of cells for each source token of each bead.
    heights = bounds[:, 1] - bounds[:, 0]
    of_row = row_numbers(heights)
    within = np.arange(len(of_row)) - offsets_of(heights)[of_row]
    tokens = bounds[of_row, 0] + within
    widths = (bounds[:, 3] - bounds[:, 2])[of_row]
    stems = source.stems.values[tokens]
    order = np.argsort(stems, kind="stable")
    by_stem = offsets_of(np.bincount(stems, minlength=len(source.shares)))
    cells = np.empty(offsets[-1], np.int32)
    entries = Ragged(np.empty(len(cells) + len(cognates.values), np.int32), np.zeros(len(by_stem), np.int64))
    rows = np.stack([offsets[of_row] + within * widths, bounds[of_row, 2], widths], axis=1)[order]
    _number(rows, by_stem, target.stems.values, cognates, np.full(len(target.shares), -1), cells, entries)
    entries = Ragged(entries.values[: entries.offsets[-1]], entries.offsets)
    of_entry = row_numbers(entries.lengths)
    bonus = np.zeros(len(of_entry), np.float32)
    bonus[np.arange(len(bonus)) - entries.offsets[of_entry] < cognates.lengths[of_entry]] = W.cognate
    amounts = np.zeros(len(cells), np.float32)
    counts = np.zeros(len(bonus), np.float32)
    linked = [np.zeros(len(side.stems.values)) for side in sides]
    for round in range(W.rounds):
        values = counts + bonus
        totals = [np.bincount(side.stems.values, own, len(side.shares)) for side, own in zip(sides, linked)]
        smooth = W.em_smooth if round else 30.
        scales = [(1 / (total + smooth)).astype(np.float32) for total in totals]
        shares = [side.shares.astype(np.float32) for side in sides]

        def e_step(shard: tuple[int, int]) -> None:
            _expect(bounds, offsets, weights, *shard, source.stems.values, target.stems.values, cells, values, *scales, *shares, smooth, W.em_null, W.em_tension, W.loo, amounts)

        list(in_order(e_step, shards(sizes, _SHARD), threads))
        counts = np.zeros(len(bonus), np.float32)
        linked = [np.zeros(len(side.stems.values)) for side in sides]
        _count(bounds, cells, amounts, counts, *linked)
    kept = (counts > W.keep) | (bonus > 0)
    numbers = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
    places = np.flatnonzero(amounts > 0.002)
    places = places[kept[cells[places]]]
    bead = np.searchsorted(offsets, places, "right") - 1
    down, across = np.divmod(places - offsets[bead], (bounds[:, 3] - bounds[:, 2])[bead])
    at = bounds[bead, 0] + down, bounds[bead, 2] + across
    sentences = row_numbers(source.stems.lengths)[at[0]]
    order = np.argsort(sentences, kind="stable")
    own = Ragged(numbers[cells[places]][order], offsets_of(np.bincount(sentences, minlength=len(source.lengths))))
    own_counts = amounts[places]
    counts = np.bincount(own.values, own_counts[order], kept.sum()).astype(np.float32) + bonus[kept]
    bonuses = np.bincount(of_entry[kept], bonus[kept], len(source.shares)), np.bincount(entries.values[kept], bonus[kept], len(target.shares))
    explaining = [
        _explaining(side, bounds[:, 2 * n : 2 * n + 2], weights, np.bincount(at[n], own_counts, len(side.stems.values)), bonuses[n])
        for n, side in enumerate(sides)
    ]
    return Lexicon(Ragged(entries.values[kept], offsets_of(kept)[entries.offsets]), counts, own, own_counts[order], *explaining)


def _explaining(side: Features, bounds: Longs, weights: Doubles, linked: Doubles, bonuses: Doubles) -> Explaining:
    stems, size = side.stems.values, len(side.stems.values) + 1
    seen = (np.bincount(bounds[:, 0], weights, size) - np.bincount(bounds[:, 1], weights, size)).cumsum()[:-1]
    _, groups = np.unique(row_numbers(side.stems.lengths) * len(side.shares) + stems, return_inverse=True)

    def elsewhere(amounts: Doubles) -> Doubles:
        return np.bincount(stems, amounts)[stems] - np.bincount(groups, amounts)[groups]

    links = elsewhere(linked) + bonuses[stems]
    scales = 1 / np.maximum((1-W.lmass)*elsewhere(seen) + W.lmass*links + W.smooth, links)
    return Explaining(scales.astype(np.float32), np.append(0, (links * scales).cumsum()))


@kernel
def _number(rows: Longs, by_stem: Longs, target: Ids, cognates: Ragged, slots: Longs, cells: Ids, entries: Ragged) -> None:
    """Give each cell the number of its pair of stems. A source stem's cognates come first."""
    count = 0
    for stem in range(len(by_stem) - 1):
        first = count
        for t in cognates.values[cognates.offsets[stem] : cognates.offsets[stem + 1]]:
            slots[t], entries.values[count] = count, t
            count += 1
        for row in range(by_stem[stem], by_stem[stem + 1]):
            cell, token, width = rows[row]
            for n in range(width):
                t = target[token + n]
                if slots[t] < first:
                    slots[t], entries.values[count] = count, t
                    count += 1
                cells[cell + n] = slots[t]
        entries.offsets[stem + 1] = count


@kernel
def _expect(bounds, offsets, weights, start, stop, source, target, cells, values, source_scales, target_scales, source_shares, target_shares, smooth, null, tension, loo, amounts) -> None:
    size = 2000
    columns, near, far = np.empty(size, np.float32), np.empty(size, np.float32), np.empty(size, np.float32)
    tsc, tsh = np.empty(size, np.float32), np.empty(size, np.float32)
    smooth = np.float32(smooth); loo = np.float32(loo)
    for bead in range(start, stop):
        s0, s1, t0, t1 = bounds[bead]
        height, width = s1 - s0, t1 - t0
        for j in range(width):
            near[j] = np.exp(tension * (j + 0.5) / width)
            far[j] = 1 / near[j]
            tsc[j], tsh[j] = target_scales[target[t0 + j]], target_shares[target[t0 + j]]
            columns[j] = null * tsh[j] * height * 2 / tension
        for i in range(height):
            s = source[s0 + i]
            up = np.float32(np.exp(tension * (i + 0.5) / height))
            dn = np.float32(1) / up
            scale, share = source_scales[s], source_shares[s]
            row = np.float32(null * share * width * 2 / tension)
            cell = offsets[bead] + i * width
            for j in range(width):
                prior = min(up * far[j], dn * near[j])
                count = max(values[cells[cell + j]] - loo * amounts[cell + j], np.float32(0))
                forward = prior * (count + smooth * tsh[j]) * scale
                reverse = prior * (count + smooth * share) * tsc[j]
                columns[j] += forward
                row += reverse
                amounts[cell + j] = forward * reverse
            factor = np.float32(weights[bead] / row)
            for j in range(width):
                amounts[cell + j] *= factor
        for j in range(width):
            columns[j] = 1 / columns[j]
        for i in range(height):
            cell = offsets[bead] + i * width
            for j in range(width):
                amounts[cell + j] *= columns[j]


@kernel
def _count(bounds: Longs, cells: Ids, amounts: Floats, counts: Floats, source: Doubles, target: Doubles) -> None:
    cell = 0
    for bead in range(len(bounds)):
        for i in range(bounds[bead, 0], bounds[bead, 1]):
            for j in range(bounds[bead, 2], bounds[bead, 3]):
                counts[cells[cell]] += amounts[cell]
                source[i] += amounts[cell]
                target[j] += amounts[cell]
                cell += 1
