from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import SOURCE_WORDS, TARGET_WORDS, trained
from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft.attachment import (
    FARTHEST_HEAD,
    MOST_HEADS,
    STEPS,
    WEAKEST_HEAD,
    BestLinks,
    Offers,
)
from wordweft.core.align.weft.confidence import values_at
from wordweft.core.align.weft.state import EmState
from wordweft.core.align.weft.vocabulary import BackoffVocabulary
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link, Links
from wordweft.core.ragged import offsets_of

sentences = st.lists(st.sampled_from("aabbc,"), min_size=1, max_size=9)
corpora = st.lists(st.tuples(sentences, sentences), min_size=1, max_size=4)
seeds = st.integers(0, 1000)


def corpus_of(pairs):
    return Corpus.of((" ".join(e), " ".join(f)) for e, f in pairs)


@given(corpora, seeds)
def test_best_links_and_offers_equal_a_plain_search(pairs, seed):
    rng, corpus = np.random.default_rng(seed), corpus_of(pairs)
    (shard,) = EmState.of(TrainingData(corpus)).shards
    links = Links.of(
        [Link(rng.integers(len(e)), rng.integers(len(f)), rng.random()) for _ in e]
        for e, f in pairs
    )
    side, _ = BestLinks.of(links, shard)
    expected, start = [], 0
    for row, (e, f) in enumerate(pairs):
        for i, word in enumerate(e):
            token = start + i
            assert (side.rows[token], side.positions[token]) == (row, i)
            own = [(link.confidence, link.target) for link in links[row] if link.source == i]
            strength, partner = max(own, default=(0, 0))
            assert (side.strengths[token], side.partners[token]) == (strength, partner)
            assert corpus.target.words[side.words[token]] == f[partner]
            for number, step in enumerate(STEPS if strength <= 0.5 and word != "," else ()):
                near = [i + step * n for n in range(1, FARTHEST_HEAD + 1)]
                near = [
                    k for k in near if 0 <= k < len(e) and "," not in e[min(i, k) : max(i, k) + 1]
                ]
                heads = [start + k for k in near if side.strengths[start + k] > WEAKEST_HEAD]
                expected += [(token, head, number, n) for n, head in enumerate(heads[:MOST_HEADS])]
        start += len(e)
    assert list(zip(*Offers.of(side, shard.source, ~side.linked), strict=True)) == expected


@given(seeds)
def test_looking_cells_up_equals_a_dense_matrix(seed):
    rng = np.random.default_rng(seed)
    dense = rng.random((6, 5), np.float32) * (rng.random((6, 5)) < 0.4)
    rows, columns = np.nonzero(dense)
    i, j = rng.integers(6, size=20), rng.integers(5, size=20)
    starts = offsets_of(np.bincount(rows, minlength=6))
    found = values_at(dense[rows, columns], starts, columns.astype(np.int16), i, j)
    assert found.tolist() == dense[i, j].tolist()


@given(corpora)
def test_edge_rates_equal_a_count_over_clauses(pairs):
    vocabulary = BackoffVocabulary.of(corpus_of(pairs).source)
    clauses = [list(run) for e, _ in pairs for mark, run in groupby(e, ",".__eq__) if not mark]
    tokens = [word for clause in clauses for word in clause]
    for word in set(tokens):
        expected = tokens.count(word) * len(clauses) / len(tokens)
        met = np.array([sum(clause[end] == word for clause in clauses) for end in (-1, 0)])
        rates = vocabulary.edges[vocabulary.words.index(word)]
        assert rates == pytest.approx(np.log((met + 1) / (expected + 1)), abs=1e-5)


def test_a_prefix_that_stands_for_a_function_word_draws_its_link():
    def confidence(prefix):
        rng, pairs, places = np.random.default_rng(0), [], []
        for _ in range(400):
            meanings, at = rng.integers(60, size=6), int(rng.integers(6))
            source, target = ([own[m] for m in meanings] for own in (SOURCE_WORDS, TARGET_WORDS))
            source[at], target[at] = f"with {source[at]}", prefix + target[at]
            pairs.append((" ".join(source), " ".join(target)))
            places.append(at)
        cells = trained(Corpus.of(pairs)).decoded.candidates
        at = np.array(places)[cells.rows()]
        return cells.confidence[(cells.source == at) & (cells.target == at)].sum() / len(pairs)

    assert confidence("wu") > confidence("") + 0.2
