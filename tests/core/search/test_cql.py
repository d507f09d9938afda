import re
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.lexicon.corpora import folded, linked_corpora
from wordweft.core.corpus.annotations import Layer
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError
from wordweft.core.search.index import WordClasses, build_index
from wordweft.core.search.matching import matcher, single_forms
from wordweft.core.work import finish

# Model-written: a pair, the source's lemmas and tags, and the links.
ROWS = [
    ("You should not go", "No deberías ir", "you should not go", "PRON AUX PART VERB", "1-1 3-2"),
    ("We must go", "Hay que ir , debe", "we must go", "PRON AUX VERB", "1-0 1-1 2-2"),
    ("Should it rain", "Si llueve", "should it rain", "AUX PRON VERB", "0-0 2-1"),
    ("He went to the big old café", "Fue", "he go to the big old café", "P VERB A D ADJ ADJ N", ""),
    ("機器 學習 a|b", "[ sic ]", "機器 學習 _", "N VERB X", ""),
]


@pytest.fixture(scope="module")
def index():
    corpus = Corpus.of(row[:2] for row in ROWS)
    layers = [
        Layer.of("source", name, [row[column].split() for row in ROWS])
        for column, name in ((2, "lemma"), (3, "upos"))
    ]
    links = Links.of([[tuple(map(int, x.split("-"))) for x in row[4].split()] for row in ROWS])

    def classes(side):
        numbers = [7 if word in ("must", "should") else 2 for word in corpus.side(side).words]
        return WordClasses(np.array(numbers), {7: "Modals + more"}, corpus.side(side).word_of_form)

    bare = finish(build_index(corpus))
    return replace(bare, layers=tuple(layers), classes=classes, links=links.between)


def places(index, query, side="source"):
    find = matcher(index, side, query).find
    return [at for s in index.side(side).shards for at in zip(*map(list, find(s)), strict=True)]


def found(index, query, side="source"):
    tokens = index.corpus.side(side).tokens
    return ", ".join(" ".join(tokens(r)[a:b]) for r, a, b in places(index, query, side))


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("must|should", "should, must, Should"),
        ("must go | should n*", "should not, must go"),
        ("(must|should) []? go", "should not go, must go"),
        ("(must|should) * go", "should not go"),
        ('"must|should"', "should, must, Should"),
        ('"not go"', "not go"),
        ('[word="Should"]', "Should"),
        ('[word="SHOULD" %c]', "should, Should"),
        ('[word="s.*d"]', "should, Should"),
        ('[word="[[:upper:]]\\w{3,}"]', "Should"),
        ("[lemma=“go”]", "go, go, went"),
        ("[lemma='go' & word!='go']", "went"),
        ("[pos=AUX & !(word=must | word=x)] within <s/>;", "should, Should"),
        ('[upos="aux"] ![pos="P.*"]', "must go"),
        ('[tag="ADJ"]* [pos="N"]', "big old café, 機器"),
        ('"he" []{2,4} "big"', "He went to the big"),
        ('"he" []{0,2} "big"', ""),
        ('[pos="ADJ"]{2}', "big old"),
        ('"go" [] "must"', ""),
        ("[class=7]", "should, must, Should"),
        ('[class="modals + more"] "go"', "must go"),
        ('[class="mod.*" & word=="must"]', "must"),
        ('[word="cafe"]', "café"),
        ('[word="caf[e]"]', "café"),
        ("cafe|rain", "rain, café"),
        ('[word="ráin"%d]', "rain"),
        ("机器学习｜rain", "rain, 機器 學習"),
        ('[lemma="学.*"]', "學習"),
        ('[word="机器|rain"]', "rain, 機器"),
        ("must|should :has deb*", "should, must"),
        ("must|should :has ! deb*", "Should"),
        ("must|should :linked deb*", "should"),
        ("must|should :!linked deberias", "must, Should"),
        ("must|should :has deb* :linked ! deb*", "must"),
        ('"should" :target ! [word="deb.*"]', "Should"),
        ('"should" :source []', ""),
        ('should :has ! [lemma="go"]', ""),
        ("a|b", "a|b"),
        (r"a\|b|rain", "rain, a|b"),
    ],
)
def test_what_a_query_finds(index, query, matches):
    assert found(index, query) == matches


