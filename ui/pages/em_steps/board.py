"""One iteration from left to right: the table, the alignments, the counts, the new table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from wordweft.app.views.em_steps import Board
from wordweft.ui.pages.em_steps.cards_view import CardsView
from wordweft.ui.pages.em_steps.grid import GridTable
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import body, muted, subheading
from wordweft.ui.widgets.layouts import across, stacked

ROWS = {
    "t": "Each row is a source word, with the chance of each target word.",
    "a": "Each row is a target place j and two lengths, with the chance of each source place.",
    "n": "Each row is a source word, with the chance of making 0, 1, 2… words.",
    "d": "Each row is a source place i and two lengths, with the chance of each target place.",
    "p": "The chance that NULL adds no word, or one, after each word.",
}
EDITABLE = " Type in a cell to start from other numbers."
COUNTS = "Each alignment adds its probability to the cells that it uses."
NEW_TABLE = "The M-step divides each count by the total of its row."


class Section(QWidget):
    def __init__(self, title: str, content: QWidget, note: str = "") -> None:
        super().__init__()
        self.title, self.note = subheading(title), muted(note)
        self.title.setMinimumHeight(30)  # in line with the corpus's, which has a button
        self.column = stacked(self.title, content, self.note, grow=content)
        self.setLayout(self.column)


class BoardView(QWidget):
    def __init__(self, corpus: QWidget) -> None:
        super().__init__()
        self._board: Board | None = None
        self.which = Choice("Table to show", letters=10)
        self.table, self.cards = GridTable("Table"), CardsView()
        self.counts, self.new_table = GridTable("Counts"), GridTable("New table")
        self.weighing, self.division = body(), body()
        self._first = Section("1  Table", self.table)
        self._arrange(corpus)
        self.which.chosen.connect(self._show_tables)
        self.cards.current_changed.connect(self._explain_card)

    def show_board(self, board: Board | None) -> None:
        self._board = board
        titles = [grid.title for grid in board.weighed.tables] if board else []
        self.which.offer({title: title for title in titles})
        self.which.setVisible(len(titles) > 1)
        self.cards.show_board(board)
        self._show_tables()

    def _show_tables(self) -> None:
        board, place = self._board, self.which.currentIndex()
        table = board.weighed.tables[place] if board else None
        editable = bool(board and board.steps.previous is None and place == 0)
        self.table.show_grid(table, editable)
        self.counts.show_grid(board.counts[place] if board and board.counts else None)
        self.new_table.show_grid(board.new_tables[place] if board and board.new_tables else None)
        self._first.note.setText(ROWS[table.name] + EDITABLE * editable if table else "")
        self.division.setText(board.division(place) if board and board.new_tables else "")
        self._explain_card()

    def _explain_card(self) -> None:
        board, card = self._board, self.cards.current
        self.weighing.setText(board.weighing(card.pair, card.alignment) if board and card else "")
        self.cards.setAccessibleDescription(self.weighing.text())
        for table in self.table, self.counts:
            table.ring(board.cells_used(card.pair, card.alignment) if board and card else ())

    def _arrange(self, corpus: QWidget) -> None:
        weighing = Section("2  Alignments", self.cards)
        weighing.note.hide()
        weighing.column.addWidget(self.weighing)
        self.weighing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.weighing.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        last = Section("4  New table", self.new_table, NEW_TABLE)
        last.column.addWidget(self.division)
        self._first.column.insertWidget(1, self.which)
        columns = (
            (11, {corpus: 4, self._first: 5}),
            (12, {weighing: 1}),
            (11, {Section("3  Counts", self.counts, COUNTS): 1, last: 1}),
        )
        self.setLayout(row := across(gap=16))
        for share, parts in columns:
            column = stacked(gap=14)
            for part, height in parts.items():
                part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                part.setMinimumSize(200, 200)
                column.addWidget(part, height)
            row.addLayout(column, share)
