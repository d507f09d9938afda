"""Alignment templates: phrase pairs with each word replaced by its class (Och 2002).

Most templates are met once, and keeping those would take most of the memory. So a first pass
counts roughly, in a byte for each hash bucket, and a second counts exactly the templates whose
bucket reached the minimum. Phrase pairs of words are sifted likewise, to find each template's
commonest. The other phrase pairs behind a template are found again when asked for.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs, Mask, freeze, placed
from wordweft.core.corpus.corpus import Corpus, Side, SideName
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.concordance import Line
from wordweft.core.lexicon.limits import LONGEST_PHRASE
from wordweft.core.lexicon.phrases import COLUMNS, ROW, Fingerprints, Phrases, bounds
from wordweft.core.lexicon.tally import Tally
from wordweft.core.links.links import Links
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError
from wordweft.core.ragged import shards
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.matching import single_forms
from wordweft.core.words.identity import has_letters
from wordweft.core.work import Progress, Work, in_order, portion

PHRASES_PER_SHARD = 200_000
BYTES_PER_TEMPLATE, BYTES_PER_PHRASE_PAIR = 150, 60  # at the peak
FULL_BUCKET = 255
STAGE = "Finding templates"


class Template(NamedTuple):
    source_classes: tuple[int, ...]
    target_classes: tuple[int, ...]
    links: tuple[tuple[int, int], ...]  # (source, target) positions within it
    frequency: int
    source_example: tuple[str, ...]  # the words of its commonest phrase pair
    target_example: tuple[str, ...]


class PhrasePair(NamedTuple):
    source: tuple[str, ...]
    target: tuple[str, ...]
    frequency: int


@dataclass(frozen=True, eq=False)
class Examples:
    """The phrase pairs behind one template, commonest first."""

    phrases: Phrases
    places: Ids  # a table of every occurrence, in the corpus's order
    rank_of: Longs  # each occurrence's phrase pair
    counts: Longs
    firsts: Longs  # each phrase pair's first occurrence

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def rows(self) -> Ids:
        """Each occurrence's pair."""
        return self.places[:, ROW]

    def phrase_pair(self, rank: int) -> PhrasePair:
        words = _spelled(self.phrases, self.places[self.firsts[rank]])
        return PhrasePair(*words, int(self.counts[rank]))

    def occurrences(self, rank: int) -> Longs:
        """The numbers, for `line`, of exactly those behind this phrase pair's count."""
        return np.flatnonzero(self.rank_of == rank)

    def rank_at(self, place: Ids) -> int:
        """The phrase pair of one of these occurrences, given as its row of a table."""
        return int(self.rank_of[(self.places == place).all(axis=1).argmax()])

    def line(self, number: int) -> Line:
        row, start, stop, left, right, *_ = self.places[number].tolist()
        source, target = self.phrases.corpus.source, self.phrases.corpus.target
        tokens = source.tokens(row), target.tokens(row)
        return Line(row, tokens[0], range(start, stop), tokens[1], list(range(left, right)))

    def pairs(self) -> Longs:
        """The rows that hold the template, ascending."""
        return np.flatnonzero(np.bincount(self.rows))


