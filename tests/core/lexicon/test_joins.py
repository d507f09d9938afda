from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon import joins
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.links.links import Links
from wordweft.core.work import finish

ICE = "Ice cream , please", "冰淇淋 请", [(0, 0), (1, 0), (2, 0), (3, 1)]


def suggested(rows, counted=None):
    corpus = Corpus.of(row[:2] for row in rows)
    pairs = corpus.two_sided if counted is None else np.array(counted)
    links = CountedLinks.of(Links.of(row[2] for row in rows), pairs)
    return finish(joins.suggest_joins(corpus, links, "source"))


def test_neighbours_that_go_to_one_word_are_suggested_without_their_punctuation():
    (join,) = suggested([("no", "不", []), ICE, ICE, ("ice cream", *ICE[1:2], [(0, 0), (1, 0)])])
    assert join[:7] == ("source", ("Ice", "cream"), 3, 3, "冰淇淋", 1, 0)


def test_not_if_they_often_part_or_their_pairs_do_not_count():
    assert suggested([ICE] * 3 + [("ice cream", "冰 奶油", [(0, 0), (1, 1)])]) == []
    assert suggested([ICE] * 3, [True, True, False]) == []


def test_a_name_in_three_pieces_is_one_suggestion():
    rows = [("su na mi", "x", [(0, 0), (1, 0), (2, 0)])] * 12 + [
        ("su na", "x", [(0, 0), (1, 0)])
    ] * 3
    assert [join.tokens for join in suggested(rows)] == [("su", "na", "mi")]


TOKENS = st.tuples(
    st.sampled_from("ab"), st.sampled_from([(0,), (0,), (0,), (0,), (1,), (0, 1), ()])
)


@given(st.lists(st.lists(TOKENS, min_size=1, max_size=4), min_size=1, max_size=8))
def test_the_counts_are_those_of_a_naive_search(sentences):
    sentences = sentences * 3
    rows = [
        (" ".join(w for w, _ in s), "x y", [(i, j) for i, (_, js) in enumerate(s) for j in js])
        for s in sentences
    ]
    met, together = Counter(), Counter()
    for s in sentences:
        for part in (s[a:b] for a in range(len(s)) for b in range(a + 2, len(s) + 1)):
            words, goals = zip(*part, strict=True)
            met[words] += 1
            together[words] += len(set(goals)) == len(goals[0]) == 1
    whole = suggested(rows)
    for join in whole:
        assert (join.together, join.occurrences) == (together[join.tokens], met[join.tokens])
    size, joins.TOKENS_PER_SHARD = joins.TOKENS_PER_SHARD, 5
    try:
        assert suggested(rows) == whole
    finally:
        joins.TOKENS_PER_SHARD = size
