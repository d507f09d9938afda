"""Splitting text into tokens: ICU's word boundaries, and a few rules on top of them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from icu4py.breakers import WordBreaker

from wordweft.core.words.identity import GREEK, INVISIBLE
from wordweft.core.words.lines import cleaned
from wordweft.core.words.orthography import BY_SYLLABLE, ELIDING, whole_syllables, without_elision

NO_BREAK = "\xa0"  # stands for a space inside a token
# With the Tibetan syllable dots and the Ethiopic word space, which do a space's work.
SPACES = re.compile(r"[\s\u200b\x00-\x1f\x7f-\x9f\u0f0b\u0f0c\u1361]+")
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
    language: str = ""  # its code, for the rules of `orthography`

    def tokens(self, text: str) -> list[str]:
        """The tokens of any text, as typed."""
        runs = cleaned(text).replace("\n", " ").split(" ")
        return [token for run in runs if run for token in self.split(run)]

    def split(self, run: str) -> list[str]:
        """The tokens of what stands between two plain spaces in cleaned text."""
        if self.tokenised or (run.isascii() and run.isalnum()):
            return [run]
        visible, marks = _INVISIBLE.subn("", run)
        pieces = SPACES.split(cleaned(visible) if marks else run)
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
        tokens = []
        for number, part in enumerate(
            _KEPT_WHOLE.split(text) if _SIGN_OF_WHOLE.search(text) else [text]
        ):
            if number % 2:
                tokens.append(part)
            elif self.split_characters:
                tokens += [word for piece in _HAN.split(part) for word in self._words(piece)]
            else:
                tokens += self._words(part)
        return tokens

    def _words(self, text: str) -> list[str]:
        words = list(WordBreaker(text, "")) if text else []
        if self.language in ELIDING:
            return [part for word in words for part in without_elision(word)]
        return whole_syllables(words, each_apart=self.language in BY_SYLLABLE)

    @cached_property
    def _letters(self) -> dict[int, str]:
        # Editors curl apostrophes unasked, so to declare one is to declare both.
        apostrophes = "'’" if {"'", "’"} & set(self.word_characters) else ""
        return dict.fromkeys(map(ord, self.word_characters + apostrophes), _A_LETTER)
