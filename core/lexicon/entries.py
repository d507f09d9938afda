"""The whole lexicon: every pair of words that is ever linked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Doubles, Ids, Longs, Mask
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.counting import count_pairs, summed
from wordweft.core.lexicon.pair_counts import CERTAIN, NULL, PairCounts
from wordweft.core.ragged import Selection
from wordweft.core.search.index import CorpusIndex, alphabetical
from wordweft.core.search.matching import single_forms
from wordweft.core.work import Work

ENTRIES_AT_ONCE = 4000
_SPOKEN = "Sc", "So", "Mn", "Mc", "Co"  # currencies, pictures, vowel signs, private letters
EntryOrder = Literal["source", "target", "count", "source_share", "target_share", "confidence"]


class Entry(NamedTuple):
    source: str
    target: str
    links: int
    source_share: float  # p(target | source)
    target_share: float  # p(source | target)
    confidence: float


@dataclass(frozen=True, eq=False)
class WordTotals:
    """For each word of one side. Only the pairs that count are counted."""

    unlinked: Longs  # tokens with no link
    totals: Longs  # those, and all its links: what its shares are shares of


@dataclass(frozen=True, eq=False)
class Lexicon:
    """One entry for each word pair; as built, commonest first."""

    corpus: Corpus  # for its words: it need have no rows
    source: Ids  # word ids
    target: Ids
    counts: Longs
    confidences: Doubles  # the mean of the links
    source_words: WordTotals
    target_words: WordTotals

    @classmethod
    def of(cls, corpus: Corpus, parts: Sequence[PairCounts]) -> Self:
        """The sum of counts by the corpus's words."""
        pairs = summed(parts)
        source, target, counts = pairs.source, pairs.target, pairs.counts
        linked = np.flatnonzero((source != NULL) & (target != NULL))
        order = linked[_commonest_first(counts[linked])]
        return cls(
            corpus,
            source[order],
            target[order],
            counts[order],
            (pairs.confidences / CERTAIN / counts)[order],
            _totals(corpus.source, source, target, counts),
            _totals(corpus.target, target, source, counts),
        )

    def __len__(self) -> int:
        return len(self.counts)

    def entry(self, number: int) -> Entry:
        source, target, count = self.source[number], self.target[number], int(self.counts[number])
        return Entry(
            self.corpus.source.words[source],
            self.corpus.target.words[target],
            count,
            count / int(self.source_words.totals[source]),
            count / int(self.target_words.totals[target]),
            float(self.confidences[number]),
        )

    def entries(self) -> Iterator[Entry]:
        """Every `entry`, far sooner than one by one."""
        source, target = self.corpus.source.words, self.corpus.target.words
        for start in range(0, len(self), ENTRIES_AT_ONCE):
            part = self.take(np.arange(start, min(start + ENTRIES_AT_ONCE, len(self))))
            figures = part.counts, part.source_shares, part.target_shares, part.confidences
            yield from map(
                Entry,
                map(source.__getitem__, part.source.tolist()),
                map(target.__getitem__, part.target.tolist()),
                *(column.tolist() for column in figures),
            )

    @property
    def source_shares(self) -> Doubles:
        return self.counts / self.source_words.totals[self.source]

    @property
    def target_shares(self) -> Doubles:
        return self.counts / self.target_words.totals[self.target]

    def take(self, chosen: Longs | Mask) -> Self:
        """Some of the entries. Their shares stay shares of the whole corpus."""
        return replace(
            self,
            source=self.source[chosen],
            target=self.target[chosen],
            counts=self.counts[chosen],
            confidences=self.confidences[chosen],
        )

    def filtered(self, min_count: int = 1, min_confidence: float = 0.0) -> Self:
        confident = self.confidences >= min_confidence - 1e-6  # links hold single precision
        return self.take((self.counts >= min_count) & confident)

    def without_punctuation(self) -> Self:
        source, target = (_is_word(side.words) for side in self.corpus.sides)
        return self.take(source[self.source] & target[self.target])

    def matching(self, index: CorpusIndex, query: str) -> Self:
        """The entries with this word, or a word of this pattern, on either side."""
        source, target = (
            np.isin(getattr(self, name), index.corpus.side(name).word_of_form[forms])
            for name, forms in single_forms(index, query).items()
        )
        return self.take(source | target)

    def sorted_by(self, order: EntryOrder, descending: bool = False) -> Self:
        """Words sort alphabetically. Ties keep their present order."""
        columns: dict[EntryOrder, Callable[[], NDArray]] = {
            "source": lambda: alphabetical(self.corpus.source)[self.source],
            "target": lambda: alphabetical(self.corpus.target)[self.target],
            "count": lambda: self.counts,
            "source_share": lambda: self.source_shares,
            "target_share": lambda: self.target_shares,
            "confidence": lambda: self.confidences,
        }
        keys = columns[order]()
        return self.take(np.argsort(-keys if descending else keys, kind="stable"))


def build_lexicon(corpus: Corpus, links: CountedLinks, threads: int | None = None) -> Work[Lexicon]:
    rows = np.flatnonzero(links.pairs)
    by_form = yield from count_pairs(corpus, links.holding, Selection(rows, rows), threads)
    return Lexicon.of(corpus, [by_form.renumbered(*(side.word_of_form for side in corpus.sides))])


def is_punctuation(word: str) -> bool:
    """Signs that are read aloud, such as $ and %, are words."""
    return not any(c in "%‰&§°#@+" or c.isalnum() or category(c) in _SPOKEN for c in word)


def _is_word(words: Sequence[str]) -> Mask:
    return np.array([word.isalnum() or not is_punctuation(word) for word in words], np.bool_)


def _commonest_first(counts: Longs) -> Longs:
    """A stable sort. NumPy's is far quicker for 16 bits, which few counts pass."""
    order = np.argsort(~np.minimum(counts, 0xFFFF).astype(np.uint16), kind="stable")
    large = order[: np.count_nonzero(counts >= 0xFFFF)]
    large[:] = large[np.argsort(-counts[large], kind="stable")]
    return order


def _totals(side: Side, words: Ids, others: Ids, counts: Longs) -> WordTotals:
    def by_word(chosen: Mask | slice) -> Longs:
        sums = np.zeros(len(side.words) + 1, np.int64)  # the last is of `NULL`
        np.add.at(sums, words[chosen], counts[chosen])
        return sums[:-1]

    return WordTotals(by_word(others == NULL), by_word(slice(None)))
