"""Read a safetensors file: a JSON header, then plain numbers. Nothing in it can be run.

Rows are read one by one. A memory map would come to hold most of the word table, 1.5 GB.
"""

import json
import math
from pathlib import Path
from typing import Final

import numpy as np

from wordweft.core.arrays import Floats, Longs

_TYPES: Final[dict[str, np.dtype]] = {"F32": np.dtype("<f4"), "F16": np.dtype("<f2")}
_LONGEST_HEADER: Final = 10_000_000


class Weights:
    """A file that is not what it should be raises LookupError, TypeError or ValueError."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            header = dict(json.loads(file.read(min(length, _LONGEST_HEADER))))
        header.pop("__metadata__", None)
        self._path, self._start = path, 8 + length
        # Older checkpoints have a prefix, and TensorFlow's names for a layer norm's parameters.
        self._entries = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): entry
            for name, entry in header.items()
        }
        end = max(entry["data_offsets"][1] for entry in header.values())
        if self._start + end != path.stat().st_size:
            raise ValueError("it has not the length that its header gives")

    def __getitem__(self, name: str) -> Floats:
        kind, start, shape = self._place(name)
        return _sound(np.fromfile(self._path, kind, math.prod(shape), offset=start).reshape(shape))

    def shape(self, name: str) -> list[int]:
        return self._place(name)[2]

    def rows(self, name: str, numbers: Longs) -> Floats:
        kind, start, (_, width) = self._place(name)
        rows = np.empty((len(numbers), width), kind)
        with self._path.open("rb", buffering=0) as file:
            for row, number in zip(rows, numbers.tolist(), strict=True):
                file.seek(start + number * row.nbytes)
                file.readinto(row)
        return _sound(rows)

    def _place(self, name: str) -> tuple[np.dtype, int, list[int]]:
        entry = self._entries[name]
        return _TYPES[entry["dtype"]], self._start + entry["data_offsets"][0], entry["shape"]


def _sound(values: np.ndarray) -> Floats:
    if not np.isfinite(values).all():
        raise ValueError("some of its weights are not numbers")
    return values.astype(np.float32, copy=False)
