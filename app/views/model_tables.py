"""What a run's model learned, laid out alike for Weft and for the textbook models."""

from dataclasses import dataclass

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.views.searching import words_by_cql
from wordweft.core.align.ibm.inspection import Bars, HeatMap, Inspection, inspect
from wordweft.core.align.weft.inspection import WeftTables
from wordweft.core.align.weft.model import WeftModel
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import OTHER_SIDE, Side, SideName
from wordweft.core.search.scripts import respelling
from wordweft.core.words.identity import token_key, unmarked

MOST_TRANSLATIONS = 200
OWNERS = {  # the models that have each table, the most fitting first
    "translations": ("weft", "ibm1", "ibm2", "ibm3", "hmm"),
    "fertility": ("ibm3",),
    "positions": ("ibm3", "ibm2"),
    "jumps": ("hmm", "weft"),
}


@dataclass(frozen=True, eq=False)
class Direction:
    """One direction of a model, in which the words of `side` are given."""

    side: SideName
    tables: Inspection | WeftTables
    words: tuple[str | None, ...]  # None is NULL
    rows: dict[str | None, int]  # each word's place in `words`
    counts: Longs  # in the project's corpus, which may not be the one that taught the model
    language: Side  # of that corpus

    @property
    def other_side(self) -> SideName:
        return OTHER_SIDE[self.side]

    def matching(self, text: str, project: Project | None = None) -> Longs:
        """The rows of the words that hold `text`: itself first, then those that begin so."""
        if by_cql := words_by_cql(project, text):
            ids, words = self.language.id_of, set(by_cql[self.side].tolist())
            return np.flatnonzero([bool(w) and ids.get(w or "") in words for w in self.words])
        table = respelling(self.language, text)
        wanted = unmarked(token_key(text)).translate(table)
        spellings = (unmarked(token_key(w or "NULL")).translate(table) for w in self.words)
        found = [
            (word != wanted, not word.startswith(wanted), row)
            for row, word in enumerate(spellings)
            if wanted in word
        ]
        return np.array([row for *_, row in sorted(found)], np.int64)


def direction_of(project: Project, side: SideName) -> Direction:
    model, reverse = project.require_run().model, (side == "target") != project.own_links.turned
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
    counts = _counts(words, project, side)
    return Direction(side, tables, words, rows, counts, project.corpus.side(side))


def has_table(run: Run, table: str) -> bool:
    return run.model is not None and run.settings.model in OWNERS[table]


def positions(tables: Inspection, l: int, m: int) -> tuple[HeatMap, int]:
    """Distortion, or else alignment; and how many training pairs have those lengths."""
    pairs = sum(seen.pairs for seen in tables.lengths() if (seen.l, seen.m) == (l, m))
    table = tables.distortion if "distortion" in tables.names else tables.alignment
    return table(l, m), pairs


def insertions(tables: Inspection) -> Bars:
    """Model 3's p0 and p1."""
    return Bars(("0", "1"), np.array([1 - tables.p1, tables.p1]))


def _counts(words: tuple[str | None, ...], project: Project, name: SideName) -> Longs:
    side = project.corpus.side(name)
    ids = [side.id_of.get(word, -1) if word else -1 for word in words]
    return np.append(side.counts_in(project.counted), 0)[ids]
