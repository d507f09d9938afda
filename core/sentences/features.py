"""What the pairing sees of one side's sentences: their stems, lengths and outer marks."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.weft.cognates import latin
from wordweft.core.align.weft.vocabulary import bare
from wordweft.core.arrays import Doubles, Ids, Longs
from wordweft.core.corpus.annotations import HEADING, PARAGRAPH, SENTENCE
from wordweft.core.corpus.building import build_side
from wordweft.core.ragged import Ragged, offsets_of, row_numbers
from wordweft.core.sentences.bitext import Sentence
from wordweft.core.sentences.weights import W
from wordweft.core.words.lines import Lines
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import Work

MOST_TOKENS: Final = 300  # of a sentence are looked at; time grows with their square
_CLOSINGS = "", ".", "?", "!", ":", ";", ",", "…", "-"
_OPENINGS = "letter", "small", "digit", "quote", "dash", "other"
_STRUCTURES = SENTENCE, PARAGRAPH, HEADING
CLOSINGS: Final = 2 * len(_CLOSINGS)  # each with a closing quote or bracket, and without
OPENINGS: Final = len(_OPENINGS)
STRUCTURES: Final = len(_STRUCTURES)


class Features(NamedTuple):
    stems: Ragged
    shares: Doubles  # of each stem among the tokens
    spellings: list[bytes]  # of each stem, in Latin letters
    lengths: Doubles  # in letters
    wordiness: Doubles  # the share of them that stand in words of three or more
    openings: Longs
    closings: Longs
    structures: Longs


def features_of(sentences: Sequence[Sentence]) -> Work[Features]:
    texts = [sentence.text for sentence in sentences]
    side = yield from build_side("", Lines.of(texts), Tokeniser(split_characters=True))
    words, rows = bare(side.words), row_numbers(side.lengths)
    numbers: dict[str, int] = {}
    stem_of = np.array([numbers.setdefault(_stem(w), len(numbers)) for w in words], np.int32)
    sizes = np.array([_size(word) for word in words], float)
    in_words = sizes * [size >= 3 and word[0].isalpha() for size, word in zip(sizes, words, strict=True)]
    lengths, wordy = (np.bincount(rows, each[side.word_ids], len(texts)) for each in (sizes, in_words))
    seen = np.arange(len(rows)) - side.offsets[rows] < MOST_TOKENS
    stems: Ids = stem_of[side.word_ids[seen]]
    return Features(
        Ragged(stems, offsets_of(np.minimum(side.lengths, MOST_TOKENS))),
        (np.bincount(stems, minlength=len(numbers)) + 0.5) / (len(stems) + 1),
        latin(list(numbers)),
        np.maximum(lengths, 1),
        wordy / np.maximum(lengths, 1),
        np.array([_opening(text[:1]) for text in texts]),
        np.array([_closing(text[-5:]) for text in texts]),
        np.array([_STRUCTURES.index(sentence.opens) for sentence in sentences]),
    )


def _stem(word: str) -> str:
    if word[:1].isdigit():
        return re.sub(r"[,.' ]", "", word)
    return word[: 2 if _is_syllabic(word[:1]) else W.prefix]


def _size(word: str) -> float:
    return len(word) * (W.hann if _is_syllabic(word[:1]) else 1)


@cache
def _is_syllabic(character: str) -> bool:
    return character.isalpha() and unicodedata.east_asian_width(character) == "W"


@cache
def _opening(character: str) -> int:
    kind = unicodedata.category(character or " ")
    if kind in ("Pi", "Pf") or character in ('"', "'", "„", "‚", "「", "『"):
        return _OPENINGS.index("quote")
    names = {"Ll": "small", "Nd": "digit", "Pd": "dash"}
    return _OPENINGS.index(names.get(kind, "letter" if kind[0] == "L" else "other"))


def _closing(end: str) -> int:
    marks = re.sub(r"\w", "a", end)[-5:]
    return _closing_of(marks[marks.rfind("a") + 1 :])


@cache
def _closing_of(marks: str) -> int:
    plain = latin([marks])[0].decode().replace(" ", "").replace("|", ".").replace("..", "…")
    inner = plain.rstrip("\"')]><,`" if plain[-1:] != "," else "")
    last = "…" if inner.endswith("….") else inner[-1:]
    return 2 * (_CLOSINGS.index(last) if last in _CLOSINGS else 0) + (inner != plain)
