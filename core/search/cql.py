r"""Read the bracket notation of the Corpus Query Language, as CQP and Sketch Engine have it.

    query     = pattern {":" ("has" | "linked" | "source" | "target") ["!"] pattern}
    pattern   = sequence {"|" sequence}
    sequence  = {(words | value | ["!"] "[" [test] "]" | "(" pattern ")") [repetition]}
    test      = layer ("=" | "!=" | "==" | "!==") value, joined by "&", "|", "!" and parentheses

Bare words are a plain query (`query.py`), in which `\` makes any sign plain text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal, NoReturn, TypeVar

from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.messages import InputError

WORD: Final = "word"
MOST_REPEATS: Final = 100
DEEPEST: Final = 40
SHOWN: Final = 20  # characters, on each hand of a mistake

_KEYWORD = r"(?i::!?(?:has|linked|source|target)\b)"
_SIGNS = re.compile(rf'[|｜\["]|(?<=\S)\s*{_KEYWORD}')
_LETTERS = rf'(?:\\.|(?!{_KEYWORD}|!["\[])[^\s\\\[\](){{}}|"])++'
_WORDS = re.compile(rf"{_LETTERS}(?:\s+{_LETTERS}(?!\{{))*")
_IN_QUOTES = r'"((?:\\.|[^\\"])*)"'
_VALUE = re.compile(
    rf"""{_IN_QUOTES}|'((?:\\.|[^\\'])*)'|[“„«]([^“”»]*)[”“»]|([^\s\]()&|"'“„«%]+)"""
)
_SENTENCE = re.compile(r'(?<=[\]")}])\s*(?:within\s+(?:s|<\s*s\s*/?>))?\s*;?\s*$')


@dataclass(frozen=True)
class Test:
    """That a token's value in a layer fits a regular expression."""

    layer: str
    value: str
    flags: str  # c ignores case, d ignores accents, l takes the value as plain text
    at: int  # its place in the query


@dataclass(frozen=True)
class Logic:
    operator: Literal["&", "|", "!"]  # with no operands, & is any token
    operands: tuple["Test | Logic", ...]


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Row:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


Token = Test | Logic
Pattern = Token | Words | Row | Either | Repeat
_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Condition:
    """On the other side: that the pair has the pattern, or that the match is linked to it."""

    pattern: Pattern
    linked: bool
    negated: bool


@dataclass(frozen=True)
class Query:
    text: str
    pattern: Pattern
    conditions: tuple[Condition, ...]
    side: SideName | None  # the only one to search, if a condition names the other


def looks_like_cql(text: str) -> bool:
    return len(text.strip()) > 1 and bool(_SIGNS.search(text))


def is_cql(text: str) -> bool:
    try:
        return looks_like_cql(text) and bool(parse(text))
    except InputError:
        return False


def mistake(text: str, at: int, problem: str) -> InputError:
    before = "…" * (at > SHOWN) + text[max(at - SHOWN, 0) : at]
    after = text[at : at + SHOWN] + "…" * (len(text) > at + SHOWN)
    place = f"at character {at + 1}" if at < len(text) else "at its end"
    return InputError(f"The query has a mistake {place} ({before}▸{after}). {problem}")


