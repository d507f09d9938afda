"""All that training learns."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Final

import numpy as np

from wordweft.core.align.weft.constants import Constants
from wordweft.core.align.weft.counts import CountTables, LinkCounts
from wordweft.core.align.weft.hmm import LEAP, moves_of
from wordweft.core.align.weft.priors import CognatePrior, DictionaryPrior, EncoderPrior, Prior
from wordweft.core.align.weft.vocabulary import KINDS, BackoffVocabulary
from wordweft.core.arrays import Doubles, Floats, Ids

# A level is worth up to 0.3 AER points for each hundredth of the tokens' weight that it has.
NEGLIGIBLE: Final = 0.0065
# Once whole words have this much of it, the last counts are better with fewer levels.
WELL_KNOWN: Final = 0.65
ROUGH_LEVELS: Final = 2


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

    @cached_property
    def moves(self) -> Floats:
        return moves_of(self.jumps, self.arrivals)

    @cached_property
    def odds(self) -> Floats:
        """By word: its fertility and its null odds."""
        return np.column_stack((self.fertility, self.null_odds))

    @cached_property
    def log_odds(self) -> Floats:
        return np.log(self.odds)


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
        source, target = self.source.vocabulary.levels, self.target.vocabulary.levels
        return CountTables.of(self.counts, source, target)

    def for_one_pass(self, is_rough: bool = False) -> "Parameters":
        """Only what training needs: the tables, without levels that next to no token leans on."""
        counts, both = self.counts, (self.source.vocabulary, self.target.vocabulary)
        weights = _level_weights(both[0], counts.rows, counts.weights, self.constants.alpha)
        weights += _level_weights(both[1], counts.columns, counts.weights, self.constants.alpha)
        levels = int(np.count_nonzero(np.cumsum(weights[::-1] / 2) >= NEGLIGIBLE)) or 1
        if is_rough and weights[0] / 2 >= WELL_KNOWN:
            levels = min(levels, ROUGH_LEVELS)
        tables = CountTables.of(counts, both[0].levels[:levels], both[1].levels[:levels])
        own = {part.name: getattr(self, part.name) for part in fields(Parameters)}
        return replace(_Tabulated(**own, tables=tables), links=LinkCounts.empty())


@dataclass(frozen=True, eq=False)
class _Tabulated(Parameters):
    tables: CountTables = field(kw_only=True)


def _level_weights(
    vocabulary: BackoffVocabulary, words: Ids, links: Floats, alpha: float
) -> Doubles:
    """Each level's part in the lifts of the average token."""
    linked = np.bincount(words, links, len(vocabulary.words))
    rests = [vocabulary.counts / vocabulary.counts.sum()]
    for level in vocabulary.levels:
        rests.append(rests[-1] * alpha / (np.bincount(level.keys, linked).take(level.keys) + alpha))
    return -np.diff(np.sum(rests, axis=1))
