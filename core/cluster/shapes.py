"""The shape term: how likely a class is to hold a word of this spelling, after Clark (2003).

A *trait* is a feature's values down to some level, such as "ends in -ng". Its *parent* is the same
a level up, "ends in -g". Counting words, not tokens, each of a word's traits gives class k

    weight * log((k's words with the trait + c * share) / (k's words with its parent + c))

where c is the feature's concentration, and share is the trait's among all words with its parent.
"""

from collections.abc import Iterator

import numpy as np

from wordweft.core.arrays import Floats, Ids, Longs, Mask
from wordweft.core.cluster.events import EventCounts
from wordweft.core.cluster.kernels import UNPLACED, Shapes, ShapeTable
from wordweft.core.cluster.traits import UNKNOWN, Feature, features_of
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.ragged import offsets_of
from wordweft.core.work import in_order

# Of one level of a feature. Rarer values count as one trait, which has no further levels.
FEWEST_WORDS, MOST_TRAITS = 3, 1024


def shapes_of(corpus: Corpus, counts: EventCounts, threads: int | None) -> Shapes:
    def levels_of(number: int) -> list[tuple[Ids, Longs, Floats]]:
        nodes = counts.nodes[number]
        seen = counts.frequency[nodes] > 0
        return [
            (nodes[words], traits, terms)
            for feature in features_of(corpus.sides[number], counts.rows, seen)
            for words, traits, terms in _levels(feature, seen)
        ]

    levels = [level for side in in_order(levels_of, range(2), threads) for level in side]
    if not levels:
        return no_shapes(len(counts.sides))
    owners, traits, terms = zip(*levels, strict=True)
    firsts = offsets_of([len(own) for own in terms])
    numbered = np.concatenate([own + first for own, first in zip(traits, firsts, strict=False)])
    return _filed(np.concatenate(owners), numbered, np.concatenate(terms), len(counts.sides))


def no_shapes(nodes: int) -> Shapes:
    return _filed(np.zeros(0, np.int32), np.zeros(0, np.uint32), np.zeros((0, 4)), nodes)


def pooled(shapes: Shapes, heads: Ids) -> Shapes:
    """Each head with the traits of all its words."""
    owners = np.repeat(heads, np.diff(shapes.offsets))
    return _filed(owners, shapes.traits, shapes.terms, len(heads))


def shape_table(shapes: Shapes, classes: Ids, width: int) -> ShapeTable:
    own = np.repeat(classes, np.diff(shapes.offsets))
    counts = np.zeros((len(shapes.terms), width), np.int32)
    cells = shapes.traits.astype(np.int64) * width + own
    np.add.at(counts.ravel(), cells[own != UNPLACED], np.int32(1))
    weight, expected, spread, concentration = shapes.terms.T[:, :, None]
    offers = np.add(counts, expected, dtype=np.float32)  # in place from here: it may be large
    np.multiply(np.log(offers, out=offers), weight, out=offers)
    for parents in np.array_split(np.flatnonzero(spread), 16):
        words = counts[parents].astype(np.float32)
        offers[parents] -= spread[parents] * np.log(words + concentration[parents])
    return ShapeTable(counts, offers)


def _levels(feature: Feature, seen: Mask) -> Iterator[tuple[Longs, Longs, Floats]]:
    """From the root down: the words that reach a level, their traits, and each trait's terms."""
    weight, concentration = feature.weight, feature.concentration
    words = np.flatnonzero(feature.levels[0] != UNKNOWN)
    if len(np.unique(feature.levels[0][words[seen[words]]])) < 2:
        return  # it tells no two words apart
    parents = np.zeros(len(words), np.int64)
    yield words, parents, np.array([[0, 1, weight, concentration]], np.float32)
    for depth, level in enumerate(feature.levels, 1):
        values = np.unique(level[words], return_inverse=True)[1]
        keys, traits = np.unique(parents * len(seen) + values, return_inverse=True)
        sizes = np.bincount(traits, seen[words], len(keys))
        commonest = np.argsort(-sizes, kind="stable")[:MOST_TRAITS]
        kept = np.sort(commonest[sizes[commonest] >= FEWEST_WORDS])
        totals = np.bincount(parents, seen[words])
        numbers = len(kept) + keys // len(seen)  # each parent's rare values are one trait
        numbers[kept] = np.arange(len(kept))
        traits = numbers[traits]
        parent_of = np.append(keys[kept] // len(seen), np.arange(len(totals)))
        sizes = np.bincount(traits, seen[words], len(parent_of))
        terms = np.full((len(sizes), 4), [weight, 0, 0, concentration], np.float32)
        terms[:, 1] = concentration * sizes.clip(1) / totals[parent_of].clip(1)
        terms[: len(kept), 2] = weight * (depth < len(feature.levels))
        yield words, traits, terms
        words, parents = words[traits < len(kept)], traits[traits < len(kept)]


def _filed(owners: Ids, traits: np.ndarray, terms: np.ndarray, nodes: int) -> Shapes:
    offsets = offsets_of(np.bincount(owners, minlength=nodes))
    in_order_of_owners = traits[np.argsort(owners, kind="stable")]
    return Shapes(offsets, in_order_of_owners.astype(np.uint32), terms.astype(np.float32))
