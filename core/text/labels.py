"""The labels that pairs are chosen and grouped by: the values of a field, and ids."""

from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Ids, Mask
from wordweft.core.hashing import text_hashes
from wordweft.core.ragged import Texts, offsets_of

_BYTES = [bytes([code]) for code in range(256)]
_LOWER = np.frombuffer(b"".join(_BYTES).lower(), np.uint8)
_DIGIT = np.array([each.isdigit() for each in _BYTES])
_LETTER = np.array([each.isalpha() or not each.isascii() for each in _BYTES])


class Labelling(NamedTuple):
    """Distinct values in the order met, and each pair's number among them."""

    values: tuple[str, ...]
    of_row: Ids

    @classmethod
    def of(cls, texts: Texts) -> Self:
        _, firsts, kinds = np.unique(text_hashes(texts), True, True)
        order = np.argsort(firsts)
        values = tuple(texts[row] for row in firsts[order].tolist())
        return cls(values, np.argsort(order).astype(np.int32)[kinds])

    @classmethod
    def alike(cls, value: str, rows: int) -> Self:
        return cls((value,), np.zeros(rows, np.int32))

    def among(self, wanted: tuple[str, ...]) -> Mask:
        chosen = set(wanted)
        return np.array([value in chosen for value in self.values], np.bool_)[self.of_row]


def only_value(texts: Texts) -> str | None:
    """The text that every row has, if there is one."""
    first = texts[0]
    size = len(first.encode())
    if first != texts[len(texts) - 1] or (np.diff(texts.offsets) != size).any():
        return None
    rows = texts.utf8[texts.offsets[0] : texts.offsets[-1]].reshape(len(texts), size)
    return first if (rows == rows[0]).all() else None


def beginning_with(ids: Texts, beginning: str) -> Mask:
    """Whole parts only: `MRK 1` begins `MRK 1:5` and `MRK 1a`, but not `MRK 10:5`.

    A last `*` lets it end anywhere. The case of ASCII letters is ignored.
    """
    needle, lengths = beginning.removesuffix("*").encode().lower(), np.diff(ids.offsets)
    rows = np.flatnonzero(lengths >= len(needle))
    for place, letter in enumerate(needle):
        rows = rows[_LOWER[ids.utf8[ids.offsets[rows] + place]] == letter]
    found = np.zeros(len(ids), np.bool_)
    found[rows] = True
    for kind in _DIGIT, _LETTER:
        if needle and kind[needle[-1]] and not beginning.endswith("*"):
            longer = rows[lengths[rows] > len(needle)]
            found[longer] = ~kind[ids.utf8[ids.offsets[longer] + len(needle)]]
    return found


def first_parts(ids: Texts) -> Texts:
    """Each up to its first space or punctuation: the book of `MRK 1:5`."""
    starts, stops = ids.offsets[:-1], ids.offsets[1:]
    breaks = np.append(np.flatnonzero(~(_DIGIT | _LETTER)[ids.utf8]), len(ids.utf8))
    lengths = np.minimum(breaks[np.searchsorted(breaks, starts)], stops) - starts
    runs = np.stack([lengths, stops - starts - lengths], axis=1).ravel()
    kept = np.repeat(np.tile([True, False], len(ids)), runs)
    return Texts(ids.utf8[kept], offsets_of(lengths))
