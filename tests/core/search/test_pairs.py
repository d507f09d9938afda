from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.lexicon.corpora import linked_corpora
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.links.pair_measures import measure_pairs
from wordweft.core.ragged import Texts
from wordweft.core.search.index import build_index
from wordweft.core.search.pairs import PairFilter, find_pairs, sorted_rows
from wordweft.core.work import finish

CORPUS = Corpus.of(
    [
        ("the House", "房子 里"),
        ("a household cat", "家 猫"),
        ("2 cats", "house 猫咪"),
        ("alone", ""),
    ]
)
LINKS = Links.of([[(0, 1), (1, 0)], [(1, 0), (2, 1)], [(1, 1)], []])
SCORES = np.array([0.9, 0.3, 0.6, np.nan], np.float32)


def rows(order="corpus", corpus=CORPUS, **wanted):
    index, measures = finish(build_index(corpus)), finish(measure_pairs(corpus, LINKS, SCORES))
    return finish(find_pairs(index, measures, PairFilter(**wanted), order)).tolist()


@given(linked_corpora())
def test_measures_equal_a_naive_count(linked):
    corpus, links = linked
    measures = finish(measure_pairs(corpus, links))
    for row in range(len(corpus)):
        pair, lengths = links[row], (corpus.source.lengths[row], corpus.target.lengths[row])
        covered = len({link.source for link in pair}) + len({link.target for link in pair})
        crossing = [(a[0] - b[0]) * (a[1] - b[1]) < 0 for a, b in combinations(pair, 2)]
        confidence = np.mean([link.confidence for link in pair] or np.nan)
        assert measures.length[row] == max(lengths)
        assert measures.unlinked[row] == sum(lengths) - covered
        assert measures.reordering[row] == pytest.approx(np.mean(crossing or 0))
        assert measures.confidence[row] == pytest.approx(confidence, nan_ok=True)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({}, [0, 1, 2, 3]),
        ({"text": "HOUSE"}, [0, 2]),
        ({"text": "house", "where": "source"}, [0]),
        ({"text": "hous", "where": "source"}, [0, 1]),
        ({"text": "房子里"}, [0]),
        ({"text": "猫"}, [1, 2]),
        ({"text": "2"}, [1, 2]),
        ({"text": "2", "where": "id"}, [1]),
        ({"text": "dog"}, []),
        ({"text": "?"}, []),
        ({"length": (2, 2)}, [0, 2]),
        ({"score": (None, 0.6)}, [1, 2]),
        ({"unlinked": (1, None), "confidence": (0.5, None)}, [1, 2]),
        ({"reordering": (0.5, 1)}, [0]),
        ({"rows": np.array([3, 1, 0]), "without_rows": np.array([0])}, [1, 3]),
    ],
)
def test_filters(wanted, found):
    assert rows(**wanted) == found


def test_pairs_are_found_by_their_own_ids():
    corpus = replace(CORPUS, ids=Texts.of(["GEN 1:1", "GEN 1:10", "", "EXO 1:1"]))
    assert rows(corpus=corpus, text="gen 1:1") == [0]
    assert rows(corpus=corpus, text="gen", where="id") == [0, 1]
    assert rows(corpus=corpus, text="1GEN", where="id") == []


def test_orders():
    assert (rows("worst"), rows("best")) == ([1, 2, 0, 3], [0, 2, 1, 3])
    assert rows(np.array([0, 5, 7, 5]), length=(None, 2)) == [2, 3, 0]


@given(st.lists(st.floats(width=32, allow_infinity=False) | st.sampled_from([0.0, -0.0, 1.0])))
def test_sorting_equals_a_stable_sort(numbers):
    values, every = np.array(numbers, np.float32), np.arange(len(numbers))
    for sign in (1, -1):
        expected = np.argsort(sign * values, kind="stable")
        assert sorted_rows(every, values, descending=sign < 0).tolist() == expected.tolist()
