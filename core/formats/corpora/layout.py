"""Telling from a sample of a table which row is its header, and which columns are its sides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, mode

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.intake.languages import language_in
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions

Cells = Sequence[str]

_MOST_COLUMNS = 1000
_SOURCE = re.compile(r"(source|src|original|quelle|原文|源语言)([ _(-].{1,20})?|text|sentence|word")
_TARGET = re.compile(r"(target|tgt|trg|translation|ziel|译文|目标语言)([ _(-].{1,20})?|gloss")
_ID_HEADING = re.compile(r"(\w+[ _-])?id|#|№|n[or°]\.?|num(ber)?|key|ref(erence)?|index|verse|line")
_ID = re.compile(
    r"(?a:(?=.*(\d|_|\w\.\w+\.\w))[\w#][\w.:/#-]*(?<!\.))"  # 17, s001, menu_open, doc.a.title
    r"|\d+\.|(\d ?)?[^\W\d]+( \w+){0,2}\.? ?\d+[:.]\d+(-\d+|[a-z])?"  # 17., 1 John 3:16
)
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # each column's heading, or its number
    header: int | None  # its place in the sample
    source: int
    target: int | None  # None for a one-sided corpus
    ids: int | None
    width: int  # of a usual row


def cell_at(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def place_of(asked: str, names: Sequence[str]) -> int | None:
    """Which column or sheet is meant, by its name in any case or by its number from 1."""
    wanted = cleaned(asked).strip().casefold()
    by_number = {str(place + 1): place for place in range(len(names))}
    by_name = {cleaned(name).strip().casefold(): place for place, name in enumerate(names)}
    return by_name.get(wanted, by_number.get(wanted))


def layout_of(name: str, sample: list[list[str]], options: ReadOptions) -> Layout:
    """`sample` starts as the table does, and holds no blank row."""
    first = next((row for row, cells in enumerate(sample) if sum(map(bool, cells)) > 1), None)
    header = first if first is not None and _is_header(sample[first:], options) else None
    headings, body = ([], sample) if header is None else (sample[header], sample[header + 1 :])
    widths = [_width(cells) for cells in [headings, *body]]
    names = _names(headings, min(max(widths), _MOST_COLUMNS))
    texts, ids = _kinds(names, [_filled(body, column) for column in range(len(names))])
    source, target = _sides(name, names, texts, options)
    labels = next((column for column in ids if column not in (source, target)), None)
    usual = widths[0] or mode([width for width in widths if width > 1] or [1])
    return Layout(names, header, source, target, labels, max(usual, source + 1, (target or 0) + 1))


def _width(cells: Cells) -> int:
    return max((column + 1 for column, cell in enumerate(cells) if cell), default=0)


def _filled(rows: Sequence[Cells], column: int) -> list[str]:
    return [cell for cells in rows if (cell := cell_at(cells, column))]


def _names(headings: Cells, count: int) -> tuple[str, ...]:
    """A heading where it picks out its column, and else the column's number."""
    folded = [heading.casefold() for heading in headings]
    return tuple(
        heading
        if (heading := cell_at(headings, column))
        and not heading.isdecimal()
        and folded.count(heading.casefold()) == 1
        else str(column + 1)
        for column in range(count)
    )


def _is_header(rows: list[list[str]], options: ReadOptions) -> bool:
    """Whether the first of these rows names the columns."""
    cells, body = [cell.casefold() for cell in rows[0][:_MOST_COLUMNS]], rows[1:]
    chosen = [name for name in (options.source, options.target) if name and not name.isdecimal()]
    if any(cleaned(name).strip().casefold() in cells for name in chosen):
        return True
    languages = {code: c for c, cell in enumerate(cells) if (code := language_in(cell))}
    if len(languages) + sum(any(map(role.fullmatch, cells)) for role in (_SOURCE, _TARGET)) > 1:
        return True
    if any(len(cell.split()) > 3 or re.search(r"...[.!?]$|[。？！]", cell) for cell in cells):
        return False
    # Short labels that we do not know: an id heading or a language's name must vouch for them.
    if any(_ID_HEADING.fullmatch(h) and _are_ids(_filled(body, c)) for c, h in enumerate(cells)):
        return True
    named = [c for c in languages.values() if len(cells[c]) > 3]
    translated = sum(bool(language_in(cell)) for cell in cells) > 1  # English, anglais
    return not translated and any(_are_sentences(_filled(body, column)) for column in named)


def _kinds(names: tuple[str, ...], columns: list[list[str]]) -> tuple[list[int], list[int]]:
    """The columns of text, and the columns of ids."""
    ids = [c for c, cells in enumerate(columns) if _are_ids(cells)]
    worded = [
        c
        for c, cells in enumerate(columns)
        if sum(bool(_LETTER.search(cell)) for cell in cells) > 0.2 * len(cells)
        or (not cells and _names_a_side(names[c]))
    ]
    texts = [c for c in worded if c not in ids]
    if not texts and len(worded) == 2:  # such as w1 and v1: odd words, but ids label some text
        return worded, []
    for column in list(texts):
        # A heading alone is weak evidence: `id` and `no` are languages too.
        headed = _ID_HEADING.fullmatch(names[column].casefold())
        terse = all(cell.isascii() for cell in columns[column]) and not _are_sentences(
            columns[column]
        )
        if headed and terse and len(texts) > 2:
            texts.remove(column)
            ids.append(column)
    return texts, sorted(ids)


def _names_a_side(heading: str) -> bool:
    roles = (role.fullmatch(heading.casefold()) for role in (_SOURCE, _TARGET))
    return not _ID_HEADING.fullmatch(heading.casefold()) and any((language_in(heading), *roles))


def _are_ids(cells: Cells) -> bool:
    return sum(len(cell) < 80 and bool(_ID.fullmatch(cell)) for cell in cells) > 0.8 * len(cells)


def _are_sentences(cells: Cells) -> bool:
    return bool(cells) and median(len(cell.split()) for cell in cells) > 1


def _sides(
    name: str, names: tuple[str, ...], texts: list[int], options: ReadOptions
) -> tuple[int, int | None]:
    """The columns asked for; else those headed as languages or as sides; else the first of text."""
    source, target = (_column(name, names, asked) for asked in (options.source, options.target))
    languages = [c for c in texts if language_in(names[c])]
    roles = [
        next((c for c in texts if role.fullmatch(names[c].casefold())), None)
        for role in (_SOURCE, _TARGET)
    ]
    named = languages if len(languages) > 1 else [] if None in roles else roles
    free = (c for c in dict.fromkeys([*named, *texts]) if c not in (source, target))
    source = next(free, None) if source is None else source
    target = next(free, None) if target is None else target
    if source is None or source == target or (target is None and not options.one_sided):
        raise ChoiceNeeded(
            f"{name}: source and target need two columns of text, parted by tabs "
            f"(or say --format csv). Its columns are: {', '.join(names)}. Mend the file, or "
            "choose two of them (--source, --target).",
            Choices(names),
        )
    return source, target


def _column(name: str, names: tuple[str, ...], asked: str | None) -> int | None:
    if not asked:
        return None
    if (place := place_of(asked, names)) is not None:
        return place
    language = language_in(asked)
    alike = [c for c, heading in enumerate(names) if language and language_in(heading) == language]
    if len(alike) == 1:
        return alike[0]
    raise ChoiceNeeded(
        f"{name} has no column '{asked}'. Choose from: {', '.join(names)}.", Choices(names)
    )
