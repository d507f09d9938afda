import numpy as np
import pytest

from wordweft.core.corpus.drift import find_drifts


def sizes(count=1500):
    random = np.random.default_rng(3)
    source = random.lognormal(4.3, 0.6, count)
    return source.astype(int) + 1, (source * random.lognormal(0.2, 0.2, count)).astype(int) + 1


@pytest.mark.parametrize("lost", [1, 3, 20])
def test_lost_lines_are_placed(lost):
    source, target = sizes()
    slipped = np.concatenate((target[:700], target[700 + lost :], target[:lost]))
    (drift,) = find_drifts(source, slipped)
    assert drift.shift == -lost
    assert abs(drift.row - 700) < 10
    assert find_drifts(slipped, source)[0].shift == lost


def test_drift_that_mends_itself_is_found():
    source, target = sizes()
    target[400:460] = np.roll(target[400:460], 1)
    (drift,) = find_drifts(source, target)
    assert abs(drift.row - 400) < 10


def test_no_alarm_without_a_shift_that_fits():
    source, target = sizes()
    assert find_drifts(source, target) == []
    assert find_drifts(source, target[::-1]) == []
    assert find_drifts(source, np.full(len(source), 9)) == []
    assert find_drifts(source[:2], target[:2]) == []
