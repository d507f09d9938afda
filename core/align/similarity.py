"""Whether a source sentence goes with its own target or as well with a neighbour's.

A model has been fitted to the very pairs that are in doubt, so this test uses none. If two pairs
are translations, then as much as their sources are alike, so are their targets. Each sentence is
described by how alike it is to each of the other sentences of its side, and a source is matched
with the target that has the most similar description.
"""

from functools import partial
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.ragged import gather, offsets_of, row_numbers
from wordweft.core.work import in_order

RIVALS: Final = 4  # targets above and below a source's own
NEAR: Final = 12  # rows; so near, sentences are alike by their topic even when out of step
# A sentence is described by the rows around it: about so many tokens of them, within these bounds.
TOKENS, FEWEST_ROWS, MOST_ROWS = 25_000, 200, 2000
GRAM: Final = 4  # letters
FIRST_IDEOGRAPH: Final = 0x2E80  # from here on, a character is a gram by itself
HASH_BITS: Final = 17
COMMON: Final = 1 / 8  # a gram in this share of the rows says nothing


class Votes(NamedTuple):
    won: Doubles  # 1 where the row's own target is the best match, or one of the best
    chance: Doubles  # of that, had the targets been in random order


class _Index(NamedTuple):
    """The grams of some rows, weighted by inverse document frequency."""

    grams: Longs  # ascending, once for each row that has it
    rows: Longs
    offsets: Longs  # of each gram
    weights: Doubles
    norms: Doubles  # of each row

    @classmethod
    def of(cls, side: Side, start: int, stop: int) -> Self:
        size, (ids, offsets) = stop - start, side.sentences_between(start, stop)
        words = np.flatnonzero(np.bincount(ids))
        tokens = np.zeros(words[-1] + 1, np.int64)
        tokens[words] = np.arange(len(words))
        word_grams, word_offsets = _grams([side.words[word] for word in words.tolist()])
        places, token_offsets = gather(word_offsets, tokens[ids])
        rows = row_numbers(np.diff(token_offsets[offsets]))
        keys = np.sort((word_grams[places] * size + rows).astype(np.int32))
        grams, rows = np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)
        spread = np.bincount(grams, minlength=1 << HASH_BITS)
        telling = ((spread > 1) & (spread < max(COMMON * size, 10)))[grams]
        grams, rows = grams[telling], rows[telling]
        weights = np.log(size / spread[grams]) ** 2
        norms = np.sqrt(np.bincount(rows, weights, size)) + 1e-9
        return cls(grams, rows, offsets_of(np.bincount(grams)), weights, norms)

    def descriptions(self, first: int, last: int) -> Doubles:
        """Each of those rows' similarity to every row that is not near it, standardised."""
        size = len(self.norms)
        own = np.flatnonzero((self.rows >= first) & (self.rows < last))
        others, offsets = gather(self.offsets, self.grams[own])
        cells = np.repeat(self.rows[own] - first, np.diff(offsets)) * size + self.rows[others]
        shared = np.bincount(cells, self.weights[others], (last - first) * size).reshape(-1, size)
        far = abs(np.arange(first, last)[:, None] - np.arange(size)) > NEAR
        alike = far * shared / self.norms
        alike = far * (alike - alike.mean(axis=1, keepdims=True))
        return alike / (np.linalg.norm(alike, axis=1, keepdims=True) + 1e-9)


class Matcher:
    """Keeps the index of the rows around those that it was last asked about."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._start, self._stop = corpus, 0, 0
        tokens = max(corpus.source.offsets[-1], corpus.target.offsets[-1]) / len(corpus)
        self._size = min(int(np.clip(TOKENS / tokens, FEWEST_ROWS, MOST_ROWS)), len(corpus))
        self._indexes: list[_Index] = []

    def votes(self, start: int, stop: int) -> Votes:
        """For a few rows."""
        first, last = max(start - RIVALS, 0), min(stop + RIVALS, len(self._corpus))
        if first < self._start or last > self._stop:
            self._index_around(start)
        source, target = (
            index.descriptions(first - self._start, last - self._start) for index in self._indexes
        )
        own = np.arange(start, stop) - first
        rivals = abs(own[:, None] - np.arange(last - first)) <= RIVALS
        matches = np.where(rivals, np.einsum("ik,jk->ij", source[own], target), -np.inf)
        best = matches >= matches.max(axis=1, keepdims=True) - 1e-9
        return Votes(1.0 * best[np.arange(len(own)), own], best.sum(axis=1) / rivals.sum(axis=1))

    def _index_around(self, row: int) -> None:
        corpus = self._corpus
        self._start = min(max(row - self._size // 2, 0), len(corpus) - self._size)
        self._stop = self._start + self._size
        index = partial(_Index.of, start=self._start, stop=self._stop)
        self._indexes = list(in_order(index, corpus.sides))


def _grams(words: list[str]) -> tuple[Longs, Longs]:
    """The hashed runs of letters of each word, with a space at each end; and each word's offset."""
    text = f" {'  '.join(words)} ".encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(text + bytes(4 * GRAM), np.uint32)
    lengths = np.fromiter(map(len, words), np.int64) + 2
    ends = np.cumsum(lengths)
    places = np.arange(ends[-1])
    mixed = np.zeros(len(places), np.uint32)
    room = np.repeat(ends, lengths) - places
    for step in range(GRAM):
        mixed = mixed * 1_000_003 + letters[step : step + len(places)] * (step < room)
    alone = letters[places] >= FIRST_IDEOGRAPH
    kept = alone | (room >= np.repeat(np.minimum(lengths, GRAM), lengths))
    hashed = np.where(alone, letters[places], mixed) * np.uint32(2_654_435_761) >> 32 - HASH_BITS
    return hashed[kept].astype(np.int64), offsets_of(kept)[np.append(0, ends)]
