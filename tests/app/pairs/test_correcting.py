import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.app.project.reviews import Review
from wordweft.app.workflows import correcting, pipeline
from wordweft.core.align.settings import AlignSettings
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.work import finish

MODEL = [Link(0, 0), Link(1, 1), Link(1, 2), Link(2, 2, 1.0, POSSIBLE)]
cells = st.tuples(st.integers(0, 2), st.integers(0, 2))


@pytest.mark.parametrize(
    ("cell", "verdicts"),
    [
        ((0, 0), ["none", "possible", "sure"]),
        ((0, 1), ["sure", "possible", "none"]),
        ((2, 2), ["none", "sure", "possible"]),
    ],
)
def test_three_clicks_show_every_verdict_and_leave_no_trace(cell, verdicts):
    review = Review()
    for verdict in verdicts:
        review = correcting.cycled(review, MODEL, cell)
        assert correcting.verdict_on(review.over(MODEL), cell) == verdict
    assert review == Review()


@given(st.lists(cells), cells)
def test_a_moved_link_is_alone_in_its_row_and_column_and_the_rest_stay(clicks, cell):
    review = Review()
    for clicked in clicks:
        review = correcting.cycled(review, MODEL, clicked)
    apart = {(i, j) for i, j, *_ in review.over(MODEL) if i != cell[0] and j != cell[1]}
    after = correcting.moved(review, MODEL, cell).over(MODEL)
    assert {link[:2] for link in after} == apart | {cell}


def test_removing_what_is_not_there_is_no_correction():
    assert correcting.judged(Review(), MODEL, (0, 2), "none") == Review()


def test_reverting_keeps_the_note_and_the_exclusion():
    review = Review(excluded=True, note="odd")
    assert correcting.reverted(review.corrected(0, 1, "sure").approving(MODEL)) == review


def test_work_is_untaught_until_a_run_has_learned_from_it(sample_project):
    checked = Review().corrected(0, 1, "possible").approving(sample_project.model_links_in(3))
    project = sample_project.with_review(3, checked).with_review(5, Review(excluded=True))
    assert correcting.untaught(project.with_review(7, Review(note="no lesson"))) == 2
    project = project.with_run(finish(pipeline.train(project, AlignSettings())))
    assert correcting.untaught(project) == 0
    assert correcting.untaught(project.with_review(3, checked.corrected(0, 1, "none"))) == 1
    assert correcting.untaught(project.with_review(3, checked.unchecked())) == 1
