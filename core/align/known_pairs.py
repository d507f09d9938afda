"""A pair that a model was trained on keeps the links that training gave it.

Aligned as new text it would overfit: its own counts are in the model's tables.
"""

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import Decoded
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.hashing import Hashes, combined, row_hashes, scrambled
from wordweft.core.links.links import Links


def recall_known_pairs(
    corpus: Corpus, decoded: Decoded, known: Corpus, trained: Alignment
) -> Decoded:
    """`decoded` for `corpus`, with the trained cells in place for pairs that `known` holds."""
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


def _fingerprints(corpus: Corpus, known: Corpus) -> Hashes:
    """Two pairs share one only if they have the same words in order."""
    return combined(*map(_side_prints, corpus.sides, known.sides))


def _side_prints(side: Side, known: Side) -> Hashes:
    codes = scrambled((side.ids_in(known.id_of) + 2).astype(np.uint64))
    return row_hashes(
        np.append(codes, np.uint64(0))[side.word_of_form], side.form_ids, side.offsets
    )
