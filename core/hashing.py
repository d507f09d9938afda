"""A 64-bit number for each row of a ragged array, by which equal rows are found.

Editions are stored in projects, so what these functions give is part of the file format.
"""

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Longs
from wordweft.core.ragged import Texts, shards

Hashes = NDArray[np.uint64]
_BASE = 0x9E3779B97F4A7C15
_SHARD = 1 << 16  # items; they stay in the processor's cache


def row_hashes(codes: Hashes, items: np.ndarray, offsets: Longs) -> Hashes:
    """Each row as a polynomial in its items' codes. No kernel: opening must not wait for numba."""
    runs = shards(np.diff(offsets) + 1, _SHARD)
    longest = max((offsets[stop] - offsets[start] for start, stop in runs), default=0)
    powers, inverses = (
        np.full(longest + 1, base, np.uint64).cumprod() for base in (_BASE, pow(_BASE, -1, 1 << 64))
    )
    hashes, sums = np.empty(len(offsets) - 1, np.uint64), np.zeros(longest + 1, np.uint64)
    for start, stop in runs:
        bounds = offsets[start : stop + 1] - offsets[start]
        terms = codes.take(items[offsets[start] : offsets[stop]])
        terms *= powers[: len(terms)]
        terms.cumsum(out=sums[1 : len(terms) + 1])
        hashes[start:stop] = np.diff(sums[bounds]) * inverses[bounds[:-1]]
    return scrambled(hashes)


def text_hashes(texts: Texts) -> Hashes:
    return row_hashes(scrambled(np.arange(1, 257, dtype=np.uint64)), texts.utf8, texts.offsets)


def combined(first: Hashes, *others: Hashes) -> Hashes:
    for other in others:
        first = scrambled(first * np.uint64(_BASE) + other)
    return first


def scrambled(values: Hashes) -> Hashes:
    """Spread every input bit over the whole word, with SplitMix64's constants."""
    for shift, odd in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ values >> shift) * np.uint64(odd)
    return values ^ values >> np.uint64(31)
