import pytest
from PySide6.QtTest import QTest

from tests.ui.driving import cells, choose, press, settle, show_page
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import editing
from wordweft.ui import files
from wordweft.ui.export.dialog import ExportDialog

FIRST = "English\tFrench\nthe dog's bone\tl'os du chien\nthe house\tla maison\nthe cat\tle chat\n"


@pytest.fixture
def file(tmp_path):
    def file(name, content):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return file


@pytest.fixture
def page(window, file):
    """The Corpus page of a project with a run, and a note on “the house”."""
    files.open_paths(window, window.session, [file("first.tsv", FIRST)])
    window.commands.run.trigger()
    settle()
    window.session.edit("note", window.session.current.with_review(1, Review(note="mine")))
    return show_page(window, "import")


def notes(session):
    project = session.current
    return {project.text[row].source.text: said.note for row, said in project.reviews.items()}


def add(page, user, *paths):
    user.files.append(paths)
    page.window().commands.add.trigger()
    settle()


def test_a_document_that_needs_a_choice_is_added_removed_and_brought_back(page, user, file):
    session, panel = page.session, page.project
    add(
        page,
        user,
        file("<b>.tsv", "en\tfr-CA\tfr-FR\nthe small dog\tle petit pitou\tle petit chien\n"),
    )
    assert not page.confirm.isEnabled()
    choose(page.form.source, "en")
    choose(page.form.target, "fr-FR")
    assert cells(page.preview.pairs, 2) == [("le petit chien",)]
    assert len(session.current.text) == 3
    press(page.confirm)
    assert cells(panel.documents, 0, 2) == [("first.tsv", "3"), ("<b>.tsv", "1")]
    assert not len(session.current.own_links.missing)

    panel.documents.select_row(0)
    press(panel.remove)
    assert cells(panel.documents, 0) == [("<b>.tsv",)] and not panel.remove.isVisible()
    assert panel.tabText(2) == "Flagged work (1)"
    session.undo()
    settle()
    assert notes(session) == {"the house": "mine"} and panel.tabText(2) == "Flagged work"


def test_a_revised_version_keeps_the_work_on_what_is_unchanged(page, user, file):
    user.files.append([file("new.tsv", FIRST.replace("French\n", "French\nyes\toui\n"))])
    press(page.project.replace)
    press(page.confirm)
    assert cells(page.project.documents, 0, 2) == [("new.tsv", "4")]
    assert notes(page.session) == {"the house": "mine"}


def test_an_edit_made_while_a_document_waits_is_kept(page, user, file):
    session = page.session
    add(page, user, file("more.tsv", "English\tFrench\nyes\toui\n"))
    session.edit("retyping", editing.set_text(session.current, 2, "source", "the old cat"))
    press(page.confirm)
    assert cells(page.project.preview.pairs, 1)[2:] == [("the old cat",), ("yes",)]


def test_files_opened_beside_a_project_can_join_it_and_a_twin_cannot(page, file):
    session = page.session
    files.open_paths(page, session, [file("first.tsv", FIRST)])
    settle()
    press(page.add_instead)
    assert "in the project already" in page.banner.label.text() and not page.confirm.isEnabled()
    press(page.cancel)
    assert page.project.isVisible() and len(session.current.documents) == 1


def test_the_open_project_is_split_anew_and_swapped_with_its_work(page):
    session, panel = page.session, page.project
    assert not panel.split.isEnabled()
    QTest.keyClicks(panel.form.word_characters, "'")
    panel.form.keep_case.click()
    press(panel.unfold)
    press(panel.split)
    assert cells(panel.preview.pairs, 1, 2)[0] == ("the dog's bone", "l'os du chien")
    assert session.current.text.splitting.keep_case and not panel.split.isEnabled()
    press(panel.window().commands.swap)
    assert cells(panel.preview.pairs, 1)[1] == ("la maison",)
    assert notes(session) == {"la maison": "mine"}
    for _ in range(2):
        session.undo()
    assert notes(session) == {"the house": "mine"} and not panel.form.keep_case.isChecked()


def test_a_folder_is_opened_and_exported_before_any_run(window, user, file, tmp_path):
    (tmp_path / "texts").mkdir()
    file("texts/a.tsv", FIRST)
    file("texts/b.tsv", "Source\tTarget\tSpeaker\nyes\toui\tAnn\n")
    user.files += [tmp_path / "texts", tmp_path / "out.tsv"]
    window.commands.open_folder.trigger()
    settle()
    page = window.pages.currentWidget()
    choose(page.form.splitting, "characters")  # which forces no file's headings on another
    assert page.preview.counts.text().startswith("4 pairs in 2 documents")
    press(page.keep)
    window.commands.export.trigger()
    settle()
    dialog = window.findChild(ExportDialog)
    choose(dialog.choices.file_type, ".tsv")
    press(dialog.confirm)
    assert "b.tsv\tyes\toui" in (tmp_path / "out.tsv").read_text(encoding="utf-8")
