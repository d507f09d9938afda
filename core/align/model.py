"""What every alignment model takes and gives.

A model sees only pairs that it can align: both sides have words, and neither is too long.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Floats, Growing, Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import Evidence, TrustedMatches
from wordweft.core.links.links import GrowingLinks, Link, Links
from wordweft.core.work import Work

# By pair and direction: log P(one side | the other) / P(that side by word frequency), per word.
LogLifts = NDArray[np.float16]
Real = TypeVar("Real", np.float32, np.float64)


def logistic(logits: NDArray[Real]) -> NDArray[Real]:
    return 1 / (1 + np.exp(-logits))


def no_rows() -> Longs:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class TrainingData:
    """All that a model is trained on."""

    corpus: Corpus
    settings: AlignSettings = field(default_factory=AlignSettings)
    dictionary: tuple[tuple[str, str], ...] = ()  # (source word, target word), as in the corpus
    pinned_rows: Longs = field(default_factory=no_rows)  # checked pairs, ascending
    pinned: Links = field(default_factory=lambda: Links.of([]))  # all the links of each of those
    watched_rows: Longs = field(default_factory=no_rows)  # pairs to take snapshots of, ascending
    threads: int | None = None
    matches: TrustedMatches | None = None  # an encoder's, for each pair

    def only(self, rows: Mask) -> "TrainingData":
        number_among_them = np.cumsum(rows) - 1
        pins = np.flatnonzero(rows[self.pinned_rows])
        return replace(
            self,
            corpus=self.corpus.only(rows),
            pinned_rows=number_among_them[self.pinned_rows[pins]],
            pinned=self.pinned.take(pins),
            watched_rows=number_among_them[self.watched_rows[rows[self.watched_rows]]],
            matches=self.matches and self.matches.take(np.flatnonzero(rows)),
        )


@dataclass(frozen=True, eq=False)
class Decoded:
    """The result of a model's last pass. Every symmetrisation is drawn from it."""

    candidates: Links  # each cell worth showing, and each direction's best links, flagged
    pair_scores: Floats  # from 0 to 1: how much each pair looks like a translation
    log_lifts: LogLifts


class DecodedPairs:
    """Gathers a pass's results, run after run of pairs."""

    def __init__(self, confidences: bool = True) -> None:
        self._cells = GrowingLinks(confidences)
        self._scores, self._lifts = Growing(np.float32), Growing(np.float16)

    def add(self, part: Decoded) -> None:
        self._cells.add(part.candidates)
        self._scores.add(part.pair_scores)
        self._lifts.add(part.log_lifts)

    def whole(self) -> Decoded:
        return Decoded(
            self._cells.whole(), self._scores.whole(), self._lifts.whole().reshape(-1, 2)
        )


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The watched pairs' cells in one iteration."""

    label: str  # such as "Model 1, iteration 3"
    candidates: Links


@dataclass(frozen=True)
class Factor:
    label: str  # such as "t(house | maison)"
    value: float
    meaning: str  # a short phrase for a linguist
    link: tuple[int, int] | None = None  # the (source, target) cell that it concerns


@dataclass(frozen=True)
class Explanation:
    factors: tuple[Factor, ...]
    log_probability: float | None  # log of the factors' product, for a model that is one
    note: str = ""  # such as which links this direction cannot express


class Model(Protocol):
    """A trained model: a frozen dataclass of arrays, strings, numbers, tuples and the like.

    Projects store it field by field. It has its own vocabulary, so it fits any corpus.
    """

    def align(self, corpus: Corpus, threads: int | None = None) -> Work[Decoded]:
        """Align new text, leaving the model unchanged."""

    def explain(self, pair: Corpus, links: Sequence[Link], reverse: bool = False) -> Explanation:
        """What these links of a one-pair corpus rest on."""


class GuidedModel(Model, Protocol):
    """One that can be trained with an encoder."""

    def given(self, matches: TrustedMatches) -> Model:
        """The same, for just the pairs that these matches are of."""


def guided(model: Model, evidence: Evidence | None, corpus: Corpus) -> Model:
    """`evidence` is that of the model's training."""
    if evidence is None or not evidence.trust:
        return model
    return cast(GuidedModel, model).given(evidence.on(corpus))


@dataclass(frozen=True, eq=False)
class Trained:
    model: Model
    decoded: Decoded
    snapshots: tuple[Snapshot, ...]


class Trainer(Protocol):
    """The module of a model, as the registry names it."""

    def train(self, data: TrainingData) -> Work[Trained]: ...

    def memory_needed(self, data: TrainingData) -> int:
        """A quick estimate of training's peak, in bytes."""
