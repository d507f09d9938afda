"""Joining wrapped lines. The document's own words tell which end-of-line hyphens are true."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordweft.core.words.orthography import UNSPACED

SOFT_HYPHEN = "\xad"
_HYPHENS = "-\u2010\u2011"
_CLOSERS = "\"'”’“‘»«›‹)]）」』》】*_⁰¹²³⁴⁵⁶⁷⁸⁹ \u200e\u200f"
_STOPS = tuple(".!?…:;|。！？：；．؟؛۔।॥։።፧။។།׃")
# Han, kana and their punctuation take no space beside anything; Thai does beside Latin.
HAN = re.compile(
    "[\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff]"
)
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])++"
_WORD = re.compile(f"{_LETTERS}(?:-{_LETTERS})*+")
_PART = re.compile(_LETTERS)
_LONGEST = 60  # characters of a line's end in which its last word is sought
_NEVER_HYPHENATED = re.compile(f"[\u0590-\u08ff\uac00-\ud7af]|{UNSPACED.pattern}")
# Before these a hyphen stands for the rest of a compound: Ein- und Ausgang.
_CONJUNCTIONS = frozenset(["und", "oder", "sowie", "bzw", "és", "vagy", "och", "og", "eller"])
_OR_SYLLABLES = frozenset(["and", "or", "to", "bis", "en", "of", "ja", "tai"])
_ALWAYS_JOINED_BY_HYPHEN = re.compile(r"well|self|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty")
_LONG_DIGRAPH = re.compile(r"(cs|gy|ly|ny|sz|ty|zs)-\1")
_FEW_HYPHENS = 0.04  # of the lines end in one where no word is ever divided
_MANY_LINES = 50


def is_finished(line: str) -> bool:
    """Whether it ends as a sentence or clause does."""
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def is_divided(line: str) -> bool:
    """Whether it ends in a hyphen, within a word."""
    return line.endswith((*_HYPHENS, SOFT_HYPHEN)) and line[-2:-1].isalpha()


def columns(text: str) -> int:
    """Its width in a font of fixed pitch."""
    if text.isascii():
        return len(text)
    return len(text) + len(HAN.findall(text)) - list(map(unicodedata.category, text)).count("Mn")


def at_line_breaks(text: str) -> list[str]:
    """Cut a paragraph at those of its typed line breaks that do not fall within a sentence."""
    parts: list[list[str]] = []
    last = ""
    for line in map(str.strip, text.split("\n")):
        goes_on = line[:1].islower() or last.endswith((",", "，", "、")) or columns(last) > 50
        if last and line and goes_on and not is_finished(last):
            parts[-1].append(line)
        elif line:
            parts.append([line])
        last = line
    return ["\n".join(part) for part in parts]


def unwrapped(paragraphs: Sequence[str]) -> list[str]:
    """Each paragraph on one line."""
    lines = [[line for line in text.split("\n") if line.strip()] for text in paragraphs]
    hyphens = _Hyphens(lines) if any(len(each) > 1 for each in lines) else None
    return [
        "".join([*map(hyphens.joined, each, each[1:]), *each[-1:]] if hyphens else each)
        for each in lines
    ]


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """The word that a hyphen divides between two lines."""
    if not line.endswith(tuple(_HYPHENS)):
        return None
    left, right = _PART.match(line[-2:-_LONGEST:-1]), _PART.match(following)
    return (left[0][::-1], right[0]) if left and right else None


class _Hyphens:
    def __init__(self, paragraphs: list[list[str]]) -> None:
        spelled: Counter[str] = Counter()
        divided: list[tuple[str, str]] = []
        for lines in paragraphs:
            spelled.update(_WORD.findall(_folded(" ".join(lines))))
            halves = filter(None, map(_halves, map(str.rstrip, lines), lines[1:]))
            divided += [(_folded(left), _folded(right)) for left, right in halves]
        self._words: Counter[str] = Counter()
        self._compounds: Counter[tuple[str, str]] = Counter()
        for word, count in spelled.items():
            parts = word.split("-")
            self._words.update(dict.fromkeys(parts, count))
            self._compounds.update(dict.fromkeys(pairwise(parts), count))
        self._words.subtract(half for halves in divided for half in halves)
        self._firsts = Counter(left for left, _ in self._compounds)
        self._lasts = Counter(right for _, right in self._compounds)

        closed = [halves for halves in divided if self._words["".join(halves)] > 0]
        ends = sum(len(lines) - 1 for lines in paragraphs if lines)
        self._divides = (
            ends < _MANY_LINES
            or len(divided) > _FEW_HYPHENS * ends
            or 5 * len(closed) > len(divided)
        )
        # English writes two words as one less often than German does.
        self._closes_compounds = sum(self._are_words(*halves) for halves in closed) > 3 * sum(
            self._are_words(*halves) for halves in divided if self._compounds[halves]
        )

    def joined(self, line: str, following: str) -> str:
        """The line, ending as it must for the following one to be added."""
        spaced, line = line.endswith(" "), line.rstrip()
        if line.endswith(SOFT_HYPHEN):
            return line
        if halves := _halves(line, following):
            if self._words["és"] and _LONG_DIGRAPH.fullmatch(line[-3:] + following[:2]):
                return line[:-2]  # Hungarian divides asszony as asz-szony
            return line[:-1] + self._joint(*halves, following)
        if is_divided(line) and following.startswith("-"):  # repeated, as in Portuguese
            return line[:-1]
        if HAN.search(line.rstrip("”’…—")[-1:] + following[0]):
            around = line[-_LONGEST:] + following[:_LONGEST]
            return line + " " * (
                5 * len(HAN.findall(around)) < len(around) and around.count(" ") > 5
            )
        if UNSPACED.match(line[-1]) and UNSPACED.match(following):
            return line + " " * spaced
        is_tight = line.endswith(("—", "–", "/", "־", *_HYPHENS)) and line[-2:-1].strip(" -")
        return line if is_tight or re.match(r"—\w", following) else line + " "

    def _joint(self, first: str, last: str, following: str) -> str:
        left, right = _folded(first), _folded(last)
        closed, hyphenated = self._words[left + right], self._compounds[left, right]
        if closed > 0 or hyphenated:
            return "" if closed >= hyphenated else "-"
        next_word = following[len(last) :].split(maxsplit=1)[:1]
        if following[len(last) : len(last) + 1] in ("", " ", ".") and (
            last in _CONJUNCTIONS
            or (last in _OR_SYLLABLES and ("-" in "".join(next_word) or not self._divides))
        ):
            return "- "
        is_true = (
            not self._divides
            or first[-1].isdigit()
            or last[0].isdigit()
            or last[0].isupper() != (first.isupper() and len(first) > 1)
            or len(left) == 1
            or (
                following[len(last) :].startswith("-")
                and min(self._words[left], self._words[right]) > 0
            )
            or _NEVER_HYPHENATED.match(last)
            or (len(right) > 3 and _ALWAYS_JOINED_BY_HYPHEN.fullmatch(left))
            or (
                self._are_words(left, right)
                and (not self._closes_compounds or self._firsts[left] + self._lasts[right] > 1)
            )
        )
        return "-" if is_true else ""

    def _are_words(self, *halves: str) -> bool:
        return all(len(half) > 2 and self._words[half] > 0 for half in halves)


def _folded(text: str) -> str:
    return text.lower().replace(SOFT_HYPHEN, "").replace("\u2010", "-").replace("\u2011", "-")
