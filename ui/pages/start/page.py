"""The first page: open a corpus or a project, or try the sample."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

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
from wordweft.ui.widgets.layouts import across, holder, stacked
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
        parts = Picture(30, icon_name, "accent"), subheading(title), explanation
        foot = across(self.button, None)
        self.setLayout(stacked(*parts, foot, grow=explanation, gap=10, margins=(18, 18, 18, 18)))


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
        purpose = muted(
            "Align the words of a parallel corpus, and find the classes that they form."
        )
        names = stacked(heading("Wordweft", 2.2), purpose, gap=0)
        top = across(logo, names, grow=names, gap=16, margins=(0, 0, 0, 10))
        cards = across(gap=14, margins=(0, 0, 0, 14))
        for card in self.corpus, self.sample, self.project:
            cards.addWidget(card, 1)
        self.recent.setMaximumHeight(320)
        column = stacked(
            top, self.recovery, cards, subheading("Recent projects"), self.recent, None, gap=12
        )
        column.setContentsMargins(0, 30, 0, 30)
        column.setStretchFactor(self.recent, 100)
        (middle := holder(column)).setMaximumWidth(920)
        self.body.addLayout(row := across(None, middle, None))
        row.setStretchFactor(middle, 100)


def _saved_on(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
