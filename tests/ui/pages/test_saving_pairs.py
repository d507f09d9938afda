"""What is saved of a pair has its links, even if it was retyped a moment ago."""

import pytest

from tests.ui.driving import settle, show_page
from wordweft.ui.pages.alignments.view_tabs import INTERLINEAR, MATRIX


@pytest.mark.parametrize(
    ("entry", "name", "tab"),
    [
        ("as PDF, SVG or PNG", "view.png", MATRIX),
        ("as PDF, SVG or PNG", "view.png", INTERLINEAR),
        ("numbered example", "example.png", MATRIX),
        ("a page with", "pairs.html", MATRIX),
    ],
)
def test_saving_waits_for_the_links(opened, user, tmp_path, entry, name, tab):
    page = show_page(opened, "alignments")
    page.pair.views.tabs.setCurrentIndex(tab)
    page.pair.editor.retype("target", "I would like to drink some tea.")
    assert opened.session.catching_up.task.running
    paths = tmp_path / f"early-{name}", tmp_path / f"late-{name}"
    for path in paths:
        user.files.append(path)
        page.save.menu().aboutToShow.emit()
        next(each for each in page.save.menu().actions() if entry in each.text()).trigger()
        settle()
    assert opened.session.current.links_in(page.row)
    assert paths[0].read_bytes() == paths[1].read_bytes()
