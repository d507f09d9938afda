from collections import Counter

import pytest
from hypothesis import given

from tests.core.lexicon.corpora import counting, folded, linked_corpora
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.lexicons.moses import moses_files
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.links.links import Links
from wordweft.core.work import finish


def tables(corpus, links):
    files = moses_files(finish(build_lexicon(corpus, counting(corpus, links))))
    lines = {name: map(str.split, "".join(chunks).splitlines()) for name, chunks in files.items()}
    return {name: {(a, b): float(p) for a, b, p in rows} for name, rows in lines.items()}


def naive(corpus, links):
    """p(target | source), keyed in that order."""
    counts = Counter()
    for row in filter(corpus.two_sided.__getitem__, range(len(corpus))):
        source, target = folded(corpus.source, row), folded(corpus.target, row)
        counts.update((target[j], source[i]) for i, j, *_ in links[row])
        sources, targets = {link[0] for link in links[row]}, {link[1] for link in links[row]}
        counts.update(("NULL", f) for i, f in enumerate(source) if i not in sources)
        counts.update((e, "NULL") for j, e in enumerate(target) if j not in targets)
    totals = Counter()
    for (_, f), count in counts.items():
        totals[f] += count
    return {(e, f): count / totals[f] for (e, f), count in counts.items()}


@given(linked_corpora(source_words=("NULL", "({", "|||", "a")))
def test_both_tables_equal_a_naive_count(linked):
    corpus, links = linked
    written = tables(corpus, links)
    assert written["lex.f2e"] == pytest.approx(naive(corpus, links))
    assert written["lex.e2f"] == pytest.approx(naive(corpus.swapped(), links.swapped()))


def test_a_word_spelled_null_is_told_from_no_word():
    corpus = Corpus.of([("NULL", "x y")], keep_case=True)
    written = tables(corpus, Links.of([[(0, 0)]]))
    assert written["lex.f2e"] == {("x", "&#78;ULL"): 1, ("y", "NULL"): 1}
