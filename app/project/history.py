"""Unlimited undo and redo. A step keeps only the entries that it changed, before and after."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from wordweft.app.project.edits import Edits

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Step:
    title: str  # such as "link", for "Undo link"
    before: Edits
    after: Edits

    @classmethod
    def between(cls, title: str, before: Edits, after: Edits) -> Self:
        return cls(title, _own(before, after), _own(after, before))

    @property
    def row(self) -> int | None:
        """The pair that the step changed, if it changed one."""
        return next(iter({**self.before.reviews, **self.after.reviews}), None)

    def undone(self, edits: Edits) -> Edits:
        return _exchanged(edits, self.after, self.before)

    def redone(self, edits: Edits) -> Edits:
        return _exchanged(edits, self.before, self.after)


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
        if earlier and follows and earlier.row == self.done[-1].row:
            joined = replace(earlier, after=self.done[-1].after)
            self.done[-2:] = [joined] if joined.before != joined.after else []

    def undo(self) -> Step:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]


def _own(edits: Edits, other: Edits) -> Edits:
    """The entries that the other lacks, or has otherwise."""

    def differing(ours: Mapping[Key, Value], theirs: Mapping[Key, Value]) -> dict[Key, Value]:
        return {key: value for key, value in ours.items() if theirs.get(key) is not value}

    return Edits(differing(edits.reviews, other.reviews), differing(edits.classes, other.classes))


def _exchanged(edits: Edits, old: Edits, new: Edits) -> Edits:
    reviews = {row: review for row, review in edits.reviews.items() if row not in old.reviews}
    classes = {key: said for key, said in edits.classes.items() if key not in old.classes}
    return Edits({**reviews, **new.reviews}, {**classes, **new.classes})
