import numpy as np
import pytest

from benchmarks.gold import XLWA, with_gold
from benchmarks.guidance import CASES, changes, error_rate
from wordweft.core.align.model import TrainingData


@pytest.mark.parametrize(
    ("names", "most"), [(XLWA, 15.8), (["en-cs"], 11.2), (["hansards-10k"], 5.1)]
)
def test_the_error_rate_stays_low(shared, names, most):
    cases = [with_gold(shared / "data" / "corpora" / name) for name in names]
    rates = [error_rate(TrainingData(corpus), gold.rows, gold.links) for corpus, gold in cases]
    assert sum(rates) / len(rates) <= most


def test_checking_does_no_harm_and_a_hundred_pairs_gain_a_point(shared):
    table = [changes(shared / "data" / "corpora" / name, "weft", 1)[:, 0] for name in XLWA]
    assert np.max(table) < 0.3
    assert np.mean(table, axis=0)[CASES.index(("right", 100))] < -1
