"""Browsing, finding, explaining and saving pairs. Correcting them is in test_corrections.py."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import wordweft
from tests.app.pairs.glossed import glossed
from tests.ui.driving import choose, click, enter, settle, show_page, with_links
from wordweft.app.exports.export import ExportOptions
from wordweft.app.exports.giza import a3
from wordweft.app.project.edits import ClassEdits, Edits, Placement
from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.project.runs import Run
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.app.workflows import pipeline
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.work import finish
from wordweft.ui.figures.marks import Mark
from wordweft.ui.place import Place

PAIRS = [("the book", "الكتاب"), ("a <b>house</b>", "一个 房子"), ("the house", "البيت")]
LINKS = [[(1, 0)], [(0, 0), (1, 1)], [(0, 0), (1, 0)]]


@pytest.fixture
def page(opened):
    return show_page(opened, "alignments")


def shown(window, project):
    window.session.adopt(project)
    return show_page(window, "alignments")


def reviewed(project, reviews):
    for row, review in reviews.items():
        project = project.with_review(row, review)
    return project


def linked(links=LINKS):
    return with_links(Project.of(Corpus.of(PAIRS)), links)


def listed(page):
    return page.pairs.table.shown_rows().tolist()


def save(page, words):
    page.save.menu().aboutToShow.emit()
    next(action for action in page.save.menu().actions() if words in action.text()).trigger()
    settle()


def test_the_first_matrix_needs_no_work_on_the_whole_corpus(window, sample_project):
    run = Run.of(sample_project.text, replace(sample_project.run.trained))
    window.session.adopt(project := replace(sample_project, runs=(run,)))
    window.session.go(Place("alignments"))
    page = window.pages.page("alignments")
    pair = page.pair.matrix.figure.pair
    assert (pair.source, pair.links) == (project.corpus.source.tokens(0), project.links_in(0))
    assert all(pair.shades[i, j] == np.float32(c) for i, j, c, _ in run.trained.candidates[0])
    click(page.pairs.next)
    settle()
    assert page.pair.texts["target"].toPlainText() == project.corpus.target.text(1)
    assert "links" not in vars(run.trained) and "links" not in vars(project)


@pytest.mark.parametrize("reverse", [False, True])
def test_the_giza_text_is_what_an_export_holds(window, reverse, tmp_path):
    page = shown(window, project := linked())
    giza = page.pair.views.giza
    page.pairs.table.select_row(2)
    page.pair.views.tabs.setCurrentIndex(2)
    giza.direction.setCurrentIndex(reverse)
    click(giza.copy)
    lines = list(finish(a3(project, tmp_path, ExportOptions())).files.values())[reverse]
    exported = b"".join(lines).decode().splitlines()[6:]
    assert QApplication.clipboard().text().split("\n") == exported
    assert ("1 link left out" in giza.remark.text()) != reverse
    giza.text.selectAll()
    assert giza.text.createMimeDataFromSelection().text().split("\n") == exported


def test_a_pair_without_links_says_why(window):
    pairs = [
        ("a b", "x y"),
        ("a", ""),
        ("a b c d", "x"),
        ("b", "y"),
        ("", ""),
        ("a " * 3000, "x"),
    ]
    project = Project.of(Corpus.of(pairs)).with_review(3, Review(excluded=True))
    run = finish(pipeline.train(project, AlignSettings(max_length=3)))
    page = shown(window, project.with_run(run))
    assert not page.pair.notice.isVisible()
    page.tabs.setCurrentWidget(page.why)
    for reason in "target side is empty", "limit is 3", "excluded", "sides are empty", "3,000":
        page.pairs.go_on()
        assert page.pair.notice.isVisible() and reason in page.pair.notice.label.text()
        for tab in 1, 2, 3, 0:
            page.pair.views.tabs.setCurrentIndex(tab)
            settle()
            assert not page.pair.views.iterations.replay.isVisible()
        assert "left this pair out" in page.why.table.empty_text


def test_searching_filtering_and_ordering(page, sample_project):
    corpus, scores = sample_project.corpus, sample_project.run.trained.pair_scores
    tea = [r for r in range(len(corpus)) if corpus.target.id_of["tea"] in corpus.target.words_in(r)]
    enter(page.pairs.search, "Tea")
    assert listed(page) == tea and page.row == tea[0]
    assert corpus.target.tokens(tea[0])[page.pair.matrix.current_cell()[1]] == "tea"
    click(page.pairs.unfold)
    QTest.keyClicks(page.pairs.filters.ranges["length"][1], "9")
    choose(page.pairs.order, "worst")
    short = [r for r in tea if max(corpus.source.lengths[r], corpus.target.lengths[r]) <= 9]
    assert 1 < len(short) < len(tea) and listed(page) == sorted(short, key=scores.__getitem__)
    assert "higher score is better" in page.pairs.order.currentText()
    choose(page.pairs.filters.where, "source")
    assert listed(page) == []
    click(page.pairs.show_all)
    assert len(listed(page)) == len(corpus) and not page.pairs.search.text()


def test_filtering_by_what_the_user_has_said(opened, page):
    corrected = Review().corrected(0, 0, "possible")
    reviews = {1: corrected, 2: corrected.approving([]), 3: Review(note="An Idiom")}
    opened.session.edit(
        "test", reviewed(opened.session.current, reviews | {4: Review(excluded=True)})
    )
    expected = {"edited": [1, 2], "checked": [2], "unfinished": [1], "noted": [3], "excluded": [4]}
    for status, rows in expected.items():
        choose(page.pairs.filters.status, status)
        assert listed(page) == rows
    choose(page.pairs.filters.status, "unchecked")
    assert listed(page)[:3] == [0, 1, 3]
    choose(page.pairs.filters.where, "notes")
    enter(page.pairs.search, "idiom")
    assert listed(page) == [3]


def test_links_lead_to_lists_and_back_returns_to_the_search(opened, page):
    enter(page.pairs.search, "tea")
    click(page.pairs.next)
    before = listed(page), page.row
    opened.session.go(
        Place("alignments", chosen=ChosenPairs("Examples", np.array([9, 4, 9, 7, 4])))
    )
    assert listed(page) == [9, 4, 7] and page.row == 9 and "Examples" in page.pairs.count.text()
    opened.session.go(Place("alignments", side="source", word="茶"))
    settle()
    assert "茶" in page.pair.texts["source"].toPlainText() and len(listed(page)) < 100
    opened.session.go(Place("alignments", row=0))
    assert page.row == page.pairs.table.current_row() == 0
    for _ in range(3):
        opened.commands.back.trigger()
    settle()
    assert (listed(page), page.row) == before and page.pairs.search.text() == "tea"


def test_gold_is_laid_over_the_links_with_the_worst_pair_first(window):
    gold = Gold("gold.txt", np.array([0, 1]), Links.of([[(1, 0)], [(0, 0), (0, 1)]]))
    page = shown(window, linked().with_gold(gold))
    window.session.go(Place("alignments", other_run="gold"))
    settle()
    assert listed(page) == [1, 0]
    marks = {(0, 0): Mark.RIGHT, (1, 1): Mark.WRONG, (0, 1): Mark.MISSED}
    assert page.pair.matrix.figure.pair.marked == marks
    assert page.pair.views.remark.text() == "1 right, 1 wrong, 1 missed."


def test_checked_pairs_show_where_the_run_was_wrong(window):
    review = Review().corrected(0, 0, "none").approving(Links.of(LINKS)[2])
    page = shown(window, linked().with_review(2, review))
    choose(page.toolbar.overlay, "checked")
    assert listed(page) == [2]
    assert page.pair.matrix.figure.pair.marked == {(0, 0): Mark.WRONG, (1, 0): Mark.RIGHT}


def test_another_run_is_laid_over_the_links_until_it_is_deleted(window):
    first = linked([[(1, 0)], [(0, 0), (1, 1)], [(1, 0)]])
    other = first.run
    page = shown(window, with_links(first, LINKS))
    choose(page.toolbar.overlay, other.key)
    choose(page.pairs.order, "differing")
    assert listed(page) == [2, 0, 1]
    assert page.pair.matrix.figure.pair.marked == {(0, 0): Mark.ONLY_A, (1, 0): Mark.BOTH}
    window.session.update(window.session.current.without_run(other.key))
    assert listed(page) == [0, 1, 2] and not page.toolbar.overlay.isVisible()
    assert set(page.pair.matrix.figure.pair.marked.values()) == {Mark.SURE}


def test_words_are_coloured_by_class_where_the_user_has_put_them(opened, page, sample_project):
    grouping, source = sample_project.grouping, sample_project.corpus.source
    click(page.toolbar.coloured)
    classes = grouping.clustering.source[source.words_in(0)].tolist()
    assert page.pair.matrix.figure.pair.source_classes == classes
    moved = Placement("source", source.words[source.words_in(0)[0]], classes[0] + 1, False)
    opened.session.edit(
        "move",
        replace(
            opened.session.current,
            edits=Edits(classes={grouping.key: ClassEdits(placements=(moved,))}),
        ),
    )
    assert page.pair.matrix.figure.pair.source_classes[0] == classes[0] + 1


def test_the_slider_shows_each_iteration_after_a_replay(window, sample_project, monkeypatch):
    monkeypatch.setattr(pipeline, "WATCHED_PAIRS", 4)
    project = replace(sample_project, runs=())
    page = shown(
        window, project := project.with_run(finish(pipeline.train(project, AlignSettings())))
    )
    page.pairs.table.select_row(300)
    page.pair.views.tabs.setCurrentIndex(3)
    tab = page.pair.views.iterations
    assert not tab.slider.isVisible()
    click(tab.replay)
    settle()
    (label, cells), *_ = window.session.current.run.trained.history_of(300)
    QTest.keyClick(tab.slider, Qt.Key.Key_Home)
    assert tab.stage.text() == label
    assert page.pair.matrix.figure.pair.shades.sum() == pytest.approx(sum(c[2] for c in cells))
    QTest.keyClick(page.pair.matrix, Qt.Key.Key_Space)  # an earlier iteration is not corrected
    assert page.pair.matrix.figure.pair.links == project.links_in(300)
    assert not window.session.current.reviews


def test_why_follows_the_cursor_and_a_correction(page, sample_project):
    page.tabs.setCurrentWidget(page.why)
    settle()
    *_, last = (link[:2] for link in sample_project.links_in(0))
    page.pair.matrix.set_current_cell(*last)
    assert page.why.lines[page.why.table.current_row()].factor.link == last
    page.why.table.copy()
    assert len(QApplication.clipboard().text().split("\t")) == 4
    QTest.keyClick(page.pair.matrix, Qt.Key.Key_Space)
    settle()
    assert {line.change for line in page.why.lines if line.factor.link == last} == {"gone"}


def test_pairs_are_saved_as_one_page_or_one_pdf(window, user, tmp_path):
    page = shown(window, linked())
    user.files = [tmp_path / "all.html", tmp_path / "all.pdf", tmp_path / "one.html"]
    save(page, "3 listed pairs as matrices")
    text = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert text.count("<svg") == 6 and '<p dir="rtl">الكتاب' in text and "一个 房子" in text
    assert "<b>" not in text and " src=" not in text
    save(page, "3 listed pairs as matrices")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "all.pdf").read_bytes())) == 3
    save(page, "This pair as a page")
    assert (tmp_path / "one.html").read_text(encoding="utf-8").count("<section>") == 1


def test_too_many_pairs_are_refused_before_a_name_is_asked_for(page):
    save(page, "listed pairs")
    assert page.banner.isVisible() and "1,000 at most" in page.banner.label.text()


def test_a_cell_offers_both_words_and_a_label_its_own(window):
    matrix = shown(window, linked()).pair.matrix

    def entries(point):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point.toPoint(), point.toPoint())
        QApplication.sendEvent(matrix.viewport(), event)
        menu = QApplication.activePopupWidget()
        texts = [action.text() for action in menu.actions() if action.text()]
        menu.close()
        return texts

    cell = matrix.frame().box(2, 1).center()
    assert entries(cell)[:2] == ["“book”", "“الكتاب”"]
    cell.setX(matrix.frame().box(2, 0).left() - 12)
    assert entries(cell)[0] == "Translations of “book”"


def test_forty_words_a_side_need_no_scrolling(window):
    english, french = ("parliamentary of the house " * 10, "gouvernementales de la chambre " * 10)
    project = with_links(Project.of(Corpus.of([(english, french)])), [[(n, n) for n in range(40)]])
    page = shown(window, project)
    matrix, text = page.pair.matrix, page.pair.interlinear
    assert matrix.horizontalScrollBar().maximum() == 0 and "(F)" in page.pair.views.remark.text()
    click(page.pair.fold)
    settle()
    assert not page.pairs.isVisible() and window.size().toTuple() == (1280, 800)
    assert matrix.frame().rows() == matrix.frame().columns() == range(41)
    assert matrix.frame().cell >= 12
    page.focus_search()
    page.pair.views.toggle()
    settle()
    assert page.pairs.isVisible() and len(text.figure.boxes) == 120
    assert all(text.viewport().rect().contains(text.box_of(s).toRect()) for s in text.figure.boxes)


def test_the_view_and_its_top_side_are_remembered(window):
    views = shown(window, linked()).pair.views
    views.toggle()
    views.swap.trigger()
    pair = shown(window, linked()).pair
    assert pair.views is not views
    assert pair.interlinear.isVisible() and pair.interlinear.figure.top == "target"


def test_the_interlinear_text_has_the_overlay_and_leads_on(window):
    gold = Gold("gold.txt", np.array([1]), Links.of([[(0, 0), (0, 1)]]))
    page = shown(window, linked().with_gold(gold))
    page.pair.views.toggle()
    choose(page.toolbar.overlay, "gold")
    settle()
    view = page.pair.interlinear
    view.set_current_cell(0, 1)
    assert view.accessibleDescription().endswith("Missed")
    QTest.keyClick(view, Qt.Key.Key_Return)
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].text() == "Translations of “房子”"
    menu.close()


def test_a_glossed_pair_is_saved_and_copied_as_an_example(window, user, tmp_path):
    page = shown(window, glossed())
    views = page.pair.views
    views.toggle()
    views.layers.menu().aboutToShow.emit()
    (lemma,) = views.layers.menu().actions()
    lemma.trigger()
    user.files = [tmp_path / f"one.{suffix}" for suffix in ("tex", "html", "svg", "pdf", "doc")]
    for path in list(user.files):
        save(page, "This pair")
        assert page.banner.isVisible() == (path.suffix == ".doc") == (not path.exists())
    wordweft.export(glossed(), "examples", tmp_path / "api.tex", pairs="1", layers="lemma")
    assert (tmp_path / "one.tex").read_bytes() == (tmp_path / "api.tex").read_bytes()
    assert "Hund-e" in (tmp_path / "one.svg").read_text(encoding="utf-8")
    QTest.keySequence(window.focusWidget(), "Ctrl+Shift+C")
    copied = QApplication.clipboard().mimeData()
    assert copied.html() == (tmp_path / "one.html").read_text(encoding="utf-8")
    assert "\tdog-PL\tbark-3PL\n" in copied.text()
    QApplication.clipboard().clear()


def test_the_listed_pairs_are_saved_as_examples(window, user, tmp_path):
    page = shown(window, linked())
    user.files = [tmp_path / "all.pdf", tmp_path / "all.tex"]
    for _ in range(2):
        save(page, "3 listed pairs as examples")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "all.pdf").read_bytes())) == 3
    assert (tmp_path / "all.tex").read_text(encoding="utf-8").count("\\begingl") == 3
