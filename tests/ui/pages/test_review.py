"""The review of the pairing, and the offers to pair that lead to it."""

import random
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

import wordweft
from tests.app.text.test_pairing import initials
from tests.ui.driving import cells, choose, click, hit, press, settle, show_page
from wordweft.app.sample import SAMPLE
from wordweft.app.workflows.editing import restructured
from wordweft.core.sentences import pairing
from wordweft.core.text.beads import with_pairing
from wordweft.ui import files

Key, Modifier = Qt.Key, Qt.KeyboardModifier
PAIRS = [
    ("Anna came.", "Anna kam.", "0.99"),
    ("Bert left. Carl sang.", "Bert ging.", "0.40"),
    ("Dora slept.", "Carl sang. Dora schlief.", "0.50"),
    ("Emil ran.", "Emil lief.", "0.99"),
    ("Fred ate.", "Fred aß.", "0.60"),
]
ROWS = [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()[1:]]


def reviewing(window, project):
    window.session.adopt(project)
    window.commands.review.trigger()
    settle()
    return window.pages.currentWidget().project.review


@pytest.fixture
def review(window):
    project = wordweft.from_pairs([pair[:2] for pair in PAIRS])
    rows = [with_pairing(project.text[n], pair[2]) for n, pair in enumerate(PAIRS)]
    return reviewing(window, restructured(project, project.text.replaced(0, 5, rows), []))


@pytest.fixture
def open_lines(window, tmp_path):
    def opened(source, target, document=None):
        paths = [tmp_path / f"{len(source)}.{name}" for name in ("zh", "en")]
        for path, lines in zip(paths, (source, target), strict=True):
            path.write_text("\n".join(lines), encoding="utf-8")
        files.open_paths(window, window.session, paths, document)
        settle()
        return window.pages.currentWidget()

    return opened


def test_a_key_goes_round_the_doubtful_places(review):
    visited = [review.row]
    for modifier in [Modifier.NoModifier] * 3 + [Modifier.ShiftModifier]:
        hit(Key.Key_N, modifier)
        visited.append(review.row)
    assert visited == [1, 2, 4, 1, 4] and review.left.text() == "3 doubtful"


def test_mending_by_keyboard_is_undone_in_sight(window, review):
    session, before = window.session, initials(window.session.current)
    hit(Key.Key_Right)
    hit(Key.Key_Down, Modifier.ControlModifier)
    assert initials(session.current) == "A|A BC|BC! D|D? E|E F|F?"
    hit(Key.Key_S)
    click(window.findChild(QDialog).confirm)
    window.activateWindow()
    settle()
    assert initials(session.current) == "A|A B|B! C|C! D|D? E|E F|F?"
    for key in Key.Key_N, Key.Key_Return, Key.Key_O, Key.Key_M, Key.Key_F:
        hit(key)
    assert initials(session.current) == "A|A B|B! C|C! D|D! E|E F|F?"
    assert review.left.text() == "1 doubtful" and len(session.history.done) == 6
    for _ in range(6):
        hit(Key.Key_Z, Modifier.ControlModifier)
    assert initials(session.current) == before and review.isVisible() and review.row == 1


def test_a_missed_sentence_is_split_at_any_word(window, review):
    hit(Key.Key_Home)
    hit(Key.Key_S)
    dialog = window.findChild(QDialog)
    assert dialog.any_word.isChecked()
    click(dialog.confirm)
    assert initials(window.session.current).startswith("A|A! c|k! ")


def test_a_refused_edit_says_why(window, review):
    hit(Key.Key_End)
    hit(Key.Key_M)
    assert "last pair" in window.banner.label.text() and not window.session.history.done


def test_the_links_are_a_key_away_and_back_returns(window, review):
    hit(Key.Key_C, Modifier.ControlModifier)
    assert QApplication.clipboard().text() == "Bert left. Carl sang.\tBert ging."
    hit(Key.Key_L)
    page = window.pages.currentWidget()
    assert (page.key, page.row) == ("alignments", 1)
    window.commands.back.trigger()
    assert review.isVisible() and review.row == 1


def test_only_the_pairs_on_view_are_laid_out(window):
    view = reviewing(window, wordweft.from_pairs([("Anna came. " * 30, "Anna kam.")] * 3000)).view
    hit(Key.Key_End)
    view.verticalScrollBar().setValue(1500)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(200, 100))
    assert view.at.row == 1500 and view.at.sentence > 0
    assert view._row.cache_info().misses < 20


def test_unequal_files_are_paired_with_one_click(window, open_lines):
    source, target = map(list, zip(*ROWS[:200], strict=True))
    target[100:102] = [" ".join(target[100:102])]
    page = open_lines(source, target)
    assert abs(page.preview.pairs.current_row() - 100) < 10 and not page.run_button.isEnabled()
    press(page.banner.button)
    assert page.form.pairing.key == "running"
    assert cells(page.preview.pairs, 2)[-1][0].startswith(target[-1].split()[0])
    choose(page.form.pairing, "lines")
    press(page.keep)
    assert page.project.review.isVisible()
    assert window.session.current.documents[0].options.sentence_per_line


def pairs(project):
    return [[side.text for side in project.text.wording(row)] for row in range(len(project.text))]


def drifting():
    """Lines of unlike lengths, of which the target lacks one."""
    cuts = [0, *sorted(random.Random(0).sample(range(1, 300), 170))]
    source, target = (
        [" ".join(row[side] for row in ROWS[a:b]) for a, b in pairwise(cuts)] for side in (0, 1)
    )
    return source[:-1], [*target[:40], *target[41:]]


def test_so_are_files_that_drift_apart_when_they_are_added(window, open_lines):
    window.session.adopt(wordweft.from_pairs([("你好。", "Hello.")]))
    page = open_lines(*drifting(), document="")
    assert "out of step" in page.banner.label.text()
    press(page.banner.button)
    press(page.confirm)
    assert ROWS[150] in pairs(window.session.current)


def test_and_those_that_were_opened_as_they_are(window, open_lines):
    press(open_lines(*drifting()).keep)
    panel = show_page(window, "import").project
    press(panel.cure.button)
    project = window.session.current
    assert panel.review.isVisible() and not any(n.needs_pairing for n in project.reading_notices())
    assert ROWS[150] in pairs(project)
    window.commands.undo.trigger()
    assert len(window.session.current.text) == 169


def test_unrelated_texts_can_be_paired_anyway(window, open_lines, monkeypatch):
    def unrelated(*given, pair=pairing.pair):
        return [each._replace(is_translation=False) for each in (yield from pair(*given))]

    monkeypatch.setattr(pairing, "pair", unrelated)
    page = open_lines([row[0] for row in ROWS[:30]], [row[1] for row in ROWS[100:120]])
    press(page.banner.button)
    assert "do not seem" in page.banner.label.text() and not page.run_button.isEnabled()
    press(page.banner.button)
    assert page.run_button.isEnabled() and page.form.options().pair_anyway
