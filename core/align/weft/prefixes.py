"""Learn a language's prefixes from its words, so that words which differ in front share a stem.

Arabic وال- ("and the") and German ge- hide a word's stem from any fixed number of first letters.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.align.weft.letters import Letters, as_lines
from wordweft.core.arrays import Longs

LONGEST_PREFIX: Final = 4
SHORTEST_STEM: Final = 4
MOST_PREFIXES: Final = 4  # on one word
MOST_WORDS: Final = 20_000  # the commonest, which are enough to learn from
LEAST_SHARE: Final = 0.3
FEWEST_STEMS: Final = 5  # and one in a thousand words


def learn_prefixes(words: Letters) -> tuple[str, ...]:
    """The beginnings that often leave another word when they are taken off."""
    known, distinct = np.unique(words.hashes(), return_index=True)
    words, found = words.take(distinct), list[str]()
    for length in range(1, LONGEST_PREFIX + 1):
        long = words.take(words.lengths >= length + SHORTEST_STEM)
        beginnings, numbers, begun = np.unique(
            long.first(length).hashes(), return_inverse=True, return_counts=True
        )
        stems = np.bincount(numbers, long.after(length).places_in(known) >= 0, len(beginnings))
        often = (stems >= max(FEWEST_STEMS, len(known) / 1000)) & (stems > LEAST_SHARE * begun)
        examples = np.array([np.argmax(numbers == n) for n in np.flatnonzero(often)], np.int64)
        found += long.take(examples).first(length).texts()
    return tuple(sorted(prefix for prefix in found if not prefix.isdigit()))


class Stemmer:
    """Takes prefixes off a word, longest first, while the rest begins as some known word does."""

    def __init__(self, prefixes: Sequence[str], words: Letters) -> None:
        self._prefixes = np.sort(Letters.of(as_lines(prefixes)).hashes())
        self._beginnings = np.sort(words.first(SHORTEST_STEM).hashes())

    def stems(self, words: Letters) -> Letters:
        taken, going = np.zeros(len(words.starts), np.int64), np.arange(len(words.starts))
        for _ in range(MOST_PREFIXES if len(self._prefixes) else 0):
            cuts = self._cuts(words.take(going).after(taken[going]))
            taken[going] += cuts
            going = going[cuts > 0]
        return words.after(taken)

    def _cuts(self, words: Letters) -> Longs:
        cuts = np.zeros(len(words.starts), np.int64)
        for cut in range(1, LONGEST_PREFIX + 1):
            is_prefix = words.first(cut).places_in(self._prefixes) >= 0
            fit = np.flatnonzero(is_prefix & (words.lengths >= cut + SHORTEST_STEM))
            rests = words.take(fit).after(cut).first(SHORTEST_STEM)
            cuts[fit[rests.places_in(self._beginnings) >= 0]] = cut
        return cuts
