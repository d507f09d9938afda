import pytest

from benchmarks.gold import XLWA, with_gold
from benchmarks.guidance import error_rate, rates_after_checking
from wordweft.core.align.model import Lesson


@pytest.mark.parametrize(
    ("names", "most"), [(XLWA, 18), (["en-cs"], 12.5), (["hansards-10k"], 5.4)]
)
def test_the_error_rate_stays_low(shared, names, most):
    cases = [with_gold(shared / "data" / "corpora" / name) for name in names]
    rates = [error_rate(Lesson(corpus), gold.rows, gold.links) for corpus, gold in cases]
    assert sum(rates) / len(rates) <= most


def test_a_hundred_checked_pairs_gain_two_points(shared):
    rates = rates_after_checking(shared / "data" / "corpora" / "xlwa-es")
    assert rates[0] - rates[-1] > 2
