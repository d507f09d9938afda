"""What the program has to tell its user."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

T = TypeVar("T")


class InputError(Exception):
    """Something that the user can mend. The message names the cause, its place and the cure."""


@dataclass(frozen=True)
class Notice:
    """Something worth knowing that stops nothing."""

    text: str
    rows: tuple[int, ...] = ()  # zero-based pairs that it concerns
    needs_pairing: bool = False  # the cure is to read the files as running text

    def __str__(self) -> str:
        if not self.rows:
            return self.text
        return f"{self.text} ({'Pair' if len(self.rows) == 1 else 'Pairs'} {listed(self.rows)}.)"

    def about(self, name: str) -> Self:
        """Saying which of several documents it concerns."""
        return self if self.text.startswith(name) else replace(self, text=f"{name}: {self.text}")


def without_options(message: str) -> str:
    """The message for someone at a window: less the command-line options, named in brackets."""
    return re.sub(r" \((?:[^()]* )?--[a-z][^()]*\)", "", message)


def counted(number: int, noun: str) -> str:
    """'1 pair', '1,200 pairs', '2 classes'."""
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural}"


def first_of(
    items: Sequence[T], most: int = 10, gap: str = ", ", name: Callable[[T], str] = str
) -> str:
    """'a, b, c and 4 more'."""
    more = f" and {len(items) - most:,} more" * (len(items) > most)
    return gap.join(map(name, items[:most])) + more


def listed(rows: Sequence[int]) -> str:
    """Zero-based rows as people count them."""
    return first_of(rows, name=lambda row: str(row + 1))
