from itertools import compress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.revising import revised
from wordweft.core.words.identity import capitals, families, key

SPELLINGS = (
    "a A b . ab ba straße strasse STRASSE Straße ışık Işık IŞIK işik Internet internet I i İ "
    "λόγος λόγὸς ΛΟΓΟΣ λογος τὸν τόν l'eau l’eau L'eau ﬁn fin é e\u0301 كتب كـتب 书"
)
ROWS = st.lists(st.lists(st.sampled_from(SPELLINGS.split()), max_size=5), max_size=8)


@settings(max_examples=400)
@given(ROWS.filter(len), ROWS, st.booleans(), st.booleans(), st.data())
def test_revised_words_are_those_of_the_new_rows_read_afresh(old, new, keep_case, padded, data):
    old = old + [[f"w{n}" for n in range(200)]] * padded  # so that an ı does not make it Turkish
    kept = data.draw(st.lists(st.booleans(), min_size=len(old), max_size=len(old)))
    side, added = (Side.of("", rows, keep_case) for rows in (old, new))
    words, of_added = revised(side, np.array(kept), added, keep_case)
    fresh = Side.of("", [*compress(old, kept), *new], keep_case)
    assert (words.words, words.counts.tolist()) == (fresh.words, fresh.counts.tolist())
    tokens = words.word_of_form[side.form_ids[np.repeat(kept, side.lengths)]]
    assert [*tokens, *of_added[added.form_ids]] == fresh.word_ids.tolist()


def test_no_change_of_case_or_shape_takes_a_letter_out_of_its_family():
    letters = [
        chr(code) for code in (*range(0x3400), *range(0xFB00, 0xFFF0)) if chr(code).isalpha()
    ]
    for change in str.lower, key, capitals:
        assert families(list(map(change, letters))).tolist() == families(letters).tolist()
    assert len(set(families(["book", "books", "书", "كتب", ""]))) == 5
