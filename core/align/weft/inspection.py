"""What the model learned, as tables to browse."""

from dataclasses import dataclass

import numpy as np

from wordweft.core.align.ibm.inspection import Bars
from wordweft.core.align.weft.hmm import REACH
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.vocabulary import FUNCTION_WORDS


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
        rows, columns, weights = self.parameters.counts
        given, made = (columns, rows) if self.reverse else (rows, columns)
        own = (given == self.words.index(word)) & (weights > 0)
        partners, places = np.unique(made[own], return_inverse=True)
        shares = np.bincount(places, weights[own]) / (weights[own].sum(dtype=float) or 1)
        ranked = np.argsort(-shares, kind="stable")[:most]
        names = self._languages[1].vocabulary.words
        labels = tuple(names[partner] for partner in partners[ranked].tolist())
        return Bars(labels, shares[ranked], max(0.0, 1 - float(shares[ranked].sum())))

    def link_total(self, word: str | None) -> float:
        rows, columns, weights = self.parameters.counts
        given = columns if self.reverse else rows
        return float(weights[given == self.words.index(word)].sum(dtype=float))

    def has_own_jumps(self, word: str | None) -> bool:
        return word in self.words[:FUNCTION_WORDS]

    def jumps(self, word: str | None) -> Bars:
        """After a link to `word`. All longer jumps, either way, come last."""
        language = self._languages[0]
        row = language.jumps[language.vocabulary.read([word or ""]).kinds[0]]
        near = (f"{width:+}" if width else "0" for width in range(-REACH, REACH + 1))
        return Bars((*near, "far"), row.astype(float))
