from collections import Counter, defaultdict
from itertools import combinations, product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.lexicon.corpora import folded, linked_corpora
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon.tables import templates_table
from wordweft.core.lexicon.templates import find_templates
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.search.index import build_index
from wordweft.core.work import finish

CLASS_OF = {"a": 0, "b": 0, "c": 1, "x": 0, "y": 1, "z": 1}


def classes(corpus):
    sides = corpus.source, corpus.target
    return [np.array([CLASS_OF[word] for word in side.words], np.int32) for side in sides]


def brute_force(corpus, links, longest, loose):
    """Try every pair of spans. Gives each template's (source words, target words, row)s."""
    found = defaultdict(list)
    for row in range(len(corpus)):
        source, target = folded(corpus.source, row), folded(corpus.target, row)
        spans = (combinations(range(len(words) + 1), 2) for words in (source, target))
        for (a, b), (c, d) in product(*spans):
            inner = tuple((i - a, j - c) for i, j, *_ in links[row] if a <= i < b)
            closed = all((a <= i < b) == (c <= j < d) for i, j, *_ in links[row])
            tight = {0, b - a - 1} <= {i for i, _ in inner} and {0, d - c - 1} <= {
                j for _, j in inner
            }
            if inner and closed and (loose or tight) and max(b - a, d - c) <= longest:
                words = tuple(source[a:b]), tuple(target[c:d])
                labels = (tuple(map(CLASS_OF.get, phrase)) for phrase in words)
                found[*labels, inner].append((*words, row))
    return found


@settings(max_examples=100)
@given(linked_corpora(), st.integers(1, 5), st.integers(1, 2), st.booleans())
def test_templates_and_their_examples_equal_brute_force(linked, longest, least, loose):
    corpus, links = linked
    wanted = {
        k: v for k, v in brute_force(corpus, links, longest, loose).items() if len(v) >= least
    }
    with patch("wordweft.core.lexicon.templates.PHRASES_PER_SHARD", 20):
        templates = finish(find_templates(corpus, links, *classes(corpus), longest, least, loose))
    found = [templates.template(number) for number in range(len(templates))]
    assert {t[:3]: t.frequency for t in found} == {k: len(v) for k, v in wanted.items()}
    assert templates.counts.tolist() == sorted(map(len, wanted.values()), reverse=True)
    assert len(templates.with_class("target", 0)) == sum(0 in key[1] for key in wanted)
    assert len(templates.filtered(min_words=2)) == sum(len(k[0] + k[1]) > 2 for k in wanted)
    rows = templates_table(templates, lambda side, number: f"{side[0]}{number}").rows
    for template, row in zip(found, rows, strict=True):
        assert row[0] == " ".join(f"[s{number}]" for number in template.source_classes)
        assert row[1] == " ".join(f"[t{number}]" for number in template.target_classes)
        assert row[2] == " ".join(f"{i}-{j}" for i, j in template.links)
        assert (row[3], *(tuple(text.lower().split()) for text in row[4:])) == template[3:]
        met = Counter((source, target) for source, target, _ in wanted[template[:3]])
        assert met[template.source_example, template.target_example] == max(met.values())
    for number, template in enumerate(found[:5]):
        examples, behind = finish(templates.examples(number)), Counter()
        for rank in range(len(examples)):
            pair, numbers = examples.phrase_pair(rank), examples.occurrences(rank)
            assert pair.frequency == len(numbers)
            for line in map(examples.line, numbers):
                assert tuple(line.tokens[n].lower() for n in line.positions) == pair.source
                behind[pair.source, pair.target, line.row] += 1
        assert behind == Counter(wanted[template[:3]])
        assert examples.pairs().tolist() == sorted({row for *_, row in behind})


def test_a_minimum_beyond_the_rough_count_and_the_table():
    corpus = Corpus.of([("b c", "z x")] * 100 + [("a c", "y x")] * 200 + [("a", "x")] * 299)
    links = Links.of([[(0, 1), (1, 0)]] * 300 + [[]] * 299)
    templates = finish(find_templates(corpus, links, *classes(corpus), min_count=300))
    table = templates_table(templates.filtered(min_words=2), lambda side, n: f"{side[0]}{n}")
    assert list(table.rows) == [("[s0] [s1]", "[t1] [t0]", "0-1 1-0", 300, "a c", "y x")]
    assert not finish(find_templates(corpus, links, *classes(corpus), min_count=301))
    with pytest.raises(InputError, match="from 1 to 10"):
        finish(find_templates(corpus, links, *classes(corpus), max_length=11))


@given(linked_corpora())
def test_a_word_keeps_just_the_templates_that_it_occurs_in(linked):
    corpus, links = linked
    classes = [np.arange(len(side.words)) % 2 for side in (corpus.source, corpus.target)]
    every = finish(find_templates(corpus, links, *classes, min_count=1))

    def has_word(number):
        examples = finish(every.examples(number))
        return any("y" in examples.phrase_pair(rank).target for rank in range(len(examples)))

    expected = [every.template(number)[:4] for number in range(len(every)) if has_word(number)]
    kept = finish(every.with_word(finish(build_index(corpus)), "y"))
    found = [kept.template(number) for number in range(len(kept))]
    assert [template[:4] for template in found] == expected
    assert all("y" in template.target_example for template in found)