def parse(text: str) -> Query:
    text = _SENTENCE.sub("", text)  # a match never leaves its sentence anyway
    return _Parser(text.replace("｜", "|")).query()  # as a Chinese keyboard types it


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth = text, 0, 0

    def query(self) -> Query:
        pattern, conditions, side = self.pattern(), [], None
        while keyword := self.take(_KEYWORD):
            name = keyword[0].lstrip(":!").lower()
            side = next((own for other, own in OTHER_SIDE.items() if other == name), side)
            negated = ("!" in keyword[0]) != bool(self.take("!"))
            conditions.append(Condition(self.pattern(), name == "linked", negated))
        if self.sees("."):
            sign = self.text[self.at]
            self.fail(f"{sign} does not belong here. For the sign itself, write \\{sign}.")
        return Query(self.text, pattern, tuple(conditions), side)

    def pattern(self) -> Pattern:
        parts = self.separated(self.sequence, r"\|")
        return Either(parts) if parts[1:] else parts[0]

    def sequence(self) -> Pattern:
        parts = []
        while (part := self.element()) is not None:
            parts.append(self.repeated(part))
        if not parts:
            self.fail("A word, or a token in [ ], is missing here.")
        return Row(tuple(parts)) if parts[1:] else parts[0]

    def element(self) -> Pattern | None:
        if self.take(r'!(?=["\[])'):
            return Logic("!", (self.token(),))
        if self.sees(r"\["):
            return self.token()
        if self.sees('"'):
            test = self.value(WORD)
            # It may then be a phrase, or Chinese that is split otherwise.
            is_plain = not test.flags and re.fullmatch(r"[\w' ’-]+", test.value)
            return Words(test.value) if is_plain and test.value == test.value.lower() else test
        if self.take(r"\("):
            return self.enclosed(self.pattern)
        if self.sees(r"(within|containing)\s*<"):
            self.fail("Structures cannot be searched. Narrow the corpus instead (--where).")
        follows_token = self.text[: self.at].rstrip().endswith(("]", '"', ")"))
        if follows_token and self.sees(r":\w") and not self.sees(_KEYWORD):
            self.fail("A condition begins with :has or :linked.")
        words = self.take(_WORDS)
        return words and Words(re.sub(r"\\([*?\\])|\\(.)", lambda m: m[2] or m[0], words[0]))

    def repeated(self, part: Pattern) -> Pattern:
        # After a space, * and ? are plain wildcards.
        if (sign := self.text[self.at : self.at + 1]) in ("?", "*", "+"):
            self.at += 1
            return Repeat(part, int(sign == "+"), 1 if sign == "?" else None)
        if not self.sees(r"\{"):
            return part
        at, bounds = self.at, self.take(r"\{\s*(?=,?\s*\d)(\d*)\s*(,?)\s*(\d*)\s*\}")
        if not bounds or (bounds[3] and not bounds[2]):
            self.fail("Write a repetition as {2} or {0,3}.", at)
        least = int(bounds[1] or 0)
        most = int(bounds[3]) if bounds[3] else None if bounds[2] else least
        if most is not None and most < least:
            self.fail("The smaller number comes first.", at)
        if max(least, most or 0) > MOST_REPEATS:
            self.fail(f"A part can be repeated {MOST_REPEATS} times at most.", at)
        return Repeat(part, least, most)

    def token(self) -> Token:
        if not self.take(r"\["):
            return self.value(WORD)
        test = Logic("&", ()) if self.sees(r"\]") else self.any_of()
        if not self.take(r"\]"):
            self.fail("A ] is missing, or an & or | between two tests.")
        return test

    def any_of(self) -> Token:
        parts = self.separated(self.all_of, r"\|")
        return Logic("|", parts) if parts[1:] else parts[0]

    def all_of(self) -> Token:
        parts = self.separated(self.test, "&")
        return Logic("&", parts) if parts[1:] else parts[0]

    def test(self) -> Token:
        negated = bool(self.take("!"))
        if self.take(r"\("):
            test = self.enclosed(self.any_of)
        elif self.sees("[\"'“„«]"):
            test = self.value(WORD)
        else:
            if not (start := self.take(r"([^\s\[\]()&|!=\"]+)\s*(!?)(==?)")):
                self.fail('Write a test as layer="value", such as [word="should"].')
            test = self.value(start[1], "l" * (start[3] == "=="), start.start())
            negated ^= bool(start[2])
        return Logic("!", (test,)) if negated else test

    def value(self, layer: str, flags: str = "", at: int | None = None) -> Test:
        at = self.at if at is None else at
        if not (value := self.take(_VALUE)):
            opened = self.sees("[\"'“„«]")
            self.fail("This quotation mark is not closed." if opened else "A value is missing.")
        if given := self.take(r"%(\w*)"):
            if not given[1] or set(given[1]) - set("cdl"):
                self.fail("The flags are %c, %d and %l.", given.start())
            flags += given[1]
        return Test(layer, value[value.lastindex or 0], flags, at)

    def enclosed(self, read: Callable[[], _Part]) -> _Part:
        opening, self.depth = self.at - 1, self.depth + 1
        if self.depth > DEEPEST:
            self.fail("There are too many parentheses inside one another.", opening)
        part, self.depth = read(), self.depth - 1
        if not self.take(r"\)"):
            self.fail("This ( is not closed.", opening)
        return part

    def separated(self, read: Callable[[], _Part], sign: str) -> tuple[_Part, ...]:
        parts = [read()]
        while self.take(sign):
            parts.append(read())
        return tuple(parts)

    def sees(self, what: str | re.Pattern[str]) -> re.Match[str] | None:
        """What comes next, after any spaces. A look that fails leaves those unread."""
        start = len(self.text) - len(self.text[self.at :].lstrip())
        if found := re.compile(what).match(self.text, start):
            self.at = start
        return found

    def take(self, what: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(what):
            self.at = found.end()
        return found

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        self.sees("")
        raise mistake(self.text, self.at if at is None else at, problem)
