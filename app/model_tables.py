"""What a run's model learned, laid out alike for Weft and for the textbook models."""

from dataclasses import dataclass

import numpy as np

from wordweft.app.project import Project
from wordweft.app.runs import Run
from wordweft.core.align.textbook.inspection import Bars, HeatMap, Inspection, inspect
from wordweft.core.align.weft.model import WeftModel
from wordweft.core.align.weft.order import LEAP, REACH
from wordweft.core.align.weft.parameters import KINDS, Language, Parameters
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Side, SideName

MOST_TRANSLATIONS = 200
OWNERS = {  # the models that have each table, the most fitting first
    "translations": ("weft", "ibm1", "ibm2", "ibm3", "hmm"),
    "fertility": ("ibm3",),
    "positions": ("ibm3", "ibm2"),
    "jumps": ("hmm", "weft"),
}


@dataclass(frozen=True, eq=False)
class WeftTables:
    """Weft keeps counts of links in place of t, and common words have jumps of their own."""

    parameters: Parameters
    reverse: bool

    @property
    def _languages(self) -> tuple[Language, Language]:
        both = self.parameters.source, self.parameters.target
        return both[::-1] if self.reverse else both

    @property
    def words(self) -> tuple[str, ...]:
        return self._languages[0].vocabulary.words

    def translations(self, word: str | None, most: int | None = None) -> Bars:
        """Each partner's share of the word's links, highest first."""
        rows, columns, weights = self.parameters.links
        given, made = (columns, rows) if self.reverse else (rows, columns)
        own = (given == self.words.index(word)) & (weights > 0)
        partners, places = np.unique(made[own], return_inverse=True)
        shares = np.bincount(places, weights[own]) / (weights[own].sum(dtype=float) or 1)
        ranked = np.argsort(-shares, kind="stable")[:most]
        names = self._languages[1].vocabulary.words
        labels = tuple(names[partner] for partner in partners[ranked].tolist())
        return Bars(labels, shares[ranked], max(0.0, 1 - float(shares[ranked].sum())))

    def link_total(self, word: str | None) -> float:
        rows, columns, weights = self.parameters.links
        given = columns if self.reverse else rows
        return float(weights[given == self.words.index(word)].sum(dtype=float))

    def has_own_jumps(self, word: str | None) -> bool:
        return word in self.words[:KINDS]

    def jumps(self, word: str | None) -> Bars:
        """After a link to `word`. All longer jumps, either way, come last."""
        row = self._languages[0].jumps[min(self.words.index(word), KINDS)]
        near = (f"{width:+}" if width else "0" for width in range(-REACH, REACH + 1))
        return Bars((*near, "far"), row[: LEAP + 1].astype(float))


@dataclass(frozen=True, eq=False)
class Direction:
    """One direction of a model, in which the words of `side` are given."""

    side: SideName
    tables: Inspection | WeftTables
    words: tuple[str | None, ...]  # None is NULL
    rows: dict[str | None, int]  # each word's place in `words`
    counts: Longs  # in the project's corpus, which may not be the one that taught the model

    @property
    def other_side(self) -> SideName:
        return "target" if self.side == "source" else "source"

    def matching(self, text: str) -> Longs:
        """The rows of the words that hold `text`: itself first, then those that begin so."""
        wanted = text.casefold()
        spellings = ((word or "NULL").casefold() for word in self.words)
        found = [
            (word != wanted, not word.startswith(wanted), row)
            for row, word in enumerate(spellings)
            if wanted in word
        ]
        return np.array([row for *_, row in sorted(found)], np.int64)


def direction_of(project: Project, side: SideName) -> Direction:
    model, reverse = project.require_run().alignment.model, side == "target"
    tables: Inspection | WeftTables | None
    words: tuple[str | None, ...]
    if isinstance(model, WeftModel):
        tables = WeftTables(model.parameters, reverse)
        words = tables.words
    else:
        tables = inspect(model, reverse)
        assert tables is not None
        words = (None, *tables.given.words)
    rows = {word: row for row, word in enumerate(words)}
    return Direction(side, tables, words, rows, _counts(words, project.corpus.side(side)))


def has_table(run: Run, table: str) -> bool:
    return run.alignment.model is not None and run.alignment.settings.model in OWNERS[table]


def positions(tables: Inspection, l: int, m: int) -> tuple[HeatMap, int]:
    """Distortion, or else alignment; and how many training pairs have those lengths."""
    pairs = sum(seen.pairs for seen in tables.lengths() if (seen.l, seen.m) == (l, m))
    table = tables.distortion if "distortion" in tables.names else tables.alignment
    return table(l, m), pairs


def insertions(tables: Inspection) -> Bars:
    """Model 3's p0 and p1."""
    return Bars(("0", "1"), np.array([1 - tables.p1, tables.p1]))


def _counts(words: tuple[str | None, ...], side: Side) -> Longs:
    ids = [side.id_of.get(word, -1) if word else -1 for word in words]
    return np.append(side.counts, 0)[ids]
