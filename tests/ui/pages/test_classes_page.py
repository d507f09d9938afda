import gc
import weakref
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import wordweft
from tests.ui.driving import choose, click, enter, settle, show_page, with_links
from wordweft.app.project.project import Project
from wordweft.app.project.work import work_in
from wordweft.app.workflows import class_editing as editing
from wordweft.app.workflows import pipeline
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish
from wordweft.ui.place import Place


@pytest.fixture
def page(opened):
    opened.session.cluster_settings = ClusterSettings("hybrid", 30, 30)
    return show_page(opened, "classes")


def class_of(page, word):
    target = page.loader.view.target
    return int(target.of_word[target.language.id_of[word]])


def move_beside(page, word, neighbour):
    enter(page.paired.search, word)
    click(page.members["target"].move_words)
    enter(QApplication.activeModalWidget().search, neighbour)
    settle()


def test_the_first_rows_have_several_words_and_one_clear_partner(page):
    source = page.loader.view.source
    for number in page.paired.table.shown_rows()[:8]:
        assert source.sizes[number] >= 5
        assert source.partners(number)[0].share > 0.75


def test_a_click_on_a_row_lists_the_class_and_its_partner(page):
    table, source = page.paired.table, page.loader.view.source
    assert page.opened.isHidden()
    assert sorted(table.shown_rows().tolist()) == source.numbers
    spot, number = table.visualRect(table.model().index(3, 0)).center(), table.shown_rows()[3]
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert page.members["source"].table.shown_rows().tolist() == source.members(number).tolist()
    assert page.members["target"].number == source.partners(number)[0].number
    table.copy()
    assert QApplication.clipboard().text().split("\t")[0].split() == source.words(number)


def test_rows_sort_by_size_frequency_and_uniformity(page):
    table, source = page.paired.table, page.loader.view.source
    uniformity = page.loader.surveyed("source").uniformity
    for column, values in enumerate((source.sizes, source.tokens, uniformity), 2):
        table.sort_by(column, Qt.SortOrder.DescendingOrder)
        assert values[table.shown_rows()[0]] == np.nanmax(values)


def test_a_word_leads_to_its_sentences_and_back(opened, page):
    enter(page.paired.search, "Monday")
    members = page.members["target"]
    assert members.word == "monday"
    assert members.table.currentIndex().siblingAtColumn(2).data().endswith("%")
    click(members.sentences)
    assert opened.pages.key == "alignments"
    assert opened.pages.behind[-1].word == "monday"


def test_a_link_opens_a_word_before_the_classes_are_ready(opened):
    opened.session.go(Place("classes", side="target", word="monday"))
    settle()
    page = opened.pages.page("classes")
    assert page.members["target"].isVisible()
    assert page.members["target"].word == "monday"
    opened.session.go(Place("classes", class_number=7))
    assert page.members["source"].number == page.paired.table.current_row() == 7


def test_a_move_changes_the_perplexity_and_undo_takes_it_back(page):
    home, before = class_of(page, "monday"), page.summary.text()
    move_beside(page, "monday", "the")
    assert class_of(page, "monday") == class_of(page, "the") != home
    assert "(+" in page.summary.text()
    assert "1 word moved" in page.summary.text()
    page.session.undo()
    settle()
    assert (class_of(page, "monday"), page.summary.text()) == (home, before)


def test_a_named_class_with_a_pin_outlasts_a_new_clustering(page):
    enter(page.paired.search, "monday")
    members = page.members["target"]
    click(members.move_words)
    click(QApplication.activeModalWidget().new_class)
    settle()
    enter(page.paired.search, "monday")
    assert members.pin.text() == "Unpin"
    assert len(members.table.shown_rows()) == 1
    enter(members.name, "<b>Days")
    click(page.bar.again)
    settle()
    assert page.bar.chooser.currentIndex() == 1
    assert page.loader.view.target.name(class_of(page, "monday")) == "<b>Days"


def test_pinning_twice_leaves_nothing(page):
    enter(page.paired.search, "monday")
    for holds_work in True, False:
        click(page.members["target"].pin)
        settle()
        assert bool(work_in(page.session.current)) is holds_work


def test_a_half_typed_name_stays_with_its_own_clustering(page):
    first = page.session.current.grouping
    page.paired.table.select_row(4)
    QTest.keyClicks(page.members["source"].name, "Half")
    page.session.cluster()
    settle()
    project = page.session.current
    assert project.class_edits(first).name_of("source", 4) == "Half"
    assert project.class_edits(project.grouping) is project.grouping.inherited


