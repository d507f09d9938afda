"""One language's words, and the prefixes and suffixes that a rare word backs off to."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.cognates import Spellings
from wordweft.core.align.weft.edges import edge_rates
from wordweft.core.align.weft.letters import Letters, as_lines
from wordweft.core.align.weft.prefixes import MOST_WORDS, Stemmer, learn_prefixes
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Mask
from wordweft.core.corpus.corpus import Side
from wordweft.core.hashing import Hashes
from wordweft.core.words.identity import WordIds, ids_of


class Affix(NamedTuple):
    """The beginning of a stem, or the end of a word."""

    letters: int
    syllables: int  # for scripts with a character to the syllable, such as Chinese
    is_ending: bool = False

    def of(self, words: Letters) -> Letters:
        firsts = words.codes[words.starts]
        wide = [code for code in np.unique(firsts[firsts >= 0x1100]).tolist() if _is_wide(code)]
        sizes = np.where(np.isin(firsts, wide), self.syllables, self.letters)
        return words.last(sizes) if self.is_ending else words.first(sizes)


# From the most telling to the least. Level 0 is the whole word, and level n is AFFIXES[n - 1].
AFFIXES: Final = Affix(5, 2), Affix(3, 1), Affix(3, 1, is_ending=True)
# A word's kind stands in for its part of speech. The commonest words are each a kind, then so is
# each of the commonest endings, and all other words make the last kind.
FUNCTION_WORDS: Final = 100
KINDS: Final = FUNCTION_WORDS + 100 + 1
ENDINGS: Final = 500  # the commonest may be inflections; this key stands for none
SHORTEST_INFLECTED: Final = 5  # letters
# What a word may hold of another language's function word: its ending, as above, or one of these.
CLITICS: Final = Affix(2, 1, is_ending=True), Affix(2, 1)
CLUES: Final = 1 + len(CLITICS)
NO_CLUE: Final = 255  # the key of all but the commonest
FAMILIAR: Final = 200  # two words that are both met this often are not tested as cognates
RAREST: Final = 2e-5  # rarer words count as this rare, so that a large corpus's size has no say
USUAL: Final = 2.5e-3  # an ordinary word's share of the tokens
FEW_TOKENS: Final = 5000  # a corpus with fewer has less to agree on, and no word in it is common
_LETTER_OR_DIGIT: Final = re.compile(r"[^\W_]")


class Level(NamedTuple):
    """The words at one level of detail, as keys that run from the commonest down.

    One spare key, the last, stands for everything that training never met.
    """

    keys: Ids  # one per word
    shares: Floats  # of all tokens, one per key


class _AffixLevel(NamedTuple):
    level: Level
    hashes: Hashes  # of the affixes, ascending
    keys: Ids  # of those, and then the spare one

    @classmethod
    def of(cls, affixes: Letters, word_counts: Doubles) -> Self:
        hashes, met = np.unique(affixes.hashes(), return_inverse=True)
        counts, firsts = np.bincount(met, word_counts), np.full(len(hashes), len(met))
        np.minimum.at(firsts, met, np.arange(len(met)))
        order = np.lexsort((firsts, -counts))
        keys = np.append(np.argsort(order), len(order)).astype(np.int32)
        shares = np.append(counts[order], 1) / counts.sum()
        return cls(Level(keys[met], shares.astype(np.float32)), hashes, keys)

    def keys_of(self, known: Ids, unknown: Longs, affixes: Letters) -> Ids:
        """Of some words by their numbers. Those at the `unknown` places go by their `affixes`."""
        keys = self.level.keys.take(known, mode="clip")
        keys[unknown] = self.keys[affixes.places_in(self.hashes)]
        return keys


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
        prefixes = learn_prefixes(Letters.of(bare(side.words[:MOST_WORDS])))
        edges = edge_rates(side, _are_words(side.words))
        return cls(side.words, counts, prefixes, edges)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        shares = (np.append(self.counts, 1) / self.counts.sum()).astype(np.float32)
        whole = Level(np.arange(len(self.words), dtype=np.int32), shares)
        return whole, *(own.level for own in self._affixes)

    def affixes(self, plain: Letters) -> list[Letters]:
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
        spare = len(self.words)
        known = self.ids(words)
        unknown = np.flatnonzero(known == spare)
        plain = Letters.of(bare([words[number] for number in unknown.tolist()]))
        keys = [known]
        for affixes, level in zip(self.affixes(plain), self._affixes, strict=True):
            keys.append(level.keys_of(known, unknown, affixes))
        familiar = known < np.count_nonzero(self.counts >= FAMILIAR)
        kinds = self.kinds.take(known)
        kinds[unknown] = _kind_by_ending(keys[-1][unknown])
        letters = Letters.of(unicodedata.normalize("NFD", as_lines(words))).lengths
        endings = np.where(letters < SHORTEST_INFLECTED, ENDINGS, np.minimum(keys[-1], ENDINGS))
        clues = [endings]
        for part, level in zip(CLITICS, self._clitics, strict=True):
            clues.append(level.keys_of(known, unknown, part.of(plain)))
        own_lengths = self._plain.lengths.clip(1)
        lengths = own_lengths.take(known, mode="clip")
        lengths[unknown] = plain.lengths.clip(1)
        edges = np.vstack([self.edges, np.zeros((1, 2), np.float32)])
        shares, dilution = (
            self.levels[0].shares[known],
            np.float32(1 + FEW_TOKENS / self.counts.sum()),
        )
        return WordFeatures(
            np.stack(keys, axis=1),
            known,
            shares,
            kinds,
            endings,
            Spellings.of(words, familiar),
            np.minimum(clues, NO_CLUE).astype(np.uint8),
            _are_words(words),
            np.log(lengths / np.average(own_lengths, weights=self.counts)).astype(np.float32),
            edges.take(known, axis=0, mode="clip"),
            np.log(np.maximum(shares / dilution, RAREST) / USUAL),
            np.log(dilution),
        )

    @cached_property
    def _affixes(self) -> list[_AffixLevel]:
        return [_AffixLevel.of(own, self.counts) for own in self.affixes(self._plain)]

    @cached_property
    def _clitics(self) -> list[_AffixLevel]:
        return [_AffixLevel.of(part.of(self._plain), self.counts) for part in CLITICS]

    @cached_property
    def _plain(self) -> Letters:
        return Letters.of(bare(self.words))

    @cached_property
    def _stemmer(self) -> Stemmer:
        return Stemmer(self.prefixes, self._plain)

    @cached_property
    def _id_of(self) -> WordIds:
        return ids_of(self.words)


def bare(words: Sequence[str]) -> str:
    """As lines, without capitals and accents, which often change as a word is inflected."""
    text = unicodedata.normalize("NFD", as_lines(words).casefold())
    for accent in filter(unicodedata.combining, () if text.isascii() else set(text)):
        text = text.replace(accent, "")  # far quicker than one `translate`
    return unicodedata.normalize("NFC", text)


def _are_words(words: Sequence[str]) -> Mask:
    plain = np.fromiter(map(str.isalnum, words), np.bool_, len(words))
    others = np.flatnonzero(~plain).tolist()
    plain[others] = [bool(_LETTER_OR_DIGIT.search(words[number])) for number in others]
    return plain


def _kind_by_ending(keys: Ids) -> Ids:
    return np.minimum(FUNCTION_WORDS + keys, KINDS - 1)


def _is_wide(code: int) -> bool:
    return unicodedata.east_asian_width(chr(code)) == "W"
