"""What searching needs to know of a corpus, whatever its links.

It covers the vocabularies only. The tokens are scanned anew for each query, which is quick
enough that lists of each word's places would not repay their memory.
"""

import heapq
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, islice
from weakref import WeakValueDictionary

import numpy as np

from wordweft.core.arrays import Ids, shards
from wordweft.core.corpus.corpus import Corpus, Side, SideName
from wordweft.core.work import Progress, Work, portion

TOKENS_PER_SHARD = 500_000
WORDS_PER_STEP = 10_000
COMPARED_WORDS = 20_000  # the commonest, in the search for a like spelling
STAGE = "Indexing words"


@dataclass(frozen=True, eq=False)
class SideIndex:
    side: Side
    keeps_case: bool
    forms_of: dict[str, list[int]]  # folded: by word and, where words are lemmas, by spelling too
    alphabetical: Ids  # each word's place in alphabetical order
    shards: list[tuple[int, int]]  # runs of rows

    def fold(self, text: str) -> str:
        """Text as it is compared: cased as this side's words are, and with one apostrophe."""
        text = text if self.keeps_case else text.lower()
        return unicodedata.normalize("NFC", text).replace("’", "'")

    def suggestions(self, text: str, most: int = 10) -> list[str]:
        """The commonest words that begin with the text, then those that hold it."""
        part, words = self.fold(text.strip()), self.side.words
        beginning = (word for word in words if word.startswith(part))
        holding = (word for word in words if word.find(part) > 0)
        return list(islice(chain(beginning, holding), most))

    def spelled_like(self, text: str, most: int = 6) -> list[str]:
        """Words that the text may be a misspelling of, commonest first."""
        close = get_close_matches(self.fold(text), self.side.words[:COMPARED_WORDS], most, 0.7)
        return sorted(close, key=self.side.words.index)


@dataclass(frozen=True, eq=False)
class CorpusIndex:
    corpus: Corpus
    source: SideIndex
    target: SideIndex

    def side(self, name: SideName) -> SideIndex:
        return self.source if name == "source" else self.target


_in_use: WeakValueDictionary[Corpus, CorpusIndex] = WeakValueDictionary()


def build_index(corpus: Corpus) -> Work[CorpusIndex]:
    """While anything holds a corpus's index, that one is given again."""
    if held := _in_use.get(corpus):
        return held
    source = yield from portion(_index_side(corpus.source), 0, 0.5)
    target = yield from portion(_index_side(corpus.target), 0.5, 1)
    return _in_use.setdefault(corpus, CorpusIndex(corpus, source, target))


def _index_side(side: Side) -> Work[SideIndex]:
    alphabetical = yield from portion(_alphabetical(side.words), 0, 0.5)
    keeps_case = any(word != word.lower() for word in side.words)
    runs = shards(side.lengths + 1, TOKENS_PER_SHARD)
    index = SideIndex(side, keeps_case, {}, alphabetical, runs)
    for form, word in enumerate(side.word_of_form.tolist()):
        if form % WORDS_PER_STEP == 0:
            yield Progress(STAGE, 0.5 + 0.5 * form / len(side.forms))
        if word >= 0:
            for spelling in {index.fold(side.words[word]), index.fold(side.forms[form])}:
                index.forms_of.setdefault(spelling, []).append(form)
    return index


def _alphabetical(words: tuple[str, ...]) -> Work[Ids]:
    """Sorted in runs and merged, since one long sort would hold up every other thread."""
    runs = []
    for start in range(0, len(words), WORDS_PER_STEP):
        yield Progress(STAGE, 0.5 * start / len(words))
        run = enumerate(words[start : start + WORDS_PER_STEP], start)
        runs.append(sorted((_without_accents(word), word, number) for number, word in run))
    places = np.empty(len(words), np.int32)
    for place, (*_, number) in enumerate(heapq.merge(*runs)):
        if place % WORDS_PER_STEP == 0:
            yield Progress(STAGE, 0.5 + 0.5 * place / len(words))
        places[number] = place
    return places


def _without_accents(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
