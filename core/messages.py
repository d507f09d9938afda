"""What the program has to tell its user."""

import re
from dataclasses import dataclass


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


def without_options(message: str) -> str:
    """The message for someone at a window: less the command-line options, named in brackets."""
    return re.sub(r" \((?:[^()]* )?--[a-z][^()]*\)", "", message)


def counted(number: int, noun: str) -> str:
    """'1 pair', '1,200 pairs', '2 classes'."""
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{plural}"


def listed(rows: tuple[int, ...], most: int = 10) -> str:
    """Zero-based rows as people count them: '3, 8, 9 and 4 more'."""
    shown = ", ".join(str(row + 1) for row in rows[:most])
    return shown if len(rows) <= most else f"{shown} and {len(rows) - most:,} more"
