from collections import Counter, defaultdict
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.core.lexicon.corpora import counting, folded, linked_corpora
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon.concordance import NO_LINK, OVERLOOKED, with_gaps
from wordweft.core.lexicon.lookup import look_up
from wordweft.core.lexicon.tables import concordance_table, translations_table
from wordweft.core.links.links import Link, Links
from wordweft.core.search.index import build_index
from wordweft.core.work import finish


def naive(corpus, links, terms):
    """Each translation's (row, start) places."""
    places = defaultdict(list)
    counts = Counter(word for row in range(len(corpus)) for word in folded(corpus.target, row))
    for row in np.flatnonzero(corpus.two_sided).tolist():
        words = folded(corpus.source, row)
        for start in range(len(words) - len(terms) + 1):
            if all(term in ("*", words[start + n]) for n, term in enumerate(terms)):
                linked = sorted({j for i, j, *_ in links[row] if 0 <= i - start < len(terms)})
                places[with_gaps(folded(corpus.target, row), linked)].append((row, start))
    total, unlinked = sum(map(len, places.values())), places.pop(NO_LINK, [])
    usual = [
        words
        for text, found in places.items()
        if (words := set(text.split()) - {"…"})
        and len(found) >= max(2, min(0.1 * total, 0.3 * min(map(counts.get, words))))
    ]
    for row, start in unlinked:
        taken = {link.target for link in links[row]}
        free = {word for j, word in enumerate(folded(corpus.target, row)) if j not in taken}
        places[OVERLOOKED if any(words <= free for words in usual) else NO_LINK].append(
            (row, start)
        )
    return places


@given(linked_corpora(), st.lists(st.sampled_from("ab*"), min_size=1, max_size=2))
def test_translations_and_their_occurrences_equal_a_naive_count(linked, terms):
    assert_as_naive(*linked, terms)


def test_so_they_do_in_pairs_with_more_tokens_and_links_than_are_read_at_once():
    random, pairs, links = np.random.default_rng(0), [], []
    for size in 31, 32, 33, 63, 64, 65, 70, 130, 150, 200:
        source = random.choice(["a", "b"], size)
        target = [f"w{n}" for n in range(size - 1)]
        target.insert(spare := random.integers(size), "x")
        ends = [(i, spare) for i in range(size) if size % 2 and random.random() < 0.7]
        pairs.append((" ".join(source), " ".join(target)))
        links.append([*ends, *random.integers(size, size=(size // 2, 2)).tolist()])
    assert_as_naive(Corpus.of(pairs), Links.of(map(tuple, row) for row in links), ["a"])


def assert_as_naive(corpus, links, terms):
    wanted = naive(corpus, links, terms)
    for side, *given_as in ("source", corpus, links), ("target", corpus.swapped(), links.swapped()):
        with patch("wordweft.core.search.index.TOKENS_PER_SHARD", 8):
            index = finish(build_index(given_as[0]))
        lookup = finish(look_up(index, counting(*given_as), side, " ".join(terms)))
        assert lookup.counts.tolist() == sorted(map(len, wanted.values()), reverse=True)
        for rank in range(len(lookup)):
            behind, translation = lookup.occurrences(rank), lookup.translation(rank)
            assert list(zip(behind.rows, behind.starts, strict=True)) == wanted[translation]
            assert len(behind) == lookup.counts[rank]
            assert (rank in lookup.linked) == (translation not in (NO_LINK, OVERLOOKED))


def test_no_link_is_set_apart_where_a_usual_translation_stands_unlinked():
    pairs = [("God", "Jumala")] * 30 + [("God", "Jumalan")] * 2 + [("God", "ja")] * 2
    pairs += [("and", "ja")] * 30
    doubtful = [("God", "Jumalan"), ("God", "ja hän"), ("God Lord", "Jumala")]
    corpus = Corpus.of(pairs + doubtful)
    links = Links.of([[(0, 0)]] * len(pairs) + [[], [], [(1, 0)]])
    lookup = finish(look_up(finish(build_index(corpus)), counting(corpus, links), "source", "god"))
    rows = {lookup.translation(n): lookup.occurrences(n).rows.tolist() for n in range(len(lookup))}
    assert (rows[OVERLOOKED], rows[NO_LINK]) == ([64], [65, 66])
    assert [row[4] for row in concordance_table(lookup.everywhere).rows][-3:-1] == [
        OVERLOOKED,
        NO_LINK,
    ]
    assert [lookup.ranks_for(most) for most in (1, 3, 4)] == [1, 3, 5]


def test_gaps_shares_and_tables():
    pairs = [("I do Not know", "je Ne sais pas"), ("not me", "ne y va pas"), ("not", "non")]
    corpus = Corpus.of([*pairs, ("not here", "")])
    links = Links.of([[Link(2, 1, 0.5), (2, 3)], [(0, 0), (0, 3)], [], []])
    lookup = finish(look_up(finish(build_index(corpus)), counting(corpus, links), "source", "not"))
    first, second = translations_table(lookup).rows
    assert first == ("ne … pas", 2, 2 / 3, 0.875)
    assert second[:3] == (NO_LINK, 1, 1 / 3) and np.isnan(second[3])
    assert lookup.left_out == 1 and set(lookup.everywhere.rows.tolist()) == {0, 1, 2}
    line = lookup.occurrences(0).line(0)
    assert (list(line.positions), line.other_positions) == ([2], [1, 3])
    row = next(iter(concordance_table(lookup.everywhere).rows))
    assert row == ("1", "I do", "Not", "know", "Ne … pas", "je Ne sais pas", "")


@given(linked_corpora(source_words=("a", "É", "f", "B")))
def test_occurrences_sort_by_context(linked):
    corpus, links = linked
    found = finish(
        look_up(finish(build_index(corpus)), counting(corpus, links), "source", "a")
    ).everywhere
    places = list(zip(found.rows, found.starts, strict=True))
    words = [[w.replace("é", "e") for w in folded(corpus.source, r)] for r in range(len(corpus))]
    for order, key in (
        ("left", lambda place: words[place[0]][: place[1]][::-1][:3]),
        ("right", lambda place: words[place[0]][place[1] + 1 :][:3]),
        ("corpus", None),
    ):
        found = finish(found.sorted_by(order))
        assert list(zip(found.rows, found.starts, strict=True)) == sorted(places, key=key)
