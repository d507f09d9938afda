"""A trained model's tables, one direction at a time, ready to be listed and drawn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from wordweft.core.align.ibm import hmm
from wordweft.core.align.ibm.batches import NULL
from wordweft.core.align.ibm.model import IbmModel, ModelVocabulary
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.model import Model
from wordweft.core.arrays import Doubles

TableName = Literal["translation", "fertility", "distortion", "alignment", "jumps"]


class Bars(NamedTuple):
    """A probability distribution: the values and the rest sum to 1."""

    labels: tuple[str, ...]
    values: Doubles
    rest: float = 0.0


class HeatMap(NamedTuple):
    rows: tuple[str, ...]  # positions i of the given side
    columns: tuple[str, ...]  # positions j of the side that is made
    values: Doubles


class PairLengths(NamedTuple):
    l: int  # of the given side
    m: int
    pairs: int  # of the training corpus


@dataclass(frozen=True, eq=False)
class Inspection:
    """In this direction the *given* side's words generate those of the side that is *made*."""

    model: IbmModel
    reverse: bool = False

    @property
    def tables(self) -> Tables:
        return self.model.reverse if self.reverse else self.model.forward

    @property
    def given(self) -> ModelVocabulary:
        return self.model.target if self.reverse else self.model.source

    @property
    def made(self) -> ModelVocabulary:
        return self.model.source if self.reverse else self.model.target

    @property
    def names(self) -> tuple[TableName, ...]:
        """The tables that this model has. Ask only for these."""
        names: tuple[TableName, ...] = get_args(TableName)
        return tuple(name for name in names if getattr(self.tables, name) is not None)

    def translations(self, word: str | None, most: int | None = None) -> Bars:
        """t(· | word), highest first; None is NULL. Smoothing spreads the rest over all words."""
        row = NULL if word is None else self.given.id_of(word) + 1
        targets, t = self.tables.translation.row(row)
        ranked = np.argsort(-t, kind="stable")[:most]
        labels = tuple(self.made.words[target] for target in targets[ranked].tolist())
        return Bars(labels, t[ranked], max(0.0, 1 - float(t[ranked].sum())))

    def fertility(self, word: str) -> Bars:
        """n(φ | word) for φ from 0 to 9. An unknown word has that of all words together."""
        assert self.tables.fertility is not None
        n = self.tables.fertility.n[self.given.id_of(word) + 1]
        return Bars(tuple(map(str, range(len(n)))), n)

    @property
    def p1(self) -> float:
        assert self.tables.fertility is not None
        return self.tables.fertility.p1

    def lengths(self, most: int | None = None) -> list[PairLengths]:
        """The training pairs' lengths, commonest first."""
        seen = self.model.lengths
        l, m = (seen.m, seen.l) if self.reverse else (seen.l, seen.m)
        order = np.lexsort((m, l, -seen.pairs))[:most]
        return list(map(PairLengths, *(column[order].tolist() for column in (l, m, seen.pairs))))

    def distortion(self, l: int, m: int) -> HeatMap:
        """d(j | i, l, m) for any lengths: each row sums to 1."""
        assert self.tables.distortion is not None
        return HeatMap(_positions(l), _positions(m), self.tables.distortion.matrix(l, m)[1:])

    def alignment(self, l: int, m: int) -> HeatMap:
        """a(i | j, l, m) for any lengths, NULL's row first: each column sums to 1."""
        assert self.tables.alignment is not None
        return HeatMap(("NULL", *_positions(l)), _positions(m), self.tables.alignment.matrix(l, m))

    def jumps(self) -> Bars:
        """The weight of each jump width. The two ends stand for all longer jumps too."""
        assert self.tables.jumps is not None
        near = (f"{width:+}" if width else "0" for width in range(1 - hmm.FAR, hmm.FAR))
        return Bars((f"≤ -{hmm.FAR}", *near, f"≥ +{hmm.FAR}"), self.tables.jumps)


def inspect(model: Model | None, reverse: bool = False) -> Inspection | None:
    """None for a model that is not one of the textbook's."""
    return Inspection(model, reverse) if isinstance(model, IbmModel) else None


def _positions(length: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, length + 1)))
