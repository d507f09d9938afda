import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.messages import InputError
from wordweft.core.search.index import build_index
from wordweft.core.search.query import automaton, find, literal
from wordweft.core.work import finish

SENTENCES = [
    "Take care of it , he takes note of taking",
    "Who went into it ? Why go in to * [x] ?",
    "我 喜欢 机器 学习 和 机器学习",
    "I do n't see l' homme in the café 10\u00a0000",
]


def indexed(sentences, keep_case=False):
    side = Side.of("source", [sentence.split(" ") for sentence in sentences], keep_case)
    return finish(build_index(Corpus(side, side))).source


def found(index, query):
    spans = find(index, automaton(index, query), (0, len(index.side)))
    return [" ".join(index.side.tokens(r)[a:b]) for r, a, b in zip(*spans, strict=True)]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("TAKE", ["Take"]),
        ("  take\tcare ", ["Take care"]),
        ("tak*", ["Take", "takes", "taking"]),
        ("take* * of", ["Take care of", "takes note of"]),
        ("wh?", ["Who", "Why"]),
        ("?", ["?", "?"]),
        ("it?", ["it ?"]),
        (r"\*", ["*"]),
        ("[*", ["[x]"]),
        ("into", ["into"]),
        ("it,", ["it ,"]),
        ("机器学习", ["机器 学习", "机器学习"]),
        ("我\u3000喜欢机器", ["我 喜欢 机器"]),
        ("*学习", ["学习", "机器学习"]),
        ("don't", ["do n't"]),
        ("l'homme", ["l' homme"]),
        ("cafe\u0301", ["café"]),
        ("10\u00a0000", ["10\u00a0000"]),
        ("taking who", []),
        ("unknown", []),
        ("", []),
    ],
)
def test_what_a_query_finds(query, matches):
    assert found(indexed(SENTENCES), query) == matches


def test_a_question_is_no_pattern_and_apostrophes_are_alike():
    index = indexed(["are your l’ homme and l' homme ? are you ?"])
    assert found(index, "are you?") == ["are you ?"]
    assert found(index, "l'homme") == found(index, "l’homme") == ["l’ homme", "l' homme"]


def test_case_is_kept_if_the_corpus_keeps_it():
    index = indexed(["Bill paid the bill"], keep_case=True)
    assert (found(index, "Bill"), found(index, "bill")) == (["Bill"], ["bill"])


def test_lemmas_are_found_by_lemma_and_by_form():
    forms, offsets = np.arange(2, dtype=np.int32), np.array([0, 2])
    side = Side.build("en", ["Took", "takes"], forms, offsets, ["take", "take"])
    index = finish(build_index(Corpus(side, side))).source
    assert (found(index, "take"), found(index, "took")) == (["Took", "takes"], ["Took"])


@given(st.lists(st.text("a*?\\[]", min_size=1, max_size=3), min_size=1))
def test_any_word_can_be_asked_for_literally(words):
    index = indexed([" ".join(words)])
    for word in words:
        assert found(index, literal(word)) == [word] * words.count(word)


def test_a_query_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000 characters"):
        automaton(indexed(["a"]), "a" * 1001)


def test_suggestions_put_beginnings_first():
    assert indexed(["mistake mistake take takes takes"]).suggestions("Tak") == [
        "takes",
        "take",
        "mistake",
    ]
