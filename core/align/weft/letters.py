"""Many words in one array, so that their parts can be cut and compared without a string each."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Longs, Mask
from wordweft.core.hashing import Hashes
from wordweft.core.kernel import kernel

_ENCODING = "utf-32-le", "surrogatepass"


def as_lines(words: Sequence[str]) -> str:
    """A word to a line: one long string is far quicker to work on than many short ones."""
    text = "\n".join([*words, ""])
    if text.count("\n") == len(words):
        return text
    return "".join([word.replace("\n", " ") + "\n" for word in words])


class Letters(NamedTuple):
    """A part of each word."""

    codes: NDArray[np.uint32]
    starts: Longs
    stops: Longs

    @classmethod
    def of(cls, lines: str) -> Self:
        codes = np.frombuffer(lines.encode(*_ENCODING), np.uint32)
        stops = np.flatnonzero(codes == ord("\n"))
        return cls(codes, np.append(0, stops + 1)[:-1], stops)

    @property
    def lengths(self) -> Longs:
        return self.stops - self.starts

    def take(self, words: Longs | Mask) -> Self:
        return self._replace(starts=self.starts[words], stops=self.stops[words])

    def first(self, count: int | Longs) -> Self:
        return self._replace(stops=np.minimum(self.starts + count, self.stops))

    def last(self, count: int | Longs) -> Self:
        return self._replace(starts=np.maximum(self.stops - count, self.starts))

    def after(self, count: int | Longs) -> Self:
        return self._replace(starts=np.minimum(self.starts + count, self.stops))

    def texts(self) -> list[str]:
        spans = map(slice, self.starts.tolist(), self.stops.tolist())
        return [self.codes[span].tobytes().decode(*_ENCODING) for span in spans]

    def hashes(self) -> Hashes:
        """They stand for the parts: at 64 bits, no two of a vocabulary will share one."""
        hashes = np.empty(len(self.starts), np.uint64)
        _hash(self.codes, self.starts, self.stops, hashes)
        return hashes

    def places_in(self, known: Hashes) -> Longs:
        """Among ascending hashes; -1 for a part that is not there."""
        hashes = self.hashes()
        places = np.searchsorted(known, hashes)
        found = places < len(known)
        found[found] = known[places[found]] == hashes[found]
        return np.where(found, places, -1)


@kernel
def _hash(codes: NDArray[np.uint32], starts: Longs, stops: Longs, hashes: Hashes) -> None:
    for word in range(len(starts)):
        mixed = np.uint64(1 << 32)  # which no letter can cancel
        for letter in range(np.uint64(starts[word]), np.uint64(stops[word])):
            mixed = (mixed ^ codes[letter]) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(29)
        hashes[word] = mixed
