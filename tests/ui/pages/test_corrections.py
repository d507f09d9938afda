"""Correcting pairs on the Alignments page."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from tests.ui.driving import click, settle, show_page, with_links
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows.correcting import verdict_on
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.work import finish
from wordweft.ui.figures.interlinear import Spot
from wordweft.ui.figures.marks import Mark


@pytest.fixture
def page(window):
    corpus = Corpus.of([("a b c", "x y z"), ("b a", "y x"), ("c", "z")])
    links = Links.of([[(0, 0), (1, 1)], [(0, 0), (1, 1)], [(0, 0)]])
    window.session.adopt(with_links(Project.of(corpus), links))
    return show_page(window, "alignments")


def press(window, keys):
    """Each goes to whatever has the focus."""
    for key in keys.split():
        QTest.keySequence(window.focusWidget(), QKeySequence(key))


def cells(page):
    return {link[:2] for link in page.session.current.links_in(page.row)}


def click_at(view, box):
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=box.center().toPoint())


def test_clicks_make_a_link_sure_possible_and_none_and_nothing_moves(page):
    matrix = page.pair.matrix
    box = matrix.frame().box(3, 3)
    for mark in Mark.USER, Mark.USER_POSSIBLE, None:
        click_at(matrix, box)
        settle()
        assert matrix.figure.pair.marked.get((2, 2)) == mark
        assert matrix.frame().box(3, 3) == box


def test_two_words_make_a_link(window, page):
    page.pair.views.toggle()
    view = page.pair.interlinear
    click_at(view, view.box_of(Spot("target", 0)))
    click_at(view, view.box_of(Spot("source", 2)))
    assert cells(page) == {(0, 0), (1, 1), (2, 0)} and Spot("target", 0, 2) in view.figure.boxes
    press(window, "Ctrl+Z")
    assert cells(page) == {(0, 0), (1, 1)} and Spot("target", 0, 2) not in view.figure.boxes


def test_the_interlinear_text_is_corrected_by_key_with_either_side_on_top(window, page):
    page.pair.matrix.setFocus()
    press(window, "V Up End Space End Space")  # c, then z
    assert cells(page) == {(0, 0), (1, 1), (2, 2)}
    press(window, "Down P")
    assert page.pair.interlinear.figure.pair.marked[2, 2] == Mark.USER_POSSIBLE
    press(window, "K X")
    assert cells(page) == {(0, 0), (2, 2)}
    press(window, "U Right Space Home O")  # y, then a
    assert cells(page) == {(0, 1), (2, 2)}
    press(window, "End X")
    assert cells(page) == {(0, 1)}
    press(window, "J V")
    assert page.pair.matrix.hasFocus() and page.pair.matrix.current_cell() == (0, 1)
    press(window, "V C")
    assert page.row == 1 and page.pair.interlinear.hasFocus()


def test_a_sentence_is_retyped_from_the_interlinear_text(window, page):
    page.pair.views.toggle()
    field = page.pair.texts["target"]
    assert not field.isVisible()
    press(window, "F3 Space W Return")
    settle()
    assert page.pair.interlinear.figure.pair.target == ["x", "y", "z", "w"]
    assert page.pair.interlinear.hasFocus() and not field.isVisible()


def said(project):
    """The reviews, less the wording that they were made on."""
    bare = {"wording": Review.wording, "edition": 0}
    return {row: replace(review, **bare) for row, review in project.reviews.items()}


def test_every_correction_has_a_key(window, page):
    page.pairs.search.setFocus()
    press(window, "Down Return J Right O")
    assert cells(page) == {(0, 0), (1, 2)}
    press(window, "Down P")
    assert verdict_on(window.session.current.links_in(0), (2, 2)) == "possible"
    press(window, "S K K Del")
    assert cells(page) == {(1, 2), (2, 2)}
    press(window, "Up End X")  # on NULL, above z
    assert cells(page) == set()
    press(window, "E R")
    assert said(window.session.current) == {0: Review(excluded=True)}
    press(window, "PgDown C")
    assert page.row == 2 and window.session.current.review(1).checked
    press(window, "PgUp")
    assert page.pair.checked.isChecked() and not page.pair.excluded.isChecked()


def test_undo_returns_to_the_pair_and_keeps_the_list(window, page):
    QTest.keyClicks(page.pairs.search, "a")
    QTest.keyClick(page.pairs.search, Qt.Key.Key_Return)
    settle()
    page.pair.matrix.setFocus()
    press(window, "X C Ctrl+Z Ctrl+Z")
    assert page.row == 0 and not window.session.current.reviews
    assert page.pairs.table.shown_rows().tolist() == [0, 1]
    window.commands.redo.trigger()
    assert cells(page) == {(1, 1)}


def test_a_note_survives_switching_and_closing_in_mid_word(window, page, tmp_path):
    window.session.saver.save_as(tmp_path / "notes.weft")
    settle()
    page.pair.matrix.setFocus()
    press(window, "N")
    QTest.keyClicks(window.focusWidget(), "scope")  # each is a key of the matrix too
    press(window, "PgDown")
    assert page.pair.note.text() == ""
    QTest.keyClicks(window.focusWidget(), "unfin")
    assert len(window.session.history.done) == 2
    assert window.close()
    _, saved = finish(ProjectFile.open(tmp_path / "notes.weft"))
    assert said(saved) == {0: Review(note="scope"), 1: Review(note="unfin")}


def test_a_note_that_is_deleted_again_leaves_nothing_to_undo(window, page):
    page.pair.note.setFocus()
    press(window, "A Backspace")
    assert not window.session.current.reviews and not window.commands.undo.isEnabled()


def test_suggested_pairs_are_corrected_and_stay_so_through_training(opened):
    page, session = show_page(opened, "alignments"), opened.session
    page.pair.matrix.setFocus()
    press(opened, "Space")
    click(page.hint.suggest)
    settle()
    suggested = page.pairs.table.shown_rows()[:3].tolist()
    for _ in suggested:
        press(opened, "Right Space Down P C")
    corrected = {row: session.current.links_in(row) for row in suggested}
    assert "3 pairs" in page.hint.label.text()
    click(page.hint.train)
    settle()
    show_page(opened, "alignments")
    assert session.current.run.guidance.pinned_rows.tolist() == sorted(suggested)
    assert {row: session.current.links_in(row) for row in suggested} == corrected
    assert page.row not in suggested and not page.hint.train.isVisible()
