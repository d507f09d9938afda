from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.links.links import FORWARD, POSSIBLE, REVERSE, ChosenLinks, Link, Links

cells = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=6).map(sorted)
corpora = st.lists(cells, min_size=1, max_size=6)


def plain(links):
    return [[link[:2] for link in links[row]] for row in range(len(links))]


@given(corpora, st.data())
def test_rows_can_be_taken_spread_and_replaced(pairs, data):
    links, rows = Links.of(pairs), st.integers(0, len(pairs) - 1)
    assert plain(links) == pairs

    taken = data.draw(st.lists(rows))
    assert plain(links.take(np.array(taken, np.int64))) == [pairs[row] for row in taken]

    spread = links.spread(np.array([False, True] * len(pairs)))
    assert plain(spread) == [row for pair in pairs for row in ([], pair)]

    new = data.draw(st.dictionaries(rows, cells))
    assert plain(links.replaced(new)) == [new.get(row, pair) for row, pair in enumerate(pairs)]


@given(corpora)
def test_links_can_be_filtered_and_swapped(pairs):
    links = Links.of(pairs)
    assert plain(links.where(links.source > 2)) == [[c for c in p if c[0] > 2] for p in pairs]
    assert plain(links.swapped()) == [sorted((j, i) for i, j in pair) for pair in pairs]


def test_swapping_exchanges_the_directions():
    links = Links.of([[Link(0, 1, 0.5, FORWARD | POSSIBLE)]])
    assert links.swapped()[0] == [Link(1, 0, 0.5, REVERSE | POSSIBLE)]


@given(corpora, st.randoms())
def test_many_links_are_chosen_in_runs_as_few_are_at_once(pairs, random):
    links = Links.of(pairs)
    kept = np.array([random.random() < 0.5 for _ in links.source], np.bool_)
    expected = plain(links.where(kept))
    with patch("wordweft.core.links.links.AT_ONCE", 1):
        assert plain(links.where(kept)) == expected
    last = len(pairs) - 1
    chosen = ChosenLinks(links, kept, {last: [Link(9, 9)]})
    runs = chosen.between(0, last), chosen.between(last, last + 1)
    assert plain(Links.joined(runs)) == [*expected[:last], [(9, 9)]]
