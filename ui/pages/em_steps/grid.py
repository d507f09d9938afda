"""A small table of probabilities or counts, shaded by size."""

from collections.abc import Collection

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from wordweft.core.align.ibm.steps import StepTable
from wordweft.core.tables.tsv import clipboard_text
from wordweft.ui.text import chip, shortened
from wordweft.ui.theme import colours
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.table_model import Index

SHADE, RINGED = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
Cells = Collection[tuple[str, str, str]]  # table, row and column, by name


class _Shaded(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box = colours(), QRectF(option.rect).adjusted(2, 2, -2, -3)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chip(painter, box, theme.tint(theme.accent, 0.42 * (index.data(SHADE) or 0)))
        painter.restore()
        super().paint(painter, option, index)
        if index.data(RINGED):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.series[1], 2))
            painter.drawRoundedRect(box, 4, 4)
            painter.restore()


class GridTable(QTableWidget):
    typed = Signal(list)  # every row, with text in the cells that the user changed

    def __init__(self, name: str) -> None:
        super().__init__()
        self.grid: StepTable | None = None
        self._typed: dict[tuple[int, int], str] = {}
        self.setAccessibleName(name)
        self.setItemDelegate(_Shaded(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMinimumSize(150, 70)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        add_action(self, "Copy the table", "copy", self.copy, QKeySequence.StandardKey.Copy)
        self.itemChanged.connect(self._take)

    def show_grid(self, grid: StepTable | None, editable: bool = False) -> None:
        triggers = QTableWidget.EditTrigger
        typing = triggers.DoubleClicked | triggers.AnyKeyPressed | triggers.EditKeyPressed
        self.setEditTriggers(typing if editable else triggers.NoEditTriggers)
        self.grid, self._typed = grid, {}
        rows, columns = (grid.rows, grid.columns) if grid else ((), ())
        labels = [shortened(label, 7) for label in columns]
        widest = max(map(self.fontMetrics().horizontalAdvance, ["0.000", *labels]))
        self.horizontalHeader().setMinimumSectionSize(widest + 17)
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([shortened(label, 7) for label in rows])
        self.setHorizontalHeaderLabels(labels)
        if grid:
            self._fill(grid)

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def ring(self, cells: Cells) -> None:
        """Draw the eye to those cells."""
        if grid := self.grid:
            with QSignalBlocker(self):
                for row, given in enumerate(grid.rows):
                    for column, outcome in enumerate(grid.columns):
                        if item := self.item(row, column):
                            item.setData(RINGED, (grid.name, given, outcome) in cells)

    def copy(self) -> None:
        if grid := self.grid:
            rows = [
                [name, *("" if value is None else value for value in values)]
                for name, values in zip(grid.rows, grid.values, strict=True)
            ]
            QApplication.clipboard().setText(clipboard_text([["", *grid.columns], *rows]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _fill(self, grid: StepTable) -> None:
        most = max(1, *(value or 0 for values in grid.values for value in values))
        with QSignalBlocker(self):
            for row, values in enumerate(grid.values):
                for column, value in enumerate(values):
                    item = QTableWidgetItem("" if value is None else f"{round(value, 3):g}")
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                    item.setToolTip("" if value is None else f"{value:.6g}")
                    item.setData(SHADE, (value or 0) / most)
                    self.setItem(row, column, item)

    def _take(self, item: QTableWidgetItem) -> None:
        assert self.grid is not None
        self._typed[item.row(), item.column()] = item.text()
        self.typed.emit(
            [
                [self._typed.get((row, column), value) for column, value in enumerate(values)]
                for row, values in enumerate(self.grid.values)
            ]
        )
