import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from tests.core.formats.glossed import TOOLBOX
from tests.ui.driving import cells, choose, click, settle, show_page
from wordweft.app.project.reviews import Review


@pytest.fixture
def drop(window, tmp_path):
    """Drop files with these contents on the window, and give the Corpus page."""

    def drop(**contents):
        paths = [tmp_path / name.replace("_", ".") for name in contents]
        for path, content in zip(paths, contents.values(), strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *how))
        settle()
        return window.pages.currentWidget()

    return drop


def first_pair(page):
    model = page.preview.pairs.model()
    return [model.index(0, model.columnCount() - n).data() for n in (2, 1)]


def test_the_preview_follows_each_choice(drop):
    page = drop(c_csv="id;English;French;Chinese\n1;ta'u, dog;le chien;小狗\n")
    assert not page.run_button.isEnabled()
    choose(page.form.target, "French")
    assert first_pair(page) == ["ta'u , dog", "le chien"]
    choose(page.form.target, "Chinese")
    choose(page.form.splitting, "characters")
    click(page.form.advanced.toggle)
    QTest.keyClicks(page.form.word_characters, ",")
    page.form.swap.click()
    settle()
    assert first_pair(page) == ["小 狗", "ta'u, dog"]


def test_each_file_has_its_own_encoding(drop):
    page = drop(a_txt="café\n", b_txt="да\n".encode("koi8-r"))
    choose(page.form.encodings[1], "koi8-r")
    assert first_pair(page) == ["café", "да"]


def test_three_languages_ask_for_a_choice(drop):
    units = "".join(
        f'<tuv xml:lang="{name}"><seg>{name}x</seg></tuv>' for name in ("en", "fr", "sv")
    )
    page = drop(c_tmx=f'<tmx><header srclang="en"/><body><tu>{units}</tu></body></tmx>')
    assert "--" not in page.banner.label.text()
    assert not page.run_button.isEnabled()
    choose(page.form.target, "sv")
    assert first_pair(page) == ["enx", "svx"]


def test_a_lone_file_offers_to_add_its_translation(drop, user, tmp_path):
    page = drop(a_txt="one\ntwo\n")
    (tmp_path / "b.txt").write_bytes(b"un\ndeux\n")
    user.files.append(tmp_path / "b.txt")
    click(page.banner.button)
    settle()
    assert first_pair(page) == ["one", "un"]


def test_a_new_import_starts_at_the_top(drop):
    page = drop(a_txt="one\n" * 300, b_txt="un\n" * 300)
    page.preview.pairs.select_row(250)
    assert page.preview.pairs.rowAt(0) > 200
    drop(c_txt="two\n" * 300, d_txt="deux\n" * 300)
    assert page.preview.pairs.rowAt(0) == 0


def test_unequal_files_stand_side_by_side_and_cannot_be_run(drop):
    page = drop(a_txt="one\ntwo\nthree\n", b_txt="un\ntrois\n")
    model = page.preview.pairs.model()
    shown = [[model.index(row, column).data() for column in (1, 2)] for row in range(3)]
    assert shown == [["one", "un"], ["two", "trois"], ["three", ""]]
    assert "3 lines" in page.banner.label.text()
    assert not page.run_button.isEnabled()


def test_a_notice_leads_to_each_of_its_pairs(drop):
    page = drop(a_txt="a\n\nc\n\ne\n", b_txt="v\nw\nx\ny\nz\n")
    notices, visited = page.preview.notices, []
    for _ in range(3):
        at = notices.visualItemRect(notices.item(0)).center()
        QTest.mouseClick(notices.viewport(), Qt.MouseButton.LeftButton, pos=at)
        visited.append(page.preview.pairs.current_row())
    assert visited == [1, 3, 1]


def test_reading_other_files_never_touches_the_open_projects_work(opened, drop, user):
    session = opened.session
    session.edit("note", session.current.with_review(0, Review(note="mine")))
    before, page = session.current, drop(c_tsv="one\tun\ntwo\tdeux\n")
    user.answers.append("Cancel")
    click(page.run_button)
    settle()
    assert session.current is before
    click(page.banner.button)
    assert cells(page.project.preview.pairs, 1)[0][0].startswith("我")


def test_tiers_and_morphemes_are_chosen_and_can_change_later(drop, window):
    page = drop(d_txt=TOOLBOX)
    form = page.form
    assert first_pair(page) == ["Kúrani mbéle , asóo .", "The dogs ran off , she saw ."]
    choose(form.target, "\\ftf")
    assert form.gloss_tier.key == "\\gf"
    choose(form.gloss_tier, "\\ge")
    form.morphemes.click()
    settle()
    assert first_pair(page)[0] == "kúra -ni mbéle , a- sóo ."
    click(page.keep)
    assert window.session.current.text[0].layers["source", "gloss"][:2] == ["dog", "PL"]
    panel = show_page(window, "import").project
    panel.form.morphemes.click()
    panel.split.click()
    settle()
    assert window.session.current.text[0].layers["source", "gloss"][0] == "dog-PL"


def test_unusual_markers_ask_for_tiers(drop):
    page = drop(d_txt="\\nr 1\n\\aa kurani\n\\bb kura -ni\n\\dd Dogs\n")
    assert not page.run_button.isEnabled()
    choose(page.form.morpheme_tier, "\\bb")
    choose(page.form.source, "\\aa")
    choose(page.form.target, "\\dd")
    page.form.morphemes.click()
    settle()
    assert first_pair(page) == ["kura -ni", "Dogs"]
