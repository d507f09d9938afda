import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

import wordweft
from tests.app.tagged import treebank
from tests.ui.driving import cells, choose, click, enter, settle, show_page
from wordweft.ui.place import Place

Key = Qt.Key


@pytest.fixture
def page(opened):
    return show_page(opened, "classes")


@pytest.fixture
def tree(page):
    choose(page.paired.shape, "tree")
    page.paired.table.setFocus()
    return page.paired.table


def class_of(page, word):
    target = page.loader.view.target
    return int(target.of_word[target.language.id_of[word]])


def regroup(page, action):
    getattr(page.members["target"], action).trigger()
    settle()
    return QApplication.activeModalWidget()


def test_the_arrows_go_from_a_broad_kind_down_to_a_class_and_back(page, tree):
    kinds, source = tree.shown_rows().tolist(), page.loader.view.source
    assert len(kinds) == 12
    assert sum(int(size.replace(",", "")) for (size,) in cells(tree, 2)) == source.sizes.sum()
    kind = max(kinds, key=lambda node: len(tree.outline.tree.leaves(node)))
    tree.select_row(kind)
    assert page.opened.isHidden()
    for _ in range(12):
        QTest.keyClick(tree, Key.Key_Right)
    assert page.members["source"].isVisible()
    assert page.members["source"].number == tree.current_row() == tree.outline.tree.leaves(kind)[0]
    for _ in range(12):
        QTest.keyClick(tree, Key.Key_Left)
    assert (tree.shown_rows().tolist(), tree.current_row()) == (kinds, kind)
    spot = tree.visualRect(tree.currentIndex()).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert len(tree.shown_rows()) > 12


def test_the_figure_has_the_rows_on_view(page, tree, user, tmp_path):
    assert len(tree.figure().labels) == 12
    QTest.keyClick(tree, Key.Key_Asterisk)
    numbers = page.loader.view.source.numbers
    assert set(numbers) < set(tree.shown_rows().tolist())
    assert len(tree.figure().joins) == len(numbers) - 1
    user.files = [tmp_path / "tree.svg"]
    click(page.paired.save_figure)
    drawing = (tmp_path / "tree.svg").read_text("utf-8")
    assert all(f">{page.loader.view.source.words(n, 1)[0]}<" in drawing for n in numbers)


def test_the_tree_follows_a_link_a_merge_and_a_sort(opened, page, tree):
    choose(page.paired.language, "target")
    opened.session.go(Place("classes", side="target", word="monday"))
    days = class_of(page, "monday")
    assert tree.outline and tree.current_row() == days
    dialog = regroup(page, "merge")
    nearest = dialog.table.current_row()
    assert nearest == tree.outline.tree.nearest[days] and days not in dialog.table.shown_rows()
    click(dialog.confirm)
    settle()
    assert page.members["target"].number == class_of(page, "monday") == nearest
    assert tree.outline.tree.paths.keys() & {days, nearest} == {nearest}
    tree.sort_by(2)
    assert page.paired.shape.key == "list" and not page.paired.save_figure.isVisible()
    sizes = page.loader.view.target.sizes[tree.shown_rows()].tolist()
    assert sizes == sorted(sizes)


def test_a_split_undoes_a_merge_and_undo_takes_back_each(page):
    homes, first = [class_of(page, word) for word in ("monday", "the")], page.summary.text()
    enter(page.paired.search, "monday")
    enter(regroup(page, "merge").search, "the")
    merged = page.summary.text()
    assert class_of(page, "monday") == homes[1] and "(+" in merged
    click(regroup(page, "split").confirm)
    settle()
    assert class_of(page, "monday") != class_of(page, "the")
    for summary in merged, first:
        page.session.undo()
        settle()
        assert page.summary.text() == summary
    assert [class_of(page, word) for word in ("monday", "the")] == homes


def test_a_split_starts_from_the_selected_words_and_can_be_adjusted(page):
    enter(page.paired.search, "monday")
    table = page.members["target"].table
    words = table.shown_rows().tolist()
    table.selectRow(0)
    QTest.keyClick(table, Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    dialog = regroup(page, "split")
    assert dialog.halves[1].shown_rows().tolist() == words[:2]
    dialog.halves[0].select_row(words[2])
    QTest.keyClick(dialog.halves[0], Key.Key_Return)
    click(dialog.confirm)
    settle()
    target = page.loader.view.target
    assert target.members(target.of_word[words[0]]).tolist() == words[:3]


def test_a_profile_leads_to_its_words_and_sentences(opened, page):
    enter(page.paired.search, "monday")
    members = page.members["target"]
    members.tabs.setCurrentIndex(1)
    settle()
    rows = cells(members.profile)
    assert dict(rows)["Comes after"].startswith("on ") and "星期" in dict(rows)["Translations"]
    members.profile.selectRow(0)
    QTest.keyClick(members.profile, Key.Key_Return)
    menu = QApplication.activePopupWidget()
    menu.findChildren(QMenu)[0].actions()[0].trigger()
    menu.close()
    settle()
    assert (opened.pages.key, opened.pages.page("lexicon").place().word) == ("lexicon", "on")
    show_page(opened, "classes")
    members.profile.selectRow(len(rows) - 1)
    QTest.keyClick(members.profile, Key.Key_Return)
    settle()
    row = opened.pages.page("alignments").place().row
    assert " ".join(opened.session.current.corpus.target.tokens(row)) == rows[-1][1]


def test_parts_of_speech_show_where_the_corpus_has_them(window, tmp_path):
    window.session.adopt(wordweft.cluster(treebank(tmp_path), classes=4, pure=True))
    page = show_page(window, "classes")
    assert {"DET 100%", "ADJ 100%"} < {tag for (tag,) in cells(page.paired.table, 5)}
