import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Side
from wordweft.core.words import identity

KING = "מֶלֶךְ"


def side_of(text, keep_case=False):
    return Side.of("x", [text.split()], keep_case)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("İki iki İKİ", "iki"),
        ("Işık ışık IŞIK", "ışık"),
        ("Işık IŞIK", "ışık"),
        ("STRASSE STRASSE Straße", "straße"),
        ("ΟΔΟΣ ΟΔΟΣ οδός Οδός", "οδός"),
        ("ΘΕΟΣ θεός θεὸς θεὸς", "θεὸς"),
        ("ἄνθρωπός ἄνθρωπος ἄνθρωπος", "ἄνθρωπος"),
        ("can't can’t Can’t", "can’t"),
        ("ἀλλ’ ἀλλ᾽ ἀλλ᾽ ἀλλʼ", "ἀλλ᾽"),
        (f"{KING[:2]}\u0596{KING[2:]} {KING[:2]}\u0594{KING[2:]} {KING}", KING),
        ("ﬁnd find Find", "find"),
        ("şi și și", "și"),
    ],
)
def test_spellings_of_one_word_and_the_one_that_is_shown(text, word):
    side = side_of(text)
    assert side.words == (word,)
    assert {side.id_of[form] for form in text.split()} == {0}


@pytest.mark.parametrize(
    "text",
    [
        "Maße Masse",
        "sık sik",
        "el él",
        "El él",
        "SIK sik ılık",
        "που πού",
        "מֶלֶךְ מָלַךְ",
        "か が",
        "ʻa ʼa",
    ],
)
def test_words_that_differ_stay_apart(text):
    assert len(side_of(text).words) == len(text.split())


def test_a_capital_i_is_read_by_the_language_of_its_side():
    assert side_of("I think It is Yıldız IN in").words[:2] == ("in", "i")
    turkish = side_of("Sık SIK sık sik sik sik sik Istanbul istanbul Irmak Indiana")
    assert dict(zip(turkish.words, turkish.counts.tolist(), strict=True)) == {
        "sik": 4, "sık": 3, "istanbul": 2, "indiana": 1, "ırmak": 1,
    }  # fmt: skip


def test_kept_case_still_joins_shapes():
    assert side_of("Can't Can’t Can’t can't", keep_case=True).words == ("Can’t", "can't")


def test_another_vocabulary_knows_a_word_under_its_own_spelling():
    known = side_of("can't Straße οδός Maße ışık").id_of
    new = side_of("can’t STRASSE ΟΔΟΣ Masse IŞIK")
    assert set(new.spelt_as(known)) == {"can't", "straße", "οδός", "masse", "ışık"}


@given(st.lists(st.text("iIıİsSßοΟόὸ'’", min_size=1, max_size=3), min_size=1), st.randoms())
def test_words_do_not_depend_on_the_order_and_each_finds_itself(forms, random):
    side = Side.of("x", [forms])
    assert Side.of("x", [random.sample(forms, len(forms))]).words == side.words
    assert [side.id_of[word] for word in side.words] == list(range(len(side.words)))
    assert side.counts.sum() == len(forms)


def test_the_quick_test_of_a_key_passes_only_what_the_rules_would_leave(monkeypatch):
    settled = [f"i{c}{c}" for c in map(chr, range(0x10000)) if identity._SETTLED.fullmatch(c)]
    monkeypatch.setattr(identity, "_SETTLED", re.compile("(?!)"))
    assert list(map(identity.key, settled)) == settled
