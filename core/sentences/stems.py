"""Sentences as rows of stems: a word's first letters, a Chinese character, a number or a sign.

This is cruder than the tokeniser on purpose. A stem recurs more often than a word, which counts
in a short text, and it takes no loop over the tokens.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final, NamedTuple, Self

import numpy as np
from icu4py.breakers import WordBreaker

from wordweft.core.align.weft.cognates import latin
from wordweft.core.align.weft.letters import as_lines
from wordweft.core.align.weft.vocabulary import bare
from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.ragged import Ragged, offsets_of, row_numbers, shards

MOST_TOKENS: Final = 300  # of a sentence are looked at, since time grows with their square
_MOST_REPEATS: Final = 15  # of a stem in a sentence; a row of dots would take long, and say nothing
LETTERS: Final = 4
# A run of one kind of character is a token. From Han on, each character is.
_SPACE, _LETTER, _DIGIT, _SYLLABLE, _HAN, _SIGN = range(6)
_KEPT: Final = np.array([0, LETTERS, LETTERS, 2, 1, 1])  # characters of each kind in a stem
_SIZES: Final = np.array([0, 1, 1, 3, 3, 2])  # of a character of each kind, in letters
_BETWEEN: Final = 1.5  # letters that each token counts for besides
_SHARD: Final = 1 << 20  # characters
# Thai, Lao, Burmese, Khmer and kana, whose words only a dictionary shows.
_UNSPACED: Final = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff]{2,}")


class Stems(NamedTuple):
    rows: Ragged
    shares: Doubles  # of each stem among the tokens
    repeats: Longs  # for each token, a number that it shares with its like in the same sentence
    lengths: Doubles  # of each sentence, in letters
    wordiness: Doubles  # the share of that length which is words of three letters or more

    @classmethod
    def of(cls, texts: Sequence[str]) -> tuple[Self, list[bytes]]:
        """With each stem's spelling in Latin letters."""
        numbers: dict[str, int] = {}
        runs = shards([len(text) + 1 for text in texts], _SHARD)
        parts = [_tokens(texts[start:stop], numbers) for start, stop in runs]
        stems, counts, lengths, wordy = map(np.concatenate, zip(*parts, strict=True))
        repeats = np.unique(row_numbers(counts) * len(numbers) + stems, return_inverse=True)[1]
        kept = np.bincount(repeats)[repeats] <= _MOST_REPEATS
        rows = Ragged(stems[kept], offsets_of(kept)[offsets_of(counts)])
        shares = (np.bincount(rows.values, minlength=len(numbers)) + 0.5) / (kept.sum() + 1)
        lengths = np.maximum(lengths, 1)
        return cls(rows, shares, repeats[kept], lengths, wordy / lengths), latin(list(numbers))


def cognates_of(source: list[bytes], target: list[bytes]) -> Ragged:
    """The target stems that are spelt like each source stem."""
    spelt: dict[bytes, list[int]] = {}
    for stem, spelling in enumerate(target):
        spelt.setdefault(spelling, []).append(stem)
    rows = [spelt.get(spelling, []) for spelling in source]
    stems = np.array([stem for row in rows for stem in row], np.int32)
    return Ragged(stems, offsets_of(list(map(len, rows))))


def _tokens(texts: Sequence[str], numbers: dict[str, int]) -> tuple[Ids, Longs, Doubles, Doubles]:
    """The stems; and for each text, how many it has, its length, and the length of its words."""
    text = _UNSPACED.sub(lambda run: " ".join(WordBreaker(run[0], "")), as_lines(texts))
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    met = np.flatnonzero(np.bincount(codes))
    # An accent leaves nothing.
    plain = [each[:1] for each in bare(list(map(chr, met.tolist()))).split("\n")[:-1]]
    code_of, kind_of = np.zeros((2, met[-1] + 1), np.uint32)
    code_of[met], kind_of[met] = [ord(each or "\0") for each in plain], list(map(_kind, plain))
    kept = np.flatnonzero(code_of[codes])
    letters, kinds = code_of[codes[kept]], kind_of[codes[kept]]
    starts = np.flatnonzero((np.diff(kinds, prepend=_SPACE) != 0) | (kinds >= _HAN))
    spans, is_token = np.diff(starts, append=len(kinds)), kinds[starts] != _SPACE
    starts, spans = starts[is_token], spans[is_token]
    kinds, rows = kinds[starts], np.searchsorted(np.flatnonzero(codes == ord("\n")), kept[starts])
    within = np.arange(LETTERS) < np.minimum(spans, _KEPT[kinds])[:, None]
    spelt = letters.take(starts[:, None] + np.arange(LETTERS), mode="clip") * within
    keys = spelt @ np.full(LETTERS, 1_000_003, np.uint64).cumprod()
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    distinct = spelt[firsts].view(f"U{LETTERS}").ravel().tolist()
    stems = np.array([numbers.setdefault(each, len(numbers)) for each in distinct], np.int32)[which]
    counts, sizes = np.bincount(rows, minlength=len(texts)), spans * _SIZES[kinds]
    return (
        stems[np.arange(len(rows)) - offsets_of(counts)[rows] < MOST_TOKENS],
        np.minimum(counts, MOST_TOKENS),
        np.bincount(rows, sizes + _BETWEEN, len(texts)).astype(float),
        np.bincount(rows, sizes * ((sizes >= 3) & (kinds != _DIGIT)), len(texts)).astype(float),
    )


def _kind(character: str) -> int:
    category = unicodedata.category(character or " ")
    if category[0] in "ZC":
        return _SPACE
    if category[0] not in "LM":
        return _DIGIT if category == "Nd" else _SIGN
    if unicodedata.east_asian_width(character) != "W":
        return _LETTER
    return _HAN if unicodedata.name(character, "CJK").startswith("CJK") else _SYLLABLE
