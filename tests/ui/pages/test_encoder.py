import pytest

from tests.app.projects import PAIRS
from tests.ui.driving import click, press, settle, show_page, wait_until
from wordweft.app.project.project import Project
from wordweft.app.workflows import encoder
from wordweft.core.corpus.corpus import Corpus
from wordweft.ui.place import Place


@pytest.fixture
def page(window, hub):
    window.session.adopt(Project.of(Corpus.of(PAIRS)))
    return show_page(window, "training")


def test_the_switch_asks_downloads_resumes_and_runs(page, hub):
    switch = page.forecast.encoder
    press(switch)
    assert "It is 1 MB" in switch.dialog.terms.text() and not hub.requests
    hub.flowing.clear()
    click(switch.dialog.confirm)
    wait_until(lambda: switch.dialog.progress.value() > 300)
    press(switch.dialog.cancel)
    assert not switch.isChecked() and page.session.align_settings.encoder is None

    hub.flowing.set()
    press(switch)
    assert "still to come" in switch.dialog.terms.text()
    press(switch.dialog.confirm)
    assert switch.isChecked() and "10 pairs will take under a minute" in page.forecast.label.text()
    press(page.bar.run)
    assert "LaBSE, was trusted 100%" in page.session.current.run.trained.notices[0].text
    assert "No pair needs encoding" in page.forecast.label.text()
    press(switch)
    assert page.session.align_settings.encoder is None


def test_a_folder_serves_and_a_long_run_offers_a_budget(page, user, hub, tiny_encoder, monkeypatch):
    monkeypatch.setattr(encoder, "LETTERS_A_SECOND", 1)
    monkeypatch.setattr(encoder, "usable_cores", lambda: 1)
    switch = page.forecast.encoder
    press(switch)
    user.files, user.answers = [tiny_encoder.parent, tiny_encoder], ["Encode 4 pairs"]
    press(switch.dialog.folder)
    assert switch.dialog.problem.isVisible() and not switch.isChecked()
    press(switch.dialog.folder)
    assert "about 5 minutes" in user.questions[0] and not hub.requests
    assert page.session.align_settings.encoder_budget == page.advanced.aligning.budget.value() == 4


def test_running_text_may_be_paired_with_it(window, hub, tmp_path):
    paths = tmp_path / "a.txt", tmp_path / "b.txt"
    for path, lines in zip(paths, zip(*PAIRS[4:], strict=True), strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    window.session.go(Place("import", files=paths))
    settle()
    page = window.pages.page("import")
    assert not page.form.encoder.isVisible()
    page.form.ask_for_pairing()
    settle()
    page.form.encoder.click()
    settle()
    press(page.form.encoder.dialog.confirm)
    press(page.keep)
    assert window.session.current.documents[0].options.encoder == "labse"
    assert window.session.align_settings.encoder == "labse"
