"""Chinese, Japanese and Korean share characters but draw them differently."""

from typing import Final

from PySide6.QtGui import QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from wordweft.app.views.han_forms import HanForms, han_forms
from wordweft.core.corpus.corpus import Corpus
from wordweft.ui.figures.text import forget_fonts

# Those of Linux, macOS and Windows.
FAMILIES: Final[dict[HanForms, tuple[str, ...]]] = {
    "simplified": ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei UI"),
    "traditional": ("Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei UI"),
    "japanese": ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI"),
    "korean": ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}


def suit_fonts_to(corpus: Corpus) -> None:
    """Qt would choose by the desktop's language, and draw Chinese in Japanese shapes."""
    forms, font = han_forms(corpus), QApplication.font()
    family = next(filter(QFontDatabase.hasFamily, FAMILIES[forms]), None) if forms else None
    if family and family not in font.families():
        font.setFamilies([QFontInfo(font).family(), family])
        QApplication.setFont(font)
        forget_fonts()
