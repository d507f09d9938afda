"""A cell for each source token with each target token of some beads, and EM over those cells."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of, row_numbers, rows_holding, shards
from wordweft.core.sentences.lattice import LARGEST, Beads, covered
from wordweft.core.sentences.stems import MOST_TOKENS, Stems
from wordweft.core.work import in_order

TENSION: Final = 4.7  # a link's prior is exp(-TENSION * its distance from the diagonal)
MOST_CELLS: Final = 12_000_000  # of a longer text, a sample teaches enough
NULL: Final = 0.4 / TENSION
# Counts of chance that each round's probabilities start from. The first has only the cognates.
SMOOTHING: Final = 30.0, 0.1, 0.1
_SHARD: Final = 200_000  # cells


class Cells(NamedTuple):
    bounds: Longs  # of each bead: the first and the stop of its source tokens, then of its target's
    weights: Doubles
    offsets: Longs  # of each bead's cells, which lie row after row with the source running down
    entries: Ids  # each cell's pair of stems, by its place in:
    targets: Ragged  # the target stems that each source stem meets; its cognates come first

    @classmethod
    def of(cls, source: Stems, target: Stems, cognates: Ragged, beads: Beads) -> Self:
        ends = [
            own.rows.offsets[at] for n, own in enumerate((source, target)) for at in beads.bounds(n)
        ]
        sizes = (ends[1] - ends[0]) * (ends[3] - ends[2])
        chosen = np.flatnonzero(sizes)[:: sizes.sum() // MOST_CELLS + 1]
        bounds, offsets = np.stack(ends, axis=1)[chosen], offsets_of(sizes[chosen])
        heights = bounds[:, 1] - bounds[:, 0]
        bead = row_numbers(heights)
        down, widths = np.arange(len(bead)) - offsets_of(heights)[bead], np.diff(bounds)[bead, 2]
        stems = source.rows.values[bounds[bead, 0] + down]
        rows = np.stack([offsets[bead] + down * widths, bounds[bead, 2], widths], axis=1)
        by_stem = offsets_of(np.bincount(stems, minlength=len(source.shares)))
        entries = np.empty(offsets[-1], np.int32)
        met = Ragged(np.empty(len(entries) + len(cognates.values), np.int32), 0 * by_stem)
        slots = np.full(len(target.shares), -1, np.int32)
        _number(rows[np.argsort(stems)], by_stem, target.rows.values, cognates, slots, entries, met)
        targets = Ragged(met.values[: met.offsets[-1]].copy(), met.offsets)
        return cls(bounds, beads.posteriors[chosen], offsets, entries, targets)

    def tokens(self, places: Longs) -> tuple[Longs, Longs]:
        """The source and the target token of those cells."""
        beads = rows_holding(self.offsets, places)
        source, _, target, stop = self.bounds[beads].T
        down, across = np.divmod(places - self.offsets[beads], stop - target)
        return source + down, target + across

    def coverage(self, side: int, tokens: int) -> Doubles:
        """The weight of the beads that hold each token of that side."""
        return covered(self.bounds[:, 2 * side], self.bounds[:, 2 * side + 1], self.weights, tokens)


class Rates(NamedTuple):
    """What the E-step needs of each of a side's tokens."""

    shares: Floats
    scales: Floats  # one over its stem's count of links


def expected_links(
    cells: Cells, source: Stems, target: Stems, bonuses: Floats, threads: int | None
) -> tuple[Floats, Floats]:
    """For each cell and for each entry. `bonuses` are added to the entries' counts."""
    links, counts = np.zeros(len(cells.entries), np.float32), np.zeros_like(bonuses)
    linked = [np.zeros(len(own.shares), np.float32) for own in (source, target)]
    runs = shards(np.diff(cells.offsets), _SHARD)
    for smoothing in np.array(SMOOTHING, np.float32):
        counts += bonuses
        ours, theirs = (
            Rates(
                own.shares.astype(np.float32)[own.rows.values],
                (1 / (n + smoothing))[own.rows.values],
            )
            for own, n in zip((source, target), linked, strict=True)
        )

        def step(run: tuple[int, int]) -> None:
            scratch = np.empty((4, LARGEST * MOST_TOKENS), np.float32)
            _e_step(cells, *run, counts, ours, theirs, smoothing, scratch, links)  # noqa: B023

        list(in_order(step, runs, threads))
        for each in (counts, *linked):
            each[:] = 0
        _m_step(cells, links, source.rows.values, target.rows.values, counts, *linked)
    return links, counts


