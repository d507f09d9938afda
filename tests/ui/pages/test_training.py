import time
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import click, press, settle, show_page, wait_until
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import writing
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import CurvePoint, Progress, finish
from wordweft.ui.pages.training import wording
from wordweft.ui.session import ALIGNING


@pytest.fixture
def page(opened):
    return show_page(opened, "training")


def curves(shown):
    return {line.name: len(line.y) for line in shown.plot.figure.series}


def test_run_draws_every_stage_and_sums_up(window, sample_project):
    window.session.adopt(replace(sample_project, runs=()))
    page = show_page(window, "training")
    progress = page.progress
    assert "MB of memory" in page.forecast.label.text()
    assert not progress.outcome.alignments.isVisible()
    page.bar.model.setCurrentText("IBM Model 3")
    page.bar.classes.setValue(20)
    page.advanced.aligning.stages["Model 2"].setValue(2)
    click(page.bar.run)
    assert progress.outcome.title.text() == "Aligning…" and not page.bar.run.isEnabled()
    settle()
    names = "forward", "forward held-out", "reverse", "reverse held-out"
    assert curves(progress.alignment) == dict.fromkeys(names, 12)
    stages = [name for name, _ in progress.alignment.plot.figure.stages]
    assert stages == ["Model 1", "Model 2", "Model 3"]
    assert set(curves(progress.clustering)) == {"training", "held-out"}
    links = len(window.session.current.links.source)
    assert f"{links:,} links" in progress.outcome.facts.text()
    assert "20 source and 20 target classes" in progress.outcome.facts.text()
    press(progress.outcome.alignments)
    assert window.pages.key == "alignments"


def test_curves_grow_while_a_run_goes_on_and_cancel_brings_back_the_last(page):
    session, alignment = page.session, page.progress.alignment
    before = curves(alignment)

    def endless():
        yield Progress("Model 1", 0, (CurvePoint("alignment", "forward", "Model 1", 1, 9.0),))
        while True:
            time.sleep(0.01)
            yield Progress("Model 1", 0)

    session.start_job(ALIGNING, endless, print)
    wait_until(lambda: curves(alignment) == {"forward": 1})
    session.job.cancel()
    settle()
    assert curves(alignment) == before


@pytest.mark.parametrize(("entry", "explained"), [(12.0, True), (8.0, False)])
def test_only_a_real_rise_into_model_3_is_explained(entry, explained):
    readings = ("Model 2", 1, 10.0), ("Model 3", 2, entry)
    points = [CurvePoint("alignment", "forward", *reading) for reading in readings]
    assert (wording.MODEL_3 in wording.alignment_meaning(points)) == explained


def test_advanced_shows_only_rows_that_apply_and_fills_the_settings(page):
    session, aligning, clustering = page.session, page.advanced.aligning, page.advanced.clustering
    page.tabs.setCurrentWidget(page.advanced)
    assert aligning.threshold.isVisible() and not aligning.plain.isVisible()
    page.bar.model.setCurrentText("HMM")
    assert [name for name, f in aligning.stages.items() if f.isVisible()] == ["Model 1", "HMM"]
    assert not aligning.threshold.isVisible()
    aligning.plain.click()
    aligning.stages["HMM"].setValue(0)
    assert session.align_settings == AlignSettings("hmm", (5, 1), smoothing=False)
    assert not clustering.effort.isVisible() and not clustering.seed.isVisible()
    press(page.advanced.defaults)
    assert not clustering.target_bigrams.isVisible()
    clustering.pure.click()
    assert session.cluster_settings.pure and clustering.target_bigrams.isVisible()
    clustering.pure.click()
    clustering.method.setCurrentText("Flat")
    assert not clustering.pure.isVisible()
    assert clustering.flat_start.isVisible() and clustering.seed.isVisible()
    clustering.target_classes.setValue(7)
    clustering.monolingual.click()
    assert not clustering.target_bigrams.isVisible()
    assert session.cluster_settings == ClusterSettings("flat", None, 7, monolingual=True)
    press(page.advanced.cluster)
    assert len(session.current.runs) == 1 and session.current.grouping.clustering.target.max() == 6
    assert page.progress.isVisible()


