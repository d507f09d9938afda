"""Any table as a corpus: finding its header, its two sides and its ids."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median, mode

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.languages import language_in
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.rows import ROWS_PER_REPORT, Rows
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Progress, Work

Cells = Sequence[str]

_SAMPLE = 1000  # filled rows that the layout is told from
_SOURCE = re.compile(r"(source|src|original|quelle|原文|源语言)([ _(-].{1,20})?|text|sentence|word")
_TARGET = re.compile(r"(target|tgt|trg|translation|ziel|译文|目标语言)([ _(-].{1,20})?|gloss")
_ID_HEADING = re.compile(r"(\w+[ _-])?id|#|№|n[or°]\.?|num(ber)?|key|ref(erence)?|index|verse|line")
_ID = re.compile(
    r"(?=[^ ]*(\d|_|\w\.\w+\.\w))[\w#][\w.:/#-]*(?<!\.)"  # 17, s001, menu_open, doc.a.title
    r"|\d+\.|(\d ?)?[A-Za-z]+\.? \d+[:.]\d+[\w-]*",  # 17., GEN 1:1
    re.ASCII,
)
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class _Layout:
    names: tuple[str, ...]  # each column's heading, or its number
    header: int | None  # its row
    source: int
    target: int | None  # None for a one-sided corpus
    ids: int | None
    width: int  # of a usual row


def read_table(
    name: str, table: Iterable[Cells], options: ReadOptions, progress: Callable[[], Progress]
) -> Work[Rows]:
    """The pairs in the rows of a table. `name` is the file's, for messages."""
    table, start, sample = iter(table), [], []
    for cells in table:
        start.append(cells)
        if any(map(str.strip, cells)):
            sample.append([cleaned(cell).strip() for cell in cells])
        if len(sample) == _SAMPLE:
            break
        if len(start) % ROWS_PER_REPORT == 0:
            yield progress()
    if not sample:
        return Rows()
    layout = _layout(name, sample, options)
    filled = [row for row, cells in enumerate(start) if any(map(str.strip, cells))]
    skipped = 0 if layout.header is None else filled[layout.header] + 1
    rows = yield from _pairs(islice(chain(start, table), skipped, None), layout, progress)
    if layout.header is not None:
        above = f" and the {counted(skipped - 1, 'row')} above it" if skipped > 1 else ""
        headings = ", ".join(filter(None, sample[layout.header]))
        rows.notices.insert(0, Notice(f"Skipped the header in row {skipped} ({headings}){above}."))
    return rows


def _pairs(table: Iterable[Cells], layout: _Layout, progress: Callable[[], Progress]) -> Work[Rows]:
    source, target = layout.names[layout.source], None
    if layout.target is not None:
        target = layout.names[layout.target]
    names = (
        f"column {name}" if name.isdecimal() else name for name in (source, target or "target")
    )
    rows = Rows((next(names), next(names)), choices=Choices(layout.names, source, target))
    ids, overfull, pairs = [], [], 0
    for row, cells in enumerate(table):
        rows.add(_cell(cells, layout.source), _cell(cells, layout.target))
        if layout.ids is not None:
            ids.append(_cell(cells, layout.ids))
        if any(map(str.strip, cells)):
            pairs = row + 1
        if len(cells) > layout.width and any(map(str.strip, cells[layout.width :])):
            overfull.append(row)
        if row % ROWS_PER_REPORT == 0:
            yield progress()
    rows.source.cut(pairs)  # blank rows at the end are no pairs
    rows.target.cut(pairs)
    rows.label(ids[:pairs])
    if overfull:
        text = (
            f"More than the usual {counted(layout.width, 'cell')} stand in "
            f"{counted(len(overfull), 'pair')}. The extra cells were "
            "not read. If a separator has cut a sentence in two there, mend the row."
        )
        rows.notices.append(Notice(text, tuple(overfull)))
    return rows


