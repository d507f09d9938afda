"""Unlimited undo and redo. Edits are frozen values, so a step is the value before and after."""

from dataclasses import dataclass, field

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

    def undo(self) -> Step:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]
