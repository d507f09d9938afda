import pytest

import wordweft
from tests.ui.driving import cells, choose, enter, press, settle, show_page, with_links
from wordweft.app.sample import SAMPLE
from wordweft.ui import files
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.registry import PAGES

PAIRS = [("ice cream", "冰淇淋"), ("post office", "邮局"), ("New York", "纽约")] * 3


def panel_on(window, project):
    window.session.adopt(project)
    return show_page(window, "import").project


def test_joins_are_accepted_dismissed_and_undone(window):
    project = with_links(wordweft.from_pairs(PAIRS), [[(0, 0), (1, 0)]] * 9)
    panel, session = panel_on(window, project), window.session
    panel.setCurrentWidget(joins := panel.joins)
    settle()
    assert cells(joins.table)[0] == ("source", "New + York", "纽约", "3", "3", "[New York]")
    press(joins.dismiss)
    assert cells(joins.table, 1) == [("ice + cream",), ("post + office",)]
    joins.table.selectAll()
    press(joins.join)
    assert session.current.corpus.source.lengths[:3].tolist() == [1, 1, 2]
    assert cells(joins.table) == []
    for left in 2, 3:
        session.undo()
        settle()
        assert len(cells(joins.table)) == left
    assert joins.isVisible()
    choose(joins.side, "target")
    assert cells(joins.table) == [] and not joins.join.isEnabled()


def test_tabs_with_nothing_to_list_stay_away_unless_asked_for(window):
    project = wordweft.from_pairs(PAIRS)
    panel = panel_on(window, project)

    def shown():
        return [panel.tabText(n) for n in range(2, panel.count()) if panel.isTabVisible(n)]

    assert shown() == []
    press(window.commands.flagged)
    assert shown() == ["Flagged work"] and panel.flagged.isVisible()
    panel.setCurrentIndex(0)
    window.session.update(with_links(project, [[(0, 0)]] * 9))
    settle()
    assert shown() == ["Suggested joins"]


def test_a_word_list_and_a_dictionary_come_and_go(window, user, tmp_path):
    (tmp_path / "w.txt").write_text("New York\n", encoding="utf-8")
    (tmp_path / "d.tsv").write_text("machine learning\t机器学习\n", encoding="utf-8")
    user.files = [tmp_path / "w.txt", tmp_path / "d.tsv"]
    panel = panel_on(window, wordweft.from_pairs([("New York", "机器学习")]))

    def sizes():
        return [len(side.tokens) for side in window.session.current.text.wording(0)]

    press(panel.unfold)
    press(panel.word_list.add)
    assert (sizes(), panel.word_list.label.text()) == ([1, 2], "Word list: 1 word")
    press(panel.word_list.remove)
    assert sizes() == [2, 2]
    window.session.undo()
    dictionary = show_page(window, "training").forecast.dictionary
    press(dictionary.add)
    assert sizes() == [1, 1] and window.session.current.dictionary
    press(dictionary.remove)
    assert sizes() == [1, 2] and not window.session.current.dictionary
    show_page(window, "alignments")
    window.session.undo()
    assert sizes() == [1, 1] and window.session.current.dictionary
    assert window.pages.key == "training"


def test_older_chinese_cuts_can_be_left(window):
    panel = panel_on(window, wordweft.from_pairs([("library", "图书馆")], icu_chinese=True))
    assert panel.form.splitting.key == "icu" and not panel.split.isEnabled()
    press(panel.unfold)
    choose(panel.form.splitting, "words")
    press(panel.split)
    assert window.session.current.corpus.target.words == ("图书馆",)
    assert "icu" not in panel.form.splitting.keys


@pytest.fixture
def halves(window, tmp_path):
    """Two files, of which the first is open on the Corpus page."""
    corpus, paths = wordweft.read(SAMPLE).corpus, [tmp_path / "one.txt", tmp_path / "two.txt"]
    for path, side in zip(paths, corpus.sides[::-1], strict=True):
        path.write_text("\n".join(map(side.text, range(80))), encoding="utf-8")
    files.open_paths(window, window.session, paths[:1])
    settle()
    return paths


def test_the_translation_can_be_opened_next(window, user, halves):
    page, user.files = window.pages.currentWidget(), halves[1:]
    press(page.banner.button)
    press(page.keep)
    assert window.session.current.text.two_sided.all()


@pytest.mark.parametrize("swap", [False, True])
def test_one_language_is_clustered_shown_exported_and_kept(window, user, halves, tmp_path, swap):
    session, page, failures = window.session, window.pages.currentWidget(), []
    session.failed.connect(failures.append)
    page.form.swap.setChecked(swap)
    settle()
    assert "groups its words into classes" in page.banner.label.text()
    press(page.run_button)
    assert session.current.run.model is None and session.current.grouping
    pages = {key: show_page(window, key) for key in PAGES}
    steps = {key: step.text for key, each in pages.items() if (step := each.next_step())}
    assert steps.keys() == {"templates", "tables"}
    assert all("need a translation" in text for text in steps.values())
    assert cells(show_page(window, "classes").paired.table)

    methods = show_page(window, "compare").methods
    enter(methods.sizes, "5")
    assert cells(methods.table) and not methods.banner.isVisible()
    dialog, user.files = ExportDialog(window, session), [tmp_path / "classes.tsv"]
    dialog.open()
    settle()
    assert dialog.format.key == "classes" and not dialog.banner.isVisible()
    dialog.reject()

    user.files = [tmp_path / "p.weft"]
    files.save_as(window, session)
    settle()
    files.open_project(window, session, tmp_path / "p.weft")
    settle()
    press(show_page(window, "training").bar.run)
    assert len(session.current.run.groupings) == 2
    assert failures == []