def test_a_cell_of_the_heat_map_opens_both_classes(page):
    page.tabs.setCurrentWidget(page.heat)
    settle()
    page.heat.map.set_current_cell(4, 9)
    QTest.keyClick(page.heat.map, Qt.Key.Key_Return)
    assert page.members["source"].number == page.heat.shown.rows[4]
    assert page.members["target"].number == page.heat.shown.columns[9]


def test_clusterings_of_two_runs_stand_side_by_side(page):
    page.tabs.setCurrentWidget(page.contrast)
    assert page.contrast.alone.button.isVisible()
    project = page.session.current
    copy = replace(project.grouping, key="copy")
    page.session.update(project.with_run(replace(project.run, key="second", groupings=(copy,))))
    settle()
    assert page.contrast.other.currentText().startswith("Run 1")
    assert "100%" in page.contrast.summary.text()
    page.session.cluster()
    settle()
    choose(page.contrast.language, "target")
    assert page.contrast.rows.own.side == "target"
    assert len(page.contrast.table.shown_rows()) == 30
    assert "100%" not in page.contrast.summary.text()


def test_a_clustering_is_chosen_and_deleted(page, user):
    click(page.bar.again)
    settle()
    second = page.session.current.grouping
    choose(page.bar.chooser, page.bar.chooser.keys[0])
    assert page.loader.view.grouping is not second
    user.answers = ["Cancel", "Delete", "Delete"]
    page.bar.delete.trigger()
    assert len(page.session.current.run.groupings) == 2
    page.bar.delete.trigger()
    settle()
    assert page.loader.view.grouping is second
    page.bar.delete.trigger()
    assert page.import_first.isVisible()


@pytest.mark.parametrize("improve", [False, True])
def test_another_tools_classes_are_imported(page, user, tmp_path, improve):
    words = page.session.current.corpus.target.words
    path = tmp_path / "paths"
    path.write_text("".join(f"{n % 4:02b}\t{w}\t1\n" for n, w in enumerate(words)), "utf-8")
    page.bar.importing.trigger()
    dialog, user.files = QApplication.activeModalWidget(), [path]
    click(dialog.choosers["target"])
    dialog.as_start.setChecked(improve)
    click(dialog.confirm)
    settle()
    target = page.loader.view.target
    assert "paths" in page.bar.chooser.currentText()
    assert len(target.numbers) == 4
    assert (target.of_word.tolist() == [n % 4 for n in range(len(words))]) is not improve


def test_one_language_alone_can_be_browsed(window):
    project = Project.of(Corpus.of([("a b c", ""), ("b c d", "")]))
    project = project.with_run(pipeline.without_links(project))
    grouping = finish(pipeline.group(project, ClusterSettings("hybrid", monolingual=True)))
    window.session.adopt(project.with_grouping(project.run.key, grouping))
    page = show_page(window, "classes")
    enter(page.paired.search, "d")
    assert page.members["source"].word == "d"
    assert not page.members["target"].isVisible()
    assert not page.tabs.isTabVisible(page.tabs.indexOf(page.heat))
    assert not page.grab().isNull()


def test_an_emptied_class_gives_way_to_the_one_that_took_its_words(page):
    project, target = page.session.current, page.loader.view.target
    page.visit(Place("classes", side="target", class_number=9))
    words = target.members(9).tolist()
    page.session.edit(
        "moving",
        replace(
            project, edits=editing.placed(project, project.grouping, "target", words, 2, False)
        ),
    )
    settle()
    assert page.members["target"].number == 2
    assert not page.grab().isNull()


def test_the_page_lets_its_project_go(window, sample_project):
    window.session.adopt(sample_project.swapped().swapped())
    corpus = weakref.ref(window.session.current.corpus)
    move_beside(show_page(window, "classes"), "monday", "the")
    window.session.adopt(None)
    settle()
    gc.collect()
    assert corpus() is None


def test_classes_whose_words_have_all_gone_can_be_shown(window):
    project = wordweft.from_pairs([("a b", "x y"), ("b a", "y x")])
    project = wordweft.cluster(with_links(project, [[(0, 0), (1, 1)]] * 2), classes=2)
    for row, side in product(range(2), ("source", "target")):
        project = wordweft.set_text(project, row, side, "new")
    window.session.adopt(project)
    page = show_page(window, "classes")
    for index in filter(page.tabs.isTabVisible, range(page.tabs.count())):
        page.tabs.setCurrentIndex(index)
        settle()
    assert page.paired.table.model().rowCount() == 0
