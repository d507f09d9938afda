"""What the model learned, as tables to browse."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordweft.core.align.ibm.inspection import Bars
from wordweft.core.align.weft.hmm import REACH
from wordweft.core.align.weft.parameters import Language, LinkCounts, Parameters
from wordweft.core.align.weft.vocabulary import FUNCTION_WORDS
from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.ragged import offsets_of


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
        offsets, partners, shares = self._table
        row, names = self._rows[word], self._languages[1].vocabulary.words
        own = slice(*offsets[row : row + 2])
        labels = tuple(names[partner] for partner in partners[own][:most].tolist())
        return Bars(labels, shares[own][:most], max(0.0, 1 - float(shares[own][:most].sum())))

    @cached_property
    def _rows(self) -> dict[str | None, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _table(self) -> tuple[Longs, Ids, Doubles]:
        """Every word's partners and their shares, ranked."""
        rows, columns, weights = self.parameters.counts
        given, made = (columns, rows) if self.reverse else (rows, columns)
        given, made, weights = LinkCounts(given, made, weights).summed()
        shares = weights / np.bincount(given, weights)[given]
        order = np.lexsort((made, -shares, given))
        return offsets_of(np.bincount(given, minlength=len(self.words))), made[order], shares[order]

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
