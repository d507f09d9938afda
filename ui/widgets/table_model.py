"""A table that asks for a cell only when it is shown, so a million rows cost nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemDelegate

from wordweft.core.arrays import Longs
from wordweft.core.tables.table import Cell
from wordweft.ui.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
VALUE: Final = Qt.ItemDataRole.UserRole  # the role under which delegates get a cell's value
MOST_TO_FETCH: Final = 20_000  # with more rows than this, only a column with a sort key sorts
_ROOT: Final = QModelIndex()
_LEFT: Final = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT: Final = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Column:
    """Its functions take a row's number in the data, however the table is sorted or filtered."""

    title: str
    value: Callable[[int], Any]  # text, a number, None, or what the delegate draws
    number_format: str = ""  # such as "," or ".1%"; a column of numbers is set to the right
    help: str = ""  # the heading's tooltip
    tooltip: Callable[[int], str] | None = None
    sort_key: np.ndarray | Callable[[], np.ndarray] | None = None  # one for each row of the data
    delegate: type[QAbstractItemDelegate] | None = None
    width: int = 0  # in pixels; else numbers take what they need, and text shares the rest
    direction: Qt.LayoutDirection = Qt.LayoutDirection.LeftToRight  # its heading follows its text

    def text(self, row: int) -> str:
        value = self.plain(row)
        return value if isinstance(value, str) else format(value, self.number_format)

    def plain(self, row: int) -> Cell:
        """The value as a spreadsheet would hold it."""
        value = self.value(row)
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, int | float):
            return "" if isnan(value) else value
        return "" if value is None else str(value)


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: Longs = np.arange(0)  # the data's row at each place in the table
        self._given = self.rows
        self.sorting: tuple[int, Qt.SortOrder] = -1, Qt.SortOrder.AscendingOrder

    def set_table(self, columns: Sequence[Column], rows: ArrayLike) -> None:
        """`rows` is how many there are, or which to show. Under the same titles, sorting stays."""
        self.beginResetModel()
        if [column.title for column in columns] != [column.title for column in self.columns]:
            self.sorting = -1, Qt.SortOrder.AscendingOrder
        self.columns = columns
        given = np.asarray(rows, np.int64)
        self._given = given if given.ndim else np.arange(int(given))
        if not self.can_sort(self.sorting[0]):
            self.sorting = -1, Qt.SortOrder.AscendingOrder
        self.rows = self._sorted()
        self.endResetModel()

    def can_sort(self, column: int) -> bool:
        few = len(self._given) <= MOST_TO_FETCH
        if column >= len(self.columns):  # a menu may outlast the table that it was opened on
            return False
        return column < 0 or few or self.columns[column].sort_key is not None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Column -1 gives the rows in the order in which they came."""
        if self.can_sort(column):
            self.beginResetModel()
            self.sorting = column, order
            self.rows = self._sorted()
            self.endResetModel()

    def _sorted(self) -> Longs:
        """Ties keep their order, and blanks come last either way."""
        place, order = self.sorting
        if place < 0:
            return self._given
        keys = self._keys(self.columns[place])
        if keys.dtype.kind != "f":
            keys = keys.astype(float) if keys.dtype.kind in "iub" else _ranks(keys.tolist())
        descending = order == Qt.SortOrder.DescendingOrder
        return self._given[np.argsort(-keys if descending else keys, kind="stable")]

    def _keys(self, column: Column) -> np.ndarray:
        if column.sort_key is None:
            return np.array([column.plain(row) for row in self._given.tolist()], object)
        return (column.sort_key() if callable(column.sort_key) else column.sort_key)[self._given]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        column, row = self.columns[index.column()], int(self.rows[index.row()])
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return column.text(row)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _RIGHT if column.number_format else _LEFT
        if role == Qt.ItemDataRole.ToolTipRole:
            if column.tooltip:
                return tooltip(column.tooltip(row))
            return None if column.number_format else tooltip(column.text(row)[:2000])
        return column.value(row) if role == VALUE else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            leftward = column.direction == Qt.LayoutDirection.RightToLeft
            return _RIGHT if column.number_format or leftward else _LEFT
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(column.help or column.title)
        if role == Qt.ItemDataRole.DisplayRole and section == self.sorting[0]:
            # Qt's own arrow would cover the end of a title that is set to the right.
            return column.title + (" ↑" if self.sorting[1] == Qt.SortOrder.AscendingOrder else " ↓")
        return column.title if role == Qt.ItemDataRole.DisplayRole else None


def _ranks(values: list[Any]) -> np.ndarray:
    """Each value's place in order: numbers first, then text regardless of case."""
    distinct = set(values) - {""}
    texts = {value for value in distinct if isinstance(value, str)}
    ordered = sorted(distinct - texts) + sorted(texts, key=lambda text: (text.casefold(), text))
    ranks = {value: rank for rank, value in enumerate(ordered)}
    return np.array([ranks.get(value, np.nan) for value in values], float)
