"""The text changes under the window, and everything on view stays right."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.ui.driving import cells, choose, click, enter, press, settle, show_page, wait_until
from wordweft.app.project.reviews import Review
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import editing, flags
from wordweft.core.formats.options import ReadOptions
from wordweft.core.text.text import Text
from wordweft.core.work import finish
from wordweft.ui.pages.alignments.edit_dialogs import EditDialog
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place

Key, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
PLAIN = Qt.KeyboardModifier.NoModifier


@pytest.fixture
def page(opened):
    opened.session.go(Place("alignments", row=0))
    settle()
    return opened.pages.page("alignments")


def key(which, modifiers=PLAIN):
    QTest.keyClick(QApplication.focusWidget(), which, modifiers)
    settle()


def retype(text, then=Key.Key_Return):
    key(Key.Key_F3)
    key(Key.Key_A, CTRL)
    QTest.keyClicks(QApplication.focusWidget(), text)
    key(then)


def dialog_after(page, which, modifiers):
    key(which, modifiers)
    return page.window().findChild(EditDialog)


def finish_with(dialog):
    window = dialog.parent()
    press(dialog.confirm)
    window.activateWindow()
    settle()


def drawn(page):
    pair = page.pair.matrix.figure.pair
    return {(pair.source[i], pair.target[j]) for i, j, *_ in pair.links}


def target(session, row):
    return session.current.text[row].target


def held_back(change):
    """The change, and the event that lets it finish."""
    go_on = threading.Event()

    def slow(project):
        go_on.wait(60)
        return change(project)

    return slow, go_on


def test_a_retyped_pair_gets_links_is_saved_and_can_be_undone(page, tmp_path):
    session, before = page.session, target(page.session, 0).text
    session.saver.save_as(tmp_path / "p.weft")
    retype("The <b>train</b> & tea")
    assert ("火车", "train") in drawn(page) and page.pair.matrix.hasFocus()
    assert page.pair.texts["target"].toPlainText() == "The <b>train</b> & tea"
    assert cells(page.pairs.table, 1)[0][0].endswith("& tea")
    assert "behind the text" in page.hint.label.text() and page.hint.train.isVisible()
    _, saved = finish(ProjectFile.open(tmp_path / "p.weft"))
    assert saved.links_in(0) == session.current.links_in(0)
    key(Key.Key_Z, CTRL)
    assert page.pair.texts["target"].toPlainText() == before and page.hint.isHidden()
    page.window().commands.redo.trigger()
    settle()
    assert ("火车", "train") in drawn(page)


def test_an_edit_never_gathers_the_corpus_on_the_interface_thread(page, monkeypatch):
    gather, threads = Text.whole.func, set()
    monkeypatch.setattr(
        Text, "whole", property(lambda t: threads.add(threading.current_thread()) or gather(t))
    )
    retype("By train")
    for name in PAGES:
        show_page(page.window(), name)
    assert threads and threading.main_thread() not in threads


def test_escape_drops_the_typing_and_other_ways_out_keep_it(page, user):
    session, before = page.session, target(page.session, 0).text
    retype("dropped", then=Key.Key_Escape)
    assert page.pair.texts["target"].toPlainText() == before and not session.history.done
    retype("kept", then=Key.Key_PageDown)
    assert target(session, 0).text == "kept" and page.row == page.pairs.table.current_row() == 1
    retype("kept too", then=Key.Key_Left)
    user.answers.append("Cancel")
    assert not page.window().close() and target(session, 1).text == "kept too"


def test_a_very_long_sentence_is_not_cut_short_by_retyping(page):
    session, long = page.session, "word " * 3000 + "end"
    session.edit("retyping", editing.set_text(session.current, 0, "target", long))
    key(Key.Key_F3)
    key(Key.Key_S)
    key(Key.Key_Return)
    assert target(session, 0).text == long + "s"


@pytest.mark.parametrize("everywhere", [False, True])
def test_tokens_are_joined_and_split_here_or_everywhere(page, everywhere):
    session = page.session
    for row in 0, 1:
        session.edit("retyping", editing.set_text(session.current, row, "target", "in New York"))
    dialog = dialog_after(page, Key.Key_J, CTRL)
    choose(dialog.side, "target")
    choose(dialog.token, 1)
    dialog.everywhere.setChecked(everywhere)
    finish_with(dialog)
    assert [len(target(session, row).tokens) for row in (0, 1)] == [2, 2 if everywhere else 3]
    assert len(page.pair.matrix.figure.pair.target) == 2

    dialog = dialog_after(page, Key.Key_T, CTRL)
    choose(dialog.side, "target")
    choose(dialog.token, 0)
    dialog.pieces.setText("o n")
    click(dialog.confirm)
    assert dialog.isVisible() and "its letters" in dialog.banner.label.text()
    dialog.pieces.setText("i n")
    dialog.everywhere.setChecked(everywhere)
    finish_with(dialog)
    assert [target(session, row).tokens[0] for row in (0, 1)] == ["i", "i" if everywhere else "in"]


def test_pairs_are_split_merged_inserted_and_deleted(page):
    session, first, count = (
        page.session,
        target(page.session, 0).text,
        len(page.session.current.text),
    )
    dialog = dialog_after(page, Key.Key_T, CTRL | SHIFT)
    choose(dialog.starts["source"], 1)
    choose(dialog.starts["target"], 1)
    finish_with(dialog)
    assert len(page.pairs.table.shown_rows()) == count + 1
    assert page.pair.texts["target"].toPlainText() == first.split()[0]
    key(Key.Key_J, CTRL | SHIFT)
    assert page.pair.texts["target"].toPlainText() == first

    dialog = dialog_after(page, Key.Key_I, CTRL)
    dialog.source.setText("火车")
    dialog.target.setText("train")
    finish_with(dialog)
    assert page.row == 1 and drawn(page) == {("火车", "train")}
    key(Key.Key_D, CTRL | SHIFT)
    assert page.row == page.pairs.table.current_row() == 1 and len(session.current.text) == count
    assert page.pair.texts["target"].toPlainText() == target(session, 1).text != "train"


def test_a_search_and_the_way_back_keep_their_pairs_when_rows_shift(page):
    session, window = page.session, page.window()
    enter(page.pairs.search, "tea")
    found, text = cells(page.pairs.table, 1), page.pair.texts["target"].toPlainText()
    show_page(window, "lexicon")
    session.edit("deleting", editing.delete_pair(session.current, 0))
    window.commands.back.trigger()
    settle()
    assert cells(page.pairs.table, 1) == found
    assert page.pair.texts["target"].toPlainText() == text
    session.edit("inserting", editing.insert_pair(session.current, 0, "是", "yes"))
    assert cells(page.pairs.table, 1) == found and page.pairs.table.current_row() == page.row


def test_a_search_under_way_is_made_again_for_the_new_text(page):
    session, window = page.session, page.window()
    page.pairs.search.setText("tea")
    page.pairs.search.returnPressed.emit()
    session.go(Place("start"))
    session.edit("inserting", editing.insert_pair(session.current, 0, "茶", "tea"))
    settle()
    show_page(window, "alignments")
    found = cells(page.pairs.table, 1)
    assert found[0] == ("茶 ||| tea",) and all("tea" in text.lower() for (text,) in found)


def test_a_look_up_is_counted_anew_and_follows_a_swap(opened):
    session = opened.session
    session.go(Place("lexicon", side="target", word="tea"))
    settle()
    before = len(opened.pages.currentWidget().result.found.lookup.everywhere)
    session.edit("inserting", editing.insert_pair(session.current, 0, "茶", "tea"))
    opened.commands.swap.trigger()
    settle()
    found = opened.pages.currentWidget().result.found
    assert (found.side, len(found.lookup.everywhere)) == ("source", before + 1)


def test_swapping_keeps_the_pair_on_view_and_its_corrections(page):
    session, window = page.session, page.window()
    session.go(Place("alignments", row=5))
    page.pair.corrector.judge((0, 2), "possible")
    before = drawn(page)
    window.commands.swap.trigger()
    settle()
    page = window.pages.currentWidget()
    assert page.row == 5 and drawn(page) == {pair[::-1] for pair in before}
    window.commands.undo.trigger()
    settle()
    assert drawn(window.pages.currentWidget()) == before


def test_work_that_no_longer_fits_is_shown_listed_and_dismissed(page):
    session, window = page.session, page.window()
    session.edit("note", session.current.with_review(1, Review(note="<i>mine</i>")))
    session.edit("deleting", editing.delete_pair(session.current, 1))
    page.pair.corrector.judge((0, 0), "sure")
    retype("Wholly otherwise")
    assert "no longer there" in page.pair.flags.label.text()
    press(page.hint.list_flags)
    listed = window.pages.currentWidget().project.flagged
    assert cells(listed.table, 0, 1) == [("1", "link"), ("", "note: <i>mine</i>")]
    listed.table.copy()
    assert QApplication.clipboard().text().startswith("1\tlink\t")
    press(listed.open)
    assert window.pages.key == "alignments" and page.row == 0
    press(page.pair.flags.button)
    assert page.pair.flags.isHidden()
    window.commands.flagged.trigger()
    settle()
    press(listed.dismiss)
    assert not flags.flagged(session.current) and not cells(listed.table)
    window.commands.undo.trigger()
    settle()
    assert listed.isVisible() and len(cells(listed.table)) == 1


def test_a_slow_change_keeps_what_was_done_meanwhile(page):
    session = page.session
    slow, go_on = held_back(lambda p: editing.retokenise(p, ReadOptions(split_characters=True)))
    session.edit_slowly("splitting anew", "Splitting", slow)
    session.edit("retyping", editing.set_text(session.current, 0, "source", "我喝绿茶"))
    session.edit("note", session.current.with_review(1, Review(note="mine")))
    session.swap_sides()
    go_on.set()
    settle()
    assert session.current.text[0].source.tokens == tuple("我喝绿茶")
    assert session.current.review(1).note == "mine" and len(session.history.done) == 3
    assert not len(session.current.own_links.missing)


def test_a_run_that_began_before_an_edit_catches_up_with_it(page):
    session = page.session
    session.run()
    session.edit("inserting", editing.insert_pair(session.current, 0, "火车", "train"))
    settle()
    project = session.current
    assert len(project.runs) == 2 and project.text[0].target.text == "train"
    assert all(run.links.on(project.text).links_in(0) for run in project.runs)
    assert not project.outdates(project.grouping)
    outcome = page.window().pages.currentWidget().progress.outcome
    assert "1 pair changed or added" in outcome.behind.label.text()
    press(outcome.behind.button)
    assert outcome.behind.isHidden() and not session.current.behind(session.current.run)


def test_a_project_that_is_behind_catches_up_when_it_is_opened(window, sample_project):
    window.session.adopt(editing.insert_pair(sample_project, 0, "火车", "train"))
    wait_until(lambda: window.session.current.links_in(0))
    classes = show_page(window, "classes")
    assert classes.stale.isVisible()
    press(classes.stale.button)
    assert classes.stale.isHidden()


def test_a_pair_shows_its_document_metadata_and_layers(page):
    session, text, views = page.session, page.session.current.text, page.pair.views
    glosses = ["<g>"] * len(text[0].source.tokens)
    segment = text[0]._replace(metadata={"Speaker": "A & B"}, layers={("source", "gloss"): glosses})
    session.update(replace(session.current, text=text.replaced(0, 1, [segment])))
    views.tabs.setCurrentIndex(views.tabs.count() - 1)
    assert dict(cells(views.about.fields)).items() >= {
        ("Document", "conversation.tsv"),
        ("Speaker", "A & B"),
    }
    assert cells(views.about.layers)[0] == ("source", segment.source.tokens[0], "<g>")


def test_the_text_is_searched_and_mended_before_any_run(page):
    session, window = page.session, page.window()
    session.update(session.current.without_run(session.current.run.key))
    for tab in range(page.pair.views.tabs.count()):
        page.pair.views.tabs.setCurrentIndex(tab)
        settle()
    retype("A unicorn train")
    enter(page.pairs.search, "unicorn")
    assert page.pairs.table.shown_rows().tolist() == [0] and not drawn(page)
    press(page.pair.notice.button)
    assert ("火车", "train") in drawn(show_page(window, "alignments"))


def test_classes_claim_no_held_out_perplexity_once_rows_have_shifted(opened):
    session = opened.session
    assert "held out" in show_page(opened, "classes").summary.text()
    session.edit("deleting", editing.delete_pair(session.current, 0))
    settle()
    summary = opened.pages.currentWidget().summary.text()
    assert "in training" in summary and "held out" not in summary


def test_a_long_sentence_is_cut_between_its_lines(page):
    page.pair.editor.retype("target", "a rather long sentence " * 40)
    settle()
    field = page.pair.texts["target"]
    lines = field.document().firstBlock().layout()
    assert field.viewport().height() == pytest.approx(lines.lineAt(2).y(), abs=2)


def test_the_editing_keys_do_nothing_before_there_is_a_text(window):
    window.session.go(Place("alignments"))
    settle()
    window.pages.page("alignments").empty.findChild(QAbstractButton).setFocus()
    for which in Key.Key_J, Key.Key_D, Key.Key_T:
        key(which, CTRL | SHIFT)
    assert window.session.project is None
    assert not window.findChild(EditDialog)
