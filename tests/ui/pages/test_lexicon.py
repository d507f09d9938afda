import csv
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import cells, click, enter, settle, show_page, wait_until, with_links
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import correcting
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.place import Place

# Model-written.
LINKED = [
    ("we take wine", "wir nehmen Wein", [(0, 0), (1, 1), (2, 2)]),
    ("they take part", "sie nehmen daran teil", [(0, 0), (1, 1), (1, 3)]),
    ("I take bread", "ich will Brot", [(0, 0), (2, 2)]),
    ("children take apples", "Kinder nehmen Äpfel", [(0, 0), (1, 1), (2, 2)]),
    ("I will *", "ich werde *", [(0, 0), (1, 1), (2, 2)]),
    ("he wants <b>it</b>", "er will es", [(0, 0), (1, 1), (2, 2)]),
]


@pytest.fixture
def page(window):
    links = [links for *_, links in LINKED]
    window.session.adopt(with_links(Project.of(Corpus.of(row[:2] for row in LINKED)), links))
    return show_page(window, "lexicon")


def click_row(table, row, modifier=Qt.KeyboardModifier.NoModifier):
    middle = table.visualRect(table.model().index(row, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, modifier, middle)
    settle()


def click_heading(table, column):
    header = table.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(column) + header.sectionSize(column) // 2)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)
    settle()


def listed(page):
    return page.result.concordance.lines.rows.tolist()


def test_each_count_has_exactly_its_occurrences(page):
    enter(page.search, "take")
    ranking = page.result.ranking
    assert cells(ranking.table, 0, 1, 2) == [
        ("(all occurrences)", "4", "100.0%"),
        ("nehmen", "2", "50.0%"),
        ("nehmen … teil", "1", "25.0%"),
        ("(no link)", "1", "25.0%"),
    ]
    assert [bar.value for bar in ranking.chart.figure.bars] == [2, 1, 1]
    assert listed(page) == [0, 1, 2, 3]
    click_row(ranking.table, 1)
    assert listed(page) == [0, 3]
    bar = ranking.chart.slot(1).center().toPoint()
    QTest.mouseClick(ranking.chart.viewport(), Qt.MouseButton.LeftButton, pos=bar)
    settle()
    table = page.result.concordance.table
    assert cells(table, 1, 2, 3, 4) == [("they", "take", "part", "sie nehmen daran teil")]
    assert table.model().columns[4].value(0).marked == [(4, 10), (17, 21)]


def test_examples_sort_by_context_and_export_in_that_order(page, user, tmp_path):
    enter(page.search, "tak*")
    click_heading(page.result.concordance.table, 1)
    assert listed(page) == [3, 2, 1, 0]
    click_heading(page.result.concordance.table, 3)
    user.files = [tmp_path / "take.csv"]
    click(page.result.concordance.export)
    settle()
    with (tmp_path / "take.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Right"] for row in csv.DictReader(file)] == ["apples", "bread", "part", "wine"]
    user.files = [tmp_path / "take.doc"]
    click(page.result.concordance.export)
    settle()
    assert ".xlsx" in page.window().banner.label.text()


def test_a_word_of_both_languages_can_be_turned(page):
    enter(page.search, "will")
    assert (page.result.found.side, listed(page)) == ("target", [2, 5])
    click(page.result.turn)
    settle()
    assert (page.result.found.side, listed(page)) == ("source", [4])
    enter(page.search, "take")
    assert not page.result.turn.isVisible()


def test_a_click_opens_the_matrix_and_back_shows_the_correction(window, page):
    enter(page.search, "take")
    click_row(page.result.ranking.table, 1)
    click_row(page.result.concordance.table, 1)
    wait_until(lambda: window.pages.key == "alignments")
    settle()
    matrices, session = window.pages.page("alignments"), window.session
    assert (matrices.row, matrices.pairs.table.shown_rows().tolist()) == (3, [0, 3])
    for row in 0, 1:
        unlinked = correcting.unlinked(Review(), session.current.links_in(row), "source", 1)
        session.edit("unlinking", session.current.with_review(row, unlinked))
    window.pages.back()
    settle()
    assert cells(page.result.ranking.table, 0, 1)[1:] == [
        ("(no link)", "3"),
        ("nehmen", "1"),
    ]
    assert listed(page) == [3]  # still the same translation, at another rank


def test_the_keyboard_leads_from_the_search_to_a_matrix(window, page):
    enter(page.search, "take")
    page.search.setFocus()
    for key in "Down", "Down", "Down", "Return", "Return":
        QTest.keyClick(window.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
        settle()
    assert (window.pages.key, window.pages.page("alignments").row) == ("alignments", 1)


def test_a_linked_word_is_not_read_as_a_pattern(window, page):
    window.session.go(Place("lexicon", side="target", word="*"))
    settle()
    assert listed(page) == [4]


def test_a_missing_word_offers_others(page):
    enter(page.search, "bred")
    suggestions = page.not_found.suggestions
    middle = suggestions.visualItemRect(suggestions.item(0)).center()
    QTest.mouseClick(suggestions.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle()
    assert (page.search.text(), listed(page)) == ("bread", [2])


def test_the_whole_lexicon_is_filtered_sorted_and_exported(window, page, user, tmp_path):
    whole = page.whole
    assert cells(whole.table, 0, 1, 2)[0] == ("take", "nehmen", "3")
    whole.min_count.setValue(2)
    click_heading(whole.table, 0)
    assert cells(whole.table, 0, 1) == [("i", "ich"), ("take", "nehmen")]
    enter(whole.word, "ne*")
    assert cells(whole.table, 0) == [("take",)]

    click(whole.export)
    dialog, user.files = window.findChild(ExportDialog), [tmp_path / "words.tsv"]
    click(dialog.confirm)
    settle()
    lines = (tmp_path / "words.tsv").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[:3] for line in lines[1:]] == [["take", "nehmen", "3"]]

    whole.table.select_row(0)
    QTest.keyClick(whole.table, Qt.Key.Key_Return)
    settle()
    assert page.result.isVisible()
    assert listed(page) == [0, 1, 2, 3]
    window.pages.back()
    assert whole.isVisible()


def test_the_chart_has_as_many_translations_as_it_says(window):
    pairs = [("a", "x")] * 5 + [("a", f"y{number}") for number in range(25)]
    links = Links.of([[]] * 5 + [[(0, 0)]] * 25)
    project = Project.of(Corpus.of((f"{e} b", f"{f} c") for e, f in pairs))
    links = Links.of([*links[row], (1, 1)] for row in range(len(pairs)))
    window.session.adopt(with_links(project, links))
    page = show_page(window, "lexicon")
    with patch.object(page.result.ranking.chart, "set_bars") as drawn:
        enter(page.search, "a")
    bars, title = drawn.call_args.args
    assert title.startswith("The 20 commonest") and sum(not bar.muted for bar in bars) == 20


def test_an_excluded_pair_leaves_the_counts_at_once(window, page):
    enter(page.search, "take")
    window.session.edit("exclusion", window.session.current.with_review(0, Review(excluded=True)))
    settle()
    assert cells(page.result.ranking.table, 1)[0] == ("3",)
    assert (
        "Left out: 1 of 6 pairs (1 excluded). It occurs 1 more time there."
        in page.result.summary.text()
    )
