import pytest

from tests.ui.walk.walker import walking


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_random_walk_raises_nothing_and_leaves_no_thread(window, tmp_path, qtbot, seed):
    pytest.importorskip("onnx")
    with qtbot.captureExceptions() as faults, walking(window, tmp_path, seed) as walk:
        while walk.tried.total() < 150 and not faults:
            walk.step()
    assert not faults, walk.recent
    assert len(+walk.uses) > 20 and walk.effective.total() > 20
