"""How well classes predict the training pairs and the held-out ones. See docs/classes.md."""

import math
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids
from wordweft.core.cluster.clustering import Perplexities
from wordweft.core.cluster.events import BOUNDARY, EventCounts, Events, Kind
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.partition import tally

DISCOUNT = 0.75


class Fit(NamedTuple):
    log_likelihood: float
    tokens: int


def _perplexity(*fits: Fit) -> float | None:
    tokens = sum(fit.tokens for fit in fits)
    return math.exp(-sum(fit.log_likelihood for fit in fits) / tokens) if tokens else None


def _weighted_logs(weights: np.ndarray, values: np.ndarray) -> float:
    used = weights > 0
    return float((weights[used] * np.log(values[used], dtype=np.float64)).sum())


def _entropy_sum(counts: np.ndarray) -> float:
    return _weighted_logs(counts, counts)


class _Part:
    """One sum of the likelihood: p(word | its class) p(its class | the given word's class)."""

    def __init__(self, counts: EventCounts, kind: Kind) -> None:
        self.training, held_out = counts.training[kind], counts.held_out[kind]
        seen = counts.frequency > 0
        self.held_out: Events = held_out.where(seen[held_out.given] & seen[held_out.predicted])
        words, tested = (
            np.bincount(events.predicted, events.counts, len(seen))
            for events in (self.training, self.held_out)
        )
        # The sums of log N(word), which no choice of classes changes.
        self.training_words, self.held_out_words = (
            _weighted_logs(n, words) for n in (words, tested)
        )

    def fits(self, classes: Ids, width: int) -> tuple[Fit, Fit]:
        """Only the filled cells are read: of many classes, most never meet."""
        table = np.zeros((width, width), np.uint32)
        cells = tally(self.training, classes, table)
        contexts, unigrams = (np.bincount(own, cells.counts, width) for own in cells[:2])
        tokens = int(unigrams.sum())
        fitted = _entropy_sum(cells.counts) - _entropy_sum(unigrams) - _entropy_sum(contexts)

        given, own, tested = tally(self.held_out, classes, np.zeros(table.shape, np.uint32))
        followers = np.bincount(cells.given, minlength=width)[given]
        backed_off = unigrams[own] / max(tokens, 1)
        kept = np.maximum(table[given, own] - DISCOUNT, 0) + DISCOUNT * followers * backed_off
        probability = np.divide(kept, contexts[given], out=backed_off, where=contexts[given] > 0)
        discounted = _weighted_logs(tested, probability / unigrams[own])
        return (
            Fit(self.training_words + fitted, tokens),
            Fit(self.held_out_words + discounted, int(tested.sum())),
        )


class Scorer:
    def __init__(self, counts: EventCounts) -> None:
        # Target bigrams are scored only where no links are, so that figures stay comparable.
        second: Kind = "links" if "links" in counts.training else "target"
        self.parts = _Part(counts, "source"), _Part(counts, second)

    def __call__(self, classes: Ids) -> Perplexities:
        """Score the classes of the nodes. Words without a class yet share one."""
        spare = int(classes.max()) + 1
        classes = np.where(classes == UNPLACED, np.int32(spare), classes)
        classes[BOUNDARY] = spare + 1
        training, held_out = zip(*(p.fits(classes, spare + 2) for p in self.parts), strict=True)
        return Perplexities(
            _perplexity(*training) or 1.0, _perplexity(*held_out), _perplexity(held_out[0])
        )
