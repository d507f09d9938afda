"""The whole lexicon: every pair of words that is ever linked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.counted import CountedLinks, Ends
from wordweft.core.lexicon.tally import Tally
from wordweft.core.ragged import shards
from wordweft.core.search.index import CorpusIndex, alphabetical
from wordweft.core.search.matching import single_forms
from wordweft.core.work import Progress, Work, in_order

TOKENS_PER_SHARD = 500_000
ENTRIES_AT_ONCE = 4000
STAGE = "Counting word pairs"
_SPOKEN = "Sc", "So", "Mn", "Mc", "Co"  # currencies, pictures, vowel signs, private letters
EntryOrder = Literal["source", "target", "count", "source_share", "target_share", "confidence"]
Tokens = tuple[Ids, Ids, Longs]  # each one's form, each form's word, and the rows' offsets
Listed = tuple[Longs, Floats]  # each link's two words as one number, and its confidence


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
        source, target = (
            np.isin(getattr(self, name), self.corpus.side(name).word_of_form[forms])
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
    source_tokens, target_tokens = ((s.form_ids, s.word_of_form, s.offsets) for s in corpus.sides)
    tokens = source_tokens, target_tokens

    def read(shard: tuple[int, int]) -> tuple[list[Listed], tuple[Longs, Longs]]:
        rows, found = np.flatnonzero(links.pairs[slice(*shard)]) + shard[0], []
        source, target = (np.zeros(len(side.words), np.int64) for side in corpus.sides)
        _count_words(rows, source_tokens, source)
        _count_words(rows, target_tokens, target)
        for held in links.holding(rows):
            (own, places), room = held.selection, held.sizes.sum()
            listed = np.empty(room, np.int64), np.empty(room, np.float32)
            cells, marks = (held.ends("source"), held.cells.confidence), np.full((2, longest), -1)
            count = _list_links(rows[places], own, cells, tokens, marks, listed, (source, target))
            found.append((listed[0][:count], listed[1][:count]))
        return found, (source, target)

    longest = max(side.lengths.max(initial=0) for side in corpus.sides)
    tally, sums = Tally(), np.zeros(0)
    unlinked = [np.zeros(len(side.words), np.int64) for side in corpus.sides]
    runs = shards(corpus.source.lengths + corpus.target.lengths + 1, TOKENS_PER_SHARD)
    for done, (found, alone) in enumerate(in_order(read, runs, threads)):
        yield Progress(STAGE, 0.9 * done / len(runs))
        for keys, confidences in found:
            numbers, _ = tally.add(keys)
            if len(tally) > len(sums):
                sums = np.pad(sums, (0, len(tally)))
            _add_at(sums, numbers, confidences)
        for counts, own in zip(unlinked, alone, strict=True):
            counts += own
    yield Progress(STAGE, 0.9)
    order = np.argsort(tally.keys)
    yield Progress(STAGE, 0.95)
    order = order[np.sort(-tally.counts[order] << 32 | np.arange(len(order))) & 0xFFFFFFFF]
    keys, counts = tally.keys[order], tally.counts[order]
    source, target = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    totals = _totals(source, counts, unlinked[0]), _totals(target, counts, unlinked[1])
    return Lexicon(corpus, source, target, counts, sums[order] / counts, *totals)


def is_punctuation(word: str) -> bool:
    """Signs that are read aloud, such as $ and %, are words."""
    return not any(c in "%‰&§°#@+" or c.isalnum() or category(c) in _SPOKEN for c in word)


def _is_word(words: Sequence[str]) -> Mask:
    return np.array([word.isalnum() or not is_punctuation(word) for word in words], np.bool_)


def _totals(words: Ids, counts: Longs, unlinked: Longs) -> WordTotals:
    linked = np.bincount(words, counts, len(unlinked)).astype(np.int64)
    return WordTotals(unlinked, unlinked + linked)


@kernel
def _count_words(rows: Longs, tokens: Tokens, counts: Longs) -> None:
    forms, word_of_form, offsets = tokens
    for row in rows:
        for token in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            counts[np.uint32(word_of_form[np.uint32(forms[token])])] += 1


@kernel
def _list_links(
    rows: Longs,
    own_rows: Longs,
    cells: tuple[Ends, Floats],
    tokens: tuple[Tokens, Tokens],
    marks: Longs,
    listed: Listed,
    unlinked: tuple[Longs, Longs],
) -> int:
    """List the links of those rows, and take the tokens that they reach off each word's count."""
    ((near, far, chosen, offsets), cell_confidences), (source, target) = cells, tokens
    (keys, confidences), (source_alone, target_alone), count = listed, unlinked, np.uint64(0)
    for number, row in enumerate(rows):
        first, own = count, own_rows[number]
        for cell in range(np.uint64(offsets[own]), np.uint64(offsets[own + 1])):
            keys[count] = cell  # with no branch, which would be guessed wrong half the time
            count += np.uint64(chosen[cell])
        starts = np.uint64(source[2][row]), np.uint64(target[2][row])
        for link in range(first, count):
            at = np.uint64(keys[link])
            i, j = np.uint64(near[at]), np.uint64(far[at])
            word = np.uint32(source[1][np.uint32(source[0][starts[0] + i])])
            other = np.uint32(target[1][np.uint32(target[0][starts[1] + j])])
            keys[link], confidences[link] = np.int64(word) << 32 | other, cell_confidences[at]
            source_alone[word] -= marks[0, i] != row
            target_alone[other] -= marks[1, j] != row
            marks[0, i] = marks[1, j] = row
    return np.int64(count)  # type: ignore[return-value]


@kernel
def _add_at(sums: Doubles, numbers: Ids, values: Floats) -> None:
    for place, number in enumerate(numbers):
        sums[np.uint32(number)] += values[place]
