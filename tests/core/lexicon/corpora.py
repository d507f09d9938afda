"""Small random corpora with random links."""

from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.links.links import Link, Links


@st.composite
def linked_corpora(draw, source_words=("a", "A", "b", "c"), target_words=("x", "X", "y", "z")):
    pairs, links = [], []
    for _ in range(draw(st.integers(1, 6))):
        source = draw(st.lists(st.sampled_from(source_words), max_size=6))
        target = draw(st.lists(st.sampled_from(target_words), max_size=6))
        cells = [(i, j) for i in range(len(source)) for j in range(len(target))]
        chosen = draw(st.sets(st.sampled_from(cells), max_size=6)) if cells else ()
        pairs.append((" ".join(source), " ".join(target)))
        links.append([Link(i, j, (1 + i + j) / 16) for i, j in chosen])
    return Corpus.of(pairs), Links.of(links)


def folded(side, row):
    return [token.lower() for token in side.tokens(row)]


def counting(corpus, links):
    return CountedLinks.of(links, corpus.two_sided)
