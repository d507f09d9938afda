"""What the cells of a column look like: ids, sentences, glosses, or the same thing throughout."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

from wordweft.core.words.orthography import UNSPACED

Cells = Sequence[str]

_ID = re.compile(
    r"(?a:(?=.*(\d|_|\w\.\w+\.\w))[\w#][\w.:/#-]*(?<!\.))"  # 17, s001, menu_open, doc.a.title
    r"|\d+\.|(\d ?)?[^\W\d]+( \w+){0,2}\.? ?\d+[:.]\d+(-\d+|[a-z])?"  # 17., 1 John 3:16
)
_LABEL = re.compile(
    r"(?=\S*(\d|\w[./\\]\w))[\x21-\u052f]+"  # (1a), app.title, a URL
    r"|[^\W\d]{1,20}\.? #?\d+[a-z]?|\d[\d:./, -]+([AP]M)"  # Example 12, a time
)
_LETTER = re.compile(r"[^\W\d_]")
_GLOSS = re.compile(r"\b[123](?i:sg|du|pl)\b|[a-z][.=-][A-Z]{2,}\b|\b[A-Z]{2,}[.=-][a-z]")


def cell_at(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def width_of(cells: Cells) -> int:
    return max((column + 1 for column, cell in enumerate(cells) if cell), default=0)


def columns_of(rows: Sequence[Cells], count: int) -> list[list[str]]:
    """The filled cells of each of the first columns."""
    return [[cell for cells in rows if (cell := cell_at(cells, c))] for c in range(count)]


def are_ids(cells: Cells) -> bool:
    return _share(_ID.fullmatch, cells, 200) > 0.8


def are_labels(cells: Cells) -> bool:
    """These could be text, so they count as ids only beside two better columns."""
    return _share(_LABEL.fullmatch, cells, 200) > 0.8


def have_letters(cells: Cells) -> bool:
    return _share(_LETTER.search, cells) > 0.2


def are_sentences(cells: Cells, words: float = 2) -> bool:
    """In a script with no spaces, three characters count as a word."""
    lengths = (max(len(cell.split()), len(UNSPACED.findall(cell)) // 3) for cell in cells)
    return bool(cells) and median(lengths) > words - 1


def are_names(cells: Cells) -> bool:
    """Single words, or capitalised ones. A sentence may be so too, but ends as sentences do."""
    terse = not are_sentences(cells) or _share(_is_name, cells, 30) > 0.9
    return terse and _share(ends_sentence, cells) < 0.5


def are_glosses(cells: Cells) -> bool:
    """As the Leipzig rules write them: `DET cat sleep.3SG`."""
    return _share(_GLOSS.search, cells) > 0.4


def are_credits(cells: Cells) -> bool:
    """Whether nearly all begin with the same two words, and go on to a number or an address."""
    starts = Counter(tuple(cell.split()[:2]) for cell in cells)
    alike = max(starts.values(), default=0) > 0.9 * len(cells)
    return alike and _share(re.compile(r"\d|\w\.\w|©").search, cells) > 0.9


def ends_sentence(cell: str) -> bool:
    return bool(re.search(r"...[.!?]$|[。？！]", cell))


def _is_name(cell: str) -> bool:
    return cell.istitle() and not any(map(str.isdigit, cell))


def _share(test: Callable[[str], object], cells: Cells, longest: int = 10_000) -> float:
    return sum(len(cell) < longest and bool(test(cell)) for cell in cells) / max(len(cells), 1)
