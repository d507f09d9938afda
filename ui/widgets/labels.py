"""Labels and tooltips in which text stays text, whatever markup it holds."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel


def body(text: str = "", wrap: bool = True) -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return label


def muted(text: str = "", wrap: bool = True) -> QLabel:
    label = body(text, wrap)
    label.setProperty("muted", True)
    return label


def heading(text: str = "", scale: float = 1.5) -> QLabel:
    """A page's title, or at another `scale` of the body text."""
    label = body(text, wrap=False)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold)
    label.setFont(font)
    return label


def subheading(text: str = "") -> QLabel:
    return heading(text, 1.1)


def tooltip(text: str) -> str:
    """`text` made safe for setToolTip, which would read anything like a tag as markup."""
    longest = max(map(len, text.splitlines()), default=0)
    spacing = "pre-wrap" if longest > 60 else "pre"
    return f'<p style="white-space:{spacing}">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """`text` made safe for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")