@dataclass(frozen=True, eq=False)
class Templates:
    """Commonest first."""

    phrases: Phrases
    source_classes: Ids  # one per word
    target_classes: Ids
    counts: Longs
    commonest: Ids  # a table with an occurrence of each template's commonest phrase pair

    def __len__(self) -> int:
        return len(self.counts)

    def template(self, number: int) -> Template:
        first = self.commonest[number]
        source, target = self.phrases.words(first)
        return Template(
            tuple(self.source_classes[source].tolist()),
            tuple(self.target_classes[target].tolist()),
            self.phrases.inner_links(first),
            int(self.counts[number]),
            *_spelled(self.phrases, first),
        )

    def number_of(self, others: "Templates", number: int) -> int:
        """Where a template of another count of this corpus stands here; 0 if nowhere."""
        key = others.phrases.fingerprints(others.commonest[number : number + 1]).labels
        same = self.phrases.fingerprints(self.commonest).labels == key
        return int(same.argmax()) if len(self) else 0

    def take(self, chosen: Longs | Mask) -> Self:
        return replace(self, counts=self.counts[chosen], commonest=self.commonest[chosen])

    def filtered(self, min_count: int = 1, min_words: int = 1) -> Self:
        """Those met often enough, whose longer side has at least `min_words`."""
        longer = np.maximum(
            bounds(self.commonest, "source")[1], bounds(self.commonest, "target")[1]
        )
        return self.take((self.counts >= min_count) & (longer >= min_words))

    def with_class(self, name: SideName, wanted: int) -> Self:
        """Those that have this class on this side."""
        labels = self.phrases.source_labels if name == "source" else self.phrases.target_labels
        return self.take(self.phrases.holding(self.commonest, name, labels == wanted))

    def without_punctuation(self) -> Self:
        """Less those with a class whose tokens mostly have no letter or digit."""
        corpus, held = self.phrases.corpus, np.zeros(len(self), np.bool_)
        own: dict[SideName, Ids] = {"source": self.source_classes, "target": self.target_classes}
        for name, classes in own.items():
            side = corpus.side(name)
            votes = [-1 if has_letters(word) else 1 for word in side.words]
            signs = np.bincount(classes, side.counts * np.array(votes), 1) > 0
            held |= self.phrases.holding(self.commonest, name, signs[_by_form(side, classes)])
        return self.take(~held)

    def with_word(self, index: CorpusIndex, query: str, threads: int | None = None) -> Work[Self]:
        """Those met with this word, or a word of this pattern, which their examples then show."""
        phrases = self.phrases
        source, target = single_forms(index, query).values()

        def search(shard: tuple[int, int]) -> PhraseBatch:
            table = phrases.extract(shard)
            held = phrases.holding(table, "source", source)
            table = table[held | phrases.holding(table, "target", target)]
            return PhraseBatch(table, *phrases.fingerprints(table), np.arange(len(table)))

        counter, runs = TemplateCounter(), _shards(phrases)
        for done, batch in enumerate(in_order(search, runs, threads)):
            yield Progress(STAGE, done / len(runs))
            counter.add(batch)
        met = len(counter.templates)
        numbers, _ = counter.templates.add(phrases.fingerprints(self.commonest).labels)
        kept = numbers < met
        return replace(self, counts=self.counts[kept], commonest=counter.commonest[numbers[kept]])

    def examples(self, number: int, threads: int | None = None) -> Work[Examples]:
        phrases, first = self.phrases, self.commonest[number : number + 1]
        wanted = self.source_classes[phrases.words(first[0])[0]]
        key = phrases.fingerprints(first).labels

        def search(shard: tuple[int, int]) -> tuple[Ids, Longs]:
            table = phrases.extract(shard, wanted)
            labels, words = phrases.fingerprints(table)
            return table[labels == key], words[labels == key]

        tally, parts, seen, runs = Tally(), [], 0, _shards(phrases)
        for done, (table, keys) in enumerate(in_order(search, runs, threads)):
            yield Progress("Finding examples", done / len(runs))
            numbers, firsts = tally.add(keys)
            parts.append((table, numbers, firsts + seen))
            seen += len(table)
        places, numbers, firsts = map(np.concatenate, zip(*parts, strict=True))
        order = tally.ranking()
        rank_of = np.argsort(order)[numbers]
        return Examples(phrases, places, rank_of, tally.counts[order], firsts[order])


class PhraseBatch(NamedTuple):
    """The phrase pairs of a run of rows."""

    table: Ids
    templates: Longs  # fingerprints of their classes
    words: Longs  # and of their words
    rivals: Longs  # the lines of the table that may be met more often than their template's first


class TemplateCounter:
    """Counts templates, and keeps each one's commonest phrase pair."""

    def __init__(self) -> None:
        self.templates, self._phrase_pairs = Tally(), Tally()
        self.commonest = np.zeros((0, COLUMNS), np.int32)  # by template, then spare room
        self._leads = np.zeros(0, np.int64)  # how often that phrase pair has been met

    def add(self, seen: PhraseBatch) -> None:
        known = len(self.templates)
        templates, firsts = self.templates.add(seen.templates)
        self.commonest = placed(self.commonest, known, seen.table[firsts])
        self._leads = placed(self._leads, known, np.ones(len(firsts), np.int64))
        numbers, _ = self._phrase_pairs.add(seen.words[seen.rivals])
        counts = self._phrase_pairs.counts[numbers]
        _lead(seen.table, seen.rivals, counts, templates, self._leads, self.commonest)


def find_templates(
    corpus: Corpus,
    links: Links,
    source_classes: Ids,
    target_classes: Ids,
    max_length: int = 4,
    min_count: int = 2,
    unlinked_edges: bool = False,
    threads: int | None = None,
) -> Work[Templates]:
    """Count the templates of up to `max_length` words a side, given a class for each word id.

    A phrase begins and ends with linked words, unless `unlinked_edges` is set.
    """
    if not 1 <= max_length <= LONGEST_PHRASE:
        raise InputError(f"A template's length must be from 1 to {LONGEST_PHRASE} words.")
    classes = source_classes.astype(np.int32), target_classes.astype(np.int32)
    labels = _by_form(corpus.source, classes[0]), _by_form(corpus.target, classes[1])
    phrases = Phrases(corpus, links, *labels, max_length, unlinked_edges)
    buckets = yield from portion(_count_roughly(phrases, threads), 0, 0.4)
    work = _count_exactly(phrases, *buckets, min(min_count, FULL_BUCKET), threads)
    counter = yield from portion(work, 0.4, 0.9)
    tally = counter.templates
    yield Progress(STAGE, 0.9)
    order = tally.ranking()[: np.count_nonzero(tally.counts >= min_count)]
    yield Progress(STAGE, 0.95)
    return Templates(phrases, *classes, tally.counts[order], counter.commonest[order])


