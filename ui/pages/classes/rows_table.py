"""A table with a row for each class, and its partners beside it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication

from wordweft.app.views.classes.order import clearest_first
from wordweft.app.views.classes.outline import Outline
from wordweft.app.views.classes.rows import Rows
from wordweft.ui.pages.classes.cells import LINES, ClassDelegate, Partners, PartnersDelegate
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column


class RowsTable(TableView):
    """A row's number is its class's."""

    row_opened = Signal(int)  # by a whole click, or by the keyboard

    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__(name, empty_text)
        self.verticalHeader().setDefaultSectionSize(LINES * (self.fontMetrics().height() + 4) + 8)
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        for signal in self.row_changed, self.row_activated, self.clicked:
            signal.connect(self._open_current)

    def show_rows(self, rows: Rows, columns: Sequence[Column]) -> None:
        """What is scrolled to, and the current row, stay."""
        current, scrolled = self.current_row(), self.verticalScrollBar().value()
        self.set_table(columns, rows.numbers if rows.found else clearest_first(rows.own))
        self.select_quietly(current)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _open_current(self) -> None:
        """Not while the mouse is down: the rows would shift under it."""
        held = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if not held and (row := self.current_row()) is not None:
            self.row_opened.emit(row)


def own_column(rows: Rows, title: str, help_text: str) -> Column:
    return Column(
        title,
        rows.glimpse,
        help=help_text,
        sort_key=np.arange(len(rows.own.sizes)),
        delegate=ClassDelegate,
    )


def partners_column(
    rows: Rows, title: str, help_text: str, outline: Outline | None = None
) -> Column:
    partners = (outline or rows).partners
    return Column(
        title,
        lambda number: Partners(partners(number)),
        help=help_text,
        tooltip=lambda number: "\n".join(glimpse.brief for glimpse in partners(number)),
        sort_key=lambda: rows.own.shares.max(axis=1, initial=0),
        delegate=PartnersDelegate,
    )


def size_column(rows: Rows) -> Column:
    sizes = rows.own.sizes
    return Column("Size", sizes.__getitem__, ",", "How many words it has", sort_key=sizes)
