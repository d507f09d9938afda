from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft import counts
from wordweft.core.align.weft.counts import LinkCounts
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.maximisation import SufficientStatistics, counts_of, m_step
from wordweft.core.align.weft.packing import PackedLinks
from wordweft.core.align.weft.state import EmState
from wordweft.core.align.weft.translation import lifts_of
from wordweft.core.align.weft.vocabulary import AFFIXES
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link, Links


def sentences(letters):
    word = st.builds(
        "{}{}".format, st.sampled_from(letters).map(lambda c: c * 4), st.text(letters, max_size=2)
    )
    return st.lists(word, min_size=1, max_size=20)


def key(word, level):
    return (word, word[:5], word[:3], word[-3:])[level]


def naive_lift(e, f, other_links, explained_tokens, alpha):
    lift = 1.0
    for level in reversed(range(len(AFFIXES) + 1)):
        own = [(key(y, level), q) for x, y, q in other_links if key(x, level) == key(e, level)]
        count, total = sum(q for y, q in own if y == key(f, level)), sum(q for _, q in own)
        share = np.mean([key(token, level) == key(f, level) for token in explained_tokens])
        lift = (count / share + alpha * lift) / (total + alpha)
    return lift


@given(
    st.lists(st.tuples(sentences("ab"), sentences("mn")), min_size=1, max_size=3),
    st.sampled_from([1, 3, 50]),
    st.integers(0, 1000),
)
def test_lifts_equal_the_formula_over_the_other_pairs_links(pairs, common, seed):
    rng = np.random.default_rng(seed)
    state = EmState.of(TrainingData(Corpus.of((" ".join(e), " ".join(f)) for e, f in pairs)))
    (shard,) = state.shards
    assume(not any(vocabulary.prefixes for vocabulary in state.vocabularies))
    drawn = Links.of(
        [Link(rng.integers(len(e)), rng.integers(len(f)), rng.random()) for _ in e]
        for e, f in pairs
    )
    shard.counted = PackedLinks.of(drawn)
    counted = shard.counted.links()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "COMMON", common)
        statistics = SufficientStatistics(*state.vocabularies)
        statistics.add(counts_of(shard, None))
        learned = m_step(statistics, state.dictionary)
        assert learned.tables.blocks.shape[1] == common + 1
    layout = CellLayout.of(shard.source.sentences, shard.target.sentences)
    forward, reverse = (
        layout.matrix(cells, len(pairs) - 1) for cells in lifts_of(learned, shard, layout)
    )

    others = [
        (e[link.source], f[link.target], link.confidence)
        for row, (e, f) in enumerate(pairs[:-1])
        for link in counted[row]
    ]
    turned = [(f, e, q) for e, f, q in others]
    source_tokens, target_tokens = ([w for pair in pairs for w in pair[side]] for side in (0, 1))
    alpha = learned.constants.alpha
    for _ in range(10):
        i, j = rng.integers(forward.shape)
        e, f = pairs[-1][0][i], pairs[-1][1][j]
        assert forward[i, j] == pytest.approx(
            naive_lift(e, f, others, target_tokens, alpha), rel=1e-3
        )
        assert reverse[i, j] == pytest.approx(
            naive_lift(f, e, turned, source_tokens, alpha), rel=1e-3
        )


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 3))))
def test_summing_equals_a_counter(entries):
    table, expected = np.array(entries, np.int32).reshape(-1, 3).T.copy(), Counter()
    for row, column, weight in entries:
        expected[row, column] += weight
    rows, columns, weights = LinkCounts(table[0], table[1], table[2].astype(np.float32)).summed()
    found = list(zip(zip(rows, columns, strict=True), weights, strict=True))
    assert sorted(found) == sorted((+expected).items())
    assert list(rows) == sorted(rows)


@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), st.floats(0, 1))), min_size=1
    )
)
def test_packed_links_come_back_alone_or_gathered(pairs):
    links, rows = Links.of(pairs), np.arange(len(pairs))[::-1]
    packed = PackedLinks.gathered((PackedLinks.of(links.between(n, n + 1)), 0) for n in rows)
    found, expected = packed.links(), links.take(rows)
    assert np.array_equal(found.keys(), expected.keys())
    assert found.confidence == pytest.approx(expected.confidence, abs=2e-5)


@pytest.mark.parametrize(
    ("repeats", "counting", "decoding"), [(3, 4, 4), (25, 2, 4), (10_000, 1, 1)]
)
def test_training_passes_over_affixes_only_when_words_are_well_known(repeats, counting, decoding):
    state = EmState.of(TrainingData(Corpus.of([("house", "maison")] * repeats)))
    statistics = SufficientStatistics(*state.vocabularies)
    for shard in state.shards:
        shard.counted = PackedLinks.of(Links.of([[(0, 0)]] * len(shard)))
        statistics.add(counts_of(shard, None))
    learned = m_step(statistics, state.dictionary)
    assert len(learned.for_one_pass(is_rough=True).tables.blocks) == counting
    assert len(learned.for_one_pass().tables.blocks) == decoding
    assert len(learned.tables.blocks) == 4
