from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.search.index import build_index
from wordweft.core.words.identity import key
from wordweft.core.work import finish

FORMS = [
    "a",
    "A",
    "l’a",
    "l'a",
    "Işık",
    "ışık",
    "IŞIK",
    "İz",
    "iz",
    "Iz",
    "Straße",
    "STRASSE",
    "strasse",
    "ΟΔΟΣ",
    "οδός",
    "É",
    "é",
    "ＡＢ",
    "ab",
]


@given(st.lists(st.sampled_from(FORMS), min_size=1), st.booleans(), st.data())
def test_a_form_is_found_by_its_word_and_by_its_own_spelling(tokens, keep_case, data):
    side = Side.of("source", [tokens], keep_case)
    if data.draw(st.booleans()):
        lemmas = [data.draw(st.sampled_from([form, form.lower(), *FORMS])) for form in side.forms]
        side = Side.build("", side.forms, side.form_ids, side.offsets, lemmas, None, keep_case)
    naive = {}
    for form, word in enumerate(side.word_of_form):
        for spelling in {key(side.words[word]), side.id_of.folded(side.forms[form])}:
            naive.setdefault(spelling, []).append(form)
    index = finish(build_index(replace(Corpus.of([("a", "x")]), source=side))).source
    assert {spelling: sorted(forms) for spelling, forms in index.forms_of.items()} == naive
