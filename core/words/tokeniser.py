"""Splitting text into tokens: ICU's word boundaries, Chinese words, and a few rules on top."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from icu4py.breakers import WordBreaker

from wordweft.core.words import chinese
from wordweft.core.words.identity import GREEK, INVISIBLE
from wordweft.core.words.lines import cleaned
from wordweft.core.words.listed import WordList, with_listed
from wordweft.core.words.orthography import (
    BY_SYLLABLE,
    CHINESE,
    ELIDING,
    KANA,
    NOT_CHINESE,
    SPACES,
    whole_syllables,
    without_elision,
)

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_IN_URL = r"[!#-'*-;=?-Z_a-z~\xc0-\u052f]"
_KEPT_WHOLE = re.compile(
    rf"""(
        (?<![a-z0-9]) (?:(?:https?|ftp)://|www\.) (?:{_IN_URL}|\({_IN_URL}*\))+ (?<![.,;:!?'])
      | (?<![a-z0-9._%+-]) [a-z0-9._%+-]+ @ [a-z0-9-]+ (?:\.[a-z0-9-]+)+
      | (?<![\w.:]) \d{{1,2}} (?::\d\d){{1,2}} (?![\w:])  # a time of day
      | (?<![\w/-]) (?:\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{{2,4}})?) (?![\w/])  # a date
      | (?<![\w'‘]) (?-i:  # Greek elision; after a usual last letter, ’ closes a quotation
            [{GREEK}]+ (?:[ʼ᾽᾿] | (?<=[βγδζθκλμπστφχΒΓΔΖΘΚΛΜΠΤΦΧ])['’]) | [{GREEK}]{{0,2}}[νρΝΣ]['’]
        )
      | \.{{2,}} | …+ | —{{2,}} | -{{2,}}
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGN_OF_WHOLE = re.compile(r"[\d@:'’ʼ᾽᾿…—]|[.].|--")  # each of those has one; quick to look for
_RAISED = re.compile("[⁰¹²³⁴-⁹₀-₉]")
# Raised or lowered digits after a letter write its tone.
_TONES = re.compile(r"(?<=[^\W\d_⁰¹²³⁴-⁹₀-₉]|[\u0300-\u036f])[⁰¹²³⁴-⁹₀-₉][⁰¹²³⁴-⁹₀-₉⁻]*")
_HAN = re.compile(f"([{chinese.HAN}][\ufe00-\ufe0f\U000e0100-\U000e01ef]?)")
_A_LETTER = "ʔ"


@dataclass(frozen=True)
class Tokeniser:
    tokenised: bool = False  # the text is split already, at plain spaces and tabs
    keep_case: bool = False
    word_characters: str = ""  # count as letters, such as the apostrophe of a glottal stop
    split_characters: bool = False  # each Chinese character is a token
    language: str = ""  # its code, for the rules of `orthography`
    icu_chinese: bool = False  # Chinese is cut by ICU's dictionary, as Japanese is
    lists: tuple[WordList, ...] = ()  # each of their words is one token

    def tokens(self, text: str) -> list[str]:
        """The tokens of any text, as typed."""
        text = cleaned(text).replace("\n", " ")
        runs = [text] if self.lists and not self.tokenised else text.split(" ")
        return [token for run in runs if run for token in self.split(run)]

    def split(self, run: str) -> list[str]:
        """The tokens of what stands between two plain spaces in cleaned text."""
        if self.tokenised or (run.isascii() and run.isalnum()):
            return [run]
        visible, marks = _INVISIBLE.subn("", run)
        pieces = SPACES.split(cleaned(visible) if marks else run)
        if self.lists:
            return with_listed(list(map(self._split_piece, pieces)), self.lists, self._is_guess)
        return [token for piece in pieces for token in self._split_piece(piece)]

    def _split_piece(self, text: str) -> list[str]:
        """Cut the text where it would be cut if tones and declared characters were letters."""
        lettered = text.translate(self._letters) if self.word_characters else text
        if _RAISED.search(lettered):
            lettered = _TONES.sub(lambda tones: _A_LETTER * len(tones[0]), lettered)
        if lettered == text or "://" in text:
            return self._segments(text)
        ends = accumulate(map(len, self._segments(lettered)), initial=0)
        return [text[start:stop] for start, stop in pairwise(ends)]

    def _segments(self, text: str) -> list[str]:
        tokens, is_chinese = [], self._is_chinese(text)
        for number, part in enumerate(
            _KEPT_WHOLE.split(text) if _SIGN_OF_WHOLE.search(text) else [text]
        ):
            if number % 2:
                tokens.append(part)
            elif self.split_characters:
                tokens += [w for piece in _HAN.split(part) for w in _words(piece, self.language)]
            elif is_chinese:
                for at, run in enumerate(chinese.HAN_RUN.split(part)):
                    tokens += chinese.cut(run) if at % 2 else _kept_words(run, self.language)
            else:
                tokens += _words(part, self.language)
        return tokens

    def _is_chinese(self, text: str) -> bool:
        """Unless Chinese is named, kana show a Japanese quotation."""
        if self.icu_chinese or self.language in NOT_CHINESE or not _HAN.search(text):
            return False
        return self.language in CHINESE or not KANA.search(text)

    def _is_guess(self, token: str) -> bool:
        return self._is_chinese(token) and chinese.is_guess(token)

    @cached_property
    def _letters(self) -> dict[int, str]:
        # Editors curl apostrophes unasked, so to declare one is to declare both.
        apostrophes = "'’" if {"'", "’"} & set(self.word_characters) else ""
        return dict.fromkeys(map(ord, self.word_characters + apostrophes), _A_LETTER)


def _words(text: str, language: str) -> list[str]:
    words = list(WordBreaker(text, "")) if text else []
    if language in ELIDING:
        return [part for word in words for part in without_elision(word)]
    return whole_syllables(words, each_apart=language in BY_SYLLABLE)


_kept_words = lru_cache(1024)(_words)  # between Chinese words stand the same few signs