def _cell(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _layout(name: str, sample: list[list[str]], options: ReadOptions) -> _Layout:
    """`sample` holds no blank row."""
    first = next((row for row, cells in enumerate(sample) if sum(map(bool, cells)) > 1), None)
    header = first if first is not None and _is_header(sample[first:], options) else None
    headings, body = ([], sample) if header is None else (sample[header], sample[header + 1 :])
    widths = [_width(cells) for cells in [headings, *body]]
    columns = [[_cell(cells, column) for cells in body] for column in range(min(max(widths), 256))]
    names = _names(headings, len(columns))
    ids = [c for c, cells in enumerate(columns) if _holds_ids(_cell(headings, c), cells)]
    worded = [c for c, cells in enumerate(columns) if _holds_words(cells)]
    texts = [c for c in worded if c not in ids]
    if not texts and len(worded) == 2:  # such as w1 and v1: odd words, but no ids without text
        texts = worded
    source, target = _sides(name, names, texts if body else [0, 1], options)
    usual = widths[0] or mode([width for width in widths if width > 1] or [1])
    labels = next((c for c in ids if c not in (source, target)), None)
    return _Layout(names, header, source, target, labels, max(usual, source + 1, (target or 0) + 1))


def _width(cells: Cells) -> int:
    return max((column + 1 for column, cell in enumerate(cells) if cell), default=0)


def _names(headings: Cells, count: int) -> tuple[str, ...]:
    """A heading where it picks out its column, and else the column's number."""
    folded = [heading.casefold() for heading in headings]
    return tuple(
        heading
        if (heading := _cell(headings, column))
        and not heading.isdecimal()
        and folded.count(heading.casefold()) == 1
        else str(column + 1)
        for column in range(count)
    )


def _is_header(rows: list[list[str]], options: ReadOptions) -> bool:
    """Whether the first of these rows names the columns."""
    cells, body = [cell.casefold() for cell in rows[0]], rows[1:]
    chosen = [name for name in (options.source, options.target) if name and not name.isdecimal()]
    if any(cleaned(name).strip().casefold() in cells for name in chosen):
        return True
    languages = [
        code for cell in cells if not _ID_HEADING.fullmatch(cell) and (code := language_in(cell))
    ]
    roles = [any(map(role.fullmatch, cells)) for role in (_SOURCE, _TARGET)]
    if len(set(languages)) + sum(roles) > 1:
        return True
    if not body or any(
        len(cell.split()) > 3 or cell.endswith(tuple(".!?。"))
        for cell in cells
        if not _ID_HEADING.fullmatch(cell)
    ):
        return False
    for column, cell in enumerate(cells):
        below = [_cell(row, column) for row in body]
        if _ID_HEADING.fullmatch(cell) and _holds_ids("", below):
            return True
        # A language that we know, beside one that we do not, over sentences.
        lone = len(languages) == 1 and len(cell) > 3 and language_in(cell)
        if lone and median(len(text.split()) for text in below) > 1:
            return True
    return False


def _holds_ids(heading: str, cells: Cells) -> bool:
    filled = [cell for cell in cells if cell]
    if _ID_HEADING.fullmatch(heading.casefold()) and all(cell.count(" ") < 2 for cell in filled):
        return True
    return sum(bool(_ID.fullmatch(cell[:80])) for cell in filled) > 0.8 * len(filled)


def _holds_words(cells: Cells) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(bool(_LETTER.search(cell)) for cell in filled) > 0.2 * len(filled)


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
            f"{name}: source and target need two columns of text, parted by tabs (in CSV, by "
            f"commas or semicolons). Its columns are: {', '.join(names)}. Mend the file, or "
            "choose two of them (--source, --target).",
            Choices(names),
        )
    return source, target


def _column(name: str, names: tuple[str, ...], asked: str | None) -> int | None:
    if not asked:
        return None
    wanted, language = cleaned(asked).strip().casefold(), language_in(asked)
    numbers = [str(column + 1) for column in range(len(names))]
    for known in ([heading.casefold() for heading in names], numbers):
        if wanted in known:
            return known.index(wanted)
    alike = [c for c, heading in enumerate(names) if language and language_in(heading) == language]
    if len(alike) == 1:
        return alike[0]
    raise ChoiceNeeded(
        f"{name} has no column '{asked}'. Choose from: {', '.join(names)}.", Choices(names)
    )
