import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.building import build_side
from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.vocabulary import Speller, Vocabulary
from wordweft.core.words.lines import Lines
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import finish


@given(st.lists(st.text("aAb é中,'\t\n\xa0", max_size=12)), st.booleans())
def test_a_side_is_what_the_tokeniser_gives_row_by_row(rows, tokenised):
    tokeniser = Tokeniser(tokenised)
    built = finish(build_side("x", Lines.of(rows), tokeniser))
    naive = Side.of("x", map(tokeniser.tokens, rows))
    assert (built.forms, built.words) == (naive.forms, naive.words)
    assert built.form_ids.tolist() == naive.form_ids.tolist()
    assert built.offsets.tolist() == naive.offsets.tolist()


@given(st.lists(st.text("aAb é中,'\xad\xa0་", max_size=12)))
def test_each_token_knows_its_place_in_the_text(rows):
    side = finish(build_side("x", Lines.of(rows), Tokeniser()))
    for row in range(len(rows)):
        text, spans = side.text(row), side.spans(row)
        assert [text[start:stop].replace("\xad", "") for start, stop in spans] == side.tokens(row)
        assert sorted(sum(spans, ())) == list(sum(spans, ()))


def test_ids_hold_while_the_vocabulary_grows():
    random, vocabulary, naive = np.random.default_rng(0), Vocabulary(), {}
    for size in (1, 10, 100, 30_000, 5, 60_000):
        words = [f"{number:x}" for number in random.integers(0, 40_000, size)]
        block = (" ".join(words) + "\n\n").encode()
        ids, lengths = vocabulary.number(block)
        assert ids.tolist() == [naive.setdefault(word, len(naive)) for word in words]
        assert Speller(vocabulary.forms()).lines(ids, lengths) == block


def test_raw_text_of_many_blocks_keeps_its_rows_and_its_original():
    rows = [f"Row {number}, (and w{number % 7})." for number in range(30_000)]
    side = finish(build_side("x", Lines.of(rows), Tokeniser()))
    assert side.text(29_999) == rows[-1]
    assert side.tokens(29_999) == ["Row", "29999", ",", "(", "and", "w4", ")", "."]


def test_cutting_lines_tells_whether_text_was_lost():
    lines = Lines()
    for block in ("a\nb\n", "\n", " \n\n"):
        lines.extend(block)
    assert lines.cut(2)
    assert not lines.cut(1)
    assert list(lines) == ["a"]
