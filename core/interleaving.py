"""Copy chosen rows of several ragged arrays or texts into one, with no index for each value."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs, Mask, freeze
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, Selection, offsets_of

_LF = 10
# Offsets, the columns under them, and the chosen rows.
Part = tuple[Longs, Sequence[np.ndarray], Selection]


def interleave(parts: Sequence[Part], count: int) -> tuple[Longs, list[np.ndarray]]:
    """The offsets and columns of `count` rows. A row that no part supplies is empty."""
    joined, runs = _plan([(offsets, choice) for offsets, _, choice in parts], count)
    columns = [np.empty(joined[-1], column.dtype) for column in parts[0][1]]
    for (_, own, _), each in zip(parts, runs, strict=True):
        for values, column in zip(own, columns, strict=True):
            source = _frozen(values).view(np.uint8)
            _copy(source, column.view(np.uint8), column.itemsize * each)
    return joined, columns


def merge_coded(
    parts: Sequence[tuple[Sequence[str], Ragged, Selection]], count: int
) -> tuple[list[str], Ragged]:
    """The same for rows whose values number each part's strings. Unused strings are left out."""
    joined, runs = _plan([(rows.offsets, choice) for _, rows, choice in parts], count)
    numbers, ids = dict[str, int](), np.empty(joined[-1], np.int32)
    for (strings, rows, _), each in zip(parts, runs, strict=True):
        used, table = np.zeros(len(strings), np.bool_), np.zeros(len(strings), np.int32)
        _mark(_frozen(rows.values), each, used)
        table[used] = [
            numbers.setdefault(strings[n], len(numbers)) for n in used.nonzero()[0].tolist()
        ]
        _recode(_frozen(rows.values), ids, each, table)
    return list(numbers), Ragged(ids, joined)


def side_by_side(separator: bytes, *chunks: bytes) -> bytes:
    """Join line n of each chunk into line n of the result, with one byte between them."""
    lines = {chunk.count(b"\n") for chunk in chunks}
    if len(lines) > 1:
        raise ValueError("the chunks differ in their numbers of lines")
    text, starts = np.frombuffer(b"".join(chunks), np.uint8), offsets_of(list(map(len, chunks)))
    joined = np.empty_like(text)
    return joined[: _join_lines(text, starts[:-1], lines.pop(), ord(separator), joined)].tobytes()


def _plan(parts: Sequence[tuple[Longs, Selection]], count: int) -> tuple[Longs, list[Longs]]:
    """The new offsets; and for each part, the start, the new start and the size of each run.

    Rows that stay neighbours are one run.
    """
    lengths = np.zeros(count, np.int64)
    for offsets, (rows, places) in parts:
        lengths[places] = offsets[1:][rows] - offsets[rows]
    joined, runs = offsets_of(lengths), []
    for offsets, (rows, places) in parts:
        breaks = np.ones(len(rows) + 1, np.bool_)
        breaks[1:-1] = (np.diff(rows) != 1) | (np.diff(places) != 1)
        firsts, lasts = np.flatnonzero(breaks[:-1]), np.flatnonzero(breaks[1:])
        starts, stops = offsets[rows[firsts]], offsets[rows[lasts] + 1]
        runs.append(np.stack([starts, joined[places[firsts]], stops - starts], axis=1))
    return joined, runs


def _frozen(values: np.ndarray) -> np.ndarray:
    """So that a kernel has one signature, wherever they came from."""
    return freeze(np.ascontiguousarray(values).view())


@kernel
def _copy(source: Bytes, target: Bytes, runs: Longs) -> None:
    for run in range(len(runs)):
        start, place = np.uint64(runs[run, 0]), np.uint64(runs[run, 1])
        for at in range(np.uint64(runs[run, 2])):
            target[place + at] = source[start + at]


@kernel
def _mark(source: Ids, runs: Longs, used: Mask) -> None:
    for run in range(len(runs)):
        start = np.uint64(runs[run, 0])
        for at in range(np.uint64(runs[run, 2])):
            used[np.uint32(source[start + at])] = True


@kernel
def _recode(source: Ids, target: Ids, runs: Longs, table: Ids) -> None:
    for run in range(len(runs)):
        start, place = np.uint64(runs[run, 0]), np.uint64(runs[run, 1])
        for at in range(np.uint64(runs[run, 2])):
            target[place + at] = table[np.uint32(source[start + at])]


@kernel
def _join_lines(text: Bytes, starts: Longs, lines: int, separator: int, joined: Bytes) -> int:
    size, one = np.uint64(0), np.uint64(1)
    for _ in range(lines):
        for chunk in range(len(starts)):
            at = np.uint64(starts[chunk])
            while text[at] != _LF:
                joined[size], size, at = text[at], size + one, at + one
            joined[size] = separator if chunk < len(starts) - 1 else _LF
            starts[chunk], size = at + one, size + one
    return int(size)