def test_the_target_is_searched_likewise_and_its_own_text_stays_text(index):
    assert found(index, '[] :linked [lemma="must"]', "target") == "Hay, que"
    assert found(index, "[sic]", "target") == "[ sic ]"
    assert found(index, '[lemma!="go"]', "target") == ""
    forms = single_forms(index, '[lemma="go"]')["source"]
    assert sorted(np.array(index.corpus.source.forms)[forms]) == ["go", "went"]


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ('[word="go"', r"at its end .* \] is missing"),
        ('[word="go] []', "character 7 .* not closed"),
        ("must||go", "character 6 .* missing"),
        ("x (must|go", r"character 3 .* \( is not closed"),
        ("must|go)", "character 8 .* does not belong"),
        ("[go]", "character 2 .* layer="),
        ('[] [ glos="x"]', "character 6 .* no layer “glos”. It has: word, lemma, upos, class"),
        ('[word="(go"]', "character 2 .* regular expression is wrong"),
        ('[word="((a{999}){999}){999}"]', "too many repetitions"),
        ("[]{3,1}", "character 3 .* smaller number"),
        ("[]{0,101}", "100 times at most"),
        ("(([]{100}){100}){100}", "too many parts"),
        ("(" * 400 + "a|c" + ")" * 400, "too many parentheses"),
        ('"go" :with ir', "character 6 .* :has or :linked"),
        ("go :has", "at its end"),
        ('"go" within <doc id="1"/>', "Narrow the corpus"),
    ],
)
def test_a_mistake_is_named_with_its_place(index, query, told):
    with pytest.raises(InputError, match=told):
        matcher(index, "source", query)


def test_a_regular_expression_cannot_hang():
    index = finish(build_index(Corpus.of([("a" * 80, "x")])))
    with (
        patch("wordweft.core.search.values.PATIENCE", 0.05),
        pytest.raises(InputError, match="long"),
    ):
        matcher(index, "source", r'[word="(a|aa)+\d"]')


# Each is a query, and the same as a regular expression over one-letter words.
PATTERNS = st.recursive(
    st.sampled_from(
        [("a", "a"), ('"b"', "b"), ("[]", "."), ('[word!="a"]', "[^a]"), ('[own="b"]', "b")]
    ),
    lambda inner: (
        st.builds(
            lambda a, b, sign: (f"({a[0]} {sign} {b[0]})", f"({a[1]}{sign}{b[1]})"),
            *(inner, inner, st.sampled_from(["", "|"])),
        )
        | st.builds(
            lambda a, times: (f"({a[0]}){times}", f"({a[1]}){times}"),
            *(inner, st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{1,3}", "{2,}"])),
        )
    ),
    max_leaves=4,
)


def naive(words, expression):
    text, reached = "".join(words), 0
    for start in range(len(text)):
        stops = range(start + 1, len(text) + 1)
        stop = next((n for n in stops if re.fullmatch(expression, text[start:n])), 0)
        if stop > reached:
            yield start, (reached := stop)


@given(linked_corpora(), PATTERNS, st.sampled_from(["", "has", "has !", "linked", "linked !"]))
def test_matches_equal_a_naive_search(linked, pattern, condition):
    (corpus, links), wanted = linked, []
    rows = [folded(corpus.source, row) for row in range(len(corpus))]
    for row, words in enumerate(rows):
        theirs = {j for j, word in enumerate(folded(corpus.target, row)) if word == "x"}
        for start, stop in naive(words, pattern[1]):
            ends = {j for i, j, *_ in links[row] if start <= i < stop}
            met = theirs & ends if "linked" in condition else theirs
            if not condition or bool(met) != ("!" in condition):
                wanted.append((row, start, stop))
    with patch("wordweft.core.search.index.TOKENS_PER_SHARD", 8):
        index = finish(build_index(corpus))
    index = replace(index, layers=(Layer.of("source", "own", rows),), links=links.between)
    query = f"{pattern[0]} | nothing" + f" :{condition} x" * bool(condition)
    assert places(index, query) == wanted
