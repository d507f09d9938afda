"""The class table, which can also be the tree: rows of kinds that open and close."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from wordweft.app.views.classes.outline import Outline
from wordweft.app.views.classes.rows import Rows
from wordweft.ui.figures.dendrogram import DendrogramFigure
from wordweft.ui.figures.view import ACTIVATING_KEYS, FigureActions
from wordweft.ui.pages.classes.rows_table import RowsTable
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.table_model import Column

AXIS = "Information lost (bits per bigram)"


class KindsTable(RowsTable):
    """While it shows an outline, a row's number is its node's."""

    def __init__(self, name: str, empty_text: str) -> None:
        super().__init__(name, empty_text)
        self.outline: Outline | None = None
        self.open_all = add_action(self, "Open every kind", "down", self._open_all, "*")
        self.close_all = add_action(self, "Close every kind", "up", self._close_all, "/")
        self.figure_actions = FigureActions(self, self.figure)
        self.figure_actions.copy.setShortcuts([])  # which stays with the rows
        self.figure_actions.copy.setText("Copy figure")
        self.clicked.connect(self._toggle)
        self._set_outline(None)

    @property
    def shown(self) -> Outline:
        """The outline, for code that runs only while there is one."""
        assert self.outline is not None
        return self.outline

    def show_rows(self, rows: Rows, columns: Sequence[Column]) -> None:
        self._set_outline(None)
        super().show_rows(rows, columns)

    def show_outline(self, outline: Outline, columns: Sequence[Column]) -> None:
        """The current class stays on view."""
        current, earlier = self.current_row(), self.outline
        if earlier and earlier.surveyed is outline.surveyed:
            return
        if earlier:
            same_side = earlier.rows.own.side == outline.rows.own.side
            outline = outline.following(earlier) if same_side else outline
            if not same_side or earlier.is_kind(current or 0):
                current = None
        current = current if current in outline.rows.own.numbers else None
        self.sorts_itself = True
        self.sort_by(-1)
        self._set_outline(outline if current is None else outline.revealing([current]))
        self.set_table(columns, list(self.shown.depths))
        self.select_quietly(current)

    def point_at(self, number: int) -> None:
        if self.outline and number in self.outline.rows.own.numbers:
            self._arrange(self.outline.revealing([number]))
        self.select_quietly(number)

    def figure(self) -> DendrogramFigure:
        return DendrogramFigure(*self.shown.dendrogram(), AXIS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        outline, node, key = self.outline, self.current_row(), event.key()
        if outline is None or node is None or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Right, Qt.Key.Key_Plus):
            if node in outline.opened:
                self.select_row(outline.parts(node)[0])
            elif outline.is_kind(node):
                self._toggle()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Minus):
            if node in outline.opened:
                self._toggle()
            elif (kind := outline.row_above(node)) is not None:
                self.select_row(kind)
        elif key in ACTIVATING_KEYS and outline.is_kind(node):
            self._toggle()
        else:
            super().keyPressEvent(event)

    def _set_outline(self, outline: Outline | None) -> None:
        self.outline, self.sorts_itself = outline, outline is None
        figure = self.figure_actions
        for action in self.open_all, self.close_all, figure.save, figure.copy:
            action.setVisible(outline is not None)

    def _toggle(self) -> None:
        if self.outline and (node := self.current_row()) is not None and self.outline.is_kind(node):
            self._arrange(self.outline.toggling(node))

    def _open_all(self) -> None:
        self._arrange(self.shown.revealing(self.shown.rows.own.numbers))

    def _close_all(self) -> None:
        self._arrange(replace(self.shown, opened=frozenset()))

    def _arrange(self, outline: Outline) -> None:
        self.outline, scrolled = outline, self.verticalScrollBar().value()
        self.set_rows(list(outline.depths))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self.scrollTo(self.currentIndex())
