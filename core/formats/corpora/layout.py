"""Telling from a sample of a table which row is its header, and which columns are its sides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.corpora.headings import (
    Cells,
    are_labels,
    are_sentences,
    heads_ids,
    names_sides,
    role_in,
    vouches,
)
from wordweft.core.formats.intake.languages import language_in
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions

_MOST_COLUMNS = 1000
_ID = re.compile(
    r"(?a:(?=.*(\d|_|\w\.\w+\.\w))[\w#][\w.:/#-]*(?<!\.))"  # 17, s001, menu_open, doc.a.title
    r"|\d+\.|(\d ?)?[^\W\d]+( \w+){0,2}\.? ?\d+[:.]\d+(-\d+|[a-z])?"  # 17., 1 John 3:16
)
# These could be text, so they count as labels only beside two better columns.
_LABEL = re.compile(
    r"(?=\S*(\d|\w[./\\]\w))[\x21-\u052f]+"  # (1a), app.title, a URL
    r"|[^\W\d]{1,20}\.? #?\d+[a-z]?|\d[\d:./, -]+([AP]M)"  # Example 12, a time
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
    passed_over: tuple[int, ...]  # columns of text that might as well have been sides
    doubtful: int | None  # the place of a row that is read as a pair, but may be a header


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
    wide = [row for row, cells in enumerate(sample) if sum(map(bool, cells)) > 1]
    header = wide[0] if wide and _is_header(sample[wide[0] :], options) else None
    headings, body = ([], sample) if header is None else (sample[header], sample[header + 1 :])
    if headings and body and all(len(cells) == len(headings) + 1 for cells in body):
        # R gives its column of row names no heading.
        headings = ["", *headings] if _are(_ID, [cells[0] for cells in body]) else headings
    widths = [_width(cells) for cells in [headings, *body]]
    names = _names(headings, min(max(widths), _MOST_COLUMNS))
    texts, ids = _kinds(names, _columns(body, len(names)))
    likely = _named_sides(names, texts) or texts
    source, target = _sides(name, names, [*likely, *texts], options)
    labels = next((column for column in ids if column not in (source, target)), None)
    usual = widths[0] or mode([width for width in widths if width > 1] or [1])
    chosen = options.source and options.target
    return Layout(
        names,
        header,
        source,
        target,
        labels,
        max(usual, source + 1, (target or 0) + 1),
        () if chosen else tuple(column for column in likely if column not in (source, target)),
        _doubtful(sample, wide) if header is None else None,
    )


def _width(cells: Cells) -> int:
    return max((column + 1 for column, cell in enumerate(cells) if cell), default=0)


def _columns(rows: Sequence[Cells], count: int) -> list[list[str]]:
    """The filled cells of each of the first columns."""
    return [[cell for cells in rows if (cell := cell_at(cells, c))] for c in range(count)]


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
    cells = rows[0][:_MOST_COLUMNS]
    columns = _columns(rows[1:], len(cells))
    chosen = [name for name in (options.source, options.target) if name and not name.isdecimal()]
    if any(place_of(name, cells) is not None for name in chosen) or names_sides(cells, columns):
        return True
    # Short labels that we do not know: an id heading or a language's name must vouch for them.
    over_ids = (heads_ids(c) and _are(_ID, below) for c, below in zip(cells, columns, strict=True))
    return are_labels(cells) and (any(over_ids) or vouches(cells, columns))


def _doubtful(sample: list[list[str]], wide: list[int]) -> int | None:
    """An early row that names languages, or else a first row far terser than the rest."""
    for row in wide[1:10]:
        cells = [cell for cell in sample[row][:_MOST_COLUMNS] if len(cell) > 3]
        if names_sides(cells, [[]] * len(cells)):
            return row
    if not wide or not are_labels(cells := sample[wide[0]][:_MOST_COLUMNS]):
        return None
    columns = _columns(sample[wide[0] + 1 :], len(cells))
    terse = all(len(cell.split()) < 3 and not cell.endswith(tuple(".!?")) for cell in cells)
    return wide[0] if terse and sum(are_sentences(below, 5) for below in columns) > 1 else None


def _kinds(names: tuple[str, ...], columns: list[list[str]]) -> tuple[list[int], list[int]]:
    """The columns of text, and the columns of ids."""
    # A heading alone is weak evidence: `id` and `no` are languages too.
    spoken = [c for c, name in enumerate(names) if language_in(name) and not heads_ids(name)]
    ids = [c for c, cells in enumerate(columns) if _are(_ID, cells) and c not in spoken]
    worded = [
        c
        for c, cells in enumerate(columns)
        if sum(bool(_LETTER.search(cell)) for cell in cells) > 0.2 * len(cells)
        or c in spoken
        or (not cells and role_in(names[c]))
    ]
    texts = [c for c in worded if c not in ids]
    if not texts and len(worded) == 2:  # such as w1 and v1: odd words, but ids label some text
        return worded, []
    unspoken = [c for c in texts if c not in spoken]
    codes = [c for c in unspoken if len(set(columns[c])) == 1 and language_in(columns[c][0])]
    labels = [c for c in unspoken if c not in codes and _holds_labels(names[c], columns[c])]
    better = [c for c in texts if c not in codes + labels]
    return (better, sorted(ids + labels)) if len(better) > 1 else (texts, ids)


def _holds_labels(heading: str, cells: Cells) -> bool:
    keys = heads_ids(heading) and "".join(cells).isascii() and not are_sentences(cells)
    return keys or _are(_LABEL, cells)


def _are(kind: re.Pattern[str], cells: Cells) -> bool:
    return sum(len(cell) < 200 and bool(kind.fullmatch(cell)) for cell in cells) > 0.8 * len(cells)


def _named_sides(names: tuple[str, ...], texts: list[int]) -> list[int]:
    """The columns headed as languages, or else as source and target."""
    languages = [c for c in texts if language_in(names[c])]
    roles = [[c for c in texts if role_in(names[c]) == side][:1] for side in ("source", "target")]
    sides = roles[0] + roles[1] if all(roles) else []
    return languages if len(languages) > 1 and set(sides) != set(languages) else sides


def _sides(
    name: str, names: tuple[str, ...], likeliest: list[int], options: ReadOptions
) -> tuple[int, int | None]:
    """The columns asked for, and else the likeliest."""
    source, target = (_column(name, names, asked) for asked in (options.source, options.target))
    free = (c for c in dict.fromkeys(likeliest) if c not in (source, target))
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
