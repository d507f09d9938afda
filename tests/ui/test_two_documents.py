"""From a text and its translation, as a word processor saves them, to word links and TMX."""

import zipfile
from html import escape
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication, QDialog

from tests.ui.driving import cells, enter, hit, press, settle, show_page
from tests.ui.test_whole_job import export
from wordweft.app.sample import SAMPLE
from wordweft.ui import files

Key = Qt.Key
ROWS = [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()[1:301]]
# An aside with no stop before it: no splitter finds it, so its pair is sure to be wrong.
WRONG, ASIDE = 20, "(so the translator thinks)."
CHINESE_FONT = "Noto Sans CJK SC"


def paragraphs(sentences, size, gap):
    return [gap.join(sentences[at : at + size]) for at in range(0, len(sentences), size)]


def write_docx(path, texts):
    body = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in texts)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        package.writestr("word/document.xml", document)


def write_pdf(path, texts):
    if not QFontDatabase.hasFamily(CHINESE_FONT):
        pytest.skip("needs the Noto CJK fonts")
    document = QTextDocument()
    document.setDefaultFont(QFont(CHINESE_FONT, 11))
    document.setHtml("".join(f"<p>{escape(text)}</p>" for text in texts))
    document.print_(QPdfWriter(str(path)))


def test_two_folders_of_documents_become_one_corpus(window, tmp_path):
    folders = [tmp_path / "zh", tmp_path / "en"]
    for side, folder in enumerate(folders):
        folder.mkdir()
        for name, rows in ("one", ROWS[:150]), ("two", ROWS[150:]):
            write_docx(folder / f"{name}.docx", paragraphs([r[side] for r in rows], 4 + side, " "))
    files.open_paths(window, window.session, folders)
    settle()
    press(window.pages.currentWidget().run_button)
    project = window.session.current
    assert len(project.documents) == 2 and project.links_in(0)
    assert [side.text for side in project.text.wording(0)] == ROWS[0]


@pytest.mark.parametrize(("suffix", "write"), [(".docx", write_docx), (".pdf", write_pdf)])
def test_open_mend_run_look_up_and_export(window, user, tmp_path, suffix, write):
    chinese, english = map(list, zip(*ROWS, strict=True))
    english[WRONG] = f"{english[WRONG][:-1]} {ASIDE}"
    paths = [tmp_path / f"{name}{suffix}" for name in ("chinese", "english")]
    write(paths[0], paragraphs(chinese, 7, ""))
    write(paths[1], paragraphs(english, 5, " "))
    user.files.append(paths)
    press(show_page(window, "start").corpus.button)
    page = window.pages.currentWidget()
    assert page.form.pairing.key == "running"
    press(page.keep)

    view = page.project.review.view
    hit(Key.Key_Home)
    while not any(ASIDE in sentence.text for sentence in view.bead.sides[1]):
        assert view.at.row < 2 * WRONG
        hit(Key.Key_Down)
    hit(Key.Key_S)
    dialog = window.findChild(QDialog)
    hit(Key.Key_End)  # all the source stays in the first pair
    hit(Key.Key_Tab)
    hit(Key.Key_Home)
    while not QApplication.focusWidget().currentText().endswith("("):
        hit(Key.Key_Down)
    assert dialog.isAncestorOf(QApplication.focusWidget())
    hit(Key.Key_Return)
    window.activateWindow()
    settle()
    hit(Key.Key_P)
    assert [step.title for step in window.session.history.done] == [
        "splitting a pair",
        "pairing again",
    ]

    press(window.sidebar.run)
    lexicon = show_page(window, "lexicon")
    enter(lexicon.search, "tea")
    assert "茶" in cells(lexicon.result.ranking.table, 0)[1][0]

    export(window, user, "tmx", tmp_path / "both.tmx")
    units = ElementTree.parse(tmp_path / "both.tmx").iter("tu")
    pairs = [[seg.text or "" for seg in unit.iter("seg")] for unit in units]
    assert [ROWS[WRONG][0], ROWS[WRONG][1][:-1]] in pairs
    assert sum(row in pairs for row in ROWS) > 0.8 * len(ROWS)
