"""Count the pairs of forms in some rows, and add such counts up."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from wordweft.core.arrays import Floats, Ids, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.kernel import inlined, kernel, prefetch
from wordweft.core.lexicon.counted import Ends, Held, PlainLinks
from wordweft.core.lexicon.pair_counts import CERTAIN, NULL, PairCounts
from wordweft.core.links.links import Links
from wordweft.core.ragged import Selection, shards
from wordweft.core.work import Progress, Work, in_order, usable_cores

STAGE = "Counting word pairs"
TOKENS_PER_SHARD = 200_000
MOST_THREADS = 4  # each fills a table of its own, and to add up more would cost what they save
Tokens = tuple[Ids, Longs]  # each one's form, and the rows' offsets


def count_pairs(
    corpus: Corpus,
    holding: Callable[[Longs], Iterator[Held]],
    chosen: Selection,
    threads: int | None = None,
) -> Work[PairCounts]:
    """By form, in the `chosen` rows of the corpus. `holding` knows those rows by their places."""
    source, target = ((side.form_ids, side.offsets) for side in corpus.sides)
    sizes = corpus.source.lengths[chosen.rows] + corpus.target.lengths[chosen.rows]
    runs, threads = shards(sizes + 1, TOKENS_PER_SHARD), threads or usable_cores()
    tables = deque(_Table() for _ in range(max(min(threads, MOST_THREADS, len(runs)), 1)))

    def count(shard: tuple[int, int]) -> None:
        rows, places, lengths = (column[slice(*shard)] for column in (*chosen, sizes))
        table = tables.pop()
        for held in _with_the_linkless(holding(places), len(rows)):
            own, at = held.selection
            listed = np.empty((lengths.sum() + held.sizes.sum() + 1, 2), np.int64)
            cells = held.ends("source"), held.cells.confidence
            marks = np.zeros((2, lengths.max()), np.int64)
            table.add(listed[: _list(rows[at], own, cells, (source, target), marks, listed)])
        tables.append(table)

    for done, _ in enumerate(in_order(count, runs, len(tables))):
        yield Progress(STAGE, done / len(runs))
    keys, counts, confidences = np.concatenate([table.entries for table in tables]).T
    near, far = (end.astype(np.int32) + np.int32(NULL) for end in (keys >> 32, keys))
    return PairCounts(near, far, counts, confidences)


def summed(parts: Sequence[PairCounts]) -> PairCounts:
    """Each pair once, by source and then target, and none with a count of 0."""
    source, target, counts, confidences = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("source", "target", "counts", "confidences")
    )
    order = np.arange(len(counts), dtype=np.int32)
    for keys in target, source:
        _counting_sort(keys, order.copy(), np.zeros(keys.max(initial=0) + 3, np.int32), order)
    listed = source, target, counts, confidences
    sums = tuple(map(np.empty_like, listed))
    size = _add_up(order, listed, sums)
    return PairCounts(*(column[:size] for column in sums))


def _with_the_linkless(holding: Iterator[Held], count: int) -> Iterator[Held]:
    linkless = np.ones(count, np.bool_)
    for held in holding:
        linkless[held.selection.places] = False
        yield held
    if linkless.any():
        for held in PlainLinks(Links.none(count)).holding(places := np.flatnonzero(linkless)):
            yield held._replace(selection=Selection(places, places))


class _Table:
    """An open-addressed table of key, count and confidence. A key of 0 marks a free slot."""

    def __init__(self) -> None:
        self._slots, self._size = np.zeros((1, 3), np.int64), 0

    @property
    def entries(self) -> Longs:
        return self._slots.compress(self._slots[:, 0] != 0, axis=0)

    def add(self, listed: Longs) -> None:
        if (needed := (self._size + len(listed)) * 3 // 2) >= len(self._slots):
            entries, self._slots = self.entries, np.zeros((1 << needed.bit_length(), 3), np.int64)
            _move(entries, self._slots)
        self._size += _add(listed, self._slots)


@kernel
def _list(
    rows: Longs,
    own_rows: Longs,
    cells: tuple[Ends, Floats],
    tokens: tuple[Tokens, Tokens],
    marks: Longs,
    listed: Longs,
) -> int:
    """The key and the confidence of each link of those rows, and of each token without one."""
    ((near, far, chosen, offsets), confidences), count = cells, np.uint64(0)
    (sources, source_offsets), (targets, target_offsets) = tokens
    for number, row in enumerate(rows):
        first, own, mark = count, own_rows[number], row + 1
        for cell in range(np.uint64(offsets[own]), np.uint64(offsets[own + 1])):
            listed[count, 0] = cell  # with no branch, which would be guessed wrong half the time
            count += np.uint64(chosen[cell])
        source, target = np.uint64(source_offsets[row]), np.uint64(target_offsets[row])
        for link in range(first, count):
            at = np.uint64(listed[link, 0])
            i, j = np.uint64(near[at]), np.uint64(far[at])
            listed[link, 0] = (sources[source + i] - NULL) << 32 | targets[target + j] - NULL
            listed[link, 1] = np.int64(np.float64(confidences[at]) * CERTAIN)
            marks[0, i] = marks[1, j] = mark
        for k in range(np.uint64(source_offsets[row + 1]) - source):
            listed[count, 0], listed[count, 1] = (sources[source + k] - NULL) << 32, 0
            count += np.uint64(marks[0, k] != mark)
        for k in range(np.uint64(target_offsets[row + 1]) - target):
            listed[count, 0], listed[count, 1] = targets[target + k] - NULL, 0
            count += np.uint64(marks[1, k] != mark)
    return np.int64(count)  # type: ignore[return-value]


@inlined
def _home_of(key: int, slots: Longs) -> np.uint64:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)
    return mixed & np.uint64(len(slots) - 1)


@inlined
def _slot_of(key: int, slots: Longs) -> np.uint64:
    """Where the key is, or else where it belongs."""
    slot, last = _home_of(key, slots), np.uint64(len(slots) - 1)
    while slots[slot, 0] != key and slots[slot, 0] != 0:
        slot = slot + np.uint64(1) & last
    return slot


@kernel
def _add(listed: Longs, slots: Longs) -> int:
    new = 0
    for place in range(len(listed)):
        prefetch(slots, 3 * np.int64(_home_of(listed[min(place + 24, len(listed) - 1), 0], slots)))
        key, confidence = listed[place, 0], listed[place, 1]
        slot = _slot_of(key, slots)
        if slots[slot, 0] == 0:
            slots[slot, 0], new = key, new + 1
        slots[slot, 1] += 1
        slots[slot, 2] += confidence
    return new


@kernel
def _move(entries: Longs, slots: Longs) -> None:
    for place in range(len(entries)):
        slot = _slot_of(entries[place, 0], slots)
        for column in range(3):
            slots[slot, column] = entries[place, column]


@kernel
def _counting_sort(keys: Ids, order: Ids, starts: Ids, result: Ids) -> None:
    for key in keys:
        starts[np.uint32(key + 2)] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for place in order:
        bucket = np.uint32(keys[np.uint32(place)] + 1)
        result[np.uint32(starts[bucket])] = place
        starts[bucket] += 1


@kernel
def _add_up(order: Ids, listed: tuple[Ids, Ids, Longs, Longs], sums: tuple[np.ndarray, ...]) -> int:
    (source, target, counts, confidences), size, count, confidence = listed, 0, 0, 0
    for number, place in enumerate(order):
        count, confidence = count + counts[place], confidence + confidences[place]
        following = order[min(number + 1, len(order) - 1)]
        ends = source[place], target[place]
        if following == place or ends != (source[following], target[following]):
            sums[0][size], sums[1][size] = ends
            sums[2][size], sums[3][size] = count, confidence
            size, count, confidence = size + (count != 0), 0, 0
    return size
