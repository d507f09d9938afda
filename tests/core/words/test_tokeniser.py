import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.words.orthography import language_shown
from wordweft.core.words.tokeniser import Tokeniser


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Well, Ann!", "Well , Ann !"),
        ("I don't think it’s Ann's", "I don't think it’s Ann's"),
        ("'Tis five o'clock", "' Tis five o'clock"),
        ("ἀλλ’ ἀλλ᾽ ἀλλ᾿ ἀλλʼ ἀλλ' παρ’, ἀπ’αὐτοῦ", "ἀλλ’ ἀλλ᾽ ἀλλ᾿ ἀλλʼ ἀλλ' παρ’ , ἀπ’ αὐτοῦ"),
        ("‘τὸν λόγον’ ‘ὁ θεός’ ‘τόν’", "‘ τὸν λόγον ’ ‘ ὁ θεός ’ ‘ τόν ’"),
        ("ka²tsi³ ni³⁵, ɛ̃⁵ ma₂₁ a²¹⁻⁵", "ka²tsi³ ni³⁵ , ɛ̃⁵ ma₂₁ a²¹⁻⁵"),
        ("¹In the end.² 书³", "¹ In the end . ² 书 ³"),
        ("ང་སློབ་ཕྲུག་ཡིན།", "ང སློབ ཕྲུག ཡིན །"),
        ("ሰላም፡ለዓለም።", "ሰላም ለዓለም ።"),
        ("ကျွန်တော်ကျောင်းသားဖြစ်ပါတယ်။", "ကျွန်တော် ကျောင်းသား ဖြစ် ပါ တယ် ။"),
        ("အရေဝ် ဝဵင်း", "အ ရေဝ် ဝဵင်း"),
        (
            "$1,250.75 or 3,5% at 10:30 on 2024-02-29.",
            "$ 1,250.75 or 3,5 % at 10:30 on 2024-02-29 .",
        ),
        ("(see https://example.org/a-b?c=1&d=2).", "( see https://example.org/a-b?c=1&d=2 ) ."),
        (
            "www.example.org/Fish_(food), ann.b@example.org.",
            "www.example.org/Fish_(food) , ann.b@example.org .",
        ),
        ("见https://example.org/a。", "见 https://example.org/a 。"),
        ("so... well-known", "so ... well - known"),
        ("我喜欢苹果。", "我 喜欢 苹果 。"),
        ("私は学生です。", "私 は 学生 です 。"),
        ("ฉันกินข้าว", "ฉัน กิน ข้าว"),
        ("صباح الخير، يا صديقي؟", "صباح الخير ، يا صديقي ؟"),
        ("צה\"ל\u200f, ג'ון", "צה\"ל , ג'ון"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया ।"),
        ("می\u200cروم", "می\u200cروم"),
        ("😀𠮷 a", "😀 𠮷 a"),
        ("co\xadoperate\xa0now\u3000or\u200bnever", "cooperate now or never"),
        ("e\u0301te\u0301", "été"),
    ],
)
def test_raw_text(text, tokens):
    assert Tokeniser().tokens(text) == tokens.split(" ")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("L'homme qu’il aime aujourd'hui", "L' homme qu’ il aime aujourd'hui"),
        ("jusqu'à l'été, dell'arte, lʼeau", "jusqu' à l' été , dell' arte , lʼ eau"),
        ("je t'aime", "je t' aime"),
        ("misk'i t'anta ch'iti t'ika", "misk'i t'anta ch'iti t'ika"),
        ("t'anta t'ika", "t'anta t'ika"),
        ("le tz'i' k'o pa le t'ot' q'ij", "le tz'i ' k'o pa le t'ot ' q'ij"),
        ("I don't think it's d'Artagnan", "I don't think it's d'Artagnan"),
        ("မႂ်ႇသုင်ၶႃႈ ၵူၼ်းမိူင်းတႆး", "မႂ်ႇ သုင် ၶႃႈ ၵူၼ်း မိူင်း တႆး"),
        ("ဘာသာမန် မၞိဟ်ဂမၠိုၚ်", "ဘာ သာ မန် မၞိဟ် ဂ မၠိုၚ်"),
    ],
)
def test_a_languages_rule_applies_where_the_text_shows_it(text, tokens):
    assert Tokeniser(language=language_shown(text)).tokens(text) == tokens.split(" ")


def test_declared_characters_are_letters():
    tokeniser = Tokeniser(word_characters="'-=")
    assert tokeniser.tokens("'ae t'a, ka’ ni-ta=ma -ku.") == [
        "'ae", "t'a", ",", "ka’", "ni-ta=ma", "-ku", ".",
    ]  # fmt: skip


def test_chinese_by_character_leaves_other_scripts_whole():
    assert Tokeniser(split_characters=True).tokens("Ann喜欢20个") == ["Ann", "喜", "欢", "20", "个"]


def test_tokenised_text_splits_only_at_spaces_and_tabs():
    assert Tokeniser(tokenised=True).tokens("a,b\t5\xa0kg  c") == ["a,b", "5\xa0kg", "c"]


@given(
    st.text("al'’-=.:/@1² éλ᾽中กင်ၵ😀w"),
    st.sampled_from(["", "'-"]),
    st.booleans(),
    st.sampled_from(["", "fr", "shn"]),
)
def test_nothing_visible_is_lost(text, declared, by_character, language):
    tokens = Tokeniser(False, False, declared, by_character, language).tokens(text)
    assert all(tokens)
    assert "".join(tokens) == text.replace(" ", "")
