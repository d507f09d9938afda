"""The corpus as it was understood: its pairs with every token boxed, its counts, its notices."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTableView, QWidget

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.views.sides import side_heading
from wordweft.app.workflows.running_text import SUMMARY
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.messages import Notice, counted, without_options
from wordweft.core.text.text import Text
from wordweft.ui.icons import icon
from wordweft.ui.text import side_direction, suit_fonts_to
from wordweft.ui.widgets.delegates import TokensDelegate
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.widgets.tokens import Tokens
from wordweft.ui.worker import Task

LAST_PAIRS = 3
SCREENFUL = 10  # pairs
MOST_TOKENS = 200  # more than a cell can show


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts = muted()
        self.pairs = TableView("Pairs", "Nothing has been read.")
        self.last_title = muted("The last pairs: if these match, no line has slipped.")
        self.last = TableView("The last pairs")
        self.last.horizontalHeader().hide()
        self.last.setFixedHeight(LAST_PAIRS * self.last.verticalHeader().defaultSectionSize() + 4)
        self.notices = QListWidget()
        self.notices.setWordWrap(True)
        self.notices.setAccessibleName("Notices")
        self.notices.itemClicked.connect(self._show_next_row)
        self.notices.itemActivated.connect(self._show_next_row)
        self._notices: list[Notice] = []
        self._counting = Task(self)
        parts = self.counts, self.pairs, self.last_title, self.last, self.notices
        self.setLayout(stacked(*parts, grow=self.pairs))
        self.show_project(None)

    def show_project(
        self,
        project: Project | None,
        documents: Sequence[Document] = (),
        whole: bool = True,
        is_open: bool = False,
    ) -> None:
        """All its documents, or those. Not `whole`: the first pairs of files still being read."""
        self._counting.cancel()
        self.counts.clear()
        told = project.reading_notices(documents or None) if project and whole else []
        self._show_notices([n for n in told if not (is_open and SUMMARY in n.text)])
        if project is None:  # whatever comes next starts at its top
            self.pairs.set_table([], 0)
            self.last.set_table([], 0)
            self.pairs.scrollToTop()
            self.last_title.hide()
            self.last.hide()
            return
        text, numbers = project.text, [each.number for each in documents or project.documents]
        suit_fonts_to(text.sample)
        rows = np.flatnonzero(np.isin(text.documents, numbers))
        self.pairs.set_table(_columns(text), rows)
        two_sided = np.flatnonzero(text.two_sided[rows])
        self.last.set_table(_columns(text), rows[two_sided[-LAST_PAIRS:]])
        if len(two_sided) and two_sided[0] > SCREENFUL:  # as when a Bible lacks the Old Testament
            first = self.pairs.model().index(int(two_sided[0]), 0)
            self.pairs.scrollTo(first, QTableView.ScrollHint.PositionAtTop)
        for part in self.last_title, self.last:
            part.setVisible(whole and len(rows) > LAST_PAIRS and len(two_sided) > 0)
        if whole:
            self.counts.setText(counted(len(rows), "pair"))
            self._counting.call(lambda: _counts(text, rows, len(numbers)), self.counts.setText)

    def turn_to(self, row: int, at_top: bool = False) -> None:
        self.pairs.select_row(row)
        hints = QTableView.ScrollHint
        hint = hints.PositionAtTop if at_top else hints.PositionAtCenter
        self.pairs.scrollTo(self.pairs.currentIndex(), hint)

    def _show_notices(self, notices: list[Notice]) -> None:
        self._notices = notices
        self.notices.clear()
        for notice in notices:
            text = without_options(notice.text) + (" Click to see." if notice.rows else "")
            QListWidgetItem(
                icon("warning" if notice.rows else "info", "missed"), text, self.notices
            )
        self.notices.setVisible(bool(notices))
        self.notices.setFixedHeight(
            min(len(notices), 3) * (2 * self.fontMetrics().height() + 8) + 6
        )

    def _show_next_row(self, item: QListWidgetItem) -> None:
        """Each click goes on to the next pair that the notice concerns."""
        rows, current = self._notices[self.notices.row(item)].rows, self.pairs.current_row()
        if rows:
            following = rows.index(current) + 1 if current in rows else 0
            self.turn_to(rows[following % len(rows)])


def _columns(text: Text) -> list[Column]:
    def of_side(side: SideName) -> Column:
        return Column(
            side_heading(text.sample, side),
            lambda row: Tokens(text.pair(row).side(side).tokens(0)[:MOST_TOKENS], boxed=True),
            tooltip=lambda row: text.pair(row).side(side).text(0)[:2000],
            delegate=TokensDelegate,
            direction=side_direction(text.sample, side),
        )

    has_labels = any(piece.batch.corpus.ids is not None for piece in text.pieces)
    labels = [Column("Label", text.label, width=110)] * has_labels
    return [Column("Pair", lambda row: row + 1, "d", width=76), *labels, *map(of_side, SIDES)]


def _counts(text: Text, rows: Longs, documents: int) -> str:
    corpus = (text.whole if len(rows) == len(text) else text.take(rows)).corpus
    sides = (
        f"{name.title()}: {counted(len(side.form_ids), 'token')}, {len(side.words):,} distinct"
        for name, side in zip(SIDES, corpus.sides, strict=True)
    )
    pairs = counted(len(rows), "pair") + f" in {documents:,} documents" * (documents > 1)
    return "   ·   ".join([pairs, *sides])
