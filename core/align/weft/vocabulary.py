"""One language's words, and the prefixes and suffixes that a rare word backs off to."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.cognates import Spellings, as_lines
from wordweft.core.arrays import Doubles, Floats, Ids
from wordweft.core.corpus.corpus import Side
from wordweft.core.words.identity import WordIds


class Affix(NamedTuple):
    """A prefix or a suffix."""

    letters: slice
    syllables: slice  # for scripts with a character to the syllable, such as Chinese

    def of(self, words: Sequence[str]) -> list[str]:
        letters, syllables = self
        return [w[syllables if w > "\u1100" and _is_wide(w[0]) else letters] for w in words]


# From the most telling to the least. Level 0 is the whole word, and level n is AFFIXES[n - 1].
AFFIXES: Final = (
    Affix(slice(5), slice(2)),
    Affix(slice(3), slice(1)),
    Affix(slice(-3, None), slice(-1, None)),
)
# A word's kind stands in for its part of speech. The commonest words are each a kind, then so is
# each of the commonest endings, and all other words make the last kind.
FUNCTION_WORDS: Final = 100
KINDS: Final = FUNCTION_WORDS + 100 + 1
ENDINGS: Final = 500  # the commonest may be inflections; this key stands for none
SHORTEST_INFLECTED: Final = 5  # letters
FAMILIAR: Final = 200  # two words that are both met this often are not tested as cognates


class Level(NamedTuple):
    """The words at one level of detail, as keys that run from the commonest down.

    One spare key, the last, stands for everything that training never met.
    """

    key_of: dict[str, int]
    keys: Ids  # one per word
    shares: Floats  # of all tokens, one per key


class WordFeatures(NamedTuple):
    """The words of any text, as a vocabulary sees them."""

    keys: Ids  # by word and level
    shares: Floats
    kinds: Ids
    endings: Ids
    spellings: Spellings


@dataclass(frozen=True, eq=False)
class BackoffVocabulary:
    words: tuple[str, ...]  # from the commonest down
    counts: Doubles

    @classmethod
    def of(cls, side: Side) -> Self:
        return cls(side.words, side.counts.astype(np.float64))

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        plain = bare(self.words)
        return self._level(self.words), *(self._level(part.of(plain)) for part in AFFIXES)

    def including(self, words: Sequence[str], count: float) -> Self:
        """With those that it lacks at its end, as if each had been met so often."""
        all_words = tuple(dict.fromkeys((*self.words, *words)))
        counts = np.full(len(all_words), count)
        counts[: len(self.words)] = self.counts
        return type(self)(all_words, counts)

    def ids(self, words: Sequence[str]) -> Ids:
        key_of = self.levels[0].key_of
        return np.array([key_of.get(word, len(key_of)) for word in words], np.int32)

    def read_side(self, side: Side) -> WordFeatures:
        own = self.words[: len(side.words)] == side.words
        return self.read(side.words if own else side.spelt_as(self._id_of))

    def read(self, words: Sequence[str]) -> WordFeatures:
        whole, *parts = self.levels
        spare = len(self.words)
        known = self.ids(words)
        unknown = np.flatnonzero(known == spare)
        plain = bare([words[number] for number in unknown.tolist()])
        keys = [known]
        for part, level in zip(AFFIXES, parts, strict=True):
            keys.append(level.keys.take(known, mode="clip"))
            keys[-1][unknown] = [level.key_of.get(p, len(level.key_of)) for p in part.of(plain)]
        familiar = known < np.count_nonzero(self.counts >= FAMILIAR)
        common = known < min(FUNCTION_WORDS, spare)
        kinds = np.where(common, known, np.minimum(FUNCTION_WORDS + keys[-1], KINDS - 1))
        letters = np.array([len(unicodedata.normalize("NFD", word)) for word in words])
        endings = np.where(letters < SHORTEST_INFLECTED, ENDINGS, np.minimum(keys[-1], ENDINGS))
        spellings = Spellings.of(words, familiar)
        return WordFeatures(np.stack(keys, axis=1), whole.shares[known], kinds, endings, spellings)

    @cached_property
    def _id_of(self) -> WordIds:
        return WordIds(self.words)

    def _level(self, texts: Sequence[str]) -> Level:
        numbers: dict[str, int] = {}
        met = np.array([numbers.setdefault(text, len(numbers)) for text in texts])
        counts = np.bincount(met, self.counts)
        order = np.argsort(-counts, kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        shares = np.append(counts[order], 1) / counts.sum()
        key_of = dict(zip(numbers, ranks.tolist(), strict=True))
        return Level(key_of, ranks[met], shares.astype(np.float32))


def bare(words: Sequence[str]) -> list[str]:
    """Without capitals and accents, which often change as a word is inflected."""
    text = unicodedata.normalize("NFD", as_lines(words).casefold())
    accents = {ord(character): None for character in set(text) if unicodedata.combining(character)}
    return unicodedata.normalize("NFC", text.translate(accents)).split("\n")[:-1]


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"
