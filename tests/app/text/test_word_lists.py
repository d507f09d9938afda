import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from wordweft.core.words.listed import WordList
from wordweft.core.words.tokeniser import Tokeniser

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
PAIRS = [
    ("I study machine learning in New York.", "我在纽约研究机器学习。"),
    ("I like the house.", "我喜欢这所房子。"),
]


def tokens(project, row, side):
    return [token.replace("\xa0", "_") for token in project.text[row].side(side).tokens]


@pytest.mark.parametrize(
    "words, text, expected",
    [
        (
            ["new york", "New York City"],
            "(NEW  York City), new York",
            "( NEW_York_City ) , new_York",
        ),
        (
            ["St. Louis", "well-known"],
            "well-known St. Louis, well - known",
            "well-known St._Louis , well - known",
        ),
        (["York", "New York"], "New Yorker York's", "New Yorker York's"),
        (["机器学习"], "我研究機器學習", "我 研究 機器學習"),
        (["学生", "研究生"], "大学生研究生命", "大学生 研究 生命"),
        (["T恤"], "买T恤了", "买 T恤 了"),
        (["斯坦尼"], "斯坦尼霍姆", "斯坦尼 霍姆"),
        (["โรงพยาบาล"], "ไปโรงพยาบาลวันนี้", "ไป โรงพยาบาล วัน นี้"),
        (["སློབ་ཕྲུག་"], "སློབ་ཕྲུག་ཡིན", "སློབ_ཕྲུག ཡིན"),
    ],
)
def test_a_listed_word_is_one_token(words, text, expected):
    found = Tokeniser(lists=(WordList.of(words),)).tokens(text)
    assert [token.replace("\xa0", "_") for token in found] == expected.split()


TEXTS = st.lists(st.sampled_from([*"abA.-我们學学", " ", " ", " ", "\xa0", "\xad"]), max_size=12)


@given(st.lists(TEXTS.map("".join), min_size=1, max_size=5), st.data())
def test_a_whole_text_is_split_as_its_single_lines_are(lines, data):
    lines = ["a " + line for line in lines]
    cuts = st.tuples(st.sampled_from(lines), st.integers(0, 5), st.integers(6, 10))
    words = ["a b", *(line[a:b] for line, a, b in data.draw(st.lists(cuts, max_size=4)))]
    project = wordweft.use_word_list(wordweft.from_pairs([(x, "x") for x in lines]), words)
    for row in range(len(lines)):
        wording = project.text[row].source
        assert wording == project.text.splitting.wording("source", wording.text)


def test_the_list_is_kept_and_holds_for_later_text(tmp_path):
    (tmp_path / "words.txt").write_text("\ufeffNew York\r\n\r\n机器学习 5 n\r\n", encoding="utf-8")
    (tmp_path / "more.tsv").write_text("New York is big.\t機器學習很难。\n", encoding="utf-8")
    project = wordweft.correct(wordweft.from_pairs(PAIRS), 0, [(0, 0), (5, 2)])
    project = wordweft.use_word_list(project, tmp_path / "words.txt")
    wordweft.save_project(project, tmp_path / "p.weft")
    project = wordweft.add(wordweft.open_project(tmp_path / "p.weft"), tmp_path / "more.tsv")
    project = wordweft.set_text(project, 1, "source", "I like new york.")
    assert [tokens(project, row, "source")[n] for row, n in enumerate((5, 2, 0))] == [
        *("New_York", "new_york", "New_York")
    ]
    assert tokens(project, 2, "target")[0] == "機器學習"
    assert [link[:2] for link in project.links_in(0)] == [(0, 0), (5, 2)]
    assert "New_York" in tokens(wordweft.retokenise(project, keep_case=True), 0, "source")
    assert "New" in tokens(wordweft.use_word_list(project, None), 0, "source")
    with pytest.raises(wordweft.InputError, match="is an input"):
        wordweft.export(project, "tmx", tmp_path / "words.txt")


def test_a_dictionary_joins_its_unspaced_words_and_no_phrases(tmp_path):
    entries = "machine learning\t机器学习\nthe house\t房子\nI like it very much\t我喜欢\n"
    (tmp_path / "d.tsv").write_text(entries, encoding="utf-8")
    before = wordweft.from_pairs(PAIRS)
    project = wordweft.use_dictionary(before, tmp_path / "d.tsv")
    assert "机器学习" in set(tokens(project, 0, "target")) - set(tokens(before, 0, "target"))
    assert project.text.wording(1) == before.text.wording(1)
    assert ("learning", "机器学习") in project.dictionary
    turned = wordweft.set_text(wordweft.swap_sides(project), 1, "source", "机器学习")
    assert tokens(turned, 1, "source") == ["机器学习"]
    assert "机" in tokens(wordweft.retokenise(project, split_characters=True), 0, "target")
    both = wordweft.use_dictionary(
        wordweft.use_word_list(before, tmp_path / "d.tsv"), tmp_path / "d.tsv"
    )
    assert ("machine\xa0learning", "机器学习") in both.dictionary


def test_a_list_that_can_do_nothing_says_so():
    with pytest.raises(wordweft.InputError, match="came split"):
        wordweft.use_word_list(wordweft.from_pairs(PAIRS, tokenised=True), ["New York"])
    with pytest.raises(wordweft.InputError, match="has no word"):
        wordweft.use_word_list(wordweft.from_pairs(PAIRS), [" "])
    with pytest.warns(wordweft.NoticeWarning, match="changes no pair"):
        wordweft.use_word_list(wordweft.from_pairs(PAIRS), ["Los Angeles"])


def test_a_join_that_was_undone_in_one_place_stays_undone():
    project = wordweft.from_pairs(PAIRS[:1] * 2)
    project = wordweft.join_tokens(project, 0, "target", 4, 6, everywhere=True)
    project = wordweft.split_token(project, 1, "target", 4, ["机器", "学习"])
    project = wordweft.use_word_list(project, ["New York"])
    assert [tokens(project, row, "target")[4] for row in (0, 1)] == ["机器学习", "机器"]
