from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import words
from wordweft.core.align.weft.cognates import Spellings, find_cognates, latin
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.letters import Letters, as_lines
from wordweft.core.align.weft.prefixes import learn_prefixes
from wordweft.core.align.weft.vocabulary import AFFIXES, ENDINGS, BackoffVocabulary, bare
from wordweft.core.corpus.corpus import Side
from wordweft.core.ragged import Ragged


def letters(*texts):
    return Letters.of(bare(texts))


def similarity(e, f, familiar=False):
    one = Ragged(np.zeros(1, np.int32), np.array([0, 1]))
    ours, theirs = (Spellings.of([word], np.array([familiar])) for word in (e, f))
    return float(find_cognates(one, one, ours, theirs, CellLayout.of(one, one)).similarity.sum())


@cache
def common_letters(a, b):
    if not a or not b:
        return 0
    if a[0] == b[0]:
        return 1 + common_letters(a[1:], b[1:])
    return max(common_letters(a[1:], b), common_letters(a, b[1:]))


@given(st.text("0123", max_size=58), st.text("0123", max_size=58))
def test_likeness_equals_the_longest_common_subsequence(e, f):
    e, f = "987" + e, "987" + f  # so that their signatures let them be compared
    share = common_letters(e, f) / max(len(e), len(f))
    assert similarity(e, f) == pytest.approx(share if share >= 0.5 else 0)


@pytest.mark.parametrize(
    ("e", "f"),
    [
        ("Philip", "Филип"),
        ("café", "kafe"),
        ("7", "٧"),
        ("?", "？"),
        ("\u200b", "\u200b"),
        ("ab" * 99,) * 2,
    ],
)
def test_scripts_and_spelling_habits_do_not_hide_a_word(e, f):
    assert similarity(e, f) == 1


def test_short_unlike_and_familiar_words_are_no_look_alikes():
    assert (
        similarity("an", "and") == similarity("house", "maison") == similarity("a", "a", True) == 0
    )


@given(st.lists(st.text()))
def test_any_words_keep_their_number(texts):
    assert len(latin(texts)) == bare(texts).count("\n") == len(texts)


def test_parts_ignore_case_and_accents_and_count_syllables():
    parts = [part.of(letters("Házakban", "联合国")).texts() for part in AFFIXES]
    assert parts == [["hazak", "联合"], ["haz", "联"], ["ban", "国"]]


def test_an_unknown_word_has_the_keys_of_its_known_parts():
    features = BackoffVocabulary(("walking", "dog"), np.array([2.0, 1.0])).read(
        ["dog", "walker", "zing"]
    )
    assert features.keys.tolist() == [[1, 1, 1, 1], [2, 2, 0, 2], [2, 2, 2, 0]]
    assert features.endings.tolist() == [ENDINGS, 2, ENDINGS]


def test_prefixes_are_learned_and_known_or_new_words_share_their_stem():
    stems = words("abdefg", 40)
    spelt = (*stems, *(f"mu{stem}" for stem in stems[:20]), *(f"ki{stem}" for stem in stems[10:30]))
    vocabulary = BackoffVocabulary.of(Side.of("source", [spelt]))
    assert vocabulary.prefixes == ("ki", "mu")
    stem = stems[5]
    keys = vocabulary.read([stem, f"ki{stem}", f"kimu{stem}", f"zo{stem}"]).keys[:, 1].tolist()
    assert keys[0] == keys[1] == keys[2] != keys[3]
    assert [own.texts() for own in vocabulary.affixes(letters("mushroom"))] == [
        ["mushr"],
        ["mus"],
        ["oom"],
    ]


def test_numbers_have_no_prefixes():
    assert learn_prefixes(letters(*map(str, range(1000, 20_000)))) == ()


@given(st.lists(st.text("\0a\x01é联\U00020000", max_size=6)), st.integers(1, 4))
def test_parts_and_their_hashes_equal_slices_of_strings(texts, count):
    whole = Letters.of(as_lines(texts))
    known = np.unique(whole.hashes())
    for part, cut in (
        (whole.first(count), slice(count)),
        (whole.last(count), slice(-count, None)),
        (whole.after(count), slice(count, None)),
    ):
        expected = [text[cut] for text in texts]
        assert part.texts() == expected
        assert (part.places_in(known) >= 0).tolist() == [own in texts for own in expected]
