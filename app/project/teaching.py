"""Which pairs a run was given the right links of, known by their text in any project."""

import hashlib
from collections.abc import Iterable

import numpy as np

from wordweft.app.project.runs import Run
from wordweft.core.arrays import Longs, Mask
from wordweft.core.text.text import Text
from wordweft.core.words.identity import key, unmarked


def digests(text: Text, rows: Iterable[int]) -> Longs:
    """A number for each pair's text, however it is split and whichever side comes first."""

    def digest(row: int) -> bytes:
        batch, own = text.locate(row)
        sides = ("".join(map(key, side.tokens(own))) for side in batch.corpus.sides)
        plain = sorted(unmarked(side.casefold()).replace("\xa0", "") for side in sides)
        return hashlib.blake2b("\n".join(plain).encode(), digest_size=8).digest()

    return np.frombuffer(b"".join(map(digest, rows)), "<i8")


def was_taught(text: Text, run: Run, rows: Longs) -> Mask:
    """Which of the rows hold such a pair: a copy of it, or itself however it was mended since."""
    if not len(run.taught):
        return np.zeros(len(rows), np.bool_)
    own = run.rows_now(text, run.guidance.taught_rows())
    return np.isin(digests(text, rows.tolist()), run.taught) | np.isin(rows, own)
