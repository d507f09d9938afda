import pytest

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.search.index import build_index
from wordweft.core.search.query import automaton, find
from wordweft.core.work import finish

TRADITIONAL = "頭髮 發 髮 後 后 後來 我們 喜歡 麵"
SIMPLIFIED = "头发 发 后 后来 我们 喜欢 着 著"


def found(text, query):
    index = finish(build_index(Corpus.of([(text, "x")]))).source
    spans = find(index, automaton(index, query), (0, 1))
    return ["".join(text.split()[a:b]) for a, b in zip(spans.starts, spans.stops, strict=True)]


@pytest.mark.parametrize(
    "text, query, words",
    [
        (TRADITIONAL, "头发", "頭髮"),
        (TRADITIONAL, "发", "發 髮"),
        (TRADITIONAL, "發", "發"),
        (TRADITIONAL, "後", "後"),
        (TRADITIONAL, "后", "后"),
        (TRADITIONAL, "面", "麵"),
        (TRADITIONAL, "后来", "後來"),
        (TRADITIONAL, "我们喜欢", "我們喜歡"),
        (TRADITIONAL, "*发", "頭髮 發 髮"),
        ("皇 后 說 話", "後", ""),
        (SIMPLIFIED, "頭髮", "头发"),
        (SIMPLIFIED, "後", "后"),
        (SIMPLIFIED, "我們 喜歡", "我们喜欢"),
        (SIMPLIFIED, "著", "著"),
        ("喜欢 喜歡", "喜欢", "喜欢 喜歡"),
        ("喜欢 喜歡", "喜歡", "喜欢 喜歡"),
        ("発 發 发 髮", "髮", "发 髮"),
        ("この 機 は 机 です", "机", "机"),
        ("この 機 は です", "机", ""),
    ],
)
def test_a_query_finds_the_other_script_and_no_other_word(text, query, words):
    assert found(text, query) == words.split()
