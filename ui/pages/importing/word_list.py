"""The user's word list, beside the other settings of tokenising."""

from wordweft.app.project.project import Project
from wordweft.app.workflows import word_lists
from wordweft.core.messages import counted
from wordweft.ui.asking import choose_file
from wordweft.ui.session import Session
from wordweft.ui.widgets.attachment import Attachment

MEANING = "A file with a word or a term on each line, such as New York. Each becomes one token."


class WordListField(Attachment):
    def __init__(self, session: Session) -> None:
        super().__init__("word list", "Add a word list…", MEANING)
        self._session = session
        self.add.clicked.connect(self._choose)
        self.remove.clicked.connect(self._remove)

    def refresh(self, project: Project) -> None:
        words = project.text.splitting.word_list
        self.describe(f"Word list: {counted(len(words), 'word')}" if words else "")
        self.setEnabled(not self._session.busy)

    def _choose(self) -> None:
        if path := choose_file(self, "Add a word list: a word or a term on each line"):
            self._session.bring("adding a word list", lambda p: word_lists.with_word_list(p, path))

    def _remove(self) -> None:
        titles = "removing the word list", "Splitting into words"
        self._session.edit_slowly(*titles, word_lists.without_word_list)
