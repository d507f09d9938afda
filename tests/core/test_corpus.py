import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.ragged import Texts

sentences = st.lists(st.sampled_from(["a", "A", "b", "c", "语"]), max_size=4).map(" ".join)


def contents(corpus):
    return [
        (side.words, side.counts.tolist(), side.word_ids.tolist(), side.offsets.tolist())
        for side in (corpus.source, corpus.target)
    ]


def test_words_are_folded_and_ranked_while_tokens_stay_as_typed():
    side = Corpus.of([("b The the", "x"), ("a", "y")]).source
    assert side.words == ("the", "a", "b")
    assert side.counts.tolist() == [2, 1, 1]
    assert side.tokens(0) == ["b", "The", "the"]


@given(st.lists(st.tuples(sentences, sentences, st.booleans()), min_size=1))
def test_dropping_rows_is_the_same_as_never_reading_them(rows):
    corpus = Corpus.of((source, target) for source, target, _ in rows)
    kept = corpus.only(np.array([keep for _, _, keep in rows]))
    assert contents(kept) == contents(Corpus.of((s, t) for s, t, keep in rows if keep))
    assert contents(corpus.single(0)) == contents(Corpus.of([rows[0][:2]]))


@given(st.lists(st.text()))
def test_texts_come_back(strings):
    texts = Texts.of(strings)
    assert [texts[row] for row in range(len(texts))] == strings
