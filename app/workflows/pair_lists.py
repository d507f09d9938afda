"""The pairs that a user lists, as after `--pairs`."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from wordweft.core.messages import InputError
from wordweft.core.text.text import Text


def items_of(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def rows_named(text: Text, listed: str) -> list[int]:
    """From labels and ranges of them, such as "3, 10-12" or "MRK 1:1 - MRK 1:8"."""
    find = _finder(text)
    rows: list[int] = []
    for item in [listed] if find(listed) else items_of(listed) or [listed]:
        if not (found := find(item) or _range(item, find)):
            what = "pair" if item.isalnum() else "pair or range of pairs"
            raise InputError(
                f"There is no {what} {item!r}. "
                f"They run from {text.label(0)} to {text.label(len(text) - 1)}."
            )
        rows += found
    return rows


def _range(item: str, find: Callable[[str], Sequence[int]]) -> Sequence[int]:
    """A label may have dashes of its own."""
    for at, character in enumerate(item):
        if character in "-–" and (first := find(item[:at])) and (last := find(item[at + 1 :])):
            return range(first[0], last[-1] + 1)
    return []


def _finder(text: Text) -> Callable[[str], Sequence[int]]:
    """The rows with a label. A number counts rows, unless the corpus's own ids are numbers."""
    rows = defaultdict(list)
    for row, label in enumerate(text.whole.corpus.ids or ()):
        rows[label].append(row)
    numbered = not any(map(str.isdecimal, rows))

    def find(label: str) -> Sequence[int]:
        label = label.strip()
        if label.isdecimal() and len(label) < 12 and label not in rows:
            row = int(label) - 1
            return [row] if 0 <= row < len(text) and (numbered or text.label(row) == label) else []
        return rows.get(label, []) if label else []

    return find
