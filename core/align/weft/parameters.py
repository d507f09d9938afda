"""All that training learns."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, Self

import numpy as np

from wordweft.core.align.weft.constants import Constants
from wordweft.core.align.weft.counts import CountTables, LinkCounts
from wordweft.core.align.weft.hmm import LEAP
from wordweft.core.align.weft.priors import CognatePrior, DictionaryPrior, EncoderPrior, Prior
from wordweft.core.align.weft.vocabulary import KINDS, BackoffVocabulary
from wordweft.core.arrays import Doubles, Floats

# A level is worth up to 0.3 AER points for each hundredth of the tokens' weight that it has.
NEGLIGIBLE: Final = 0.0065


@dataclass(frozen=True, eq=False)
class Language:
    """Arrays by word have a last entry for words that training never met."""

    vocabulary: BackoffVocabulary
    fertility: Floats  # how often each word is linked, against the average word
    null_odds: Floats  # how often it goes unlinked, against the average word
    jumps: Floats  # within this language, from each kind of word, and last from the start
    attachment: Floats  # by clue, side of the head, function word, and the other language's key
    # By kind of word and jump: how often it is reached so, against the average word.
    arrivals: Floats = field(default_factory=lambda: np.ones((KINDS, LEAP), np.float32))


@dataclass(frozen=True, eq=False)
class Parameters:
    source: Language
    target: Language
    links: LinkCounts  # between source words and target words
    rescoring: Floats | None = None  # weights learned from checked pairs, if they help
    dictionary: LinkCounts = field(default_factory=LinkCounts.empty)
    constants: Constants = field(default_factory=Constants)

    @property
    def priors(self) -> tuple[Prior, ...]:
        return CognatePrior(), DictionaryPrior(self.dictionary), EncoderPrior()

    @property
    def counts(self) -> LinkCounts:
        """The corpus's links and the priors'."""
        more = [LinkCounts(*own) for prior in self.priors for own in prior.pseudocounts()]
        more = [own for own in more if len(own.rows)]
        return LinkCounts.joined([self.links, *more]) if more else self.links

    @cached_property
    def tables(self) -> CountTables:
        return CountTables.of(
            self.counts, self.source.vocabulary.levels, self.target.vocabulary.levels
        )

    def for_one_pass(self) -> Self:
        """Only what training needs: the tables, without levels that next to no token leans on."""
        lean, tables = replace(self, links=LinkCounts.empty()), self.tables
        levels = np.count_nonzero(np.cumsum(self._level_weights()[::-1]) >= NEGLIGIBLE)
        vars(lean)["tables"] = tables._replace(blocks=tables.blocks[: max(int(levels), 1)])
        return lean

    def _level_weights(self) -> Doubles:
        """Each level's part in the lifts of the average token."""
        weights, alpha = np.zeros(len(self.tables.blocks)), self.constants.alpha
        for side, language in enumerate((self.source, self.target)):
            rest = language.vocabulary.counts / language.vocabulary.counts.sum() / 2
            for number, level in enumerate(language.vocabulary.levels):
                left = rest * alpha / (self.tables.totals[number, side::2].take(level.keys) + alpha)
                weights[number], rest = weights[number] + (rest - left).sum(), left
        return weights
