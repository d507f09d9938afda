"""How probable each pair is as a translation, in one direction: the score of an A3 file.

A pair's lift is P(target | source) under the model, against the target's probability by word
frequency alone. Its geometric mean over the m target words is the odds that a word comes from the
source and not by chance. The pair's probability is that of all m words doing so.

P(target | source) alone would sink good pairs with rare words as far as bad ones.
"""

from itertools import pairwise
from typing import Final

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import logistic
from wordweft.core.arrays import Doubles
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.ragged import row_numbers

LEAST_CHANCE: Final = 0.001  # of a word, as in a pair that has no links or was not aligned
LEAST_PROBABILITY: Final = 1e-307  # that every program still reads as more than 0
BLOCK: Final = 20_000  # imported pairs that are judged by one another


def pair_probabilities(
    corpus: Corpus, alignment: Alignment, links: Links, reverse: bool, start: int = 0
) -> Doubles:
    """For the pairs from row `start` on, whose links, with any corrections, are `links`."""
    rows = slice(start, start + len(links))
    if alignment.model is None:
        chances = logistic(_lifts_from_links(corpus, alignment.links, reverse, rows))
    elif alignment.log_lifts is None:  # one figure then stands for both directions
        chances = alignment.pair_scores[rows].astype(np.float64)
    else:
        chances = logistic(alignment.log_lifts[rows, int(reverse)].astype(np.float64))
    chances = np.fmax(chances * (links.lengths > 0), LEAST_CHANCE)
    words = (corpus.source if reverse else corpus.target).lengths[rows]
    return np.maximum(chances ** np.maximum(words, 1), LEAST_PROBABILITY)


def _lifts_from_links(corpus: Corpus, links: Links, reverse: bool, rows: slice) -> Doubles:
    """In blocks, so that to show one pair takes no pass over a large corpus."""
    edges = np.linspace(0, len(corpus), 2 + len(corpus) // BLOCK).astype(int).tolist()
    lifts = np.zeros(len(corpus))
    for start, stop in pairwise(edges):
        if start < rows.stop and rows.start < stop:
            lifts[start:stop] = _block_lifts(corpus, links.between(start, stop), reverse, start)
    return lifts[rows]


def _block_lifts(corpus: Corpus, links: Links, reverse: bool, start: int) -> Doubles:
    """Log lifts per word, where a word is made by chance or by its link, at even odds.

    t is counted from the links of the other pairs.
    """
    sides = []
    for side, positions in (corpus.source, links.source), (corpus.target, links.target):
        words, offsets = side.sentences_between(start, start + len(links))
        sides.append((words, offsets[links.rows()] + positions, np.diff(offsets)))
    (given, given_tokens, _), (made, made_tokens, lengths) = sides[::-1] if reverse else sides
    e, f = given[given_tokens], made[made_tokens]
    _, entry, counts = np.unique(e.astype(np.int64) << 32 | f, False, True, True)
    _, own_entry, own = np.unique(entry << 32 | links.rows(), False, True, True)
    elsewhere = counts[entry] - own[own_entry]
    lifts = np.zeros(len(made))
    rarities = len(made) / np.bincount(made)[f]
    np.maximum.at(lifts, made_tokens, (elsewhere * rarities + 1) / np.bincount(given)[e])
    rows = row_numbers(lengths)
    return np.bincount(rows, np.log((1 + lifts) / 2), len(links)) / np.maximum(lengths, 1)
