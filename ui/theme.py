"""The look of the window: named colours, and the palette and style sheet made from them."""

from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Final, Literal

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from wordweft import resources

Scheme = Literal["system", "light", "dark"]
RESOURCES: Final = Path(resources.__file__).parent


@dataclass(frozen=True, eq=False)
class Colours:
    dark: bool
    window: QColor
    sidebar: QColor
    base: QColor  # behind tables and figures
    hover: QColor
    grid: QColor
    border: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    right: QColor
    wrong: QColor
    missed: QColor
    series: tuple[QColor, ...]  # hues that colour-blind readers can tell apart

    def tint(self, colour: QColor, strength: float) -> QColor:
        """An opaque colour that far from the background towards `colour`."""
        start, end = self.base, colour
        return QColor.fromRgbF(
            start.redF() + (end.redF() - start.redF()) * strength,
            start.greenF() + (end.greenF() - start.greenF()) * strength,
            start.blueF() + (end.blueF() - start.blueF()) * strength,
        )

    @property
    def selection(self) -> QColor:
        return self.tint(self.accent, 0.26 if self.dark else 0.15)

    @property
    def highlight(self) -> QColor:
        """A marker pen's stroke behind text."""
        return self.tint(self.missed if self.dark else QColor("#ffc933"), 0.4)

    def of_class(self, number: int) -> QColor:
        """A background for a class's words. The golden angle keeps near numbers far apart."""
        hue = (0.6 + number * 0.381966) % 1
        strength = (0.2, 0.33)[number % 2]
        return self.tint(QColor.fromHslF(hue, 0.7, 0.52), strength)


def _series(names: str) -> tuple[QColor, ...]:
    return tuple(map(QColor, names.split()))


LIGHT: Final = Colours(
    dark=False,
    window=QColor("#f7f8fa"),
    sidebar=QColor("#eceff4"),
    base=QColor("#ffffff"),
    hover=QColor("#e6e9f0"),
    grid=QColor("#e8ebf0"),
    border=QColor("#d0d5df"),
    text=QColor("#1d2330"),
    muted=QColor("#5e6779"),
    accent=QColor("#2f5fd0"),
    on_accent=QColor("#ffffff"),
    right=QColor("#00806a"),
    wrong=QColor("#c8431a"),
    missed=QColor("#a06d00"),
    series=_series("#2f5fd0 #d55e00 #009e73 #b8589a #3d9fd6 #b88600 #555b68"),
)
DARK: Final = Colours(
    dark=True,
    window=QColor("#1f2229"),
    sidebar=QColor("#181a20"),
    base=QColor("#262a33"),
    hover=QColor("#333845"),
    grid=QColor("#343946"),
    border=QColor("#444b5a"),
    text=QColor("#e7eaf0"),
    muted=QColor("#a0a8b8"),
    accent=QColor("#7da4ff"),
    on_accent=QColor("#10192e"),
    right=QColor("#45cfae"),
    wrong=QColor("#ff8a66"),
    missed=QColor("#e8c04f"),
    series=_series("#7da4ff #ff9950 #45cfae #e596c9 #8fdcf5 #e8d25a #b4bac7"),
)
PAPER: Final = LIGHT  # saved figures are on white, whatever the theme

_current = LIGHT


def colours() -> Colours:
    """The colours in force. Ask when painting: the theme can change at any time."""
    return _current


def apply_theme(app: QApplication, scheme: Scheme = "system") -> None:
    """Dress the application. With "system" it follows the desktop from then on."""
    hints = app.styleHints()
    if app.property("scheme") is None:
        app.setStyle("Fusion")
        QDir.addSearchPath("icons", str(RESOURCES / "icons"))
        hints.colorSchemeChanged.connect(lambda: _dress(app))
    app.setProperty("scheme", scheme)
    # This colours the title bar too, but some platforms ignore it.
    asked = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints.setColorScheme(asked.get(scheme, Qt.ColorScheme.Unknown))
    _dress(app)


def _dress(app: QApplication) -> None:
    global _current
    scheme = app.property("scheme")
    desktop_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if scheme == "dark" or (scheme == "system" and desktop_is_dark) else LIGHT
    sheet = _style_sheet(_current)
    if sheet != app.styleSheet():
        app.setPalette(_palette(_current))
        app.setStyleSheet(sheet)


def _palette(theme: Colours) -> QPalette:
    palette = QPalette(theme.base, theme.window)
    role = QPalette.ColorRole
    texts = role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText
    for colour, roles in (
        (theme.text, texts),
        (theme.base, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.border, (role.Mid, role.Dark)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.selection, (role.Highlight,)),
        (theme.accent, (role.Accent, role.Link, role.LinkVisited)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.tint(theme.muted, 0.6))
    return palette


def _style_sheet(theme: Colours) -> str:
    named = {name: value for name, value in vars(theme).items() if isinstance(value, QColor)}
    named |= {
        "selection": theme.selection,
        "disabled": theme.tint(theme.muted, 0.6),
        "accent_hover": theme.accent.lighter(110),
        "accent_pressed": theme.accent.darker(112),
    }
    for kind, colour in ("error", theme.wrong), ("notice", theme.missed), ("info", theme.accent):
        named |= {kind: theme.tint(colour, 0.1), f"{kind}_edge": theme.tint(colour, 0.4)}
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    return sheet.substitute({name: colour.name() for name, colour in named.items()})


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "wordweft.svg"))
