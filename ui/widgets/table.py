"""The table that every page uses: it sorts, and copies into a spreadsheet."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import (
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QMenu, QTableView

from wordweft.core.tables.tsv import clipboard_text
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import add_action, new_menu
from wordweft.ui.widgets.delegates import TextDelegate
from wordweft.ui.widgets.progress import waiting
from wordweft.ui.widgets.table_model import Column, Index, TableModel

COPIED_AT_ONCE: Final = 2_000  # rows


class TableView(QTableView):
    """Signals and methods speak of rows by their number in the data, however they are sorted."""

    row_changed = Signal(int)  # the current row
    row_activated = Signal(int, int)  # row and column, by a double click or Enter
    menu_requested = Signal(int, int, QMenu)  # add entries for that row and column
    order_wanted = Signal(int)  # by that column, from a table that does not sort itself

    sorts_itself = True  # false where ordering the rows is work for a worker

    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__()
        self.empty_text = empty_text  # shown while there are no rows
        self._model = TableModel(self)
        self._delegates: dict[type[QAbstractItemDelegate], QAbstractItemDelegate] = {}
        self.setModel(self._model)
        self.setItemDelegate(TextDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self._set_up_header()
        self.doubleClicked.connect(self._activate)
        add_action(self, "Copy", "copy", self.copy, QKeySequence.StandardKey.Copy)
        add_action(self, "Copy with headings", "copy", lambda: self.copy(headings=True))

    def _set_up_header(self) -> None:
        header = self.horizontalHeader()
        # To paint itself, a header would otherwise test each selected row: seconds, with millions.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setHighlightSections(False)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(*self._model.sorting)
        header.sortIndicatorChanged.connect(self.sort_by)

    def set_table(self, columns: Sequence[Column], rows: ArrayLike) -> None:
        """`rows` is how many there are, or the numbers of those to show."""
        self._model.set_table(columns, rows)
        self._show_sorting()
        for place, column in enumerate(columns):
            if column.delegate and column.delegate not in self._delegates:
                self._delegates[column.delegate] = column.delegate(self)
            drawer = self._delegates[column.delegate] if column.delegate else self.itemDelegate()
            self.setItemDelegateForColumn(place, drawer)
            self._size_column(place, column)

    def set_rows(self, rows: ArrayLike) -> None:
        """Show other rows of the same data. The current row stays, if it is among them."""
        current = self.current_row()
        self._model.set_table(self._model.columns, rows)
        self._show_sorting()
        self.select_quietly(current)

    def select_quietly(self, row: int | None) -> None:
        if row is not None:
            with QSignalBlocker(self):
                self.select_row(row)

    def refresh(self) -> None:
        """Show the cells' values anew."""
        self.viewport().update()

    def sort_by(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not self.sorts_itself:
            self._show_sorting()
            self.order_wanted.emit(column)
            return
        current = self.current_row()
        self._model.sort(column, order)
        self._show_sorting()
        self.select_quietly(current)
        self.scrollToTop()

    def shown_rows(self) -> np.ndarray:
        """From top to bottom."""
        return self._model.rows

    def selected_rows(self) -> np.ndarray:
        chosen = np.zeros(len(self._model.rows), bool)
        for block in self._selected_blocks():
            chosen[block.top() : block.bottom() + 1] = True
        return self._model.rows[chosen]

    def current_row(self) -> int | None:
        index = self.currentIndex()
        return int(self._model.rows[index.row()]) if index.isValid() else None

    def select_row(self, row: int) -> bool:
        """Make it current and scroll to it. False if it is not shown."""
        places = np.flatnonzero(self._model.rows == row)
        if len(places):
            index = self._model.index(int(places[0]), max(0, self.currentIndex().column()))
            flag = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
            self.scrollTo(index)
        return bool(len(places))

    def select_place(self, place: int) -> None:
        """The row that far from the top, or else the last: to go on after some have left."""
        if len(rows := self._model.rows):
            self.select_row(int(rows[min(place, len(rows) - 1)]))

    def copy(self, headings: bool = False) -> None:
        rows, blocks = self.selected_rows(), self._selected_blocks()
        places = {place for block in blocks for place in range(block.left(), block.right() + 1)}
        columns = [self._model.columns[place] for place in sorted(places)]
        parts = [clipboard_text([[column.title for column in columns]])] if headings else []
        with waiting(self, "Copying rows…", len(rows)) as progress:
            for start in range(0, len(rows), COPIED_AT_ONCE):
                progress.setValue(start)
                if progress.wasCanceled():
                    return
                some = rows[start : start + COPIED_AT_ONCE].tolist()
                parts.append(clipboard_text([each.plain(row) for each in columns] for row in some))
        if columns:
            QApplication.clipboard().setText("\n".join(parts))

    def _selected_blocks(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(n) for n in range(selection.count())]

    def _show_sorting(self) -> None:
        with QSignalBlocker(self.horizontalHeader()):
            self.horizontalHeader().setSortIndicator(*self._model.sorting)

    def _size_column(self, place: int, column: Column) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        if not (column.width or column.number_format):
            header.setSectionResizeMode(place, modes.Stretch)
            return
        ends = [*self._model.rows[:20].tolist(), *self._model.rows[-20:].tolist()]
        widest = max(
            (self.fontMetrics().horizontalAdvance(column.text(n)) for n in ends), default=0
        )
        title = self.fontMetrics().horizontalAdvance(column.title) + 36  # with the sorting arrow
        needed = max(title, widest + (100 if column.delegate else 28))
        header.setSectionResizeMode(place, modes.Interactive)
        header.resizeSection(place, column.width or needed)

    def _activate(self, index: QModelIndex) -> None:
        self.row_activated.emit(int(self._model.rows[index.row()]), index.column())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self.row_changed.emit(int(self._model.rows[current.row()]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._activate(self.currentIndex())
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The current row stays in view when something opens and takes some of the height."""
        top = self.visualRect(self.currentIndex()).top()
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height() and 0 < top < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Not offered: Qt would read every row."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, column = new_menu(self), self.currentIndex().column()
        if (row := self.current_row()) is not None:
            self.menu_requested.emit(row, column, menu)
        menu.addSeparator()
        menu.addActions(self.actions())
        if column >= 0 and self._model.can_sort(column):  # the keyboard cannot reach the headings
            sorting = menu.addMenu("Sort by this column")
            sorting.addAction("Ascending", lambda: self.sort_by(column))
            descending = Qt.SortOrder.DescendingOrder
            sorting.addAction("Descending", lambda: self.sort_by(column, descending))
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self._model.rows):
            with QPainter(self.viewport()) as painter:
                painter.setPen(colours().muted)
                room = self.viewport().rect().adjusted(16, 0, -16, 0)
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room, centred, self.empty_text)
