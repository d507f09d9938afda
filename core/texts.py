"""Many strings in two arrays, for text that is shown but never computed on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordweft.core.arrays import Bytes, Longs, freeze, offsets_of


@dataclass(frozen=True, eq=False)
class Texts:
    utf8: Bytes
    offsets: Longs

    def __post_init__(self) -> None:
        freeze(self.utf8, self.offsets)

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode() for string in strings]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(list(map(len, encoded))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        return self.utf8[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()
