"""The whole lexicon: every pair of words that is ever linked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Doubles, Ids, Longs, Mask, Positions
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.tally import Tally
from wordweft.core.links.links import Links
from wordweft.core.ragged import Ragged, shards
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.matching import single_forms
from wordweft.core.work import Progress, Work, in_order

TOKENS_PER_SHARD = 200_000
ENTRIES_AT_ONCE = 4000
STAGE = "Counting word pairs"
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

    corpus: Corpus
    source: Ids  # word ids
    target: Ids
    counts: Longs
    confidences: Doubles  # the mean of the links
    source_words: WordTotals
    target_words: WordTotals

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
        if not query.strip():
            return self
        source, target = (
            np.isin(getattr(self, name), self.corpus.side(name).word_of_form[forms])
            for name, forms in single_forms(index, query).items()
        )
        return self.take(source | target)

    def sorted_by(self, index: CorpusIndex, order: EntryOrder, descending: bool = False) -> Self:
        """Words sort alphabetically. Ties keep their present order."""
        columns: dict[EntryOrder, Callable[[], NDArray]] = {
            "source": lambda: index.source.alphabetical[self.source],
            "target": lambda: index.target.alphabetical[self.target],
            "count": lambda: self.counts,
            "source_share": lambda: self.source_shares,
            "target_share": lambda: self.target_shares,
            "confidence": lambda: self.confidences,
        }
        keys = columns[order]()
        return self.take(np.argsort(-keys if descending else keys, kind="stable"))


def build_lexicon(corpus: Corpus, links: CountedLinks, threads: int | None = None) -> Work[Lexicon]:
    sides = corpus.source, corpus.target

    def read(shard: tuple[int, int]) -> tuple[Links, list[tuple[Ids, Ids]]]:
        part, paired = links.between(*shard), links.pairs[slice(*shard)]
        ends = zip(sides, (part.source, part.target), strict=True)
        return part, [_words(side, shard[0], paired, part.lengths, end) for side, end in ends]

    tally, sums = Tally(), np.zeros(0)
    unlinked = [np.zeros(len(side.words), np.int64) for side in sides]
    runs = shards(corpus.source.lengths + corpus.target.lengths + 1, TOKENS_PER_SHARD)
    for done, (part, words) in enumerate(in_order(read, runs, threads)):
        yield Progress(STAGE, 0.8 * done / len(runs))
        (source, _), (target, _) = words
        numbers, _ = tally.add(source.astype(np.int64) << 32 | target)
        if len(tally) > len(sums):
            sums = np.pad(sums, (0, len(tally)))
        np.add.at(sums, numbers, part.confidence.astype(np.float64))
        for counts, (_, alone) in zip(unlinked, words, strict=True):
            np.add.at(counts, alone, 1)
    yield Progress(STAGE, 0.8)
    order = np.argsort(tally.keys)
    yield Progress(STAGE, 0.9)
    order = order[np.argsort(-tally.counts[order], kind="stable")]
    yield Progress(STAGE, 0.95)
    keys, counts = tally.keys[order], tally.counts[order]
    source, target = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    totals = _totals(source, counts, unlinked[0]), _totals(target, counts, unlinked[1])
    return Lexicon(corpus, source, target, counts, sums[order] / counts, *totals)


def _words(
    side: Side, start: int, paired: Mask, link_counts: Longs, positions: Positions
) -> tuple[Ids, Ids]:
    """In a run of rows: the word at this end of each link, and the words with no link."""
    forms, offsets = Ragged(side.form_ids, side.offsets).between(start, start + len(paired))
    words = side.word_of_form.take(forms)
    linked = np.repeat(offsets[:-1], link_counts) + positions
    alone = np.repeat(paired, np.diff(offsets))
    alone[linked] = False
    return words[linked], words[alone]


def is_punctuation(word: str) -> bool:
    """Signs that are read aloud, such as $ and %, are words."""
    return not any(c in "%‰&§°#@+" or c.isalnum() or category(c) in _SPOKEN for c in word)


def _is_word(words: Sequence[str]) -> Mask:
    return np.array([word.isalnum() or not is_punctuation(word) for word in words], np.bool_)


def _totals(words: Ids, counts: Longs, unlinked: Longs) -> WordTotals:
    linked = np.bincount(words, counts, len(unlinked)).astype(np.int64)
    return WordTotals(unlinked, unlinked + linked)
