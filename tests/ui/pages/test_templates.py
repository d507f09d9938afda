from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import click, settle, show_page
from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.reviews import Review
from wordweft.ui.place import Place


@pytest.fixture
def page(opened):
    return show_page(opened, "templates")


def templates(page):
    return list(map(page.found.templates.template, range(len(page.found.templates))))


def test_a_count_is_its_phrase_pairs_and_theirs_are_their_sentences(opened, page):
    page.table.select_row(2)
    settle()
    panel, template = page.examples, templates(page)[2]
    assert panel.examples.counts.sum() == template.frequency
    rank = len(panel.examples) - 1
    panel.phrases.select_row(rank)
    shown = panel.sentences.shown_rows()
    pair, line = panel.examples.phrase_pair(rank), panel.examples.line(shown[0])
    assert len(shown) == pair.frequency
    assert tuple(line.tokens[n].lower() for n in line.positions) == pair.source
    panel.sentences.select_row(shown[0])
    QTest.keyClick(panel.sentences, Qt.Key.Key_Return)
    settle()
    assert (opened.pages.key, opened.pages.page("alignments").row) == ("alignments", line.row)
    opened.pages.back()
    settle()
    assert (page.table.current_row(), panel.phrases.current_row()) == (2, rank)


def test_filters_narrow_the_list_and_the_export(page, user, tmp_path):
    assert not any("." in template.target_example for template in templates(page))
    page.filters.punctuation.setChecked(True)
    settle()
    assert any("." in template.target_example for template in templates(page))
    page.filters.min_words.setValue(3)
    page.filters.min_count.setValue(3)
    QTest.keyClicks(page.filters.word, "the")
    QTest.keyClick(page.filters.word, Qt.Key.Key_Return)
    settle()
    found = templates(page)
    assert found
    assert all(t.frequency >= 3 and "the" in t.target_example for t in found)
    assert {max(len(t.source_classes), len(t.target_classes)) for t in found} <= {3, 4}
    user.files = [tmp_path / "t.tsv"]
    click(page.export)
    settle()
    assert len((tmp_path / "t.tsv").read_text(encoding="utf-8").splitlines()) == 1 + len(found)

    page.filters.min_count.setValue(100_000)
    settle()
    assert not page.export.isEnabled()
    assert not len(page.examples.phrases.shown_rows())


def test_a_class_leads_to_its_templates_and_back(opened, page):
    number = templates(page)[0].target_classes[0]
    opened.session.go(Place("templates", side="target", class_number=number))
    settle()
    assert templates(page)
    assert all(number in template.target_classes for template in templates(page))
    assert page.filters.with_class.currentText().startswith(f"Target {number + 2}:")
    menu = page.links.menu()
    menu.aboutToShow.emit()
    next(a for a in menu.actions() if a.text().startswith(f"Target class {number + 2}:")).trigger()
    settle()
    assert opened.pages.page("classes").members["target"].number == number


def test_it_follows_names_and_corrections(opened, page):
    session = opened.session
    page.table.select_row(1)
    settle()
    before, rows = templates(page)[1], page.examples.examples.rows.tolist()
    named = ClassEdits().named("source", before.source_classes[0], "my class")
    edits = session.current.edits.with_classes(session.current.grouping.key, named)
    session.edit(
        "two things",
        replace(session.current, edits=edits).with_review(rows[0], Review(approved=())),
    )
    settle()
    row = page.table.current_row()
    assert templates(page)[row][:4] == (*before[:3], before.frequency - rows.count(rows[0]))
    assert "my class" in page.table.model().index(row, 2).data()
