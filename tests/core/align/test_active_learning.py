from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given

from tests.core.lexicon.corpora import folded, linked_corpora
from wordweft.core.align.active_learning import teaching_values
from wordweft.core.align.model import no_rows
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link, Links
from wordweft.core.work import finish


def test_a_doubt_that_recurs_beats_one_that_does_not_and_checked_pairs_come_last():
    corpus = Corpus.of([("rare", "q"), *[("sure", "x")] * 2, *[("common", "y")] * 3])
    candidates = Links.of([[Link(0, 0, p)] for p in (0.1, 1, 1, 0.5, 0.5, 0.5)])
    values = finish(teaching_values(corpus, candidates, np.array([3])))
    assert np.argsort(-values, kind="stable").tolist() == [4, 5, 0, 1, 2, 3]
    scores = np.array([0.9, 0.9, 0.9, 0.9, 0.1, 0.9], np.float32)
    values = finish(teaching_values(corpus, candidates, np.array([3]), scores))
    assert np.flatnonzero(values > 0).tolist() == [5]  # the likely mismatch is not offered


@given(linked_corpora())
def test_values_equal_a_naive_sum(linked):
    corpus, candidates = linked
    aligned = [row for row in range(len(corpus)) if candidates[row]]
    wanted = np.full(len(corpus), np.nan)
    wanted[aligned] = 0
    for end, side in enumerate((corpus.source, corpus.target)):
        tokens = [
            (row, word, 1 - max((k.confidence for k in candidates[row] if k[end] == n), default=0))
            for row in aligned
            for n, word in enumerate(folded(side, row))
        ]
        for row, word, doubt in tokens:
            elsewhere = sum(other for _, same, other in tokens if same == word) - doubt
            wanted[row] += doubt * elsewhere / (side.counts[side.id_of[word]] + 3)
    wanted /= corpus.source.lengths + corpus.target.lengths + 10
    with patch("wordweft.core.align.active_learning.TOKENS_PER_STEP", 4):
        values = finish(teaching_values(corpus, candidates, no_rows()))
    assert values == pytest.approx(wanted, nan_ok=True, abs=1e-6)
