import gc
import weakref

import pytest

import wordweft
from tests.app.projects import PAIRS
from tests.ui.driving import settle, show_page
from tests.ui.walk.walker import walking
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import FLAGGED, REVIEW


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_random_walk_raises_nothing_and_leaves_no_thread(window, tmp_path, qtbot, seed):
    pytest.importorskip("onnx")
    with qtbot.captureExceptions() as faults, walking(window, tmp_path, seed) as walk:
        while walk.tried.total() < 150 and not faults:
            walk.step()
    assert not faults, walk.recent
    assert len(+walk.uses) > 20 and walk.effective.total() > 20


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_no_page_keeps_a_closed_project(window):
    window.session.adopt(wordweft.cluster(wordweft.align(wordweft.from_pairs(PAIRS)), classes=2))
    text = weakref.ref(window.session.current.text)
    for place in FLAGGED, REVIEW:
        window.session.go(place)
        settle()
    for key in PAGES:
        show_page(window, key)
    window.session.adopt(None)
    settle()
    gc.collect()
    assert text() is None
