import pytest

from tests.ui.random_walk import RandomWalk


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_random_walk_raises_nothing_and_leaves_no_thread(window, tmp_path, qtbot, seed):
    with pytest.MonkeyPatch.context() as monkeypatch, qtbot.captureExceptions() as faults:
        walk = RandomWalk(window, tmp_path, seed, monkeypatch)
        while len(walk.log) < 150 and not faults:
            walk.step()
        walk.finish()
    assert not faults, walk.log[-10:]
    assert len(set(walk.log)) > 20
