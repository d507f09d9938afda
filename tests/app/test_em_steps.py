from itertools import pairwise

import pytest

from wordweft.app.views import em_steps as classroom
from wordweft.core.messages import InputError


@pytest.mark.parametrize("divider", [" / ", "/", "\t", " ||| ", " -> ", "→", " = ", "|"])
def test_any_usual_divider_will_do(divider):
    (pair,) = classroom.start(f" a b{divider}x y \n\n", "Model 1").pairs
    assert pair == (("a", "b"), ("x", "y"))


def test_a_word_may_hold_a_slash():
    (pair,) = classroom.start("he/she / ta", "Model 1").pairs
    assert pair.source == ("he/she",)


def test_numbers_after_an_arabic_word_stay_in_order():
    board = classroom.board_of(classroom.advanced(classroom.start("بيت / house", "one-to-one"), 1))
    assert board.division(0) == "t(house | بيت\u200e) = 1 ÷ 1 = 1"


def test_a_line_without_two_sides_is_named():
    with pytest.raises(InputError, match="Line 3"):
        classroom.start("a / x\n\na b x y", "Model 1")


@pytest.mark.parametrize("example", classroom.EXAMPLES)
@pytest.mark.parametrize("variant", ["Model 1", "Model 2", "Model 3"])
def test_perplexity_never_rises_and_every_sum_can_be_shown(example, variant):
    steps = classroom.advanced(classroom.start(classroom.text_of(example), variant), 30)
    board = classroom.board_of(steps)
    assert board.iteration == len(board.perplexities) == 30
    assert all(after <= before + 1e-9 for before, after in pairwise(board.perplexities))
    assert all("÷" in board.division(table) for table in range(len(board.new_tables)))
