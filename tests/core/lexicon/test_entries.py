from collections import Counter, defaultdict
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.core.lexicon.corpora import counting, folded, linked_corpora
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon.entries import Lexicon, build_lexicon
from wordweft.core.lexicon.pair_counts import PairCounts
from wordweft.core.lexicon.tables import lexicon_table
from wordweft.core.links.links import Link, Links
from wordweft.core.search.index import build_index
from wordweft.core.work import finish


@given(linked_corpora())
def test_entries_equal_a_naive_count(linked):
    corpus, links = linked
    confidences = defaultdict(list)
    for row in range(len(corpus)):
        for i, j, confidence, _ in links[row]:
            words = folded(corpus.source, row)[i], folded(corpus.target, row)[j]
            confidences[words].append(confidence)
    with patch("wordweft.core.lexicon.counting.TOKENS_PER_SHARD", 8):
        entries = list(lexicon_table(finish(build_lexicon(corpus, counting(corpus, links)))).rows)
    assert {entry[:2]: (entry.links, entry.confidence) for entry in entries} == {
        words: (len(values), np.mean(values)) for words, values in confidences.items()
    }
    assert entries == sorted(entries, key=lambda entry: -entry.links)


def test_shares_filters_and_orders():
    corpus = Corpus.of([("b b b a", "x x y y"), ("b", "")])
    links = Links.of([[Link(0, 0, 0.7), Link(1, 1, 0.7), Link(3, 2, 0.4)], []])
    lexicon, index = (
        finish(build_lexicon(corpus, counting(corpus, links))),
        finish(build_index(corpus)),
    )

    def sources(chosen):
        return "".join(entry.source for entry in lexicon_table(chosen).rows)

    assert lexicon.entry(0)[:5] == ("b", "x", 2, 2 / 3, 1)
    assert lexicon.entry(1)[:5] == ("a", "y", 1, 1, 1 / 2)
    assert sources(lexicon.filtered(min_count=2)) == "b"
    assert sources(lexicon.filtered(min_confidence=0.7)) == "b"
    assert [sources(lexicon.matching(index, text)) for text in ("Y", "b*")] == ["a", "b"]
    assert sources(lexicon.sorted_by("source")) == "ab"
    assert sources(lexicon.sorted_by("source_share", descending=True)) == "ab"
    assert sources(lexicon.sorted_by("target_share", descending=True)) == "ba"


@given(linked_corpora(), st.integers(1, 3))
def test_unlinked_tokens_equal_a_naive_count_on_any_threads(linked, threads):
    corpus, links = linked
    with patch("wordweft.core.lexicon.counting.TOKENS_PER_SHARD", 3):
        lexicon = finish(build_lexicon(corpus, counting(corpus, links), threads))
    for end, totals in enumerate((lexicon.source_words, lexicon.target_words)):
        side, unlinked, shared = corpus.sides[end], Counter(), Counter()
        for row in np.flatnonzero(corpus.two_sided):
            reached = Counter(link[end] for link in links[row])
            for position, word in enumerate(folded(side, row)):
                unlinked[word] += not reached[position]
                shared[word] += reached[position] or 1
        assert totals.unlinked.tolist() == [unlinked[word] for word in side.words]
        assert totals.totals.tolist() == [shared[word] for word in side.words]


def test_very_common_pairs_are_ranked_too():
    corpus, ids = Corpus.of([("a b c d e", "x")]), np.arange(5, dtype=np.int32)
    counts = np.array([3, 70_000, 65_535, 200_000, 3])
    lexicon = Lexicon.of(corpus, [PairCounts(ids, ids * 0, counts, counts)])
    assert [entry.source for entry in lexicon.entries()] == list("dbcae")
