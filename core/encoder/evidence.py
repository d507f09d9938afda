"""What the encoder found in each pair. It is kept by the pair's tokens, wherever they move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Floats, Longs, Mask
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.hashing import Hashes, combined, row_hashes, text_hashes
from wordweft.core.links.links import Links
from wordweft.core.ragged import Texts

TRUST_NOTICE: Final = "The encoder, "  # opens the notice that says how much a run trusted it
_hashes: WeakKeyDictionary[Side, Hashes] = WeakKeyDictionary()  # one run asks many times


class Matches(NamedTuple):
    """Each word's likeliest partners. A pair that was not encoded has none."""

    forward: Links  # P(source word | target word)
    reverse: Links  # P(target word | source word)

    @classmethod
    def joined(cls, parts: Sequence["Matches"]) -> Self:
        return cls(*map(Links.joined, zip(*parts, strict=True)))

    @property
    def encoded(self) -> Mask:
        return (self.forward.lengths > 0) | (self.reverse.lengths > 0)

    def take(self, rows: Longs) -> Self:
        return type(self)(self.forward.take(rows), self.reverse.take(rows))

    def swapped(self) -> Self:
        return type(self)(self.reverse.swapped(), self.forward.swapped())

    def mutual(self) -> Links:
        """The geometric mean of the two directions."""
        product = self.forward.confidence * confidences_at(self.reverse, self.forward.keys())
        return replace(self.forward, confidence=np.sqrt(product)).where(product > 0)


class TrustedMatches(NamedTuple):
    matches: Matches
    trust: float  # from 0, which leaves the aligner as it is, to 1

    def take(self, rows: Longs) -> Self:
        return self._replace(matches=self.matches.take(rows))


class Metric(NamedTuple):
    """The linear map that vectors pass through before they are compared."""

    centre: Floats
    matrix: NDArray[np.float16]


@dataclass(frozen=True, eq=False)
class Batch:
    """The pairs that were encoded in one run."""

    keys: Hashes
    matches: Matches

    @cached_property
    def _order(self) -> Longs:
        return np.argsort(self.keys)

    def places(self, keys: Hashes) -> Longs:
        """-1 for a pair that it lacks."""
        found = self._order.take(np.searchsorted(self.keys, keys, sorter=self._order), mode="clip")
        return np.where(self.keys[found] == keys, found, -1)


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """A later run's shares the arrays of an earlier one's, so a project holds each once."""

    encoder: str  # its name
    metric: Metric
    batches: tuple[Batch, ...] = ()
    trust: float = 0.0  # in the run that holds this

    def covers(self, corpus: Corpus) -> Mask:
        covered = np.zeros(len(corpus), np.bool_)
        for rows, _, _, _ in self._found(corpus):
            covered[rows] = True
        return covered

    def on(self, corpus: Corpus) -> TrustedMatches:
        """By its rows, and whichever way round its sides are."""
        parts = [Matches(Links.none(1), Links.none(1))]
        places, count = np.zeros(len(corpus), np.int64), 1
        for rows, batch, own, is_turned in self._found(corpus):
            matches = batch.matches.take(own)
            parts.append(matches.swapped() if is_turned else matches)
            places[rows], count = np.arange(count, count + len(rows)), count + len(rows)
        return TrustedMatches(Matches.joined(parts).take(places), self.trust)

    def _found(self, corpus: Corpus) -> list[tuple[Longs, Batch, Longs, bool]]:
        found = []
        for is_turned in True, False:  # the later wins
            keys = keys_of(corpus.swapped() if is_turned else corpus)
            for batch in self.batches:
                rows = np.flatnonzero((places := batch.places(keys)) >= 0)
                found.append((rows, batch, places[rows], is_turned))
        return found


def keys_of(corpus: Corpus) -> Hashes:
    """A number for each pair's tokens as typed. Projects store these."""
    for side in corpus.sides:
        if side not in _hashes:
            forms = text_hashes(Texts.of(side.forms))
            _hashes[side] = row_hashes(forms, side.form_ids, side.offsets)
    return combined(_hashes[corpus.source], _hashes[corpus.target])


def confidences_at(links: Links, keys: Longs) -> Floats:
    """0 for a cell that the links lack."""
    own = np.append(links.keys(), np.iinfo(np.int64).max)
    places = np.searchsorted(own, keys)
    return np.append(links.confidence, np.float32(0))[places] * (own[places] == keys)
