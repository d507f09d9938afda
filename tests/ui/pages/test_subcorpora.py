import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wordweft
from tests.app.bibles import bible
from tests.ui.driving import cells, choose, enter, hit, press, settle, show_page
from tests.ui.test_every_page import nameless
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.place import Place
from wordweft.ui.window.narrowing import SubcorpusDialog

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@pytest.fixture
def books(window, tmp_path):
    window.session.adopt(wordweft.cluster(bible(tmp_path), classes=3))
    settle()
    return window


def dialog_of(window, button):
    press(button)
    return window.findChild(SubcorpusDialog)


def narrow_to(window, ids):
    enter(dialog_of(window, window.sidebar.narrow).ids, ids)


def test_a_corpus_with_nothing_to_narrow_by_shows_none_of_it(window, tmp_path):
    (path := tmp_path / "a.tsv").write_text("source\ttarget\ttool\ngo on\tsiga\tx\nno\tno\tx\n")
    window.session.adopt(wordweft.align(wordweft.read(path), model="ibm1"))
    enter((page := show_page(window, "lexicon")).search, "go")
    assert page.result.isVisible() and not window.commands.narrow.isEnabled()
    assert not any(w.isVisible() for w in (window.sidebar.narrow, window.subcorpus, page.result.by))


def test_the_pages_follow_a_subcorpus_and_the_bar_says_so(books):
    pairs = show_page(books, "alignments").pairs
    dialog = dialog_of(books, books.sidebar.narrow)
    assert nameless(dialog) == []
    dialog.values.setCurrentRow(1)
    QTest.keyClick(dialog.values, Qt.Key.Key_Space)
    press(dialog.confirm)
    bar = books.subcorpus
    assert bar.label.text() == "Sub-corpus of 3 of 6 pairs: document is “luke.tsv”."
    assert (pairs.table.shown_rows().tolist(), books.pages.page("alignments").row) == ([3, 4, 5], 3)
    enter(pairs.search, "should")
    assert (pairs.table.shown_rows().tolist(), pairs.count.text()) == ([3, 4], "2 of 3")

    lexicon = show_page(books, "lexicon")
    enter(lexicon.whole.word, "should")
    assert cells(lexicon.whole.table, 1, 2) == [("debe", "1")]
    enter(lexicon.search, "eat")
    assert "2 times outside it" in lexicon.not_found.message.text()
    assert show_page(books, "classes").loader.view.source.tokens.sum() == 12
    assert show_page(books, "templates").found.classes.source.tokens.sum() == 12
    show_page(books, "training")
    assert bar.label.text().endswith("This page uses all the pairs.")

    dialog = dialog_of(books, bar.change)
    choose(dialog.field, "genre")
    dialog.values.item(1).setCheckState(Qt.CheckState.Checked)
    press(dialog.confirm)
    assert show_page(books, "alignments").pairs.table.shown_rows().tolist() == [4]
    press(bar.widen)
    assert pairs.table.shown_rows().tolist() == [0, 1, 2, 3, 4]
    assert not bar.isVisible() and not books.session.history.done


def test_ids_are_typed_and_a_choice_of_no_pair_is_not_taken(books):
    dialog = dialog_of(books, books.sidebar.narrow)
    enter(dialog.ids, "MRK 2")
    assert dialog.isVisible() and not dialog.confirm.isEnabled()
    dialog.ids.setText("mrk 1, LUK 2")
    settle()
    press(dialog.confirm)
    assert books.session.current.in_view.tolist() == [True, True, False, False, False, True]


def test_scores_follow_it(books):
    session = books.session
    for row in 0, 3, 5:
        session.edit("link", wordweft.correct(session.current, row, [(0, 0)]))
    show_page(books, "compare").tabs.setCurrentIndex(1)
    runs = show_page(books, "compare").alignments.runs
    assert cells(runs, 1) == [("3",)]
    narrow_to(books, "LUK")
    assert cells(runs, 1) == [("2",)]


