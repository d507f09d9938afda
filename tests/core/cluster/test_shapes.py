import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.cluster import naive
from wordweft.core.cluster import annealed, partition, traits
from wordweft.core.cluster.engine import cluster
from wordweft.core.cluster.events import count
from wordweft.core.cluster.kernels import NOISE
from wordweft.core.cluster.lanes import in_lanes
from wordweft.core.cluster.partition import Prior, partition_of
from wordweft.core.cluster.shapes import FEWEST_WORDS, shapes_of
from wordweft.core.cluster.traits import UNKNOWN, features_of
from wordweft.core.corpus.corpus import SIDES, Side
from wordweft.core.work import finish

KINDS = ["source", "links", "target"]


def inflected(seed, pairs):
    """The random pairs, with words that have stems, endings, digits and other scripts."""
    chance = random.Random(seed)
    stems, endings = ["walk", "talk", "кот", "字", "19"], ["", "s", "ed", "ing", "er", "ers"]
    spellings = chance.sample([stem + ending for stem in stems for ending in endings], 30)

    def respelt(text):
        return " ".join(spellings[int(word[1:])] for word in text.split())

    rows = naive.random_pairs(seed, pairs, words=30)
    return [(respelt(source), respelt(target), links) for source, target, links in rows]


def features_in(*sentences, training=None):
    side = Side.of("source", (sentence.split() for sentence in sentences))
    rows = np.ones(len(side), bool) if training is None else np.array(training)
    found = features_of(side, rows, side.counts_in(rows) > 0)
    return [dict(zip(side.words, zip(*each.levels, strict=True), strict=True)) for each in found]


def shape_term(features, classes, word, number):
    """What the class offers the word, with every count made from nothing."""
    total = 0.0
    for feature in features:
        spelt = list(zip(*feature.levels, strict=True))
        known = [other for other, values in enumerate(spelt) if values[0] != UNKNOWN]
        if word not in known or len({spelt[other][0] for other in known}) < 2:
            continue
        for depth in range(len(feature.levels)):
            sizes = Counter(spelt[other][depth] for other in known)
            trait = {
                o: spelt[o][depth] if sizes[spelt[o][depth]] >= FEWEST_WORDS else None
                for o in known
            }
            like = [other for other in known if trait[other] == trait[word]]
            have, could = (
                sum(classes[o] == number and o != word for o in s) for s in (like, known)
            )
            expected = feature.concentration * len(like) / len(known)
            total += feature.weight * math.log((have + expected) / (could + feature.concentration))
            if trait[word] is None:
                break
            known = like
    return total


