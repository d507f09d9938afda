r"""Plain queries: a word, a phrase or a pattern in one language. `cql.py` reads the others.

Spaces separate terms, which must follow one another. In a term, `*` stands for any letters of
one word and `?` for one letter; a `?` alone is the question mark, and `\*`, `\?` and `\\` are
those signs themselves. A term may also span tokens, as `机器学习`, `l'homme` and `yes,` do.
Chinese is found in either script.
"""

import fnmatch
import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, Positions
from wordweft.core.kernel import kernel
from wordweft.core.messages import InputError
from wordweft.core.search.index import SideIndex
from wordweft.core.words.orthography import NO_BREAK, SPACES, UNSPACED

LONGEST_QUERY = 1_000  # characters
_SIGN = re.compile(r"\\[*?\\]|.", re.DOTALL)


class Spans(NamedTuple):
    """Runs of tokens: positions from `starts` up to `stops`, in `rows`."""

    rows: Ids
    starts: Ids
    stops: Ids

    def take(self, chosen: np.ndarray) -> "Spans":
        return Spans(*(column[chosen] for column in self))


def literal(word: str) -> str:
    """The query that finds this very word."""
    return word if word == "?" else re.sub(r"[*?\\]", r"\\\g<0>", word)


def refuse_too_long(text: str) -> None:
    if len(text) > LONGEST_QUERY:
        raise InputError(f"A search can be {LONGEST_QUERY:,} characters long at most. Shorten it.")


def automaton(index: SideIndex, text: str) -> Positions:
    """`steps[state, form]` is the state after reading that form, or 0 if it does not fit.

    A state is the number of the query's signs read so far, and `len(steps)` is a whole match.
    """
    refuse_too_long(text)
    index, text = index.in_script_of(text)
    terms = [_SIGN.findall(term) for term in _terms(index, text)]
    if len(terms) > 1 and terms[-1][-1] == "?" and "".join(terms[-1][:-1]) in index.forms_of:
        terms[-1][-1] = r"\?"  # "are you?" asks a question, and must not find "are your"
    steps = np.zeros((max(sum(map(len, terms)), 1), len(index.side.forms)), np.int16)
    state = 0
    for signs in terms:
        for start, stop, word in _pieces(index, "".join(sign[-1] for sign in signs)):
            steps[state + start, index.forms_of[word]] = state + stop
        if signs != ["?"] and ("*" in signs or "?" in signs):
            steps[state, _forms_like(index, signs)] = state + len(signs)
        state += len(signs)
    words = ["".join(sign[-1] for sign in signs) for signs in terms]
    for first, last in combinations(range(len(terms)), 2):  # tokens that the user joined
        if forms := index.forms_of.get(index.fold(NO_BREAK.join(words[first : last + 1]))):
            steps[sum(map(len, terms[:first])), forms] = sum(map(len, terms[: last + 1]))
    return steps


def find(index: SideIndex, steps: Positions, shard: tuple[int, int]) -> Spans:
    """Every match in a run of rows, in the corpus's order."""
    side, (start, stop) = index.side, shard
    found = np.empty((3, side.offsets[stop] - side.offsets[start]), np.int32)
    count = _scan(side.form_ids, side.offsets, start, stop, steps, found)
    return Spans(*found[:, :count].copy())


def _terms(index: SideIndex, text: str) -> Iterator[str]:
    """Folded. A no-break space or the like separates terms, unless it is inside a token."""
    for term in text.split(" "):
        inside_token = index.fold(_SIGN.sub(lambda sign: sign[0][-1], term)) in index.forms_of
        yield from map(index.fold, [term] if inside_token else filter(None, SPACES.split(term)))


def _pieces(index: SideIndex, term: str) -> Iterator[tuple[int, int, str]]:
    """The words that the term may be made of, with their places in it."""
    if term in index.forms_of and not UNSPACED.search(term) and "'" not in term:
        yield 0, len(term), term  # "into" must not find "in to"
        return
    for start in range(len(term)):
        for stop in range(start + 1, len(term) + 1):
            if term[start:stop] in index.forms_of:
                yield start, stop, term[start:stop]


def _forms_like(index: SideIndex, signs: list[str]) -> list[int]:
    pattern = "".join(f"[{s[-1]}]" if s in ("[", r"\*", r"\?") else s[-1] for s in signs)
    fits = re.compile(fnmatch.translate(pattern)).match
    return [form for word in filter(fits, index.forms_of) for form in index.forms_of[word]]


@kernel
def _scan(forms: Ids, offsets: Longs, start: int, stop: int, steps: Positions, found: Ids) -> int:
    count, row, opening, openers = 0, start, steps[0], np.uint64(0)
    base = np.uint64(offsets[start])  # unsigned: no test for wrapping
    for place in range(np.uint64(offsets[stop]) - base):
        found[2, openers] = place  # with no branch, which a common word would make hard to guess
        openers += np.uint64(opening[np.uint32(forms[base + place])] != 0)
    for opener in range(openers):
        first = offsets[start] + found[2, opener]
        state = opening[np.uint32(forms[np.uint64(first)])]
        while offsets[row + 1] <= first:
            row += 1
        token = first + 1
        while 0 < state < len(steps) and token < offsets[row + 1]:
            state = steps[state, forms[token]]
            token += 1
        if state == len(steps):
            found[0, count] = row
            found[1, count] = first - offsets[row]
            found[2, count] = token - offsets[row]
            count += 1
    return count
