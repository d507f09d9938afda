import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from benchmarks.words import as_read, treebank, word_f1
from wordweft.core.words.tokeniser import Tokeniser


@pytest.mark.parametrize(
    "words",
    [
        "我 骑 自行车 去 图书馆 。",
        "我 騎 自行車 去 圖書館 。",
        "我 不 在 办公室",
        "这 是 我 的 俱乐部",
        "他 會 看著 妳",
        "我们 有 三 辆 公交车",
        "你好 ， 今天 下午 见",
        "我 坐 火车 去 看 电视",
        "李小明 在 澳大利亚",
        "请 看 https://a.org/x?y=1 和 iPhone12 共 1,250.75 元",
    ],
)
def test_words_are_as_a_reader_cuts_them(words):
    assert Tokeniser().tokens(words.replace(" ", "")) == words.split()


@given(st.text("我們们头髮发乾著么幺〇々𠀀\ufe00\U000e0100の，a1", max_size=20))
def test_tokens_are_the_users_own_characters(text):
    assert "".join(Tokeniser().tokens(text)) == text


def test_a_variation_selector_stays_with_its_character():
    assert Tokeniser().tokens("去图\ufe00书馆\U000e0100了") == [
        "去",
        "图\ufe00书馆\U000e0100",
        "了",
    ]


def source_tokens(lines, **settings):
    side = wordweft.from_pairs([(line, "x") for line in lines], **settings).corpus.source
    return [side.tokens(row) for row in range(len(side))]


@pytest.mark.parametrize(
    "other", ["私は学生です。これはペンです。", "나는 學生이다. 이것은 책이다."]
)
def test_han_characters_alone_follow_their_side(other):
    lines = ["自行车俱乐部图书馆", other]
    assert source_tokens(lines) == source_tokens(lines, icu_chinese=True)
    assert source_tokens(lines, languages="zh,en")[0] == ["自行车", "俱乐部", "图书馆"]
    assert source_tokens(lines[:1]) != source_tokens(lines)[:1]
    assert source_tokens(lines[:1], languages="ja,en") == source_tokens(lines)[:1]


def test_a_heading_tells_japanese_that_has_no_kana(tmp_path):
    (tmp_path / "t.tsv").write_text("ja\tzh\n俱樂部\t俱樂部\n圖書館\t圖書館\n", encoding="utf-8")
    assert wordweft.read(tmp_path / "t.tsv").text.splitting.languages == ("ja", "")


def test_other_text_loads_no_chinese_library():
    code = (
        "import sys, wordweft as w\n"
        "p = w.use_word_list(w.from_pairs([('New York', 'สวัสดีครับ')] * 3), ['New York'])\n"
        "assert p.corpus.source.words == ('new\\xa0york',)\n"
        "assert not {'rjieba', 'opencc'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name, least", [("zh_gsdsimp", 83), ("zh_pud", 88.5)])
def test_word_f1(shared, name, least):
    texts, gold = treebank(shared / "data/files/treebanks" / f"{name}.conllu.xz")
    assert word_f1(as_read(texts), gold) >= least
