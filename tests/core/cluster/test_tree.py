import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft.core.cluster.tree import grow_tree
from wordweft.core.work import finish


def information(bigrams, groups):
    """The mutual information of neighbouring groups of classes, in bits, from nothing."""
    table = (
        np.array([[bigrams[np.ix_(a, b)].sum() for b in groups] for a in groups]) / bigrams.sum()
    )
    chance = np.outer(table.sum(axis=1), table.sum(axis=0))
    return sum(p * math.log2(p / q) for p, q in zip(table.flat, chance.flat, strict=True) if p)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.integers(1, 9), st.sampled_from([3, 40, 10**7]))
def test_each_merge_is_one_of_least_loss(seed, classes, most):
    chance, width = np.random.default_rng(seed), classes + 2
    bigrams = chance.integers(most, size=(width, width)) * (chance.random((width, width)) < 0.5)
    bigrams[0, 0] += 1
    numbers = sorted(chance.permutation(width)[:classes].tolist())
    tree = finish(grow_tree(bigrams, numbers))
    groups = {number: [number] for number in range(width)}

    def loss(first, second):
        rest = [group for node, group in groups.items() if node not in (first, second)]
        joined = information(bigrams, [*rest, groups[first] + groups[second]])
        return information(bigrams, list(groups.values())) - joined

    for own in numbers if classes > 1 else ():
        least = min(loss(own, other) for other in numbers if other != own)
        assert loss(own, tree.nearest[own]) == pytest.approx(least, abs=1e-9)
    live = set(numbers)
    for node, (first, second) in enumerate(tree.merges.tolist(), width):
        least = min(loss(*two) for two in combinations(live, 2))
        assert loss(first, second) == pytest.approx(least, abs=1e-9)
        assert tree.losses[node - width] == pytest.approx(least, abs=1e-9)
        groups[node] = groups.pop(first) + groups.pop(second)
        live = live - {first, second} | {node}
    assert live == {tree.root}


def test_a_cut_undoes_the_last_merges_and_paths_lead_to_each_class():
    bigrams = np.random.default_rng(0).integers(30, size=(20, 20))
    tree = finish(grow_tree(bigrams, list(range(19))))
    for parts in 1, 2, 7, 19, 50:
        kinds = tree.cut(parts)
        assert len(kinds) == min(parts, 19)
        assert max(kinds) <= tree.root - len(kinds) + 1
        assert [leaf for kind in kinds for leaf in tree.leaves(kind)] == tree.leaves(tree.root)
    for number in range(19):
        node = tree.root
        for bit in tree.paths[number]:
            node = tree.children(node)[int(bit)]
        assert node == number
