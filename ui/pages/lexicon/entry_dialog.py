"""Type in a rendering that the aligner has not found, or that the text does not have yet."""

from PySide6.QtWidgets import QLineEdit, QWidget

from wordweft.app.workflows import glossary
from wordweft.core.corpus.corpus import SideName
from wordweft.core.lexicon.edits import APPROVED, REJECTED
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.form import Form


class EntryDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, side: SideName = "source", word: str = ""
    ) -> None:
        super().__init__(parent, "Add to the glossary", "Add")
        self._session, self.banner, form = session, Banner(), Form()
        self.source, self.target, self.note = QLineEdit(), QLineEdit(), QLineEdit()
        for field in self.source, self.target, self.note:
            field.setMinimumWidth(320)
        self.status = Choice(titles={APPROVED: "Approved", REJECTED: "Rejected"})
        form.add_row("Source", self.source, "A word or a phrase. Any of its forms will do.")
        form.add_row("Target", self.target, "Type ... where other words may stand in between.")
        form.add_row("Status", self.status, "")
        form.add_row("Note", self.note, "")
        self.arrange(self.banner, form)
        own, other = (self.source, self.target)[:: 1 if side == "source" else -1]
        own.setText(word)
        (other if word else own).setFocus()
        self.confirm.clicked.connect(self._add)

    def _add(self) -> None:
        texts, session = (self.source.text(), self.target.text()), self._session
        with self.banner.catching():
            term = glossary.term_of("source", *texts, self.status.key, self.note.text())
            session.edit("adding to the glossary", glossary.with_terms(session.current, [term]))
            self.accept()
