"""Count who follows whom and who is linked to whom: all that clustering knows of a corpus.

Both languages' words are numbered together as *nodes*. Node 0 is the sentence boundary, which
also stands for NULL. Then come the words by their frequency in the training pairs, the two
languages in turn, so that nothing about a training word depends on a held-out pair.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Final, Literal, NamedTuple

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs, Mask
from wordweft.core.cluster.clustering import Clustering, ClusterTask
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SIDES, Corpus, Side
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.ragged import Ragged, shards
from wordweft.core.work import Progress, Work, in_order, portion, waiting

BOUNDARY: Final = 0
SOURCE, TARGET, NEITHER = range(3)
STAGE = "Counting"
SHARD_TOKENS = 400_000
SMALL = 50_000  # target tokens in training; below this, links alone say too little of a word

Kind = Literal["source", "links", "target"]  # source bigrams, links, target bigrams


class Events(NamedTuple):
    """Distinct pairs of nodes, and how often the one was predicted from the other."""

    given: Ids
    predicted: Ids
    counts: Ids

    def where(self, kept: Mask) -> "Events":
        return Events(self.given[kept], self.predicted[kept], self.counts[kept])


@dataclass(frozen=True, eq=False)
class EventCounts:
    """Built once for a task; it serves any method, seed and number of classes."""

    nodes: tuple[Ids, Ids]  # of each side's word ids
    sides: Bytes  # of each node
    frequency: Longs  # of each node, in the training pairs
    rows: Mask  # those pairs
    training: dict[Kind, Events]
    held_out: dict[Kind, Events]  # in the corpus or the test corpus

    def kinds_for(self, settings: ClusterSettings) -> list[Kind]:
        """The kinds of event that these settings learn from."""
        wanted = settings.monolingual or settings.target_bigrams or settings.method == "annealed"
        return [kind for kind in self.training if wanted or kind != "target"]

    def classes_of_nodes(self, clustering: Clustering) -> Ids:
        classes = np.zeros(len(self.sides), np.int32)
        for side, nodes in zip(SIDES, self.nodes, strict=True):
            classes[nodes] = clustering.classes(side)
        return classes


def count(task: ClusterTask) -> Work[EventCounts]:
    training, held_out = _split(task)
    nodes, sides, frequency = yield from waiting(STAGE, 0, lambda: _number(task.corpus, training))
    kinds = _kinds(task, int(frequency[sides == TARGET].sum()))
    pairs = tested = _EventReader(task.corpus, task.links, nodes)
    if task.test:
        test, test_links = task.test
        known = [_known(test.side(s), task.corpus.side(s), nodes[n]) for n, s in enumerate(SIDES)]
        tested, held_out = (
            _EventReader(test, test_links, known),
            _usable(test, task.settings.monolingual),
        )
    learnt = yield from portion(_count(pairs, training, kinds, task.threads), 0.1, 0.9)
    unseen = yield from portion(_count(tested, held_out, kinds, task.threads), 0.9, 1)
    return EventCounts(nodes, sides, frequency, training, learnt, unseen)


def held_out_rows(pairs: int, share: float) -> Mask:
    """Evenly spaced rows: for a share of 0.1, the 10th, 20th, 30th and so on."""
    ratio = Fraction(share).limit_denominator(1_000_000)
    return np.diff(np.arange(pairs + 1) * ratio.numerator // ratio.denominator) > 0


def summed(given: Ids, predicted: Ids, counts: Ids) -> Events:
    """Add up the events that repeat."""
    keys = _keys(given, predicted)
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    totals = np.add.reduceat(counts[order], firsts, dtype=np.int32)
    return Events(given[order[firsts]], predicted[order[firsts]], totals)


def _kinds(task: ClusterTask, target_tokens: int) -> list[Kind]:
    if task.settings.monolingual:
        return ["source", "target"]
    if task.links is None or (task.test and task.test[1] is None):
        raise InputError("Bilingual clustering needs links. Align first, or choose monolingual.")
    if task.settings.target_bigrams or task.settings.uses_shapes or target_tokens < SMALL:
        return ["source", "links", "target"]
    return ["source", "links"]


def _usable(corpus: Corpus, monolingual: bool) -> Mask:
    if monolingual and not corpus.target.words:
        return corpus.source.lengths > 0
    return corpus.two_sided.copy()


def _split(task: ClusterTask) -> tuple[Mask, Mask]:
    """The rows to learn from and the rows to hold out."""
    usable = _usable(task.corpus, task.settings.monolingual)
    if task.counted is not None:
        usable &= task.counted
    if not usable.any():
        raise InputError("There is nothing to cluster: every pair is excluded or lacks a side.")
    held_out = usable & held_out_rows(len(usable), 0 if task.test else task.settings.held_out)
    if (held_out == usable).all():
        held_out[:] = False
    return usable & ~held_out, held_out


def _number(corpus: Corpus, training: Mask) -> tuple[tuple[Ids, Ids], Bytes, Longs]:
    """The node of each word, and the side and training frequency of each node."""
    counts = [corpus.side(name).counts_in(training) for name in SIDES]
    ranks = np.concatenate([_ranks(corpus.side(s).words, counts[n]) for n, s in enumerate(SIDES)])
    sides = np.repeat([SOURCE, TARGET], [len(side) for side in counts])
    frequency = np.concatenate(counts)
    order = np.lexsort((sides, ranks, frequency == 0))
    nodes = np.argsort(order).astype(np.int32) + 1
    return (
        (nodes[sides == SOURCE], nodes[sides == TARGET]),
        np.append(NEITHER, sides[order]).astype(np.uint8),
        np.append(training.sum(), frequency[order]),
    )


def _ranks(words: Sequence[str], counts: Longs) -> Longs:
    """From the commonest down, ties in alphabetical order."""
    alphabetical = np.array(sorted(range(len(words)), key=words.__getitem__), np.int64)
    return np.argsort(alphabetical[np.argsort(-counts[alphabetical], kind="stable")])


def _known(test: Side, side: Side, nodes: Ids) -> Ids:
    """The node of each test word, or -1 for a stranger."""
    return np.append(nodes, np.int32(-1))[test.ids_in(side.id_of)]


class _EventReader:
    """Turns runs of pairs into events."""

    def __init__(self, corpus: Corpus, links: Links | None, nodes: Sequence[Ids]) -> None:
        self.sides = corpus.source, corpus.target
        self.links = links
        self.node_of_form = [
            np.append(nodes[n], np.int32(-1))[side.word_of_form]
            for n, side in enumerate(self.sides)
        ]

    def events(self, kind: Kind, rows: Mask, span: tuple[int, int]) -> Events:
        side = SOURCE if kind == "source" else TARGET
        tokens, offsets = self._tokens(side, span)
        lengths, kept = np.diff(offsets), rows[slice(*span)]
        if kind == "links":
            given, predicted = self._linked(span, offsets), tokens
        else:
            predicted = np.insert(tokens, offsets[1:], BOUNDARY)
            given, lengths, kept = np.roll(predicted, 1), lengths + 1, kept & (lengths > 0)
        counted = np.repeat(kept, lengths) & (given >= 0) & (predicted >= 0)
        keys, counts = np.unique(_keys(given[counted], predicted[counted]), return_counts=True)
        return Events(*(column.astype(np.int32) for column in (keys >> 32, keys, counts)))

    def _tokens(self, side: int, span: tuple[int, int]) -> tuple[Ids, Longs]:
        forms, offsets = Ragged(self.sides[side].form_ids, self.sides[side].offsets).between(*span)
        return self.node_of_form[side][forms], offsets

    def _linked(self, span: tuple[int, int], target_offsets: Longs) -> Ids:
        """For each target token, the leftmost source word linked to it."""
        assert self.links is not None
        links = self.links.between(*span)
        tokens, offsets = self._tokens(SOURCE, span)
        rows = links.rows()
        leftmost = np.full(target_offsets[-1], len(tokens))
        np.minimum.at(leftmost, target_offsets[rows] + links.target, offsets[rows] + links.source)
        return np.append(tokens, np.int32(BOUNDARY))[leftmost]


def _count(
    pairs: _EventReader, rows: Mask, kinds: list[Kind], threads: int | None
) -> Work[dict[Kind, Events]]:
    spans = shards(sum(side.lengths for side in pairs.sides) + 1, SHARD_TOKENS) or [(0, 0)]
    events = {}
    for number, kind in enumerate(kinds):
        parts = []
        for part in in_order(partial(pairs.events, kind, rows), spans, threads):
            parts.append(part)
            yield Progress(STAGE, (number + len(parts) / len(spans)) / len(kinds))
        events[kind] = yield from waiting(STAGE, (number + 1) / len(kinds), partial(joined, parts))
    return events


def joined(parts: Sequence[Events]) -> Events:
    return summed(*map(np.concatenate, zip(*parts, strict=True)))


def _keys(given: Ids, predicted: Ids) -> Longs:
    return given.astype(np.int64) << 32 | predicted
