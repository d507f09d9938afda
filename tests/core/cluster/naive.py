"""The objective and the methods as the textbook states them: G is recomputed from nothing.

A word is (side, spelling), and a partition is a dict from words to classes.
"""

import math
import random
from collections import Counter
from itertools import pairwise, zip_longest

from hypothesis import strategies as st

from wordweft.core.cluster.clustering import ClusterTask
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.links.links import Links

EDGE = ("neither", "")  # the sentence boundary, and NULL
TIE = 1e-6


def random_pairs(seed, pairs, words=9, longest=6):
    """(source, target, links) rows: Zipfian words, some unlinked and some linked twice."""
    chance, rows = random.Random(seed), []
    weights = [1 / rank for rank in range(1, words + 1)]
    for _ in range(pairs):
        source = chance.choices(range(words), weights, k=chance.randint(1, longest))
        target = [w if chance.random() < 0.6 else chance.randrange(words) for w in source]
        links = [(i, i) for i in range(len(source)) if chance.random() < 0.8]
        links += [(chance.randrange(len(source)), chance.randrange(len(target)))]
        rows.append((" ".join(f"e{w}" for w in source), " ".join(f"f{w}" for w in target), links))
    return rows


small_corpora = st.builds(random_pairs, st.integers(0, 10**6), st.integers(1, 14))


def task_of(rows, **settings):
    corpus = Corpus.of((source, target) for source, target, _ in rows)
    return ClusterTask(corpus, Links.of(links for *_, links in rows), ClusterSettings(**settings))


def partition_in(clustering, corpus):
    return {
        (side, word): int(number)
        for side in SIDES
        for word, number in zip(corpus.side(side).words, clustering.classes(side), strict=True)
    }


def groups(partition):
    """The classes without their numbers."""
    members = {}
    for word, number in partition.items():
        members.setdefault((word[0], number), set()).add(word)
    return set(map(frozenset, members.values()))


def events(rows, kinds=("source", "links")):
    found = {kind: Counter() for kind in ("source", "links", "target")}
    for source, target, links in rows:
        e, f = [("source", w) for w in source.split()], [("target", w) for w in target.split()]
        found["source"].update(pairwise([EDGE, *e, EDGE]))
        found["target"].update(pairwise([EDGE, *f, EDGE]))
        for j, word in enumerate(f):
            linked = [i for i, other in links if other == j]
            found["links"][e[min(linked)] if linked else EDGE, word] += 1
    return [found[kind] for kind in kinds]


def vocabulary(rows, side):
    counts = Counter(w for row in rows for w in row[SIDES.index(side)].split())
    return [(side, word) for word in sorted(counts, key=lambda word: (-counts[word], word))]


def in_turn(rows):
    turns = zip_longest(*(vocabulary(rows, side) for side in SIDES))
    return [word for turn in turns for word in turn if word]


def tables(kind, partition):
    classes = partition | {EDGE: "edge"}
    cells, given, predicted = Counter(), Counter(), Counter()
    for (first, second), n in kind.items():
        if first in classes and second in classes:
            cells[classes[first], classes[second]] += n
            given[classes[first]] += n
            predicted[classes[second]] += n
    return cells, given, predicted


def objective(kinds, partition):
    total = 0.0
    for kind in kinds:
        cells, given, predicted = (
            sum(n * math.log(n) for n in table.values()) for table in tables(kind, partition)
        )
        total += cells - given - predicted
    return total


def best_class(kinds, partition, word, limit):
    values = [objective(kinds, partition | {word: number}) for number in range(limit)]
    best = partition.get(word, 0)
    for number, value in enumerate(values):
        if value > values[best] + TIE:
            best = number
    return best


def hierarchical(rows, kinds, limits):
    partition = {}
    for side in SIDES:
        partition |= {word: n for n, word in enumerate(vocabulary(rows, side)[: limits[side]])}
    for word in in_turn(rows):
        if word not in partition:
            partition[word] = best_class(kinds, partition, word, limits[word[0]])
    return partition


def frequency_start(rows, limits):
    return {
        word: min(rank, limits[side] - 1)
        for side in SIDES
        for rank, word in enumerate(vocabulary(rows, side))
    }


def flat(rows, kinds, limits, start):
    partition, before = dict(start), None
    while partition != before:
        before = dict(partition)
        for word in in_turn(rows):
            partition[word] = best_class(kinds, partition, word, limits[word[0]])
    return partition


def perplexities(training, held_out, partition, kinds=("source", "links")):
    """Training, held-out and source-held-out, event by event."""
    classes, seen = partition | {EDGE: "edge"}, {EDGE, *in_turn(training)}
    fitted, tested = [], []
    for learnt, unseen in zip(events(training, kinds), events(held_out, kinds), strict=True):
        cells, given, predicted = tables(learnt, partition)
        words = Counter(word for _, word in learnt.elements())
        for first, second in learnt.elements():
            a, b = classes[first], classes[second]
            fitted.append(words[second] / predicted[b] * cells[a, b] / given[a])
        tested.append([])
        for first, second in (event for event in unseen.elements() if seen.issuperset(event)):
            a, b = classes[first], classes[second]
            p = predicted[b] / predicted.total()
            if given[a]:
                followers = sum(before == a for before, _ in cells)
                p = (max(cells[a, b] - 0.75, 0) + 0.75 * followers * p) / given[a]
            tested[-1].append(words[second] / predicted[b] * p)
    return tuple(
        math.exp(-sum(map(math.log, ps)) / len(ps)) if ps else None
        for ps in (fitted, tested[0] + tested[1], tested[0])
    )
