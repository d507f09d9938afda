"""Help for the page on view, beside it."""

from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextTable, QTextTableCell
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
        self.document().setIndentWidth(16)
        self.hide()

    def explain(self, page: str) -> None:
        self.setMarkdown((RESOURCES / "help" / f"{page}.md").read_text(encoding="utf-8"))
        self._space_out()

    def _space_out(self) -> None:
        """Markdown is not reached by style sheets, so its blocks are dressed one by one."""
        cursor = QTextCursor(self.document())
        for number in range(self.document().blockCount()):
            cursor.setPosition(self.document().findBlockByNumber(number).position())
            block = cursor.blockFormat()
            if table := cursor.currentTable():
                _dress(table, table.cellAt(cursor))
            else:
                block.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
                block.setTopMargin(18 if block.headingLevel() and number else 0)
                block.setBottomMargin(4 if block.headingLevel() or cursor.currentList() else 8)
                cursor.setBlockFormat(block)


def _dress(table: QTextTable, cell: QTextTableCell) -> None:
    look = table.format()
    look.setBorder(0)
    look.setBorderCollapse(False)
    look.setCellSpacing(0)
    look.setCellPadding(3)
    look.setBottomMargin(8)
    table.setFormat(look)
    spacing = cell.format().toTableCellFormat()
    spacing.setRightPadding(12)
    cell.setFormat(spacing)