@kernel
def _number(
    rows: Longs,
    by_stem: Longs,
    target: Ids,
    cognates: Ragged,
    slots: Ids,
    entries: Ids,
    met: Ragged,
) -> None:
    """`rows` has the first cell, first target token and width of each row of cells, by its stem."""
    count = 0
    for stem in range(len(by_stem) - 1):
        first = count
        for at in range(cognates.offsets[stem], cognates.offsets[stem + 1]):
            slots[cognates.values[at]], met.values[count] = count, cognates.values[at]
            count += 1
        for row in range(by_stem[stem], by_stem[stem + 1]):
            cell, token = np.uint64(rows[row, 0]), np.uint64(rows[row, 1])
            for n in range(np.uint64(rows[row, 2])):
                other = np.uint32(target[token + n])
                is_new = slots[other] < first  # used as a number, since it is hard to predict
                slot = count if is_new else slots[other]
                slots[other] = entries[cell + n] = slot
                met.values[np.uint32(slot)] = other
                count += is_new
        met.offsets[stem + 1] = count


@kernel
def _e_step(
    cells: Cells,
    start: int,
    stop: int,
    counts: Floats,
    source: Rates,
    target: Rates,
    smoothing: np.float32,
    scratch: Floats,
    links: Floats,
) -> None:
    """A link is the product of both directions' posteriors, with its own last count left out."""
    rising, falling, columns, row = scratch[0], scratch[1], scratch[2], scratch[3]
    for bead in range(start, stop):
        s0, s1, t0, t1 = cells.bounds[bead]
        height, width, cell = s1 - s0, np.uint64(t1 - t0), np.uint64(cells.offsets[bead])
        shares, scales = target.shares[t0:t1], target.scales[t0:t1]
        for j in range(width):
            rising[j] = np.exp(np.float32(TENSION * (j + 0.5) / width))
            falling[j], columns[j] = 1 / rising[j], NULL * height * shares[j]
        for i in range(s0, s1):
            up = np.exp(np.float32(TENSION * (i - s0 + 0.5) / height))
            down, scale, chance = np.float32(1) / up, source.scales[i], smoothing * source.shares[i]
            for j in range(width):
                row[j] = counts[np.uint32(cells.entries[cell + j])]
            for j in range(width):
                prior = min(up * falling[j], down * rising[j])
                count = max(row[j] - links[cell + j], np.float32(0))
                links[cell + j] = prior * (count + smoothing * shares[j]) * scale
                row[j] = prior * (count + chance) * scales[j]
            total = np.float32(NULL * width * source.shares[i])
            for j in range(width):
                total += row[j]
            weight = np.float32(cells.weights[bead]) / total
            for j in range(width):
                columns[j] += links[cell + j]
                links[cell + j] *= row[j] * weight
            cell += width
        for _ in range(height):
            cell -= width
            for j in range(width):
                links[cell + j] /= columns[j]


@kernel
def _m_step(
    cells: Cells,
    links: Floats,
    source: Ids,
    target: Ids,
    counts: Floats,
    ours: Floats,
    theirs: Floats,
) -> None:
    """Sum the links by entry, and by each side's stem."""
    cell = np.uint64(0)
    for s0, s1, t0, t1 in cells.bounds:
        for i in range(s0, s1):
            total = np.float32(0)
            for j in range(np.uint64(t0), np.uint64(t1)):
                counts[np.uint32(cells.entries[cell])] += links[cell]
                theirs[np.uint32(target[j])] += links[cell]
                total += links[cell]
                cell += np.uint64(1)
            ours[source[i]] += total
