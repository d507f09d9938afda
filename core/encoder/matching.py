"""From the vectors of a pair's subwords to the probabilities that its words match."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import Matches, Metric
from wordweft.core.encoder.network import Encoded, Network
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import offsets_of, shards

SHARPNESS: Final = 26  # of the softmax over cosines
LEAST_KEPT: Final = 0.02
RIDGE: Final = 1.0  # against the mean variance
FEW_LINKS: Final = 500  # a metric that is learned from fewer is mostly the plain cosine
_AT_ONCE: Final = 5000  # tokens
EncodedPair = tuple[Encoded, Encoded]


def portions(corpus: Corpus, rows: Longs) -> list[Longs]:
    """A thread's work at one time. Like lengths go together, and so fill the batches."""
    source, target = corpus.source.lengths[rows], corpus.target.lengths[rows]
    order = np.lexsort((target, source))
    return [rows[order[a:b]] for a, b in shards((source + target)[order], _AT_ONCE)]


def encode_pairs(network: Network, corpus: Corpus, rows: Longs) -> list[EncodedPair]:
    both = network.encode([side.tokens(row) for row in rows.tolist() for side in corpus.sides])
    return list(zip(both[::2], both[1::2], strict=True))


def learn_metric(
    network: Network, pairs: Sequence[EncodedPair], links: Sequence[Sequence[Link]]
) -> Metric:
    """Whiten the differences between linked words, as linear discriminant analysis does.

    So whatever tells a word from its own translation, such as its language, counts for little.
    """
    total, subwords, count = np.zeros(network.width), 0, 0
    scatter: Doubles = np.zeros((network.width, network.width))
    for start in range(0, len(pairs), 100):
        differences = []
        for pair, own in zip(pairs[start : start + 100], links[start:], strict=False):
            source, target = (_means(side.vectors, side.offsets) for side in pair)
            differences.append(source[[l.source for l in own]] - target[[l.target for l in own]])
            total += sum(side.vectors.sum(axis=0) for side in pair)
            subwords += sum(len(side.vectors) for side in pair)
        rows = np.concatenate(differences)
        scatter, count = scatter + network.product(rows.T, rows), count + len(rows)
    variances, axes = np.linalg.eigh(scatter)
    learned = count / (count + FEW_LINKS) * variances / max(variances.mean(), 1e-9)
    matrix = (axes / np.sqrt(learned + RIDGE)) @ axes.T
    return Metric((total / (subwords + FEW_LINKS)).astype(np.float32), matrix.astype(np.float16))


def directions(network: Network, metric: Metric, sentences: Sequence[Encoded]) -> list[Floats]:
    """Each sentence's subwords as unit vectors, after the metric."""
    vectors = np.concatenate([each.vectors for each in sentences]) - metric.centre
    vectors = network.product(vectors, metric.matrix.astype(np.float32))
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + 1e-9
    return np.split(vectors, np.cumsum([len(each.vectors) for each in sentences])[:-1])


def match(network: Network, metric: Metric, pairs: Sequence[EncodedPair]) -> Matches:
    """A softmax over the other side's subwords, summed into its words and averaged into ours."""
    units = directions(network, metric, [side for pair in pairs for side in pair])
    forward, reverse = [], []
    for (source, target), ours, theirs in zip(pairs, units[::2], units[1::2], strict=True):
        odds = np.exp(SHARPNESS * network.product(ours, theirs.T))
        forward.append(_shares(odds, source.offsets, target.offsets))
        reverse.append(_shares(odds.T, target.offsets, source.offsets).T)
    return Matches(_sparse(forward), _sparse(reverse))


def _shares(odds: Floats, down: Longs, across: Longs) -> Floats:
    sums = np.add.reduceat(odds, down[:-1])
    return _means((sums / sums.sum(axis=0)).T, across).T


def _means(rows: Floats, offsets: Longs) -> Floats:
    return np.divide(np.add.reduceat(rows, offsets[:-1]), np.diff(offsets)[:, None], dtype="f4")


def _sparse(matrices: Sequence[Floats]) -> Links:
    cells = [np.nonzero(matrix >= LEAST_KEPT) for matrix in matrices]
    source, target = (np.concatenate(side).astype(np.int16) for side in zip(*cells, strict=True))
    values = np.concatenate([matrix[own] for matrix, own in zip(matrices, cells, strict=True)])
    offsets = offsets_of([len(own[0]) for own in cells])
    return Links(source, target, values, np.zeros(len(values), np.uint8), offsets)
