"""How often each word ends or begins a clause, which tells the side that it leans to."""

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged


def edge_rates(sentences: Ragged, counts: Doubles, is_word: Mask) -> Floats:
    """By word: the logarithm of each rate over the average word's, first ending, then beginning.

    A clause is what stands between two punctuation marks, or the ends of a sentence.
    """
    edges = np.zeros((len(counts), 2))
    _count_edges(sentences.values, sentences.offsets, is_word, edges)
    expected = counts * edges[is_word, 0].sum() / max(counts[is_word].sum(), 1)
    return np.log((edges + 1) / (expected[:, None] + 1)).astype(np.float32)


@kernel
def _count_edges(words: Ids, offsets: Longs, is_word: Mask, edges: Doubles) -> None:
    for sentence in range(len(offsets) - 1):
        first, last = offsets[sentence], offsets[sentence + 1] - 1
        for token in range(first, last + 1):
            if token == last or not is_word[words[token + 1]]:
                edges[words[token], 0] += 1
            if token == first or not is_word[words[token - 1]]:
                edges[words[token], 1] += 1
