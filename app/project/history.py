"""Unlimited undo and redo. A step keeps only what it changed, before and after."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from wordweft.app.project.documents import Document
from wordweft.app.project.edits import Edits
from wordweft.app.project.gold import KeptGold
from wordweft.app.project.project import Project
from wordweft.app.project.team import Team
from wordweft.core.lexicon.edits import LexiconEdits
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.text.text import Piece

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True)
class State:
    """The part of a project that a step changes. Runs are no part: they follow the text."""

    edits: Edits  # just the entries that differ
    pieces: tuple[Piece, ...]  # and the rows of the text
    splitting: Splitting
    documents: tuple[Document, ...]
    gold: KeptGold | None
    dismissed_joins: tuple[Regrouping, ...]
    dictionary: tuple[tuple[str, str], ...]
    team: Team
    lexicon_edits: LexiconEdits


@dataclass(frozen=True)
class Step:
    title: str  # such as "link", for "Undo link"
    before: State
    after: State
    start: int = 0  # the row at which the pieces stand
    swaps: bool = False  # it only exchanges the sides

    @classmethod
    def between(cls, title: str, before: Project, after: Project) -> Self:
        swaps = before.text.is_swapped != after.text.is_swapped
        if swaps:
            after = before
        start, old, new = before.text.difference(after.text)
        return cls(title, _own(before, after, old), _own(after, before, new), start, swaps)

    @property
    def is_empty(self) -> bool:
        return self.before == self.after and not self.swaps

    @property
    def keeps_documents(self) -> bool:
        """Whether it adds, replaces and removes none. It may mend their text."""
        before, after = (
            [replace(d, departures=()) for d in s.documents] for s in (self.before, self.after)
        )
        return before == after

    def row_in(self, project: Project) -> int | None:
        """The pair that the step is about, if it is about one."""
        if self.before.pieces or self.after.pieces:
            return min(self.start, len(project.text) - 1)
        rows = project.text.rows_of(list(self._ids))
        return int(rows[0]) if len(rows) and rows[0] >= 0 else None

    def undone(self, project: Project) -> Project:
        return self._exchanged(project, self.after, self.before)

    def redone(self, project: Project) -> Project:
        return self._exchanged(project, self.before, self.after)

    @property
    def _ids(self) -> set[int]:
        return {*self.before.edits.reviews, *self.after.edits.reviews}

    def _exchanged(self, project: Project, old: State, new: State) -> Project:
        if self.swaps:
            return project.swapped()
        edits, text = project.edits, project.text
        reviews = {id: said for id, said in edits.reviews.items() if id not in old.edits.reviews}
        classes = {key: said for key, said in edits.classes.items() if key not in old.edits.classes}
        if old.pieces != new.pieces or old.splitting != new.splitting:
            stop = self.start + sum(piece.size for piece in old.pieces)
            text = replace(text.spliced(self.start, stop, new.pieces), splitting=new.splitting)
        return replace(
            project.with_text(text),
            edits=Edits({**reviews, **new.edits.reviews}, {**classes, **new.edits.classes}),
            documents=new.documents,
            kept_gold=project.kept_gold if old.gold is new.gold else new.gold,
            dismissed_joins=new.dismissed_joins,
            lexicon_edits=new.lexicon_edits,
            dictionary=project.dictionary if old.dictionary is new.dictionary else new.dictionary,
            team=project.team if old.team is new.team else new.team,
        )


@dataclass
class History:
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def record(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def join_to(self, earlier: Step | None) -> None:
        """Make one step of the last and `earlier`, if that came just before and is of its pair."""
        follows = len(self.done) > 1 and self.done[-2] is earlier
        if earlier and follows and earlier._ids == self.done[-1]._ids:
            joined = replace(earlier, after=self.done[-1].after)
            self.done[-2:] = [] if joined.is_empty else [joined]

    def undo(self) -> Step:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]


def _own(project: Project, other: Project, pieces: tuple[Piece, ...]) -> State:
    def differing(ours: Mapping[Key, Value], theirs: Mapping[Key, Value]) -> dict[Key, Value]:
        return {key: value for key, value in ours.items() if theirs.get(key) is not value}

    ours, theirs = project.edits, other.edits
    edits = Edits(differing(ours.reviews, theirs.reviews), differing(ours.classes, theirs.classes))
    whole = project.documents, project.kept_gold, project.dismissed_joins, project.dictionary
    return State(edits, pieces, project.text.splitting, *whole, project.team, project.lexicon_edits)