def test_a_notice_leads_to_its_pairs(page):
    page.advanced.aligning.max_length.setValue(10)
    press(page.bar.run)
    places = []
    page.session.navigated.connect(places.append)
    press(page.progress.outcome.banners[0].button)
    assert tuple(places[-1].chosen.rows) == page.session.current.run.trained.notices[0].rows


def test_the_next_run_learns_from_a_dictionary_and_checked_pairs(page, user, tmp_path):
    session, dictionary = page.session, page.forecast.dictionary
    user.files = [tmp_path / "words.tsv"]
    user.files[0].write_text("茶\ttea\n我们\twe\n龘\tdragon\n", encoding="utf-8")
    press(dictionary.add)
    assert dictionary.label.text() == "Dictionary: 3 word pairs"
    edits = session.current.with_review(0, Review(approved=((0, 0),)))
    session.edit("checking", edits.with_review(1, Review(approved=(), excluded=True)))
    assert "learn from 1 checked pair, leave out 1 excluded pair" in page.forecast.label.text()
    press(page.bar.run)
    assert "from 1 checked pair and 3 dictionary pairs" in page.progress.outcome.facts.text()
    press(dictionary.remove)
    assert session.current.dictionary == () and dictionary.add.isVisible()


def test_classes_are_scored_on_a_test_corpus(page, user, tmp_path):
    page.tabs.setCurrentWidget(page.advanced)
    user.files = [[tmp_path / "test.tsv"]]
    user.files[0][0].write_text("我们喝茶。\tWe drink tea.\n", encoding="utf-8")
    press(page.advanced.test_corpus.add)
    assert not page.advanced.clustering.held_out.isVisible()
    press(page.advanced.cluster)
    corpus, links = page.session.current.grouping.test
    assert len(corpus) == 1 and links[0]
    assert "on the test corpus" in page.progress.outcome.facts.text()


def test_links_are_chosen_anew_without_training(page, sample_project):
    page.tabs.setCurrentWidget(page.runs)
    page.runs.relinking.form.threshold.setValue(0.9)
    settle()
    strict = page.session.current
    assert len(strict.links.source) < len(sample_project.links.source)
    assert strict.run.model is sample_project.run.model
    assert page.runs.relinking.stale.isVisible()
    page.runs.relinking.form.method.setCurrentText("union")
    settle()
    assert len(page.session.current.links.source) > len(sample_project.links.source)


def test_runs_are_imported_named_switched_and_deleted(page, user, tmp_path):
    session, runs = page.session, page.runs
    page.tabs.setCurrentWidget(runs)
    user.files = [tmp_path / "other.txt"]
    user.files[0].write_text("0-0\n" * len(session.current.corpus), encoding="utf-8")
    press(runs.import_links)
    assert session.current.run.number == 2 and not runs.relinking.form.isVisible()
    runs.table.setFocus()
    QTest.keyClick(runs.table, Qt.Key.Key_F2)
    QTest.keyClicks(runs.name, "<b>Theirs")
    runs.table.setFocus()
    QTest.keyClick(runs.table, Qt.Key.Key_Up)
    assert [run.name for run in session.current.runs] == ["", "<b>Theirs"]
    assert session.current.run.number == 1 and runs.name.text() == ""
    user.answers = ["Cancel", "Delete"]
    press(runs.delete)
    assert len(session.current.runs) == 2 and "cannot be undone" in user.questions[0]
    press(runs.delete)
    assert [run.number for run in session.current.runs] == [2]


def test_a_saved_model_aligns_new_text_the_right_way_round(window, user, sample_project, tmp_path):
    teacher = tmp_path / "teacher.weft"
    finish(writing.save(sample_project, teacher))
    corpus = Corpus.of([("我们 喝 茶", "we drink tea")])
    for each in corpus.swapped(), corpus:
        window.session.adopt(Project.of(each))
        page = show_page(window, "training")
        page.tabs.setCurrentWidget(page.runs)
        user.files = [teacher]
        press(page.runs.saved_model)
        if each is not corpus:
            assert window.session.current.run is None
            assert "other way round" in window.banner.label.text()
    assert [link[:2] for link in window.session.current.links_in(0)] == [(0, 0), (1, 1), (2, 2)]
    assert page.progress.outcome.classes.text() == "Make classes"
