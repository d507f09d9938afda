"""The Alignments tab of the Compare page."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import click, settle, show_page, with_links
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.ui.pages.compare.alignments_tab import AlignmentsTab


@pytest.fixture
def tab(window):
    project = Project.of(Corpus.of([("a b", "x y"), ("b c", "z y")]))
    window.session.adopt(with_links(project, [[(0, 0), (1, 1)]] * 2, "ours"))
    page = show_page(window, "compare")
    page.tabs.setCurrentWidget(page.findChild(AlignmentsTab))
    settle()
    return page.tabs.currentWidget()


def shown(table):
    model = table.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def bring(button, user, path, content):
    path.write_bytes(content)
    user.files.append(path)
    click(button)
    settle()


def test_runs_are_scored_on_gold_and_errors_lead_to_their_pairs(window, tab, user, tmp_path):
    assert "import gold" in tab.note.text()
    bring(tab.import_gold, user, tmp_path / "gold.txt", b"1-1 2-2\n1-2 2-1\n")
    assert "one-based" in tab.banner.label.text()
    bring(tab.import_links, user, tmp_path / "theirs.txt", b"0-0\n0-1 1-0\n")
    assert [row[1:] for row in shown(tab.runs)] == [
        ["2", "50.0", "50.0", "50.0", "50.0", "100.0"],
        ["2", "100.0", "75.0", "85.7", "14.3", "28.6"],
    ]
    assert shown(tab.errors.words) == [["b", "1", "1", "1"], ["c", "1", "1", "0"]]

    tab.errors.words.select_row(1)
    QTest.keyClick(tab.errors.words, Qt.Key.Key_Return)
    settle()
    assert window.pages.currentWidget().pairs.table.shown_rows().tolist() == [1]

    window.commands.back.trigger()
    tab.runs.select_row(1)
    click(tab.overlay)
    settle()
    assert window.pages.currentWidget().pairs.table.shown_rows().tolist() == [1, 0]


def test_undoing_gold_shows_the_scores(window, tab, user, tmp_path):
    bring(tab.import_gold, user, tmp_path / "gold.txt", b"0-0 1-1\n0-1 1-0\n")
    window.pages.currentWidget().tabs.setCurrentIndex(0)
    show_page(window, "lexicon")
    window.session.undo()
    assert tab.isVisible()


def test_checked_pairs_serve_as_gold(window, tab):
    session = window.session
    session.edit("check", session.current.with_review(0, Review().approving([Link(0, 0)])))
    settle()
    assert shown(tab.runs)[0][1:4] == ["1", "50.0", "100.0"]
