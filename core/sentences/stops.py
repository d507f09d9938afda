"""The places where a sentence may end: a stop, with the quotation marks that close after it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from icu4py.breakers import SentenceBreaker

from wordweft.core.words.identity import GREEK

# ICU knows which signs end a sentence, but for these.
_ALSO_STOPS = "…׃།༎༏༐༑\u037e"
_NO_STOPS = "၊"  # the Burmese comma
# What keyboards make do with: for the Greek, Armenian, Ethiopic and Indic stops.
_MAKESHIFTS = (
    rf";(?<=[{GREEK}];)|;(?<=[{GREEK}] ;)|:(?<=[\u0531-\u0587]:)|:(?<=[\u0531-\u0587]»:)"
    r"|፡፡|::(?<=[\u1200-\u137c]::)|\|(?<=[\u0900-\u0dff]\|)|\|(?<=[\u0900-\u0dff] \|)"
)
_VERSE_NUMBER = r"(?:(?<=[।॥]) ?[\d.]{1,9} ?[।॥]++)?+"
_CLOSING = "”’)\\]}」』）】》〉〕］｣"
_UNSEEN = "\u200b\u200e\u200f\u061c\u202c\u2069"
_NOTE = r"\[\d{1,3}\]|[⁰¹²³⁴-⁹*]"
_BEFORE_SPACE = re.compile(rf"(?:[{_CLOSING}{_UNSEEN}\"'“‘«»‹›_]|{_NOTE}){{1,12}}+(?=[\s,;:]|$)")
_BEFORE_TEXT = re.compile(rf"[{_CLOSING}»{_UNSEEN}]*+")
_APART = re.compile(r"\s(''|[”’)\]»«›‹“\"'])(?=[\s,;:.]|$)")
_STRAY_STOP = re.compile(r" ?(?:\.(?=\s[^.]|$)|。)")  # as after (Why?)
_NEXT_WORD = re.compile(r"(\s*+)[^\w,;:，、；：،]{0,12}+(\w{1,30}+\.?|[,;:，、；：،]|)")
_LEADING = "\"'“”‘’„‚«»‹›([{¿¡—–-*_"
_LONGEST_WORD = 30


class Stop(NamedTuple):
    start: int
    end: int  # after any closing marks
    mark: str  # such as "." or "?!"
    previous: str  # the word before `word`
    word: str  # that it is written against, if any
    following: str  # the next word with any period after it, or a comma or the like
    is_spaced: bool


class StopFinder:
    def __init__(self, text: str) -> None:
        """`text` shows which signs are in use, and which way its quotation marks face."""
        signs = re.escape("".join(sorted(filter(_is_stop, {".", *text}))))
        self._stop = re.compile(
            rf"(?=[{signs};:፡|])(?:[{signs}]|{_MAKESHIFTS})(?:\s?[{signs}]|\|)*+{_VERSE_NUMBER}"
        )
        opens_right = 0 <= text.find("»") < text.find("«")  # »German«, and not «French»
        self._openers = ("»›" if opens_right else "«‹") + "“" * ("„" not in text)

    def stops(self, text: str) -> Iterator[Stop]:
        quotes, end = _StraightQuotes(text), 0
        for found in self._stop.finditer(text):
            start = found.start()
            if start < end:
                continue
            end = self._closed(text, found.end(), quotes)
            after = _NEXT_WORD.match(text, end)
            assert after
            *_, previous, word = ("", *text[max(start - _LONGEST_WORD, 0) : start].split(" "))
            word = word.rpartition("\xa0")[2].lstrip(_LEADING)
            yield Stop(start, end, found[0], previous, word, after[2], bool(after[1]))

    def _closed(self, text: str, end: int, quotes: "_StraightQuotes") -> int:
        if closing := _BEFORE_SPACE.match(text, end):
            end = closing.end()
        elif not text[end : end + 1].isspace():
            end += text.startswith('"', end) and quotes.is_open('"', end)
            closing = _BEFORE_TEXT.match(text, end)
            end = closing.end() if closing else end
        while (apart := _APART.match(text, end)) and apart[1] not in self._openers:
            if apart[1] in "\"'" and not quotes.is_open(apart[1], apart.start(1)):
                break
            end = apart.end()
        stray = _STRAY_STOP.match(text, end)
        return stray.end() if stray else end


class _StraightQuotes:
    """These face no way, so only counting tells whether one closes. Places are asked in order."""

    _MARKS = {'"': re.compile('"'), "'": re.compile(r"(?<!\S)'(?=\s)")}  # noqa: RUF012

    def __init__(self, text: str) -> None:
        self._text = text
        self._counted: dict[str, tuple[int, int]] = {}

    def is_open(self, mark: str, at: int) -> bool:
        done, count = self._counted.get(mark, (0, 0))
        count += len(self._MARKS[mark].findall(self._text, done, at))
        self._counted[mark] = at, count
        return count % 2 == 1


def _is_stop(sign: str) -> bool:
    if sign in _ALSO_STOPS:
        return True
    is_punctuation = unicodedata.category(sign) == "Po" and sign not in _NO_STOPS
    return is_punctuation and len(list(SentenceBreaker(f"a{sign} A", ""))) > 1
