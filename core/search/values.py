"""Which values of a layer fit a test. This reads vocabularies, and never the tokens."""

import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Mask
from wordweft.core.corpus.annotations import HIDDEN, PART_OF_SPEECH
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import InputError
from wordweft.core.search.cql import WORD, Test, mistake
from wordweft.core.search.index import CorpusIndex, SideIndex
from wordweft.core.search.scripts import respelling
from wordweft.core.words.identity import key, unmarked

CLASS = "class"
ALIASES = {"pos": PART_OF_SPEECH, "tag": PART_OF_SPEECH, "lc": WORD}
PATIENCE = 5.0  # seconds for one regular expression on a vocabulary
MOST_UNROLLED = 20_000  # `regex` copies a part as often as it must repeat
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}]")
# With no group and at most one repetition, matching is linear, and needs no costly clock.
_MAY_BACKTRACK = re.compile(r"[({]|[*+?].*[*+?]", re.DOTALL)


class Fitting(NamedTuple):
    values: Mask
    of_token: Ids | None = None  # each token's value; None where the values are the side's forms


class Values:
    """The tests of one query."""

    def __init__(self, index: CorpusIndex, query: str) -> None:
        self._index, self._query = index, query

    def fitting(self, test: Test, side: SideName, loosely: bool) -> Fitting | None:
        """None if only the other side has the layer."""
        name, searched = self._layer_name(test), self._index.side(side)
        if name == CLASS:
            return Fitting(self._classes(test, side))
        if name == WORD:
            return Fitting(self._forms(test, searched, loosely))
        for layer in self._index.layers:
            if (layer.side, layer.name) == (side, name):
                values = list(map(key, layer.values))
                return Fitting(self._among(values, test, searched, loosely), layer.ids)
        return None

    def _layer_name(self, test: Test) -> str:
        own = [layer.name for layer in self._index.layers if layer.name not in HIDDEN]
        names = list(dict.fromkeys([WORD, *own, *[CLASS] * bool(self._index.classes)]))
        typed = {name.casefold().replace(" ", "_"): name for name in reversed(names)}
        wanted = test.layer.casefold()
        if found := typed.get(wanted) or typed.get(ALIASES.get(wanted, "")):
            return found
        if wanted == CLASS:
            raise self._mistake(test, "This project has no word classes yet.")
        choices = ", ".join(name.replace(" ", "_") for name in names)
        raise self._mistake(test, f"This corpus has no layer “{test.layer}”. It has: {choices}.")

    def _classes(self, test: Test, side: SideName) -> Mask:
        assert self._index.classes is not None
        (of_word, names, word_of_form), searched = self._index.classes(side), self._index.side(side)
        numbers = range(of_word.max(initial=0) + 1)
        # A name may hold signs, as "verbs + modals" does after a merge.
        named = [names.get(number, "").casefold() == test.value.casefold() for number in numbers]
        fits = np.array(named)
        for values in map(str, numbers), (names.get(number, "") for number in numbers):
            if not any(named):
                fits |= self._among(list(map(key, values)), test, searched, False)
        return np.append(fits, False)[np.append(of_word, -1)[word_of_form]]

    def _forms(self, test: Test, index: SideIndex, loosely: bool) -> Mask:
        side, words = index.side, _plain_values(test)
        in_doubt = loosely or "d" in test.flags or side.id_of.keeps_case
        if not words or in_doubt or respelling(side, test.value):
            return self._among(index.spellings, test, index, loosely)
        fits = np.zeros(len(side.forms), np.bool_)
        for word in words:  # by the index, which also holds the forms of a lemma
            spelt = key if _heeds_case(test, word) else side.id_of.folded
            for form in index.forms_of.get(index.fold(word), ()):
                fits[form] |= spelt(side.forms[form]) == spelt(word)
        return fits

    def _among(self, values: Sequence[str], test: Test, index: SideIndex, loosely: bool) -> Mask:
        import regex

        fits, words = np.zeros(len(values), np.bool_), _plain_values(test)
        if loosely or "d" in test.flags:
            values = list(map(unmarked, values))
        # Alternatives that need the same handling make one expression, and one pass.
        ways: dict[tuple[bool, tuple[tuple[int, str], ...]], list[str]] = {}
        for part in words or [test.value]:
            exact = _heeds_case(test, part) or (test.layer == WORD and _keeps_case(test, index))
            table = respelling(index.side, part)
            part = (unmarked(key(part)) if "d" in test.flags else key(part)).translate(table)
            escaped = regex.escape(part) if words else part
            ways.setdefault((exact, tuple(table.items())), []).append(escaped)
        if prod(map(_at_least_one, re.findall(r"\{\s*(\d+)", test.value))) > MOST_UNROLLED:
            raise self._mistake(test, "This regular expression has too many repetitions.")
        deadline = time.monotonic() + PATIENCE
        try:
            for (exact, respelt), parts in ways.items():
                flags, table = 0 if exact else regex.IGNORECASE | regex.FULLCASE, dict(respelt)
                matches = regex.compile("|".join(parts), flags).fullmatch
                if not words and _MAY_BACKTRACK.search(test.value):
                    matches = partial(_in_time, matches, deadline)
                spelt = (value.translate(table) for value in values) if table else values
                fits |= np.fromiter(map(bool, map(matches, spelt)), np.bool_, len(values))
        except (regex.error, ValueError, KeyError, OverflowError) as error:
            problem = f"This regular expression is wrong: {getattr(error, 'msg', error)}."
            raise self._mistake(
                test, f"{problem} A \\ before a sign makes it plain text."
            ) from None
        except (TimeoutError, MemoryError, RecursionError):
            raise self._mistake(
                test, "This regular expression takes too long. Simplify it."
            ) from None
        return fits

    def _mistake(self, test: Test, problem: str) -> InputError:
        return mistake(self._query, test.at, problem)


def _in_time(matches: Callable[..., object], deadline: float, value: str) -> object:
    return matches(value, timeout=max(deadline - time.monotonic(), 0))


def _plain_values(test: Test) -> list[str]:
    """Its alternatives, if none is more than plain text."""
    if "l" in test.flags:
        return [test.value]
    return [] if _SPECIAL.search(test.value) else test.value.split("|")


def _heeds_case(test: Test, value: str) -> bool:
    """Small letters find capitals too, as in a plain query. A capital asks for itself."""
    letters = re.sub(r"\\.", "", value)
    has_case = letters != letters.lower() or re.search(":(upper|lower):", letters)
    return bool(has_case) and "c" not in test.flags and test.layer != "lc"


def _keeps_case(test: Test, index: SideIndex) -> bool:
    return index.side.id_of.keeps_case and "c" not in test.flags


def _at_least_one(digits: str) -> int:
    return max(int(digits), 1)
