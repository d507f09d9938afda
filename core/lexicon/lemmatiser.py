"""Lemmas from simplemma's dictionaries, and whether a text is surely in one of their languages."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from wordweft.core.corpus.corpus import Side
from wordweft.core.words.languages import language_in
from wordweft.core.work import Progress, Work, waiting

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier
    from simplemma.strategies import DefaultStrategy

STAGE = "Finding lemmas"
_NAMES = (
    "ar Arabic, ast Asturian, bg Bulgarian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, "
    "el Greek, en English, enm Middle English, eo Esperanto, es Spanish, et Estonian, fa Persian, "
    "fi Finnish, fr French, ga Irish, gd Scottish Gaelic, gl Galician, grc Ancient Greek, gv Manx, "
    "hbs Serbo-Croatian, he Hebrew, hi Hindi, hu Hungarian, hy Armenian, id Indonesian, "
    "is Icelandic, it Italian, ka Georgian, la Latin, lb Luxembourgish, lt Lithuanian, lv Latvian, "
    "mk Macedonian, ml Malayalam, ms Malay, nb Norwegian Bokmål, nl Dutch, nn Norwegian Nynorsk, "
    "pl Polish, pt Portuguese, ro Romanian, ru Russian, se Northern Sami, sk Slovak, sl Slovene, "
    "sq Albanian, sv Swedish, sw Swahili, tl Tagalog, tr Turkish, uk Ukrainian"
)
NAMES = dict(entry.split(" ", 1) for entry in _NAMES.split(", "))
_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}
SAMPLED_ROWS, SAMPLED_LETTERS, LEAST_LETTERS = 200, 300, 1000
SURE = 0.95  # the identifier's probability
COMMON_WORDS, LEAST_KNOWN = 500, 0.75  # the dictionary must have this share of those
WORDS_PER_REPORT = 1000


def languages() -> dict[str, str]:
    """The names of those whose dictionaries are installed, by code."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return {code: name for code, name in NAMES.items() if code in SUPPORTED_LANGUAGES}


def code_of(language: str) -> str:
    """The library's code for a language's name or tag; nothing if it has no dictionary."""
    code = language if language in NAMES else language_in(language) or language
    return code if (code := _CODES.get(code, code)) in languages() else ""


def languages_of(sides: Sequence[Side]) -> Work[list[str]]:
    """By each side's name or else its letters, and only if the dictionary has its common words.

    An identifier takes a language that it has never met for the nearest one that it has.
    """
    identifier = cache(_identifier)  # slow to load, and too large to keep

    def language_of(side: Side) -> str:
        guess = language_in(side.name)
        if not guess and len(sample := _sample(side)) >= LEAST_LETTERS:
            language, sure = identifier().classify(sample)
            guess = language if sure >= SURE else ""
        return code_of(guess) if guess else ""

    codes = yield from waiting(STAGE, 0, lambda: list(map(language_of, sides)))
    identifier.cache_clear()
    return (yield from waiting(STAGE, 0, lambda: list(map(_confirmed, sides, codes))))


def lemmas_of(words: Sequence[str], language: str) -> Work[list[str]]:
    """A word that the library cannot analyse stands for itself."""
    lemma_of, lemmas = _strategy().get_lemma, list[str]()
    yield from waiting(STAGE, 0, lambda: _is_known("a", language))  # which loads the dictionary
    for start in range(0, len(words), WORDS_PER_REPORT):
        yield Progress(STAGE, start / len(words))
        for word in words[start : start + WORDS_PER_REPORT]:
            is_word = any(map(str.isalpha, word))  # it has lemmas such as @ord@ for numbers
            lemmas.append((is_word and lemma_of(word, language)) or word)
    return lemmas


def _sample(side: Side) -> str:
    filled = np.flatnonzero(side.lengths)
    rows = filled[:: len(filled) // SAMPLED_ROWS + 1].tolist()
    return " ".join(side.text(row)[:SAMPLED_LETTERS] for row in rows)


def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _confirmed(side: Side, code: str) -> str:
    common = [word for word in side.words[:COMMON_WORDS] if any(map(str.isalpha, word))]
    known = sum(_is_known(word, code) for word in common) if code else 0
    return code if known >= LEAST_KNOWN * len(common) > 0 else ""


def _is_known(word: str, language: str) -> bool:
    from simplemma import is_known

    return is_known(word, language, low_memory=True)


@cache
def _strategy() -> "DefaultStrategy":
    from simplemma.strategies import DefaultStrategy

    return DefaultStrategy(low_memory=True)  # or else Finnish alone would take half a gigabyte
