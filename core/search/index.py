"""What searching needs to know of a corpus, whatever its links.

It covers the vocabularies only. The tokens are scanned anew for each query, which is quick
enough that lists of each word's places would not repay their memory.
"""

import heapq
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.annotations import Layer
from wordweft.core.corpus.corpus import Corpus, Side, SideName
from wordweft.core.links.links import Links
from wordweft.core.search.cql import Query
from wordweft.core.search.scripts import respelling
from wordweft.core.words.identity import capitals, key, unmarked
from wordweft.core.work import Progress, Work, portion

TOKENS_PER_SHARD = 500_000
WORDS_PER_STEP = 10_000
COMPARED_WORDS = 20_000  # the commonest, in the search for a like spelling
STAGE = "Indexing words"


class FormsOf(Mapping[str, list[int]]):
    """The forms of each folded spelling. To make a list for every word would take too long."""

    def __init__(self, side: Side) -> None:
        self._words, self._others = side.id_of.by_key, dict[str, list[int]]()
        self._forms, self._bounds = _by_word(side)
        keys = side.id_of.keys_in_order
        for word, spelling in enumerate(keys) if len(self._words) < len(keys) else ():
            if self._words[spelling] != word:
                self._others.setdefault(spelling, []).extend(self._of_word(word))
        for form, word in _spelt_otherwise(side):
            if (spelling := side.id_of.folded(side.forms[form])) != keys[word]:
                self._others.setdefault(spelling, []).append(form)
        self._strangers = [spelling for spelling in self._others if spelling not in self._words]

    def __len__(self) -> int:
        return len(self._words) + len(self._strangers)

    def __iter__(self) -> Iterator[str]:
        return chain(self._words, self._strangers)

    def __getitem__(self, spelling: str) -> list[int]:
        if spelling not in self._words:
            return self._others[spelling]
        return self._of_word(self._words[spelling]) + self._others.get(spelling, [])

    def __contains__(self, spelling: object) -> bool:
        return spelling in self._words or spelling in self._others

    def _of_word(self, word: int) -> list[int]:
        return self._forms[self._bounds[word] : self._bounds[word + 1]].tolist()


@dataclass(frozen=True, eq=False)
class SideIndex:
    side: Side
    forms_of: Mapping[str, list[int]]  # by word and, where words are lemmas, by spelling too
    shards: list[tuple[int, int]]  # runs of rows
    is_loose: bool = False

    def fold(self, term: str) -> str:
        """A word, or a part or pattern of one, as `forms_of` would have it."""
        folded = self.side.id_of.folded(unicodedata.normalize("NFC", term))
        if folded in self.forms_of or self.side.id_of.keeps_case:
            return folded
        return capitals(term) if capitals(term) in self.forms_of else folded

    @cached_property
    def loose(self) -> Self:
        """For when nothing matches exactly: a word is also found without its accents or points."""
        if self.is_loose:
            return self
        forms_of = dict(self.forms_of)
        for spelling, forms in self.forms_of.items():
            if (bare := unmarked(spelling)) != spelling:
                forms_of[bare] = forms_of.get(bare, []) + forms
        for number, form in enumerate(self.side.forms):
            if form.isupper() and len(form) > 1:  # STRASSE may be the Straße that is asked for
                forms_of[key(form)] = [*forms_of.get(key(form), []), number]
        return replace(self, forms_of=forms_of, is_loose=True)

    @cached_property
    def spellings(self) -> list[str]:
        """Each form's key, in the case that it was typed in."""
        return list(map(key, self.side.forms))

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset("".join(self.forms_of))

    def in_script_of(self, query: str) -> tuple[Self, str]:
        """Both, spelt alike wherever a Chinese word differs from the query only in its script."""
        if not (table := respelling(self.side, query)):
            return self, query
        forms_of: dict[str, list[int]] = {}
        for spelling, forms in self.forms_of.items():
            forms_of.setdefault(spelling.translate(table), []).extend(forms)
        return replace(self, forms_of=forms_of), query.translate(table)

    def suggestions(self, text: str, most: int = 10) -> list[str]:
        """The commonest words that begin with the text, then those that hold it."""
        table, words = respelling(self.side, text), self.side.words
        part = self.fold(text.strip()).translate(table)
        beginning = (word for word in words if key(word).translate(table).startswith(part))
        holding = (word for word in words if key(word).translate(table).find(part) > 0)
        return list(islice(chain(beginning, holding), most))

    def spelled_like(self, text: str, most: int = 6) -> list[str]:
        """Words that the text may be a misspelling of, commonest first."""
        close = get_close_matches(self.fold(text), self.side.words[:COMPARED_WORDS], most, 0.7)
        return sorted(close, key=self.side.words.index)