def dealt(rows, classes=3):
    task = naive.task_of(rows, held_out=0)
    counts = finish(count(task))
    made = partition_of(counts, KINDS, [classes, classes])
    made.shapes, made.prior = shapes_of(task.corpus, counts, 1), Prior(1.5, size_cap=1)
    made.assign(np.arange(len(counts.sides)) // 2 % classes)
    return task.corpus, counts, made


def assert_counts_are_right(made):
    kept = made.tables()[0], made.sizes, *made.tables()[1]
    made.assign(made.classes)
    table, traits = made.tables()
    for ours, recounted in zip(kept, (table, made.sizes, *traits), strict=True):
        assert np.allclose(ours, recounted, rtol=0, atol=1e-4)


@given(st.integers(0, 999), st.integers(5, 30))
def test_every_move_is_the_best_by_the_naive_shape_term(seed, pairs):
    rows = inflected(seed, pairs)
    (corpus, counts, made), kinds = dealt(rows), naive.events(rows, KINDS)
    words = dict(enumerate(naive.in_turn(rows), 1))
    for name, side, nodes in zip(SIDES, corpus.sides, counts.nodes, strict=True):
        features = features_of(side, counts.rows, np.ones(len(nodes), bool))
        for word, node in enumerate(nodes.tolist()):
            before, classes = {w: made.classes[n] for n, w in words.items()}, made.classes[nodes]
            sizes = np.bincount(np.delete(classes, word), minlength=3)
            values = [
                naive.objective(kinds, before | {(name, side.words[word]): number})
                + 1.5 * math.log(min(sizes[number], len(nodes) // 3) + 1)
                + shape_term(features, classes, word, number)
                for number in range(3)
            ]
            list(made.sweep(np.array([node], np.int32)))
            assert values[made.classes[node]] > max(values) - 1e-3 or not sizes[classes[word]]
    assert_counts_are_right(made)


def test_capitals_count_only_inside_a_sentence_and_in_training():
    sentences = (
        "Then Ann saw a rose . Roses fade",
        "Ann , Bo and rose",
        "Then Rose Rose Rose met Cy",
    )
    _, capitals, *_ = features_in(*sentences, training=[True, True, False])
    found = [capitals[word][0] for word in ("ann", "bo", "cy", "rose", "saw", "then", "roses")]
    assert found == [1, 1, 1, 0, 0, UNKNOWN, UNKNOWN]


def test_looks_tell_scripts_numbers_and_signs_apart():
    groups = ["dog n't café", "1984 3rd ٣", ". — «", "猫 图书馆", "ねこ", "テレビ", "किताब है"]
    looks = features_in(*groups)[0]
    found = [{looks[word] for word in group.split()} for group in groups]
    assert [len(each) for each in found] == [1] * 7 and len(set.union(*found)) == 7


@given(st.sets(st.text("ab", min_size=1, max_size=9), min_size=1, max_size=25))
def test_alternations_are_those_of_the_naive_search(vocabulary):
    words = sorted(vocabulary)
    pairs = [[] for _ in words]
    for own, word in enumerate(words):
        for other in words[max(own - traits.NEIGHBOURS, 0) : own + traits.NEIGHBOURS + 1]:
            stem = next(n for n in range(10, -1, -1) if word[:n] == other[:n])
            if stem < 10 and 3 <= stem >= max(len(word), len(other)) - traits.LONGEST_AFFIX:
                pairs[own].append((word[stem:], other[stem:]))
    counts = Counter(pair for own in pairs for pair in own)
    letters = traits._letters(words), traits._letters([word[::-1] for word in words])
    lengths = np.array(list(map(len, words)))
    best, strength = traits._alternations(*letters, lengths, np.ones(len(words), bool))
    assert strength == sum(n for _, n in counts.most_common(traits.PRODUCTIVE))
    commonest = [max(map(counts.get, own), default=0) for own in pairs]
    assert (best // max(len(counts), 1)).tolist() == commonest


@pytest.mark.parametrize("prefixing", [False, True])
def test_words_whose_neighbours_say_nothing_go_by_their_affixes(prefixing):
    chance = random.Random(0)
    stems = sorted({"".join(chance.choices("bdgklmnprst", k=5)) for _ in range(80)})
    step = -1 if prefixing else 1
    nouns, verbs = ([(stem + affix)[::step] for stem in stems] for affix in ("ina", "ova"))
    texts = [f"the {noun}" for noun in nouns[::2]] + [f"will {verb}" for verb in verbs[::2]]
    rows = [(text, "", []) for text in [*texts * 5, *nouns, *verbs]]

    def share_right(**settings):
        task = naive.task_of(rows, monolingual=True, source_classes=4, held_out=0, **settings)
        found = naive.partition_in(finish(cluster(task)), task.corpus)
        return np.mean(
            [
                found["source", w] == found["source", kind[0]]
                for kind in (nouns, verbs)
                for w in kind[1::2]
            ]
        )

    assert share_right() > 0.95 and share_right(pure=True) < 0.6


def test_held_out_spellings_change_no_training_word():
    rows = inflected(1, 100)
    other = list(rows)
    other[9::10] = [("walk Walks Walks walkings talkings 7", "Talk Talk кота", [(0, 0)])] * 10
    tasks = [naive.task_of(each, effort=0.1) for each in (rows, other)]
    first, second = (naive.partition_in(finish(cluster(task)), task.corpus) for task in tasks)
    learnt = naive.in_turn([row for number, row in enumerate(rows, 1) if number % 10])
    assert [first[word] for word in learnt] == [second[word] for word in learnt]


def test_lanes_keep_the_counts_right(monkeypatch):
    monkeypatch.setattr(partition, "SHARD_CELLS", 2000)
    _, counts, made = dealt(inflected(2, 60))
    words = np.arange(1, len(counts.sides), dtype=np.int32)
    noise = np.random.default_rng(0).gumbel(size=2 * NOISE).astype(np.float32)
    with in_lanes(made, 2) as sweep:
        steps = list(sweep(words, np.full(len(counts.sides), 9, np.float32), noise))
    assert len(steps) > 1 and all(moves for _, moves in steps[:-1])
    assert_counts_are_right(made)


def test_lanes_give_the_same_classes_on_any_number_of_threads(monkeypatch):
    task = naive.task_of(inflected(3, 200), source_classes=9, target_classes=9, effort=0.1)
    alone = naive.partition_in(finish(cluster(task)), task.corpus)
    monkeypatch.setattr(annealed, "SHAPED", annealed.SHAPED._replace(lanes_from=0))
    made = (finish(cluster(replace(task, threads=threads))) for threads in (1, 2, 5))
    first, *others = (naive.partition_in(each, task.corpus) for each in made)
    assert others == [first, first] and first != alone
    assert len(naive.groups(first)) == 18
