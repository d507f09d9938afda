"""The first page: open a corpus or a project, or try the sample."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from wordweft.app.sample import SAMPLE_DESCRIPTION
from wordweft.app.storage import recovery
from wordweft.ui import files, preferences
from wordweft.ui.asking import ask
from wordweft.ui.icons import Picture
from wordweft.ui.pages.page import Page
from wordweft.ui.session import Session
from wordweft.ui.theme import app_icon
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import heading, muted, subheading
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column

CORPUS = (
    "A text and its translation, in Word, PDF or plain text; or spreadsheets, translation "
    "memories or treebanks. You can also drop files or folders on this window."
)
PROJECT = "Carry on where you left off. A project holds the text, links, classes and your edits."


class StartCard(QFrame):
    def __init__(
        self,
        icon_name: str,
        title: str,
        text: str,
        button_text: str,
        action: Callable[[], object],
        primary: bool = False,
    ) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.button = button(button_text, primary=primary)
        self.button.setAccessibleDescription(text)
        self.button.clicked.connect(lambda: action())
        explanation = muted(text)
        explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 18, 18, 18)
        column.setSpacing(10)
        column.addWidget(Picture(30, icon_name, "accent"))
        column.addWidget(subheading(title))
        column.addWidget(explanation, 1)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignLeft)


class StartPage(Page):
    key = "start"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.title.hide()
        self.corpus = StartCard(
            "import",
            "Your corpus",
            CORPUS,
            "Open corpus…",
            partial(files.choose_corpus, self, session),
            primary=True,
        )
        self.project = StartCard(
            "open",
            "A saved project",
            PROJECT,
            "Open project…",
            partial(files.choose_project, self, session),
        )
        self.sample = StartCard(
            "run",
            "The sample",
            f"{SAMPLE_DESCRIPTION}, aligned and grouped as you watch.",
            "Try the sample",
            partial(files.open_sample, self, session),
        )
        self.recovery = Banner()
        self.discard: QPushButton = button("Discard")
        self.discard.clicked.connect(self._discard_draft)
        self.recovery.add_button(self.discard)
        self.recent = TableView("Recent projects", "Projects that you save will be listed here.")
        self.recent.row_activated.connect(self._open_recent)
        self._recent: list[Path] = []
        self._drafts: list[Path] = []
        self._lay_out_cards()

    def refresh(self) -> None:
        self._recent = recent = preferences.recent_projects()
        saved = [_saved_on(path) for path in recent]
        columns = [
            Column("Project", lambda row: recent[row].stem, width=240),
            Column("Folder", lambda row: str(recent[row].parent)),
            Column("Saved", saved.__getitem__, width=150),
        ]
        self.recent.set_table(columns, len(recent))
        self._offer_draft()

    def _offer_draft(self) -> None:
        self._drafts = recovery.abandoned_drafts()
        if not self._drafts:
            self.recovery.hide()
            return
        draft = self._drafts[0]
        text = (
            f"Wordweft did not close properly. An untitled project of {_saved_on(draft)} was kept."
        )
        self.recovery.show_message(
            text, "notice", "Recover", partial(files.open_project, self, self.session, draft)
        )

    def _discard_draft(self) -> None:
        if ask(self, "Delete the untitled project for good?", "Delete"):
            self._drafts[0].unlink(missing_ok=True)
            self._offer_draft()

    def _open_recent(self, row: int) -> None:
        files.open_project(self, self.session, self._recent[row])

    def _lay_out_cards(self) -> None:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(60))
        names = QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(heading("Wordweft", 2.2))
        names.addWidget(
            muted("Align the words of a parallel corpus, and find the classes that they form.")
        )
        top = QHBoxLayout()
        top.setSpacing(16)
        top.addWidget(logo)
        top.addLayout(names, 1)
        cards = QHBoxLayout()
        cards.setSpacing(14)
        for card in self.corpus, self.sample, self.project:
            cards.addWidget(card, 1)

        middle = QWidget()
        middle.setMaximumWidth(920)
        column = QVBoxLayout(middle)
        column.setContentsMargins(0, 30, 0, 30)
        column.setSpacing(12)
        column.addLayout(top)
        column.addSpacing(10)
        column.addWidget(self.recovery)
        column.addLayout(cards)
        column.addSpacing(14)
        column.addWidget(subheading("Recent projects"))
        self.recent.setMaximumHeight(320)
        column.addWidget(self.recent, 100)
        column.addStretch(1)
        row = QHBoxLayout()
        row.addStretch(1)
        row.addWidget(middle, 100)
        row.addStretch(1)
        self.body.addLayout(row)


def _saved_on(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
