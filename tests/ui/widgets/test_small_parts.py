import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QSpinBox

from wordweft.ui import theme
from wordweft.ui.icons import icon
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.empty import EmptyState
from wordweft.ui.widgets.form import Advanced
from wordweft.ui.widgets.labels import body, heading, muted, tooltip
from wordweft.ui.widgets.search import SearchField

MARKUP = "<b>bold</b> &amp; <img src=x>"


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_enough_contrast(colours):
    for ink in colours.text, colours.muted, colours.accent:
        assert min(contrast(ink, paper) for paper in (colours.base, colours.window)) >= 4.5
    assert contrast(colours.on_accent, colours.accent) >= 4.5
    patches = [colours.selection, colours.highlight, *map(colours.of_class, range(100))]
    assert min(contrast(colours.text, patch) for patch in patches) >= 4.5


def test_palette_and_icons_follow_the_scheme(qapp):
    stop = icon("stop")
    for scheme, colours in ("dark", theme.DARK), ("light", theme.LIGHT):
        theme.apply_theme(qapp, scheme)
        assert theme.colours() is colours
        assert qapp.palette().window().color() == colours.window
        assert stop.pixmap(96).toImage().pixelColor(48, 24) == colours.text


def test_every_icon_draws_something(qapp):
    names = [path.stem for path in (theme.RESOURCES / "icons").glob("*.svg")]
    assert "alignments" in names
    for name in names:
        image = icon(name).pixmap(24).toImage()
        assert any(image.pixelColor(x, y).alpha() for x in range(24) for y in range(24)), name


def test_markup_stays_text(qapp):
    assert {make(MARKUP).textFormat() for make in (body, muted, heading)} == {Qt.PlainText}
    document = QTextDocument()
    document.setHtml(tooltip(MARKUP))
    assert document.toPlainText() == MARKUP


def test_banner_offers_its_cure_and_can_be_dismissed(qtbot):
    qtbot.addWidget(banner := Banner())
    cured = []
    banner.show_message("No tab on line 4.", "error", "Use commas", lambda: cured.append(True))
    assert banner.isVisible()
    banner.button.click()
    assert cured and banner.isHidden()
    banner.show_message("Two rows are empty.", "notice")
    assert banner.button.isHidden()
    banner.close_button.click()
    assert banner.isHidden()


def test_empty_state_has_its_button(qtbot):
    qtbot.addWidget(empty := EmptyState("Nothing yet.", "Run", "run"))
    with qtbot.waitSignal(empty.clicked):
        empty.button.click()
    empty.set_text("Running.")
    assert empty.button.isHidden()


def test_advanced_unfolds_to_named_fields(qtbot):
    qtbot.addWidget(advanced := Advanced())
    advanced.form.add_row("&Classes", field := QSpinBox(), "How many groups to make.")
    advanced.show()
    assert not field.isVisible()
    qtbot.keyClick(advanced.toggle, Qt.Key_Space)
    assert field.isVisible()
    assert field.accessibleName() == "Classes"


def test_search_waits_for_a_pause(qtbot):
    qtbot.addWidget(field := SearchField())
    searches = []
    field.searched.connect(searches.append)
    with qtbot.waitSignal(field.searched):
        qtbot.keyClicks(field, "take ")
    qtbot.keyClick(field, Qt.Key_Escape)
    assert searches == ["take", ""]
