"""From two raw files to an export and back, through the real widgets."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wordweft
from tests.app.projects import plain
from tests.ui.driving import cells, choose, click, press, settle, show_page, wait_until
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.inputs import Input
from wordweft.app.sample import SAMPLE
from wordweft.app.storage import recovery
from wordweft.app.workflows import pipeline
from wordweft.core.messages import InputError
from wordweft.core.work import Progress
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.export.subjects import SUBJECTS, subject_of
from wordweft.ui.window.about import UnexpectedError


@pytest.fixture
def texts(tmp_path):
    rows = [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()[1:]]
    paths = [tmp_path / "chinese.txt", tmp_path / "english.txt"]
    for path, lines in zip(paths, zip(*rows, strict=True), strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    return paths


def open_export(window, name):
    click(window.sidebar.export)
    dialog = window.findChild(ExportDialog)
    dialog.subjects.setCurrentRow(SUBJECTS.index(subject_of(name)))
    choose(dialog.format, name)
    settle()
    return dialog


def export(window, user, name, path):
    user.files.append(path)
    click(open_export(window, name).confirm)
    settle()


def test_open_run_browse_export_save_and_reopen(window, user, texts, tmp_path):
    user.files.append(texts)
    click(show_page(window, "start").corpus.button)
    settle()
    importing = window.pages.currentWidget()
    assert importing.preview.counts.text().startswith("1,010 pairs")
    click(importing.run_button)
    settle()

    assert window.pages.key == "training"
    curve = [point.perplexity for point in window.session.current.run.curve]
    assert curve[-1] < curve[0] / 2
    click(window.pages.currentWidget().progress.outcome.alignments)
    settle()
    alignments = window.pages.currentWidget()
    QTest.keyClick(alignments.pairs.table, Qt.Key.Key_Down)
    assert alignments.pair.title.text() == "Pair 2"

    classes = show_page(window, "classes").paired
    QTest.keyClicks(classes.search, "monday\r")
    settle()
    assert 0 < len(classes.table.shown_rows()) < 10

    export(window, user, "pharaoh", tmp_path / "links.txt")
    export(window, user, "classes", tmp_path / "classes.tsv")
    assert len((tmp_path / "links.txt").read_bytes().splitlines()) == 1010
    assert (tmp_path / "links.target.tok").read_bytes().startswith(b"I am going to Beijing")
    assert "星期一" in (tmp_path / "classes.tsv").read_text(encoding="utf-8")

    user.files.append(tmp_path / "mine")
    window.commands.save.trigger()
    settle()
    assert window.status.saved.text() == "Saved"
    assert window.windowTitle().startswith("mine.weft")
    before = window.session.current
    window.commands.close.trigger()
    for path in texts:
        path.unlink()
    recent = show_page(window, "start").recent
    recent.select_row(0)
    QTest.keyClick(recent, Qt.Key.Key_Return)
    settle()
    assert window.pages.key == "alignments"
    assert plain(window.session.current) == plain(before)
    assert not list(recovery.data_folder().rglob("*.weft"))


def start_an_endless_run(window):
    session = window.session
    session.align_settings = replace(session.align_settings, model="ibm1", schedule=(10**6,))
    click(window.sidebar.run)
    wait_until(lambda: session.live_curve)


def test_cancelling_mid_run_keeps_the_earlier_results(opened):
    before = opened.session.current
    start_an_endless_run(opened)
    assert opened.status.bar.isVisible()
    assert not opened.sidebar.run.isEnabled()
    click(opened.status.cancel)
    settle()
    assert opened.session.current is before
    assert not opened.status.bar.isVisible()
    assert opened.sidebar.run.isEnabled()


def test_closing_during_a_run_stops_its_threads(opened, user):
    start_an_endless_run(opened)
    user.answers.append("Discard")  # asked if compiling made the sample slow to align
    assert opened.close()
    assert not [thread for thread in threading.enumerate() if "Executor" in thread.name]


def failing_with(error):
    def train(*_):
        yield Progress("Aligning", 0.5)
        raise error

    return train


def test_a_refusal_in_a_worker_becomes_a_message(opened, monkeypatch):
    monkeypatch.setattr(pipeline, "train", failing_with(InputError("Too <b>big</b> (--x 1).")))
    click(opened.sidebar.run)
    settle()
    assert opened.banner.isVisible()
    assert opened.banner.label.text() == "Too <b>big</b>."
    assert not opened.session.busy


def test_a_fault_in_a_worker_shows_its_details_and_loses_nothing(opened, monkeypatch, qapp):
    before = opened.session.current
    monkeypatch.setattr("sys.excepthook", lambda _, error, __: opened.report_unexpected(error))
    monkeypatch.setattr(pipeline, "train", failing_with(ZeroDivisionError("a fault of ours")))
    click(opened.sidebar.run)
    settle()
    dialog = opened.findChild(UnexpectedError)
    click(dialog.copy)
    assert "ZeroDivisionError: a fault of ours" in qapp.clipboard().text()
    dialog.reject()
    assert opened.session.current is before
    assert opened.sidebar.run.isEnabled()


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_is_explained_and_previewed(opened, name):
    if name == "comparison":
        opened.session.update(wordweft.compare(opened.session.current, classes=[4, 8], effort=0.1))
    if EXPORTS[name].title.startswith("Glossary"):
        for rendering in "I", "me", "my", "mine", "myself", "we":
            opened.session.update(wordweft.approve(opened.session.current, "我", rendering))
    dialog = open_export(opened, name)
    assert dialog.purpose.text() == EXPORTS[name].purpose
    preview = dialog.preview
    lines = (
        cells(preview.table)
        if preview.table.isVisible()
        else preview.text.toPlainText().split("\n")
    )
    assert len(lines) > 5
    dialog.reject()


def test_an_export_asks_before_replacing_a_neighbour_and_spares_inputs(opened, user, tmp_path):
    neighbour = tmp_path / "a.source.tok"
    neighbour.write_bytes(b"mine")
    user.answers.append("Cancel")
    export(opened, user, "pharaoh", tmp_path / "a.txt")
    assert "a.source.tok" in user.questions[0]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
    opened.findChild(ExportDialog).reject()
    settle()

    project = opened.session.current
    opened.session.update(
        replace(project, documents=(replace(project.documents[0], inputs=(Input.of(neighbour),)),))
    )
    export(opened, user, "pharaoh", neighbour)
    dialog = opened.findChild(ExportDialog)
    assert "is an input" in dialog.banner.label.text()
    assert neighbour.read_bytes() == b"mine"
    dialog.reject()


def test_checked_pairs_are_exported_alone_and_date_the_classes(opened, user, tmp_path):
    classes = show_page(opened, "classes")
    scored = classes.summary.text()
    assert classes.stale.isHidden()
    opened.session.edit("check", wordweft.correct(opened.session.current, 3, [(0, 4)]))
    settle()
    assert "out of date" in classes.stale.label.text() and classes.summary.text() != scored
    assert "out of date" in show_page(opened, "training").progress.outcome.facts.text()

    user.files.append(tmp_path / "gold.txt")
    (dialog := ExportDialog(opened, opened.session)).open()
    dialog.choices.only.setChecked(True)
    settle()
    press(dialog.confirm)
    assert [(tmp_path / name).read_bytes() for name in ("gold.txt", "gold.ids.txt")] == [
        b"0-4\n",
        b"4\n",
    ]
    opened.session.undo()
    assert show_page(opened, "classes").stale.isHidden()
