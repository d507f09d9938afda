"""Unlimited undo and redo. Edits are frozen values, so a step is the value before and after."""

from dataclasses import dataclass, field, replace

from wordweft.app.edits import Edits


@dataclass(frozen=True)
class Step:
    title: str  # such as "link", for "Undo link"
    before: Edits
    after: Edits

    @property
    def row(self) -> int | None:
        """The pair that the step changed, if it changed one."""
        before, after = self.before.reviews, self.after.reviews
        return next(
            (row for row in before.keys() | after if before.get(row) != after.get(row)), None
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
        if earlier and follows and earlier.row == self.done[-1].row:
            joined = replace(earlier, after=self.done[-1].after)
            self.done[-2:] = [joined] if joined.before != joined.after else []

    def undo(self) -> Step:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]
