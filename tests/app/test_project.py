import numpy as np
import pytest

from tests.app.projects import PAIRS, clustered, plain, trained, with_every_kind_of_work
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.time_left import TimeLeft
from wordweft.app.workflows import pipeline
from wordweft.app.workflows.measuring import measure
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def cells(links):
    return [link[:2] for link in links]


def test_corrections_lie_over_whatever_the_model_says():
    review = Review().corrected(0, 0, "sure").corrected(1, 1, "none").corrected(0, 0, "possible")
    assert review.over([Link(1, 1), Link(2, 2, 0.7)]) == [Link(0, 0, 1, POSSIBLE), Link(2, 2, 0.7)]
    checked = review.approving([Link(1, 1), Link(2, 2)])
    assert cells(checked.over([Link(3, 3)])) == [(0, 0), (2, 2)]
    assert cells(checked.unchecked().over([Link(3, 3)])) == [(0, 0), (3, 3)]


@pytest.mark.parametrize("model", MODELS)
def test_training_again_keeps_corrections_and_leaves_excluded_pairs_out(model):
    before = with_every_kind_of_work(clustered(trained()))
    after = trained(model, before)
    assert after.links[0] == after.links_in(0) == before.links_in(0)
    assert (0, 1) in cells(after.links[0])
    assert after.links[5] == []
    assert after.run.guidance.pinned_rows.tolist() == [0]


@pytest.mark.parametrize("model", MODELS)
def test_pairs_that_cannot_be_aligned_keep_their_rows_and_change_nothing(model):
    settings = AlignSettings(model, max_length=6)
    clean = [pair for pair in PAIRS if pair[0]]
    awkward = [("big " * 7, "klein"), ("small small", ""), *clean, ("", "")]
    runs = [finish(pipeline.train(Project.of(Corpus.of(p)), settings)) for p in (clean, awkward)]
    expected, links = (run.trained.links for run in runs)
    assert [links[row] for row in range(len(links))] == [
        *([], []),
        *(expected[row] for row in range(len(clean))),
        [],
    ]
    assert [notice.rows for notice in runs[1].trained.notices] == [(0,)]


def test_gold_never_reaches_training():
    project = with_every_kind_of_work(clustered(trained()))
    with_gold, without = trained(project=project), trained(project=project.with_gold(None))
    assert plain(with_gold.run.trained) == plain(without.run.trained)


def test_a_run_is_not_scored_on_what_it_was_taught():
    first = trained()
    first = first.with_review(0, Review().approving(first.model_links_in(0)))
    second = trained(project=first).with_review(1, Review().approving([Link(0, 3)]))
    scores = [measure(second.with_run(run), second.checked_pairs())[0] for run in second.runs]
    assert [score.pairs for score in scores] == [2, 1]
    assert scores[1].aer == 100


def test_pins_and_their_class_names_pass_to_the_next_run():
    project = with_every_kind_of_work(clustered(trained()))
    project = clustered(trained("ibm1", project), seed=5)
    book = project.corpus.source.id_of["book"]
    assert project.grouping.clustering.source[book] == 1
    assert project.class_edits(project.grouping).name_of("source", 1) == "nouns"


@pytest.mark.parametrize("model", MODELS)
def test_a_saved_model_aligns_new_text_and_known_pairs_as_before(model):
    teacher = trained(model)
    untouched = plain(teacher.run.trained)
    new = Project.of(Corpus.of([("a child", "ein Kind"), PAIRS[6], ("", "x"), ("zebra", "Zebra")]))
    run = finish(pipeline.align_using(new, teacher, teacher.run.settings))
    assert cells(run.trained.links[0]) == [(0, 0), (1, 1)]
    assert run.trained.links[1] == teacher.links[6]
    assert np.isfinite(run.trained.pair_scores).tolist() == [True, True, False, True]
    assert plain(teacher.run.trained) == untouched


def test_replaying_shows_a_pair_that_was_not_watched(monkeypatch):
    monkeypatch.setattr(pipeline, "WATCHED_PAIRS", 20)
    expected = trained().run.trained.history_of(9)
    monkeypatch.setattr(pipeline, "WATCHED_PAIRS", 2)
    project = trained()
    assert project.run.trained.history_of(9) == []
    assert finish(pipeline.replay(project, 9)).alignment.history_of(9) == expected != []


def test_a_job_larger_than_memory_is_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr("wordweft.core.memory.available_memory", lambda: 0)
    with pytest.raises(InputError, match=r"Aligning 10 pairs needs about \d+ MB"):
        next(pipeline.train(Project.of(Corpus.of(PAIRS)), AlignSettings()))


def test_time_left_follows_the_pace():
    estimate = TimeLeft(iter([0, 0.5, 10, 20]).__next__)
    said = [estimate.update(fraction) for fraction in (0, 0.01, 0.05, 0.5)]
    assert said == ["", "", "about 3 min left", "about 20 s left"]
