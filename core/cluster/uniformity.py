"""How far a class's words are of one kind, judged without any tags.

A clustering fits each word's few neighbours too well to be its own judge. So a much coarser model
sorts the words afresh: a naive Bayes mixture over their neighbours' broad kinds and their own
shapes, which starts from a cut of the tree. A word's own class is one more component for it, so
that a kind too narrow for the mixture, such as measure words, still counts as one.

Uniformity is the share of a class that goes to the class itself or to its main component. Each
word counts once, as it does for someone who reads the class.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask
from wordweft.core.cluster.events import Events
from wordweft.core.cluster.traits import Feature
from wordweft.core.cluster.tree import Tree
from wordweft.core.work import Progress, Work

STAGE = "Judging classes"
COMPONENTS = 4, 6, 8, 12  # a mixture of each size is fitted, and their verdicts are averaged
ITERATIONS = 2  # with more, the mixture drifts from parts of speech
SMOOTHING = 20  # words, towards a feature's shares among all words
MOST_USES = 4  # a word's neighbours weigh as this many uses at most
SHAPE_WEIGHT = 0.3  # its traits say much the same, so they are not taken at their word
CATCH_ALL_BELOW, CATCH_ALL_WORDS = 0.55, 20


class Evidence(NamedTuple):
    """Of each word that is judged."""

    contexts: Floats  # [word, after or before, kind of neighbour]: shares of its uses
    uses: Floats  # what they weigh
    shapes: list[tuple[Longs, float]]  # for each trait, every word's value and a weight


def uniformity(
    features: Sequence[Feature], bigrams: Events, classes: Ids, tree: Tree
) -> Work[Doubles]:
    """By class; NaN for one of fewer than two words. `classes` ends with the sentence edge's."""
    contexts = _contexts(bigrams, _kinds(tree, max(COMPONENTS))[classes])
    uses = contexts[:, 0].sum(axis=1)
    words = np.flatnonzero(np.isin(classes, tree.leaves(tree.root)) & (uses > 0))
    figures = np.full((len(COMPONENTS), tree.width), np.nan)
    if not len(words):
        return figures[0]
    own, uses = classes[words], uses[words]
    shares = contexts[words] / uses[:, None, None]
    evidence = Evidence(shares, uses.clip(max=MOST_USES), _shapes(features, words))
    sizes, at_home = np.bincount(own, minlength=tree.width), _own_scores(own, evidence)
    for place, components in enumerate(COMPONENTS):
        kinds = _kinds(tree, components)[own]
        posteriors = (kinds == np.unique(kinds)[:, None]).astype(np.float32)
        for _ in range(ITERATIONS):
            posteriors = _normalised(scores := _scores(posteriors, evidence))
            yield Progress(STAGE, place / len(COMPONENTS))
        home, *others = (
            np.bincount(own, p, tree.width) for p in _normalised(np.vstack((at_home, scores)))
        )
        np.divide(home + np.max(others, axis=0), sizes, out=figures[place], where=sizes > 1)
    return figures.mean(axis=0)


def catch_alls(figures: Doubles, sizes: Longs) -> Mask:
    """The classes of many words, of which hardly more than half are of one kind."""
    return (figures < CATCH_ALL_BELOW) & (sizes >= CATCH_ALL_WORDS)


def _kinds(tree: Tree, parts: int) -> Longs:
    """By class. Those outside the tree, such as the sentence edge's, share a last kind."""
    kinds = np.full(tree.width, parts)
    for kind, node in enumerate(tree.cut(parts)):
        kinds[tree.leaves(node)] = kind
    return kinds


def _contexts(bigrams: Events, kinds: Longs) -> Floats:
    """[word, after or before, kind of neighbour]: how often."""
    contexts = np.zeros((len(kinds), 2, max(COMPONENTS) + 1), np.float32)
    counts = bigrams.counts.astype(np.float32)
    np.add.at(contexts[:, 0], (bigrams.given, kinds[bigrams.predicted]), counts)
    np.add.at(contexts[:, 1], (bigrams.predicted, kinds[bigrams.given]), counts)
    return contexts


def _shapes(features: Sequence[Feature], words: Longs) -> list[tuple[Longs, float]]:
    """Each level of a feature with those before it: the last letter, the last two, and so on."""
    shapes = []
    for feature in features:
        values = np.zeros(len(words), np.int64)
        for level in feature.levels:
            own = np.unique(level[words], return_inverse=True)[1]
            values = np.unique(values * len(words) + own, return_inverse=True)[1]
            shapes.append((values, SHAPE_WEIGHT * feature.weight))
    return shapes


def _scores(posteriors: Floats, evidence: Evidence) -> Floats:
    """log p(component, word), by the counts of the posteriors less the word's own shape."""
    contexts, uses, shapes = evidence
    sizes = posteriors.sum(axis=1, keepdims=True)
    others = (sizes - posteriors).clip(0)
    met = np.einsum("kw,wdc->kdc", posteriors, contexts)
    logs = _smoothed_log(met, contexts.mean(axis=0), sizes[..., None])
    scores = np.log(others + 0.5) + uses * np.einsum("kdc,wdc->kw", logs, contexts)
    for values, weight in shapes:
        alike = np.array([np.bincount(values, each) for each in posteriors], np.float32)
        usual = alike.sum(axis=0) / len(values)
        scores += weight * _smoothed_log(alike[:, values] - posteriors, usual[values], others)
    return scores


def _own_scores(own: Ids, evidence: Evidence) -> Doubles:
    """The same for each word's own class, by the counts of its other words."""
    contexts, uses, shapes = evidence
    others = np.bincount(own)[own] - 1
    met = np.zeros((own.max() + 1, *contexts.shape[1:]), np.float32)
    np.add.at(met, own, contexts)
    logs = _smoothed_log(met[own] - contexts, contexts.mean(axis=0), others[:, None, None])
    scores = np.log(others + 0.5) + uses * (logs * contexts).sum(axis=(1, 2))
    for values, weight in shapes:
        _, cells, alike = np.unique(
            values * len(met) + own, return_inverse=True, return_counts=True
        )
        usual = np.bincount(values) / len(values)
        scores += weight * _smoothed_log(alike[cells] - 1, usual[values], others)
    return scores


def _smoothed_log(count: np.ndarray, usual: np.ndarray, total: np.ndarray) -> np.ndarray:
    return np.log((count + SMOOTHING * usual).clip(1e-9) / (total + SMOOTHING))


def _normalised(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=0))
    return odds / odds.sum(axis=0)
