"""The changes to a pair that need a word or two from the user."""

from typing import ClassVar

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import editing
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.messages import InputError
from wordweft.core.text.splitting import Regrouping
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.text import shortened
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.form import Form

Word = tuple[SideName, int]
FIELD_WIDTH = 420
SHOWN_LETTERS = 70
NOTHING = "Nothing: this side stays in the first pair"


class EditDialog(Dialog):
    """It stays open, and says why, if the change cannot be made."""

    names: ClassVar[tuple[str, str]]  # of the dialog, and of its button
    _first: QWidget  # to have the keyboard

    def __init__(self, parent: QWidget, session: Session, row: int, words: list[Word]) -> None:
        super().__init__(parent.window(), *self.names)
        self._session, self._segment = session, session.current.text[row]
        self.form, self.banner = Form(), Banner()
        self._fill(words)
        self.arrange(self.form, self.banner, None)
        self._first.setFocus()
        self.confirm.clicked.connect(self._confirm)
        session.adopted.connect(self.reject)

    def _fill(self, words: list[Word]) -> None:
        raise NotImplementedError

    def _change(self, project: Project, row: int) -> None:
        raise NotImplementedError

    def _add(self, name: str, field: QWidget, help_text: str = "") -> None:
        field.setMinimumWidth(FIELD_WIDTH)
        self.form.add_row(name, field, help_text)

    def _tokens(self, side: SideName) -> dict[int, str]:
        tokens = self._segment.side(side).tokens
        return {at: f"\u200e{at + 1}. {shortened(token)}" for at, token in enumerate(tokens)}

    def _confirm(self) -> None:
        project, old = self._session.current, self._segment
        (row,) = project.text.rows_of([old.id]).tolist()
        with self.banner.catching():
            if row < 0 or project.text.wording(row) != (old.source, old.target):
                raise InputError("The pair has changed meanwhile. Cancel, and look at it again.")
            self._change(project, row)
            self.accept()


class TokenDialog(EditDialog):
    """Joins or splits, here or everywhere."""

    doing: ClassVar[str]

    def _fill(self, words: list[Word]) -> None:
        self._pointed = dict(words)
        sides = {side: side.title() for side in SIDES if self._tokens(side)}
        self.side, self.token = Choice(titles=sides), Choice(letters=20)
        self.everywhere = QCheckBox("&Everywhere in the corpus")
        self._add("&Side", self.side)
        self._add("&Token", self.token)
        self._add_own_field()
        self._add("", self.everywhere, "Text that you add or type later is then treated so too.")
        self.side.show_value(next((side for side, _ in words), self.side.key))
        self.side.chosen.connect(self._offer_tokens)
        self.token.chosen.connect(self._follow_token)
        self.confirm.setEnabled(bool(sides))
        if sides:
            self._offer_tokens()

    def _add_own_field(self) -> None:
        raise NotImplementedError

    def _follow_token(self) -> None:
        raise NotImplementedError

    def _rule(self, project: Project, row: int) -> Regrouping:
        raise NotImplementedError

    def _offer_tokens(self) -> None:
        self.token.offer(self._tokens(self.side.key))
        self.token.show_value(self._pointed.get(self.side.key, 0))
        self._follow_token()

    def _change(self, project: Project, row: int) -> None:
        rule, session = self._rule(project, row), self._session
        if not self.everywhere.isChecked():
            session.edit(self.doing, editing.regroup_here(project, row, self.token.key, rule))
            return
        session.require_free()
        titles = f"{self.doing} everywhere", self.doing.capitalize()
        session.edit_slowly(*titles, lambda now: editing.regroup_everywhere(now, rule))


class JoinDialog(TokenDialog):
    names, doing = ("Join tokens", "&Join"), "joining tokens"
    MOST = 8

    def _add_own_field(self) -> None:
        self.joined = Choice(letters=20)
        self.joined.setPlaceholderText("No token follows it")
        self._add("&Into", self.joined, "They become one word. The text stays as it was typed.")
        self._first = self.joined

    def _follow_token(self) -> None:
        tokens, start = self._segment.side(self.side.key).tokens, self.token.key
        stops = range(start + 2, min(start + self.MOST, len(tokens)) + 1)
        self.joined.offer({stop: shortened(" ".join(tokens[start:stop]), 40) for stop in stops})
        self.joined.show_value(start + 2)

    def _rule(self, project: Project, row: int) -> Regrouping:
        start = self.token.key
        return editing.joining(project, row, self.side.key, start, self.joined.key or start + 1)


class SplitTokenDialog(TokenDialog):
    names, doing = ("Split a token", "S&plit"), "splitting a token"

    def _add_own_field(self) -> None:
        self.pieces = QLineEdit()
        self._add("&Into", self.pieces, "Put a space wherever it is to be cut.")
        self._first = self.pieces

    def _follow_token(self) -> None:
        token = self._segment.side(self.side.key).tokens[self.token.key]
        self.pieces.setText(" ".join(token.split()))

    def _rule(self, project: Project, row: int) -> Regrouping:
        pieces = self.pieces.text().split()
        return editing.cutting(project, row, self.side.key, self.token.key, pieces)


class SplitPairDialog(EditDialog):
    names = "Split the pair", "S&plit"

    def _fill(self, words: list[Word]) -> None:
        self.starts = {side: Choice(letters=20) for side in SIDES}
        for side, box in self.starts.items():
            tokens = self._tokens(side)
            box.offer(tokens | {len(tokens): NOTHING})
            box.show_value(dict(words).get(side) or len(tokens) // 2)
            box.chosen.connect(self._show_parts)
            self._add(f"The second &{side} begins with", box, "…")
        self._first = self.starts["source"]
        self._show_parts()

    def _show_parts(self) -> None:
        for side, box in self.starts.items():
            first, second = (part.text for part in self._segment.side(side).cut(box.key))
            first = "…" * (len(first) > SHOWN_LETTERS) + first[-SHOWN_LETTERS:]
            second = second[:SHOWN_LETTERS] + "…" * (len(second) > SHOWN_LETTERS)
            self.form.set_help(
                box, f"\u200eFirst: \u2068{first}\u2069\nSecond: \u2068{second}\u2069"
            )

    def _change(self, project: Project, row: int) -> None:
        starts = (box.key for box in self.starts.values())
        self._session.edit("splitting a pair", editing.split_pair(project, row, *starts))


class InsertDialog(EditDialog):
    names = "Insert a pair", "&Insert"

    def _fill(self, words: list[Word]) -> None:
        self.source, self.target = QLineEdit(), QLineEdit()
        self.where = Choice(titles={1: "After the pair on view", 0: "Before it"})
        self._first = self.source
        self._add("&Source", self.source)
        self._add("&Target", self.target)
        self._add("&Where", self.where)

    def _change(self, project: Project, row: int) -> None:
        texts, row = (self.source.text(), self.target.text()), row + self.where.key
        if not "".join(texts).strip():
            raise InputError("Type the new pair's source, its target, or both.")
        self._session.edit("inserting a pair", editing.insert_pair(project, row, *texts))
        self._session.go(Place("alignments", row))
