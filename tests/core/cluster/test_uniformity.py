import numpy as np

from wordweft.core.cluster.events import Events
from wordweft.core.cluster.traits import Feature
from wordweft.core.cluster.tree import grow_tree
from wordweft.core.cluster.uniformity import catch_alls, uniformity
from wordweft.core.work import finish

KINDS, WORDS = 16, 60  # more kinds than any mixture has components


def test_only_the_class_of_many_kinds_is_a_catch_all():
    """Each kind follows the one before it and has its own ending. One class takes some of each."""
    chance, kinds = np.random.default_rng(0), np.repeat(np.arange(KINDS), WORDS)
    words = np.tile(np.arange(len(kinds), dtype=np.int32), 3)
    after = (kinds[words] + 1) % KINDS * WORDS + chance.integers(WORDS, size=len(words))
    bigrams = Events(words, after.astype(np.int32), np.ones(len(words), np.int32))
    classes = np.append(kinds, KINDS + 2).astype(np.int32)  # and the sentence's edge
    classes[: len(kinds) : 15], classes[1] = KINDS, KINDS + 1
    table = np.zeros((KINDS + 3, KINDS + 3), np.int64)
    np.add.at(table, (classes[words], classes[after]), 1)
    tree = finish(grow_tree(table, list(range(KINDS + 2))))
    figures = finish(uniformity([Feature([kinds])], bigrams, classes, tree))
    assert figures[:KINDS].min() > 0.85 and figures[KINDS] < 0.5
    assert np.isnan(figures[KINDS + 1])
    assert np.flatnonzero(catch_alls(figures, np.bincount(classes))).tolist() == [KINDS]
