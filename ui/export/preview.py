"""How an export begins: as a table if it is one, or else as its text."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from wordweft.ui.widgets.table import Table
from wordweft.ui.widgets.table_model import Column

WIDEST_COLUMN = 220


class PreviewPane(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.table = Table("Preview")
        self.addWidget(self.text)
        self.addWidget(self.table)

    def show_text(self, text: str, placeholder: str = "") -> None:
        self.text.setPlainText(text)
        self.text.setPlaceholderText(placeholder)
        self.setCurrentWidget(self.text)

    def show_cells(self, text: str) -> None:
        """Tab-separated, under a line of headings. A long line may have been cut short."""
        titles, *rows = (line.split("\t") for line in text.rstrip("\n").split("\n"))

        def column(place: int, title: str) -> Column:
            cells = [row[place] if place < len(row) else "…" for row in rows]
            widest = max(map(self.fontMetrics().horizontalAdvance, [title, *cells]))
            return Column(title, cells.__getitem__, width=min(widest + 24, WIDEST_COLUMN))

        self.table.set_table([column(*each) for each in enumerate(titles)], len(rows))
        self.setCurrentWidget(self.table)