def test_an_export_says_that_it_is_narrowed_and_need_not_be(books, user, tmp_path):
    narrow_to(books, "MRK 1")
    for ticked, told, lines in (True, "Sub-corpus of 2 of 6", 2), (False, "whole corpus", 6):
        press(books.sidebar.export)
        dialog, user.files = books.findChild(ExportDialog), [path := tmp_path / f"{lines}.txt"]
        dialog.choices.where.setChecked(ticked)
        settle()
        assert told in dialog.banner.label.text()
        press(dialog.confirm)
        assert len(path.read_text().splitlines()) == lines


def test_a_table_and_a_chart_by_document_are_saved(books, user, tmp_path):
    page = show_page(books, "lexicon")
    enter(page.search, "should")
    choose(page.result.by, "document")
    ranking = page.result.ranking
    assert cells(ranking.table)[:2] == [
        ("(all occurrences)", "3", "100.0%", "2", "100.0%", "5", "100.0%"),
        ("debe", "2", "66.7%", "1", "50.0%", "3", "60.0%"),
    ]
    assert cells(page.result.concordance.table, 1)[-1] == ("luke.tsv",)
    user.files = [tmp_path / "should.csv", tmp_path / "should.svg"]
    page.result.actions()[0].trigger()
    ranking.chart.figure_actions.save.trigger()
    settle()
    with (tmp_path / "should.csv").open(encoding="utf-8-sig") as file:
        header, first, *_, last = csv.reader(file)
    assert header[1:] == ["mark.tsv", "mark.tsv %", "luke.tsv", "luke.tsv %", "All", "All %"]
    assert (first, last[1::2]) == (["debe", "2", "66.7", "1", "50.0", "3", "60.0"], ["3", "2", "5"])
    chart = (tmp_path / "should.svg").read_text("utf-8")
    assert all(text in chart for text in ("luke.tsv", "n = 2", "2 (66.7%)", "by document"))

    books.session.go(Place("alignments"))
    narrow_to(books, "MRK")
    books.pages.back()
    settle()
    assert [panel.title for panel in ranking.chart.figure.panels] == ["mark.tsv"]
    assert page.result.found.table().title.endswith("by document, where id begins with “MRK”")


def test_the_concordance_has_the_text_as_typed_and_the_place_of_an_unlinked_hit(books):
    page = show_page(books, "lexicon")
    enter(page.search, "must|should :has ! deb*")
    table = page.result.concordance.table
    assert cells(table) == [("LUK 1:2", "She", "should", "come.", "Ella vendrá.")]
    assert table.model().columns[-1].value(0).expected == (0, len("Ella vendrá"))
    table.setFocus()
    hit(Qt.Key.Key_Return)
    assert books.pages.page("alignments").row == 4


@pytest.mark.parametrize(
    ("key", "box", "found", "wanted"),
    [
        ("alignments", lambda p: p.pairs.search, lambda p: len(p.pairs.table.shown_rows()), 3),
        ("lexicon", lambda p: p.search, lambda p: len(p.result.concordance.lines), 3),
        ("lexicon", lambda p: p.whole.word, lambda p: len(p.whole.lexicon), 2),
        (
            "classes",
            lambda p: p.paired.search,
            lambda p: len(p.paired.rows.found["source"].words),
            2,
        ),
        ("templates", lambda p: p.filters.word, lambda p: len(p.found.templates) > 0, True),
        ("tables", lambda p: p.words.search, lambda p: len(p.words.table.shown_rows()), 2),
    ],
)
def test_every_search_box_takes_cql_and_names_a_mistake(books, key, box, found, wanted):
    if key == "tables":
        books.session.update(wordweft.align(books.session.current, model="ibm1"))
    page = show_page(books, key)
    enter(box(page), '[word="eat" | ]')
    assert page.banner.isVisible() and "character 15" in page.banner.label.text()
    enter(box(page), '[word="eat" | word="mus."]')
    assert not page.banner.isVisible() and found(page) == wanted
