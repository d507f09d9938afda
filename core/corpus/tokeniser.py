"""Splitting text into tokens: ICU's word boundaries, and a few rules on top of them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from icu4py.breakers import WordBreaker

from wordweft.core.corpus.lines import cleaned

# Soft hyphens, joining hints and direction marks shape the page and are no part of a word.
_INVISIBLE = re.compile("[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_SPACES = re.compile(r"[\s\u200b\x00-\x1f\x7f-\x9f]+")

_IN_URL = r"[!#-'*-;=?-Z_a-z~\xc0-\u052f]"
_KEPT_WHOLE = re.compile(
    rf"""(
        (?<![a-z0-9]) (?:(?:https?|ftp)://|www\.) (?:{_IN_URL}|\({_IN_URL}*\))+ (?<![.,;:!?'])
      | (?<![a-z0-9._%+-]) [a-z0-9._%+-]+ @ [a-z0-9-]+ (?:\.[a-z0-9-]+)+
      | (?<![\w.:]) \d{{1,2}} (?::\d\d){{1,2}} (?![\w:])  # a time of day
      | (?<![\w/-]) (?:\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{{2,4}})?) (?![\w/])  # a date
      | \.{{2,}} | …+ | —{{2,}} | -{{2,}}
    )""",
    re.VERBOSE | re.IGNORECASE,
)
# French, Italian and Catalan words that lose their vowel before another.
_ELIDED = re.compile(
    r"(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|co|que|be)ll|un|quest|tutt|anch"
    r"|dov|com|cos|senz|nessun|mezz)['’](?=[aeiouyhàâäæéèêëìíîïòóôöœùúûü])",
    re.IGNORECASE,
)
_HAN = re.compile(
    "([\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
    "[\ufe00-\ufe0f\U000e0100-\U000e01ef]?)"
)
_A_LETTER = "ʔ"


@dataclass(frozen=True)
class Tokeniser:
    tokenised: bool = False  # the text is split already, at plain spaces and tabs
    keep_case: bool = False
    word_characters: str = ""  # count as letters, such as the apostrophe of a glottal stop
    split_characters: bool = False  # each Chinese character is a token

    def tokens(self, text: str) -> list[str]:
        """The tokens of any text, as typed."""
        runs = cleaned(text).replace("\n", " ").split(" ")
        return [token for run in runs if run for token in self.split(run)]

    def words(self, text: str) -> list[str]:
        """The tokens of any text, as the models see them."""
        return [self.fold(token) for token in self.tokens(text)]

    def fold(self, form: str) -> str:
        return form if self.keep_case else form.lower()

    def split(self, run: str) -> list[str]:
        """The tokens of what stands between two plain spaces in cleaned text."""
        if self.tokenised or (run.isascii() and run.isalnum()):
            return [run]
        visible, marks = _INVISIBLE.subn("", run)
        pieces = _SPACES.split(cleaned(visible) if marks else run)
        split = self._with_word_characters if self.word_characters else self._segments
        return [token for piece in pieces for token in split(piece)]

    def _segments(self, text: str) -> list[str]:
        tokens = []
        for number, part in enumerate(_KEPT_WHOLE.split(text)):
            if number % 2:
                tokens.append(part)
            elif self.split_characters:
                tokens += [word for piece in _HAN.split(part) for word in _words(piece)]
            else:
                tokens += _words(part)
        return tokens

    def _with_word_characters(self, text: str) -> list[str]:
        """Cut the text where it would be cut if each declared character were a letter."""
        if "://" in text:
            return self._segments(text)
        ends = accumulate(map(len, self._segments(text.translate(self._letters))), initial=0)
        return [text[start:stop] for start, stop in pairwise(ends)]

    @cached_property
    def _letters(self) -> dict[int, str]:
        # Editors curl apostrophes unasked, so to declare one is to declare both.
        apostrophes = "'’" if {"'", "’"} & set(self.word_characters) else ""
        return dict.fromkeys(map(ord, self.word_characters + apostrophes), _A_LETTER)


def _words(text: str) -> list[str]:
    words = list(WordBreaker(text, "")) if text else []
    if "'" in text or "’" in text:
        return [part for word in words for part in _without_elision(word)]
    return words


def _without_elision(word: str) -> list[str]:
    parts, start = [], 0
    while elided := _ELIDED.match(word, start):
        parts.append(elided[0])
        start = elided.end()
    return [*parts, word[start:]]
