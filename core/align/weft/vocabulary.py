"""One language's words, and the prefixes and suffixes that a rare word backs off to."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, count, repeat
from operator import itemgetter, not_
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.cognates import Spellings, as_lines
from wordweft.core.align.weft.edges import edge_rates
from wordweft.core.align.weft.prefixes import MOST_WORDS, Stemmer, learn_prefixes
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Mask, numbered
from wordweft.core.corpus.corpus import Side
from wordweft.core.words.identity import WordIds, ids_of


class Affix(NamedTuple):
    """The beginning of a stem, or the end of a word."""

    letters: slice
    syllables: slice  # for scripts with a character to the syllable, such as Chinese

    @property
    def is_ending(self) -> bool:
        return self.letters.stop is None

    def of(self, words: Sequence[str]) -> list[str]:
        letters, syllables = self
        if max(words, default="") < "\u1100":
            return list(map(itemgetter(letters), words))
        wide = set(filter(_is_wide, {word[0] for word in words if word > "\u1100"}))
        return [word[syllables if word[:1] in wide else letters] for word in words]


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
# What a word may hold of another language's function word: its ending, as above, or one of these.
CLITICS: Final = Affix(slice(-2, None), slice(-1, None)), Affix(slice(2), slice(1))
CLUES: Final = 1 + len(CLITICS)
NO_CLUE: Final = 255  # the key of all but the commonest
FAMILIAR: Final = 200  # two words that are both met this often are not tested as cognates
RAREST: Final = 2e-5  # rarer words count as this rare, so that a large corpus's size has no say
USUAL: Final = 2.5e-3  # an ordinary word's share of the tokens
FEW_TOKENS: Final = 5000  # a corpus with fewer has less to agree on, and no word in it is common
_LETTER_OR_DIGIT: Final = re.compile(r"[^\W_]")


@dataclass(frozen=True, eq=False)
class Level:
    """The words at one level of detail, as keys that run from the commonest down.

    One spare key, the last, stands for everything that training never met.
    """

    texts: Sequence[str]
    text_keys: Ids
    keys: Ids  # one per word
    shares: Floats  # of all tokens, one per key

    def keys_of(self, known: Ids, unknown: Longs, texts: Sequence[str]) -> Ids:
        """Of some words by their numbers. Those at the `unknown` places go by their `texts`."""
        keys = self.keys.take(known, mode="clip")
        keys[unknown] = [self._key_of.get(text, len(self.texts)) for text in texts]
        return keys

    @cached_property
    def _key_of(self) -> dict[str, int]:
        return dict(zip(self.texts, self.text_keys.tolist(), strict=True))


class WordFeatures(NamedTuple):
    """The words of any text, as a vocabulary sees them."""

    keys: Ids  # by word and level
    known: Ids  # the first level alone, which is quicker to look up
    shares: Floats
    kinds: Ids
    endings: Ids
    spellings: Spellings
    clues: Bytes  # by clue and word
    is_word: Mask  # and not punctuation
    lengths: Floats  # the logarithm of its letters, over those of the average token
    edges: Floats
    frequencies: Floats  # the logarithm of its share, over an ordinary word's
    smallness: np.float32  # of the corpus that the vocabulary was counted from


@dataclass(frozen=True, eq=False)
class BackoffVocabulary:
    words: tuple[str, ...]  # from the commonest down
    counts: Doubles
    prefixes: tuple[str, ...] = ()
    edges: Floats = field(default_factory=lambda: np.zeros((0, 2), np.float32))  # see `edge_rates`

    @classmethod
    def of(cls, side: Side) -> Self:
        counts = side.counts.astype(np.float64)
        prefixes = learn_prefixes(bare(side.words[:MOST_WORDS]))
        edges = edge_rates(side, _are_words(side.words))
        return cls(side.words, counts, prefixes, edges)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        shares = (np.append(self.counts, 1) / self.counts.sum()).astype(np.float32)
        keys = np.arange(len(self.words), dtype=np.int32)
        return Level(self.words, keys, keys, shares), *map(self._level, self.affixes(self._plain))

    def affixes(self, plain: Sequence[str]) -> list[list[str]]:
        """Of some bare words, for each of AFFIXES."""
        stems = self._stemmer.stems(plain)
        return [part.of(plain if part.is_ending else stems) for part in AFFIXES]

    @cached_property
    def kinds(self) -> Ids:
        """Each word's, and last that of a word with no known ending."""
        kinds = _kind_by_ending(np.append(self.levels[-1].keys, np.int32(KINDS)))
        common = min(FUNCTION_WORDS, len(self.words))
        kinds[:common] = np.arange(common)
        return kinds

    def including(self, words: Sequence[str], times: float) -> Self:
        """With those that it lacks at its end, as if each had been met so often."""
        if not words:
            return self
        all_words = tuple(dict.fromkeys((*self.words, *words)))
        counts = np.full(len(all_words), times)
        counts[: len(self.words)] = self.counts
        return replace(self, words=all_words, counts=counts)

    def ids(self, words: Sequence[str]) -> Ids:
        if self.words[: len(words)] == tuple(words):  # as in training, which then needs no index
            return np.arange(len(words), dtype=np.int32)
        return np.fromiter(map(self._id_of.exact.get, words, repeat(len(self.words))), np.int32)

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
        for texts, level in zip(self.affixes(plain), parts, strict=True):
            keys.append(level.keys_of(known, unknown, texts))
        familiar = known < np.count_nonzero(self.counts >= FAMILIAR)
        kinds = self.kinds.take(known)
        kinds[unknown] = _kind_by_ending(keys[-1][unknown])
        letters, foreign = _lengths(words), _foreign(words)
        letters[foreign] = [len(unicodedata.normalize("NFD", words[n])) for n in foreign]
        endings = np.where(letters < SHORTEST_INFLECTED, ENDINGS, np.minimum(keys[-1], ENDINGS))
        clues = [endings]
        for part, level in zip(CLITICS, self._clitics, strict=True):
            clues.append(level.keys_of(known, unknown, part.of(plain)))
        lengths = self._lengths.take(known, mode="clip")
        lengths[unknown] = _lengths(plain)
        edges = np.vstack([self.edges, np.zeros((1, 2), np.float32)])
        shares, dilution = whole.shares[known], np.float32(1 + FEW_TOKENS / self.counts.sum())
        return WordFeatures(
            np.stack(keys, axis=1),
            known,
            shares,
            kinds,
            endings,
            Spellings.of(words, familiar),
            np.minimum(clues, NO_CLUE).astype(np.uint8),
            _are_words(words),
            np.log(lengths / np.average(self._lengths, weights=self.counts)).astype(np.float32),
            edges.take(known, axis=0, mode="clip"),
            np.log(np.maximum(shares / dilution, RAREST) / USUAL),
            np.log(dilution),
        )

    @cached_property
    def _clitics(self) -> list[Level]:
        return [self._level(part.of(self._plain)) for part in CLITICS]

    @cached_property
    def _lengths(self) -> Ids:
        return _lengths(self._plain)

    @cached_property
    def _plain(self) -> list[str]:
        return bare(self.words)

    @cached_property
    def _stemmer(self) -> Stemmer:
        return Stemmer(self.prefixes, self._plain)

    @cached_property
    def _id_of(self) -> WordIds:
        return ids_of(self.words)

    def _level(self, texts: Sequence[str]) -> Level:
        distinct, met = numbered(texts)
        counts = np.bincount(met, self.counts)
        order = np.argsort(-counts, kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        shares = np.append(counts[order], 1) / counts.sum()
        return Level(distinct, ranks, ranks[met], shares.astype(np.float32))


def bare(words: Sequence[str]) -> list[str]:
    """Without capitals and accents, which often change as a word is inflected."""
    plain = as_lines(words).casefold().split("\n")[:-1]
    foreign = _foreign(plain)
    text = unicodedata.normalize("NFD", as_lines([plain[n] for n in foreign]))
    for accent in filter(unicodedata.combining, set(text)):
        text = text.replace(accent, "")  # far quicker than one `translate`
    for n, word in zip(foreign, unicodedata.normalize("NFC", text).split("\n"), strict=False):
        plain[n] = word
    return plain


def _foreign(words: Sequence[str]) -> list[int]:
    """The places of those that are not ASCII."""
    return list(compress(count(), map(not_, map(str.isascii, words))))


def _are_words(words: Sequence[str]) -> Mask:
    plain = np.fromiter(map(str.isalnum, words), np.bool_, len(words))
    others = np.flatnonzero(~plain).tolist()
    plain[others] = [bool(_LETTER_OR_DIGIT.search(words[number])) for number in others]
    return plain


def _lengths(words: Sequence[str]) -> Ids:
    return np.fromiter(map(len, words), np.int32).clip(1)


def _kind_by_ending(keys: Ids) -> Ids:
    return np.minimum(FUNCTION_WORDS + keys, KINDS - 1)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"
