"""The user's work reaches the disk as it is made, and nothing takes it away."""

import pytest

from tests.ui.driving import click, settle, show_page
from wordweft.app.project.reviews import Review
from wordweft.app.storage import recovery
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.work import finish
from wordweft.ui import files
from wordweft.ui.window.main_window import MainWindow


def write_note(window, text):
    session = window.session
    session.edit("note", session.current.with_review(0, Review(note=text)))


def note_in(path):
    return finish(ProjectFile.open(path))[1].review(0).note


@pytest.fixture
def named(opened, user, tmp_path):
    user.files.append(tmp_path / "p.weft")
    opened.commands.save.trigger()
    settle()
    return tmp_path / "p.weft"


def test_an_edit_and_its_undoing_are_on_disk_at_once(opened, named):
    write_note(opened, "first")
    assert note_in(named) == "first"
    opened.commands.undo.trigger()
    assert note_in(named) == ""
    opened.commands.redo.trigger()
    assert note_in(named) == "first"


def test_an_edit_made_during_a_save_follows_it(opened, user, tmp_path):
    user.files.append(tmp_path / "p.weft")
    opened.commands.save.trigger()
    write_note(opened, "meanwhile")
    assert opened.status.saved.text() == "Saving…"
    assert opened.close()
    assert note_in(tmp_path / "p.weft") == "meanwhile"


def test_an_untitled_project_is_offered_back_after_a_crash(opened):
    write_note(opened, "unsaved")
    [draft] = recovery.data_folder().rglob("*.weft")
    assert recovery.abandoned_drafts() == []
    draft.with_name("999999999-dead.weft").write_bytes(draft.read_bytes())
    opened.session.adopt(None)

    start = show_page(opened, "start")
    assert start.recovery.isVisible()
    click(start.recovery.button)
    settle()
    assert opened.session.current.review(0).note == "unsaved"
    assert opened.status.saved.text().startswith("Untitled")
    assert not show_page(opened, "start").recovery.isVisible()


def test_closing_asks_about_untitled_work(opened, user, tmp_path):
    write_note(opened, "keep me")
    user.answers = ["Cancel", "Save as…"]
    user.files.append(tmp_path / "kept.weft")
    assert not opened.close()
    assert opened.close()
    assert note_in(tmp_path / "kept.weft") == "keep me"


def test_a_second_window_cannot_overwrite_the_first(opened, named, user, tmp_path):
    second = MainWindow()
    second.show()
    files.open_project(second, second.session, named)
    settle()
    write_note(opened, "first")
    write_note(second, "second")
    assert "another window" in second.banner.label.text()
    assert second.status.saved.text() == "Not saved"

    user.files.append(tmp_path / "other.weft")
    click(second.banner.button)
    settle()
    assert (note_in(named), note_in(tmp_path / "other.weft")) == ("first", "second")
    assert second.close()
    second.deleteLater()


def test_a_damaged_project_leaves_the_open_one_alone(opened, user, tmp_path):
    before = opened.session.current
    (tmp_path / "bad.weft").write_bytes(b"not a database" * 100)
    user.files.append(tmp_path / "bad.weft")
    user.answers = ["Discard"]  # asked only if compiling made the sample's run a long one
    opened.commands.open_project.trigger()
    settle()
    assert "bad.weft is damaged" in opened.banner.label.text()
    assert opened.session.current is before
