from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.core.cluster import naive
from wordweft.core.cluster.engine import cluster
from wordweft.core.cluster.events import count
from wordweft.core.cluster.halving import halve
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.work import finish


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("seed", range(4))
def test_the_halves_are_the_best_of_all(side, seed):
    rows = naive.random_pairs(seed, 60, words=14)
    task = naive.task_of(rows, method="hybrid", source_classes=3, target_classes=3, held_out=0)
    made = finish(cluster(task))
    members = np.flatnonzero(made.classes(side) == np.bincount(made.classes(side)).argmax())
    words = [(side, task.corpus.side(side).words[word]) for word in members]
    kinds, classes = naive.events(rows), naive.partition_in(made, task.corpus)

    def likelihood(leaving):
        moved = {word: "new" for word, leaves in zip(words, leaving, strict=True) if leaves}
        return naive.objective(kinds, classes | moved)

    leaving = finish(halve(finish(count(task)), made, side, members))
    every = product([False], *[[False, True]] * (len(words) - 1))
    assert not leaving[0]
    assert likelihood(leaving) == pytest.approx(max(map(likelihood, every)))


def test_a_word_of_held_out_pairs_joins_the_half_that_suits_it():
    rows = [("a cat sleeps", "", []), ("we run home", "", [])] * 4 + [("we walk home", "", [])] * 2
    rows[9] = "we stroll home", "", []
    task = naive.task_of(rows, method="hybrid", monolingual=True)
    ids = task.corpus.source.id_of
    members = np.array([ids[word] for word in ("cat", "run", "walk", "stroll")])
    classes = np.arange(len(ids), dtype=np.int32)
    classes[members] = members[0]
    made, counts = replace(finish(cluster(task)), source=classes), finish(count(task))
    assert finish(halve(counts, made, "source", members)).tolist() == [False, True, True, True]
    assert finish(halve(counts, made, "source", members[[0, 3]])).tolist() == [False, True]
