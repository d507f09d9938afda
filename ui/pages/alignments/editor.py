"""Changes to the text of the pair on view, and the keys and menu that ask for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import editing
from wordweft.core.corpus.corpus import SideName
from wordweft.ui.pages.alignments.edit_dialogs import (
    EditDialog,
    InsertDialog,
    JoinDialog,
    SplitPairDialog,
    SplitTokenDialog,
    Word,
)
from wordweft.ui.place import REVIEW
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import add_action


class Editor(QObject):
    retyping_wanted = Signal(str)  # the side

    def __init__(self, owner: QWidget, session: Session, pointed: Callable[[], list[Word]]) -> None:
        """`pointed` gives the words at the keyboard's cursor."""
        super().__init__(owner)
        self._owner, self._session, self._pointed = owner, session, pointed
        self._id = 0  # of the segment, which holds when rows shift

    def turn_to(self, row: int) -> None:
        self._id = int(self._session.current.text.ids[row])

    def add_actions(self, body: QWidget) -> list[QAction]:
        """Their keys work anywhere in the page's body, and so not while the page is empty."""
        actions = [
            add_action(body, text, icon_name, self.after_typing(act), keys)
            for text, icon_name, act, keys in (
                ("Retype the source", "edit", partial(self.retyping_wanted.emit, "source"), "F2"),
                ("Retype the target", "edit", partial(self.retyping_wanted.emit, "target"), "F3"),
                ("Join tokens…", "join", self.join_tokens, "Ctrl+J"),
                ("Split a token…", "split", self.split_token, "Ctrl+T"),
                ("Merge with the next pair", "join", self.merge, "Ctrl+Shift+J"),
                ("Split the pair…", "split", self.split_pair, "Ctrl+Shift+T"),
                ("Insert a pair…", "add", self.insert, "Ctrl+I"),
                ("Delete the pair", "close", self.delete, "Ctrl+Shift+D"),
                ("Review the pairing here", "check", self.review, "Ctrl+Shift+L"),
            )
        ]
        for action in actions:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        return actions

    def after_typing(self, act: Callable[[], object]) -> Callable[[], object]:
        """For a key, which does not take the focus from a sentence that is being retyped."""

        def both() -> None:
            self._session.typing_ends.emit()
            act()

        return both

    def retype(self, side: SideName, text: str) -> None:
        self._change("retyping", partial(editing.set_text, side=side, text=text))

    def merge(self) -> None:
        self._change("merging pairs", editing.merge_pairs)

    def delete(self) -> None:
        self._change(
            "deleting a pair", editing.delete_pair, "Deleted the pair. Undo brings it back."
        )

    def review(self) -> None:
        self._session.go(replace(REVIEW, row=self._row))

    def join_tokens(self, *words: Word) -> None:
        self._ask(JoinDialog, words)

    def split_token(self, *words: Word) -> None:
        self._ask(SplitTokenDialog, words)

    def split_pair(self) -> None:
        self._ask(SplitPairDialog, ())

    def insert(self) -> None:
        self._ask(InsertDialog, ())

    @property
    def _row(self) -> int:
        return int(self._session.current.text.rows_of([self._id])[0])

    def _ask(self, kind: type[EditDialog], words: tuple[Word, ...]) -> None:
        kind(self._owner, self._session, self._row, list(words) or self._pointed()).open()

    def _change(
        self, title: str, change: Callable[[Project, int], Project], remark: str = ""
    ) -> None:
        if self._row < 0:
            self._session.failed.emit("That pair is no longer there, so it was not changed.")
        else:
            self._session.try_edit(title, lambda project: change(project, self._row), remark)
