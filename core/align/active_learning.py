"""Active learning: check next the pairs whose doubtful words are doubtful elsewhere too.

A token's doubt is 1 less its best link's confidence. Checking it is worth its doubt times the
mean doubt of that word's other tokens, so a word that is met once, or is settled, is worth little.
"""

from collections.abc import Iterator

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.links.links import Links
from wordweft.core.ragged import Ragged, row_numbers, shards
from wordweft.core.work import Progress, Work, portion

TOKENS_PER_STEP = 200_000
SETTLED_TOKENS = 3  # a pseudocount, so that rare words count for less
EFFORT_OF_A_PAIR = 10  # in tokens, beyond its own
SUSPECT_SHARE = 0.05  # the worst pairs are mostly mismatched: full of doubt, with nothing to teach
STAGE = "Choosing pairs to check"


def teaching_values(
    corpus: Corpus, candidates: Links, checked_rows: Longs, pair_scores: Floats | None = None
) -> Work[Floats]:
    """What checking each pair should teach for its effort. NaN if checked, or not aligned."""
    source = yield from portion(_worth(corpus, candidates, "source"), 0, 0.5)
    target = yield from portion(_worth(corpus, candidates, "target"), 0.5, 1)
    values = (source + target) / (corpus.source.lengths + corpus.target.lengths + EFFORT_OF_A_PAIR)
    if pair_scores is not None and not np.isnan(pair_scores).all():
        values[pair_scores < np.nanquantile(pair_scores, SUSPECT_SHARE)] = 0
    values[checked_rows] = values[candidates.lengths == 0] = np.nan
    return values.astype(np.float32)


def _worth(corpus: Corpus, candidates: Links, name: SideName) -> Work[Doubles]:
    side = corpus.side(name)
    word_doubts, worth = np.zeros(len(side.words)), np.zeros(len(side))
    for rows, words, doubts in _doubts(corpus, candidates, name):
        yield Progress(STAGE, 0.5 * rows[0] / len(side))
        word_doubts += np.bincount(words, doubts, len(word_doubts))
    for rows, words, doubts in _doubts(corpus, candidates, name):
        yield Progress(STAGE, 0.5 + 0.5 * rows[0] / len(side))
        elsewhere = (word_doubts[words] - doubts) / (side.counts[words] + SETTLED_TOKENS)
        np.add.at(worth, rows, doubts * elsewhere)
    return worth


def _doubts(
    corpus: Corpus, candidates: Links, name: SideName
) -> Iterator[tuple[Longs, Ids, Floats]]:
    """For runs of tokens: the row, word and doubt of each. Pairs not aligned have no doubt."""
    side = corpus.side(name)
    for start, stop in shards(side.lengths, TOKENS_PER_STEP):
        part = candidates.between(start, stop)
        forms, offsets = Ragged(side.form_ids, side.offsets).between(start, stop)
        if not len(forms):
            continue
        best = np.repeat(part.lengths == 0, side.lengths[start:stop]).astype(np.float32)
        tokens = np.repeat(offsets[:-1], part.lengths) + getattr(part, name)
        np.maximum.at(best, tokens, part.confidence)
        rows = start + row_numbers(side.lengths[start:stop])
        yield rows, side.word_of_form[forms], 1 - best
