"""Word lists: what the user says is one word, however the tokeniser would cut it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Self
from unicodedata import category

from wordweft.core.words.chinese import HAN_RUN, simplified_letter
from wordweft.core.words.identity import token_key
from wordweft.core.words.orthography import NO_BREAK, SPACES, UNSPACED

_LETTERS = re.compile(rf"(?:(?!{UNSPACED.pattern})\w)+|\S")
_LEADING = "เแโใไເແໂໃໄ\u1039\u17d2"  # vowels written first, and the signs that stack a consonant
_TRAILING = "ะาำๅະາຳーゃゅょっャュョッァィゥェォ"  # letters that cannot begin a syllable


@dataclass(frozen=True, repr=False)
class WordList:
    entries: tuple[str, ...] = ()  # folded, in order, and with one plain space for each gap

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        return cls(tuple(sorted(set(filter(None, map(_entry, words))))))

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,}>"

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, word: str) -> bool:
        return self.first_from(entry := _entry(word)) == entry

    def first_from(self, text: str) -> str:
        """The first entry that is not before the text: one that begins with it, if any does."""
        at = bisect_left(self.entries, text)
        return self.entries[at] if at < len(self.entries) else ""

    @cached_property
    def gaps(self) -> set[tuple[str, str]]:
        """What stands before and after each space in an entry, as `edges` gives it."""
        parts = (map(edges, entry.split(" ")) for entry in self.entries if " " in entry)
        return {(before[1], after[0]) for each in parts for before, after in pairwise(each)}


def edges(run: str) -> tuple[str, str]:
    """Its first and last letters or signs, which show whether an entry may span a space by it."""
    parts = _LETTERS.findall(_entry(run)) or [""]
    return parts[0], parts[-1]


def with_listed(
    pieces: Sequence[list[str]], lists: Sequence[WordList], is_guess: Callable[[str], bool]
) -> list[str]:
    """The tokens of text between gaps, with each listed word as one: the first, then the longest.

    Where words are not spaced, a listed word may begin or end inside a token.
    """
    units, homes = list[str](), list[str]()  # each unit, and the token that it continues
    for piece in pieces:
        for token in piece:
            first, *rest = _units(token)
            units += first, *rest
            homes += "", *[token] * len(rest)
        if piece:
            units.append(NO_BREAK)
            homes.append("")
    folded = list(map(_folded, units))

    def gives_way(at: int, size: int) -> bool:
        """Text has many words by chance: 研究生命 is 研究 生命, even if 研究生 is listed."""
        home = homes[at]
        weak = not home or len(home) + 1 < size or is_guess(home)
        return weak and not (home and any(home in each for each in lists))

    tokens, at, is_open = list[str](), 0, False
    while at < len(units):
        stop = 0
        for each in lists:
            for end, size in _matches(each, folded, at):
                if end > stop and gives_way(at, size) and gives_way(end, size):
                    stop = end
        if stop:
            tokens.append("".join(units[at:stop]))
        elif homes[at] and is_open:
            tokens[-1] += units[at]
        elif units[at] != NO_BREAK:
            tokens.append(units[at])
        at, is_open = stop or at + 1, not stop
    return tokens


def _matches(words: WordList, units: list[str], start: int) -> Iterator[tuple[int, int]]:
    """Where each entry that begins there stops, and its length. One unit is a word already."""
    text = units[start]
    for stop in range(start + 2, len(units)):  # the last unit is a gap
        text += units[stop - 1]
        entry = words.first_from(text)
        if not entry.startswith(text):
            return
        if entry == text:
            yield stop, len(text)


@lru_cache(1 << 16)
def _units(token: str) -> tuple[str, ...]:
    """The token in the least pieces that a listed word can take."""
    cuts = [
        at
        for at, (before, after) in enumerate(pairwise(token), 1)
        if UNSPACED.match(before) and UNSPACED.match(after)
        if before not in _LEADING and after not in _TRAILING and category(after)[0] == "L"
    ]
    return tuple(token[a:b] for a, b in pairwise((0, *cuts, len(token))))


@lru_cache(1 << 16)
def _folded(text: str) -> str:
    """Without case, and in one Chinese script."""
    if text == NO_BREAK:
        return " "
    text = token_key(text)
    return "".join(map(simplified_letter, text)) if HAN_RUN.search(text) else text


def _entry(word: str) -> str:
    return " ".join(map(_folded, filter(None, SPACES.split(word))))
