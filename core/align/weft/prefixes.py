"""Learn a language's prefixes from its words, so that words which differ in front share a stem.

Arabic وال- ("and the") and German ge- hide a word's stem from any fixed number of first letters.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import itemgetter
from typing import Final

LONGEST_PREFIX: Final = 4
SHORTEST_STEM: Final = 4
MOST_PREFIXES: Final = 4  # on one word
MOST_WORDS: Final = 20_000  # the commonest, which are enough to learn from
LEAST_SHARE: Final = 0.3
FEWEST_STEMS: Final = 5  # and one in a thousand words


def learn_prefixes(words: Sequence[str]) -> tuple[str, ...]:
    """The beginnings that often leave another word when they are taken off."""
    known, found = set(words), list[str]()
    fewest, by_length = max(FEWEST_STEMS, len(known) / 1000), sorted(known, key=len)
    for length in range(1, LONGEST_PREFIX + 1):
        long = by_length[bisect_left(by_length, length + SHORTEST_STEM, key=len) :]
        beginnings = list(map(itemgetter(slice(length)), long))
        is_stem = map(known.__contains__, map(itemgetter(slice(length, None)), long))
        begun, stems = Counter(beginnings), Counter(compress(beginnings, is_stem))
        found += [
            prefix
            for prefix, count in stems.items()
            if count >= fewest and count > LEAST_SHARE * begun[prefix] and not prefix.isdigit()
        ]
    return tuple(sorted(found))


class Stemmer:
    """Takes prefixes off a word, longest first, while the rest begins as some known word does."""

    def __init__(self, prefixes: Sequence[str], words: Sequence[str]) -> None:
        self._prefixes = set(prefixes)
        self._prefixed = re.compile("|".join(map(re.escape, prefixes)) or "(?!)").match
        self._beginnings = {word[:SHORTEST_STEM] for word in words} if prefixes else set()

    def stems(self, words: Sequence[str]) -> list[str]:
        if not self._prefixes:
            return list(words)
        return [self._stem(word) if self._prefixed(word) else word for word in words]

    def _stem(self, word: str) -> str:
        for _ in range(MOST_PREFIXES):
            for cut in range(min(LONGEST_PREFIX, len(word) - SHORTEST_STEM), 0, -1):
                if word[:cut] in self._prefixes and word[cut:][:SHORTEST_STEM] in self._beginnings:
                    word = word[cut:]
                    break
            else:
                break
        return word
