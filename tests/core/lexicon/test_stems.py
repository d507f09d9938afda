from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.entries import build_lexicon
from wordweft.core.lexicon.stems import _longest_common, by_stem
from wordweft.core.links.links import Links
from wordweft.core.work import finish


def groups_of(glossed):
    """`glossed` gives each translation's forms."""
    corpus = Corpus.of((gloss, form) for gloss, forms in glossed.items() for form in forms.split())
    links = CountedLinks.of(Links.of([[(0, 0)]] * len(corpus)), corpus.two_sided)
    heads = finish(by_stem(finish(build_lexicon(corpus, links)), "target", corpus.source.words))
    groups = {}
    for word, head in zip(corpus.target.words, heads, strict=True):
        groups.setdefault(head, set()).add(word)
    return groups


def test_forms_need_both_a_stem_and_a_translation():
    groups = groups_of({"house": "talo talon talossa maja", "winter": "talvi", "farm": "talous"})
    assert groups.pop("talo") == {"talo", "talon", "talossa"}
    assert list(map(len, groups.values())) == [1, 1, 1]


def test_prefixes_serve_as_suffixes_do():
    groups = groups_of({"book": "kitabu vitabu", "chair": "kiatu viatu", "child": "mtoto watoto"})
    assert sorted(map(sorted, groups.values())) == [
        ["kiatu", "viatu"],
        ["kitabu", "vitabu"],
        ["mtoto", "watoto"],
    ]


def test_any_script():
    glossed = {
        "book": "книга книги",
        "king": "מלך המלך",
        "eat": "食べる 食べた",
        "go": "학교 학교에",
    }
    for gloss, forms in glossed.items():
        assert list(groups_of({gloss: forms}).values()) == [set(forms.split())]


def test_compounds_of_characters_and_numbers_stay_apart():
    assert len(groups_of({"god": "上帝 天帝 帝", "year": "1990 1990s 1991"})) == 6


def test_a_shared_ending_is_no_stem_where_the_language_has_no_prefixes():
    glossed = {stem: f"{stem} {stem}n {stem}lle" for stem in ("kirja", "kukka", "lintu", "koira")}
    groups = groups_of(glossed | {"to": "meille teille"})
    assert len(groups) == 6 and groups["meille"] == {"meille"}


@given(st.text("abc", max_size=7), st.text("abc", max_size=9))
def test_the_longest_common_run(one, other):
    runs = [one[a:b] for a in range(len(one) + 1) for b in range(a, len(one) + 1)]
    found = _longest_common(one, other)
    assert found in one and found in other
    assert len(found) == max(len(run) for run in runs if run in other)
