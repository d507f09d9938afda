import math
from dataclasses import replace

import numpy as np
import pytest

from tests.core.cluster import naive
from wordweft.core.cluster.browse import agreement_of, pairing_order, rescored, standings
from wordweft.core.cluster.engine import cluster
from wordweft.core.cluster.events import count
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.work import finish

ROWS = [*naive.random_pairs(0, 39, words=15), ("unseen e1", "f1", [])]
TRAINING = [row for number, row in enumerate(ROWS, 1) if number % 10]


@pytest.fixture(scope="module")
def edited():
    """A task, its counts, and its clustering with one word moved to a new class, past a gap."""
    task = naive.task_of(ROWS, method="hybrid", source_classes=4, target_classes=3)
    made = finish(cluster(task))
    source = made.source.copy()
    source[5] = 9
    return task, finish(count(task)), replace(made, source=source)


def test_rescoring_follows_a_move(edited):
    task, counts, made = edited
    expected = naive.perplexities(TRAINING, ROWS[9::10], naive.partition_in(made, task.corpus))
    assert rescored(made, counts).perplexity == pytest.approx(expected)


@pytest.mark.parametrize("side", SIDES)
def test_firmness_is_the_loss_in_the_next_best_class(edited, side):
    task, counts, made = edited
    standing = finish(standings(counts, made))[side]
    kinds, classes = naive.events(TRAINING), naive.partition_in(made, task.corpus)
    tokens = naive.Counter(w for row in TRAINING for w in row[SIDES.index(side)].split())
    for word in naive.vocabulary(TRAINING, side):
        values = {k: naive.objective(kinds, classes | {word: k}) for k in set(made.classes(side))}
        loss = values.pop(classes[word]) - max(values.values())
        number = task.corpus.side(side).id_of[word[1]]
        assert values[standing.next_best[number]] == pytest.approx(max(values.values()))
        firmness = max(1 - math.exp(-loss / tokens[word[1]]), 0)
        assert standing.firmness[number] == pytest.approx(firmness)


def test_unseen_words_have_no_figures(edited):
    task, counts, made = edited
    standing = finish(standings(counts, made))["source"]
    unseen = task.corpus.source.id_of["unseen"]
    assert math.isnan(standing.firmness[unseen]) and standing.next_best[unseen] == -1


def test_a_lone_class_has_no_rival():
    task = naive.task_of(ROWS[:5], source_classes=1, target_classes=1)
    standing = finish(standings(finish(count(task)), finish(cluster(task))))["target"]
    assert set(standing.next_best) == {-1} and set(standing.firmness) == {1}


def test_the_pairing_order_restores_a_shuffled_diagonal():
    ties = np.pad(np.diag([50, 40, 30, 20, 10]) + np.eye(5, k=1, dtype=int), (0, 1))
    chance = np.random.default_rng(0)
    shuffled = ties[chance.permutation(6)][:, chance.permutation(6)]
    rows, columns = pairing_order(shuffled)
    assert np.array_equal(shuffled[rows][:, columns], ties)
    assert [len(order) for order in pairing_order(np.zeros((3, 0)))] == [3, 0]


def test_renumbered_classes_agree_wholly():
    assert agreement_of(np.array([0, 0, 1, 2]), np.array([5, 5, 0, 1])) == 1


def test_a_split_class_agrees_in_its_larger_part():
    assert agreement_of(np.array([0, 0, 0, 0]), np.array([0, 1, 1, 1])) == 0.75