def _count_roughly(phrases: Phrases, threads: int | None) -> Work[tuple[Bytes, Bytes]]:
    """The buckets of the templates, and those of the phrase pairs."""
    size = 1 << (phrases.max_length * len(phrases.corpus.source.form_ids)).bit_length()
    buckets, runs = (np.zeros(size, np.uint8), np.zeros(size, np.uint8)), _shards(phrases)

    def fingerprint(shard: tuple[int, int]) -> Fingerprints:
        return phrases.fingerprints(phrases.extract(shard))

    for done, both in enumerate(in_order(fingerprint, runs, threads)):
        yield Progress(STAGE, done / len(runs))
        for own, keys in zip(buckets, both, strict=True):
            _fill(own, keys)
    return buckets


def _count_exactly(
    phrases: Phrases, buckets: Bytes, word_buckets: Bytes, least: int, threads: int | None
) -> Work[TemplateCounter]:
    def promising(shard: tuple[int, int]) -> PhraseBatch:
        table = phrases.extract(shard)
        keys, words = phrases.fingerprints(table)
        rough = np.empty((2, len(table)), np.uint8)
        _look_up(buckets, keys, rough[0])
        _look_up(word_buckets, words, rough[1])
        rivals = np.empty(len(table), np.int64)
        kept, rivalling = _sift(table, keys, words, rough, least, rivals)
        return PhraseBatch(table[:kept], keys[:kept], words[:kept], rivals[:rivalling])

    def filled(own: Bytes, count: int) -> int:
        return sum(int(np.count_nonzero(part >= count)) for part in np.array_split(own, 16))

    needed = BYTES_PER_TEMPLATE * filled(buckets, max(least, 1))
    needed += BYTES_PER_PHRASE_PAIR * filled(word_buckets, 2)
    cure = "Raise the minimum count, or shorten the templates."
    require_memory(needed, "Counting these templates", cure)
    counter, runs = TemplateCounter(), _shards(phrases)
    for done, batch in enumerate(in_order(promising, runs, threads)):
        yield Progress(STAGE, done / len(runs))
        counter.add(batch)
    return counter


def _shards(phrases: Phrases) -> list[tuple[int, int]]:
    return shards(phrases.corpus.source.lengths * phrases.max_length + 1, PHRASES_PER_SHARD)


def _by_form(side: Side, classes: Ids) -> Ids:
    return freeze(np.append(classes, np.int32(0))[side.word_of_form])  # the 0 is for unused forms


def _spelled(phrases: Phrases, phrase: Ids) -> tuple[tuple[str, ...], tuple[str, ...]]:
    corpus, (source, target) = phrases.corpus, phrases.words(phrase)
    return (
        tuple(corpus.source.words[word] for word in source.tolist()),
        tuple(corpus.target.words[word] for word in target.tolist()),
    )


@kernel
def _bucket_of(key: int, size: int) -> np.uint64:
    return np.uint64(key >> 28 & size - 1)


@kernel
def _fill(buckets: Bytes, keys: Longs) -> None:
    for key in keys:
        place = _bucket_of(key, len(buckets))
        buckets[place] += buckets[place] < FULL_BUCKET


@kernel
def _look_up(buckets: Bytes, keys: Longs, counts: Bytes) -> None:
    for n in range(len(keys)):
        counts[n] = buckets[_bucket_of(keys[n], len(buckets))]


@kernel
def _sift(
    table: Ids, keys: Longs, words: Longs, rough: Bytes, least: int, rivals: Longs
) -> tuple[int, int]:
    """Move up the lines whose template may be common enough, and list the rivals among them."""
    kept = rivalling = 0
    for line in range(len(table)):
        for column in range(COLUMNS):
            table[kept, column] = table[line, column]
        keys[kept], words[kept], rivals[rivalling] = keys[line], words[line], kept
        # Of two occurrences, the first is as common as any.
        rivalling += (rough[0, line] >= max(least, 3)) & (rough[1, line] > 1)
        kept += rough[0, line] >= least
    return kept, rivalling


@kernel
def _lead(
    table: Ids, rivals: Longs, counts: Longs, templates: Ids, leads: Longs, commonest: Ids
) -> None:
    """A phrase pair that is now commoner than its template's commonest takes that place."""
    for rival, line in enumerate(rivals):
        template = templates[line]
        if counts[rival] > leads[template]:
            leads[template] = counts[rival]
            for column in range(COLUMNS):
                commonest[template, column] = table[line, column]
