"""The corpus as it was understood: its pairs with every token boxed, its counts, its notices."""

from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTableView, QWidget

from wordweft.app.project.project import Project
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.messages import Notice, counted, without_options
from wordweft.ui.fonts import suit_fonts_to
from wordweft.ui.icons import icon
from wordweft.ui.widgets.delegates import TokensDelegate
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.widgets.table import Table
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.widgets.tokens import Tokens

LAST_PAIRS = 3
SCREENFUL = 10  # pairs
MOST_TOKENS = 200  # more than a cell can show


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts = muted()
        self.pairs = Table("Pairs", "Nothing has been read.")
        self.last_title = muted("The last pairs: if these match, no line has slipped.")
        self.last = Table("The last pairs")
        self.last.horizontalHeader().hide()
        self.last.setFixedHeight(LAST_PAIRS * self.last.verticalHeader().defaultSectionSize() + 4)
        self.notices = QListWidget()
        self.notices.setWordWrap(True)
        self.notices.setAccessibleName("Notices")
        self.notices.itemClicked.connect(self._show_next_row)
        self.notices.itemActivated.connect(self._show_next_row)
        self._notices: tuple[Notice, ...] = ()
        parts = self.counts, self.pairs, self.last_title, self.last, self.notices
        self.setLayout(stacked(*parts, grow=self.pairs))
        self.show_project(None)

    def show_project(self, project: Project | None, whole: bool = True) -> None:
        """`whole` is false for the first pairs of files that are still being read."""
        corpus = project.corpus if project else Corpus.of([])
        suit_fonts_to(corpus)
        self.pairs.set_table(_columns(corpus) if project else [], len(corpus))
        if project is None:  # whatever comes next starts at its top
            self.pairs.scrollToTop()
        two_sided = corpus.two_sided.nonzero()[0]
        self.last.set_table(_columns(corpus), two_sided[-LAST_PAIRS:])
        if len(two_sided) and two_sided[0] > SCREENFUL:  # as when a Bible lacks the Old Testament
            first = self.pairs.model().index(int(two_sided[0]), 0)
            self.pairs.scrollTo(first, QTableView.ScrollHint.PositionAtTop)
        for part in self.last_title, self.last:
            part.setVisible(whole and len(corpus) > LAST_PAIRS)
        self.counts.setText(_counts(corpus) if project and whole else "")
        self._show_notices(project.origin.notices if project and whole else ())

    def _show_notices(self, notices: tuple[Notice, ...]) -> None:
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
            self.pairs.select_row(rows[following % len(rows)])
            self.pairs.scrollTo(self.pairs.currentIndex(), QTableView.ScrollHint.PositionAtCenter)


def _columns(corpus: Corpus) -> list[Column]:
    def of_side(role: str, side: Side) -> Column:
        return Column(
            role if side.name == role.lower() else f"{role}: {side.name}",
            lambda row: Tokens(side.tokens(row)[:MOST_TOKENS], boxed=True),
            tooltip=lambda row: side.text(row)[:2000],
            delegate=TokensDelegate,
        )

    labels = [] if corpus.ids is None else [Column("Label", corpus.label, width=110)]
    sides = of_side("Source", corpus.source), of_side("Target", corpus.target)
    return [Column("Pair", lambda row: row + 1, "d", width=76), *labels, *sides]


def _counts(corpus: Corpus) -> str:
    sides = (
        f"{role}: {counted(len(side.form_ids), 'token')}, {len(side.words):,} distinct"
        for role, side in (("Source", corpus.source), ("Target", corpus.target))
    )
    return "   ·   ".join([counted(len(corpus), "pair"), *sides])