class WordClasses(NamedTuple):
    of_word: Ids  # numbered as users see them; -1 for a word that has none
    names: Mapping[int, str]
    word_of_form: Ids  # the searched side's own words may be groups of these


@dataclass(frozen=True, eq=False)
class CorpusIndex:
    """With whatever else of a project a query may ask about. Each is read only if one does."""

    corpus: Corpus
    source: SideIndex
    target: SideIndex
    layers: tuple[Layer, ...] = ()
    classes: Callable[[SideName], WordClasses] | None = None
    links: Callable[[int, int], Links] | None = None  # of a run of rows
    readings: dict[str, Query | None] = field(default_factory=dict)  # to tell may take a scan

    def side(self, name: SideName) -> SideIndex:
        return self.source if name == "source" else self.target

    @property
    def loose(self) -> Self:
        return replace(self, source=self.source.loose, target=self.target.loose)


_in_use: WeakValueDictionary[Side, SideIndex] = WeakValueDictionary()
_sorted: WeakKeyDictionary[Side, Ids] = WeakKeyDictionary()


def build_index(corpus: Corpus) -> Work[CorpusIndex]:
    """While anything holds a corpus's index, its sides are not indexed again."""
    source = yield from portion(_index_side(corpus.source), 0, 0.5)
    target = yield from portion(_index_side(corpus.target), 0.5, 1)
    return CorpusIndex(corpus, source, target)


def _index_side(side: Side) -> Work[SideIndex]:
    if held := _in_use.get(side):
        return held
    yield Progress(STAGE, 0)
    starts = np.searchsorted(side.offsets, np.arange(0, side.offsets[-1], TOKENS_PER_SHARD))
    index = SideIndex(side, FormsOf(side), list(pairwise(sorted({0, *starts.tolist(), len(side)}))))
    return _in_use.setdefault(side, index)


def forms_by_word(side: Side) -> list[list[int]]:
    forms, bounds = (array.tolist() for array in _by_word(side))
    return [forms[start:stop] for start, stop in pairwise(bounds)]


def _by_word(side: Side) -> tuple[Longs, Longs]:
    """The forms in the order of their words, and where each word's begin."""
    sizes = np.bincount(side.word_of_form + 1, minlength=len(side.words) + 1)
    return np.argsort(side.word_of_form, kind="stable"), np.cumsum(sizes)


def _spelt_otherwise(side: Side) -> Iterator[tuple[int, int]]:
    """The forms that may not fold to their word, each with it. Turkish has two small Is."""
    words, keeps_case = np.array((*side.words, ""), object), side.id_of.keeps_case
    differing = np.array(side.forms, object) != words[side.word_of_form]
    forms = np.flatnonzero(differing & (side.word_of_form >= 0))
    for form, word in zip(forms.tolist(), side.word_of_form[forms].tolist(), strict=True):
        typed = side.forms[form]
        if keeps_case or typed.lower() != side.words[word] or "I" in typed or "İ" in typed:
            yield form, word


def alphabetical(side: Side) -> Ids:
    """Each word's place in alphabetical order. Slow the first time."""
    if side not in _sorted:
        _sorted[side] = _alphabetical(side.words)
    return _sorted[side]


def _alphabetical(words: tuple[str, ...]) -> Ids:
    """Sorted in runs and merged, since one long sort would hold up every other thread."""
    runs = []
    for start in range(0, len(words), WORDS_PER_STEP):
        run = enumerate(words[start : start + WORDS_PER_STEP], start)
        runs.append(sorted((unmarked(word.lower()), word, number) for number, word in run))
    places = np.empty(len(words), np.int32)
    places[[number for _, _, number in heapq.merge(*runs)]] = np.arange(len(words))
    return places
