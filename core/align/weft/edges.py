"""How often each word ends or begins a clause, which tells the side that it leans to."""

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs, Mask
from wordweft.core.corpus.corpus import Side
from wordweft.core.kernel import kernel


def edge_rates(side: Side, is_word: Mask) -> Floats:
    """By word: the logarithm of each rate over the average word's, first ending, then beginning.

    A clause is what stands between two punctuation marks, or the ends of a sentence.
    """
    counts, edges = side.counts, np.zeros((len(side.counts), 2))
    _count_edges(side.form_ids, side.offsets, side.word_of_form, is_word, edges)
    expected = counts * edges[is_word, 0].sum() / max(counts[is_word].sum(), 1)
    return np.log((edges + 1) / (expected[:, None] + 1)).astype(np.float32)


@kernel
def _count_edges(
    forms: Ids, offsets: Longs, word_of_form: Ids, is_word: Mask, edges: Doubles
) -> None:
    for sentence in range(len(offsets) - 1):
        before, opening = np.uint32(0), True
        for token in range(np.uint64(offsets[sentence]), np.uint64(offsets[sentence + 1])):
            word = np.uint32(word_of_form[np.uint32(forms[token])])
            edges[before, 0] += (token > offsets[sentence]) & ~is_word[word]
            edges[word, 1] += opening
            before, opening = word, not is_word[word]
        edges[before, 0] += offsets[sentence + 1] > offsets[sentence]
