"""All that training learns."""

from dataclasses import dataclass
from functools import cached_property

from wordweft.core.align.weft.counts import Counts, Tables
from wordweft.core.align.weft.vocabulary import Vocabulary
from wordweft.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Language:
    """Arrays by word have a last entry for words that training never met."""

    vocabulary: Vocabulary
    fertility: Floats  # how often each word is linked, against the average word
    solitude: Floats  # how often it goes unlinked, against the average word
    jumps: Floats  # within this language, from each kind of word, and last from the start
    attachment: Floats  # by side of the head, function word, and the other language's ending


@dataclass(frozen=True, eq=False)
class Parameters:
    source: Language
    target: Language
    links: Counts  # between source words and target words
    conventions: Floats | None = None  # weights learned from checked pairs, if they help

    @cached_property
    def tables(self) -> Tables:
        return Tables.of(self.links, self.source.vocabulary.levels, self.target.vocabulary.levels)
