"""A pair that a model was trained on keeps the links that training gave it.

Aligned as new text it would overfit: its own counts are in the model's tables.
"""

import numpy as np
from numpy.typing import NDArray

from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import Decoded
from wordweft.core.arrays import Ids
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.links.links import Links
from wordweft.core.ragged import Ragged, shards

SHARD_TOKENS = 1_000_000


def recall_known_pairs(
    corpus: Corpus, decoded: Decoded, known: Corpus, trained: Alignment
) -> Decoded:
    """`evidence` for `corpus`, with the trained cells in place for pairs that `known` holds."""
    trained_rows = np.flatnonzero(~np.isnan(trained.pair_scores))
    prints, first = np.unique(_fingerprints(known, known)[trained_rows], return_index=True)
    wanted = _fingerprints(corpus, known)
    places = np.searchsorted(prints, wanted).clip(max=len(prints) - 1)
    found = prints[places] == wanted
    if not found.any():
        return decoded
    twins = trained_rows[first[places[found]]]
    order = np.arange(len(corpus))
    order[found] = len(corpus) + np.arange(len(twins))
    candidates = Links.joined([decoded.candidates, trained.candidates.take(twins)])
    scores = np.concatenate([decoded.pair_scores, trained.pair_scores[twins]])
    lifts = decoded.log_lifts.copy()
    if trained.log_lifts is not None:
        lifts[found] = trained.log_lifts[twins]
    return Decoded(candidates.take(order), scores[order], lifts)


def _fingerprints(corpus: Corpus, known: Corpus) -> NDArray[np.uint64]:
    """64 bits for each pair, which two pairs share only if they have the same words in order."""
    source = _side_prints(corpus.source, known.source)
    return _scrambled(source) + _side_prints(corpus.target, known.target)


def _side_prints(side: Side, known: Side) -> NDArray[np.uint64]:
    ids = side.ids_in(known.id_of)
    runs = shards(side.lengths, SHARD_TOKENS)
    return np.concatenate([_row_prints(ids, side.sentences.between(*run)) for run in runs])


def _row_prints(known_ids: Ids, sentences: Ragged) -> NDArray[np.uint64]:
    words, offsets = sentences
    positions = np.arange(len(words)) - np.repeat(offsets[:-1], sentences.lengths)
    tokens = (positions << 32) + known_ids[words] + 2
    sums = np.concatenate([np.zeros(1, np.uint64), _scrambled(tokens.view(np.uint64)).cumsum()])
    return np.diff(sums[offsets])


def _scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Spread every input bit over the whole word, with SplitMix64's constants."""
    for shift, odd in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ values >> shift) * np.uint64(odd)
    return values ^ values >> np.uint64(31)
