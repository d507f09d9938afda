from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.cluster import naive
from wordweft.core.cluster.engine import cluster
from wordweft.core.cluster.events import count
from wordweft.core.cluster.kernels import NOISE
from wordweft.core.cluster.partition import Prior, partition_of
from wordweft.core.work import finish

OBJECTIVES = {
    ("source", "links"): {},
    ("source", "links", "target"): {"target_bigrams": True},
    ("source", "target"): {"monolingual": True},
}
objectives = st.sampled_from(list(OBJECTIVES))
class_counts = st.tuples(st.integers(1, 5), st.integers(1, 5))


def run(rows, objective, classes, report=lambda _: None, **settings):
    settings |= OBJECTIVES[objective] | {"source_classes": classes[0], "target_classes": classes[1]}
    task = naive.task_of(rows, held_out=0, **settings)
    made = finish(cluster(task), report)
    limits = {"source": made.settings.source_classes, "target": made.settings.target_classes}
    return naive.partition_in(made, task.corpus), naive.events(rows, objective), limits


@given(naive.small_corpora, objectives, class_counts)
def test_hierarchical_is_the_naive_method(rows, objective, classes):
    found, kinds, limits = run(rows, objective, classes, method="hierarchical")
    assert naive.groups(found) == naive.groups(naive.hierarchical(rows, kinds, limits))


@given(naive.small_corpora, objectives, class_counts)
def test_flat_from_frequency_is_the_naive_method(rows, objective, classes):
    found, kinds, limits = run(rows, objective, classes, method="flat", flat_start="frequency")
    expected = naive.flat(rows, kinds, limits, naive.frequency_start(rows, limits))
    assert naive.groups(found) == naive.groups(expected)


@given(naive.small_corpora, objectives, class_counts)
def test_hybrid_is_the_naive_method(rows, objective, classes):
    found, kinds, limits = run(rows, objective, classes, method="hybrid")
    expected = naive.flat(rows, kinds, limits, naive.hierarchical(rows, kinds, limits))
    assert naive.groups(found) == naive.groups(expected)


@given(naive.small_corpora, objectives, class_counts, st.integers(0, 99))
def test_after_flat_no_single_move_raises_the_objective(rows, objective, classes, seed):
    found, kinds, limits = run(rows, objective, classes, method="flat", seed=seed)
    for word, number in found.items():
        assert naive.best_class(kinds, found, word, limits[word[0]]) == number


def test_the_bounds_hide_no_better_class_among_many_with_large_counts():
    rows = naive.random_pairs(1, 1500, words=45)
    found, kinds, limits = run(rows, ("source", "links"), (35, 12), method="flat")
    for word in naive.in_turn(rows)[::7]:
        assert naive.best_class(kinds, found, word, limits[word[0]]) == found[word]


def test_under_flat_training_perplexity_never_rises():
    points = []
    rows = naive.random_pairs(2, 200, words=60)
    run(rows, ("source", "links"), (8, 6), lambda p: points.extend(p.points), method="flat")
    curve = [point.perplexity for point in points]
    assert curve[-1] < curve[0]
    assert all(after <= before + 1e-9 for before, after in pairwise(curve))


def dealt(rows, classes):
    """A partition with the words dealt round, and the word that each node stands for."""
    counts = finish(count(naive.task_of(rows, held_out=0)))
    partition = partition_of(counts, ["source", "links"], [classes, classes])
    partition.assign(np.arange(len(counts.sides)) // 2 % classes)
    return partition, dict(enumerate(naive.in_turn(rows), 1))


def test_every_single_move_is_the_best_and_keeps_the_table_right():
    rows = naive.random_pairs(3, 30, words=12)
    (partition, words), kinds = dealt(rows, 3), naive.events(rows)
    for node, word in words.items():
        before = {other: partition.classes[n] for n, other in words.items()}
        list(partition.sweep(np.array([node], np.int32)))
        assert partition.classes[node] == naive.best_class(kinds, before, word, 3)
    kept, _ = partition.tables()
    partition.assign(partition.classes)
    assert np.array_equal(kept, partition.tables()[0])


def test_with_heat_a_class_is_drawn_by_its_gain_and_its_size():
    rows, node, heat, size_weight = naive.random_pairs(4, 30, words=12), 15, 2.0, 1.5
    (partition, words), kinds = dealt(rows, 3), naive.events(rows)
    partition.assign(np.minimum(np.arange(len(partition.sides)) // 4, 2))
    partition.set_prior(Prior(size_weight))
    others = {word: partition.classes[n] for n, word in words.items() if n != node}
    sizes = np.bincount([number for word, number in others.items() if word[0] == words[node][0]])
    gains = np.array([naive.objective(kinds, others | {words[node]: k}) for k in range(3)])
    odds = np.exp((gains - gains.max() + size_weight * np.log(sizes + 1)) / heat)

    noise = np.random.default_rng(0).gumbel(size=2 * NOISE).astype(np.float32)
    heats, drawn = np.full(len(partition.sides), heat, np.float32), []
    for draw in range(3000):
        list(partition.sweep(np.array([node], np.int32), heats, noise[3 * draw :]))
        drawn.append(partition.classes[node])
    assert np.bincount(drawn) / len(drawn) == pytest.approx(odds / odds.sum(), abs=0.03)


@pytest.mark.parametrize("monolingual", [False, True])
def test_annealing_finds_planted_classes(monolingual):
    chance = np.random.default_rng(0)
    sentences = [[f"{slot}_{chance.integers(5)}" for slot in range(6)] for _ in range(300)]
    diagonal = [(i, 5 - i) for i in range(6)]
    rows = [(" ".join(words), " ".join(words[::-1]), diagonal) for words in sentences]
    task = naive.task_of(rows, source_classes=6, target_classes=6, monolingual=monolingual)
    found = naive.partition_in(finish(cluster(task)), task.corpus)
    assert naive.groups(found) == naive.groups({word: word[1][0] for word in found})
