"""Help for the page on view, beside it."""

from PySide6.QtWidgets import QTextBrowser

from wordweft.ui.theme import RESOURCES


class HelpPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("help")
        self.setAccessibleName("Help on this page")
        self.setOpenLinks(False)
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 48)
        self.document().setDocumentMargin(14)
        self.hide()

    def explain(self, page: str) -> None:
        self.setMarkdown((RESOURCES / "help" / f"{page}.md").read_text(encoding="utf-8"))
