"""Any table as a corpus: two of its columns, perhaps a third of ids, and the rest as metadata."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from wordweft.core.formats.corpora.cells import Cells, cell_at
from wordweft.core.formats.corpora.header import terse_row
from wordweft.core.formats.corpora.layout import TableLayout, layout_of
from wordweft.core.formats.metadata import as_before_export
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.messages import Notice, counted
from wordweft.core.tables.formulas import restored_text
from wordweft.core.words.lines import Lines, cleaned
from wordweft.core.work import Progress, Work, portion

_SAMPLE = 300  # rows from the start, and about as many from the rest


def read_table(
    name: str,
    table: Iterable[Cells],
    options: ReadOptions,
    done: Callable[[], float],
    *,
    headed: bool = False,
    guarded: bool = False,
    flags: int = 0,
) -> Work[RawPairs]:
    """The pairs in the rows of a table. `name` is the file's, for messages.

    `done` gives the share of the rows that has come. The first row of a `headed` table is its keys.
    In a `guarded` one, an apostrophe may keep a cell from being taken for a formula.
    The last columns of a `headed` one may be `flags`, true or false, which are never a side or ids.
    """
    lines = []
    for cells in table:
        lines.append(line_of(cells))
        if len(lines) % ROWS_PER_REPORT == 0:
            yield Progress("Reading", done() / 2)
    while lines and not lines[-1]:
        lines.pop()
    if not lines:
        return RawPairs()
    layout, skipped, guesses = laid_out(name, lines, options, headed, flags)
    header = lines[skipped - 1] if skipped else None
    body = [line for line in lines[skipped:] if line != header]  # joined files
    rows = yield from portion(_pairs(body, layout, guarded), 0.5, 1)
    rows.notices[:0] = map(Notice, guesses[headed:])
    if repeats := len(lines) - skipped - len(body):
        rows.notices.append(Notice(f"Skipped {counted(repeats, 'repeat')} of the header."))
    return rows


def line_of(cells: Cells) -> str:
    """A row's cells between tabs, which is far smaller than a list of them."""
    line = "\t".join(cells)
    if line.count("\t") >= len(cells):
        line = "\t".join(cell.replace("\t", " ") for cell in cells)
    return line.rstrip("\t ") if line.strip() else ""


def laid_out(
    name: str, lines: list[str], options: ReadOptions, headed: bool = False, flags: int = 0
) -> tuple[TableLayout, int, list[str]]:
    """The columns, how many lines stand before the first pair, and what was assumed."""
    filled = [row for row, line in enumerate(lines) if line]
    # From all over, since a column may start late: a New Testament beside a whole Bible.
    sampled = filled[:_SAMPLE] + filled[_SAMPLE :: len(filled) // _SAMPLE + 1]
    sample = [[cleaned(cell).strip() for cell in lines[row].split("\t")] for row in sampled]
    width = len(sample[0]) - flags
    texts = [cells[:width] for cells in sample] if flags and width > 0 else sample
    layout = layout_of(name, texts, options, headed)
    if texts is not sample:
        layout = replace(layout, names=(*layout.names, *sample[0][-flags:]), width=len(sample[0]))
    skipped = 0 if layout.header is None else sampled[layout.header] + 1
    return layout, skipped, list(_guesses(name, layout, sample, sampled))


def names_of(layout: TableLayout) -> tuple[str, str]:
    target = None if layout.target is None else layout.names[layout.target]
    return _title(layout.names[layout.source]), _title(target)


def cells_in(line: str, layout: TableLayout, guarded: bool) -> list[str]:
    cells = line.split("\t")
    if not guarded or (line[:1] != "'" and "\t'" not in line):
        return cells
    # Before a sentence in a table that is not ours, the apostrophe opens a quotation.
    exported = layout.target is not None and "\t".join(names_of(layout)).lower() == "source\ttarget"
    return [restored_text(cell) if exported or " " not in cell else cell for cell in cells]


def _guesses(
    name: str, layout: TableLayout, sample: list[list[str]], rows: list[int]
) -> Iterator[str]:
    """What was assumed about the table. `rows` gives each sampled row's place in it."""

    def quoted(place: int) -> str:
        return f"row {rows[place] + 1} ({', '.join(filter(None, sample[place]))[:200]})"

    if layout.is_exported:
        return
    if layout.header is not None:
        above = rows[layout.header]
        titles = f" and the {counted(above, 'row')} above it" if above else ""
        yield f"Skipped the header in {quoted(layout.header)}{titles}."
    elif (doubtful := terse_row(sample)) is not None:
        yield (
            f"{name}: {quoted(doubtful)} was read as a pair. If it holds headings, remove "
            "any rows above it and choose the columns by name (--source, --target)."
        )
    if layout.passed_over and layout.target is not None:
        others = ", ".join(layout.names[column] for column in layout.passed_over[:10])
        yield (
            f"Read the columns {layout.names[layout.source]} and {layout.names[layout.target]}, "
            f"and not: {others}. Others can be chosen (--source, --target)."
        )


def _pairs(lines: list[str], layout: TableLayout, guarded: bool) -> Work[RawPairs]:
    source = layout.names[layout.source]
    target = None if layout.target is None else layout.names[layout.target]
    rows = RawPairs(names_of(layout), choices=Choices(layout.names, source, target))
    ids, overfull = [], []
    metadata = [(place, Lines()) for place in layout.metadata]
    for row, line in enumerate(lines):
        cells = cells_in(line, layout, guarded)
        rows.add(cell_at(cells, layout.source), cell_at(cells, layout.target))
        if layout.ids is not None:
            ids.append(cell_at(cells, layout.ids))
        for place, values in metadata:
            values.append(cell_at(cells, place))
        if len(cells) > layout.width:
            overfull.append(row)
        if row % ROWS_PER_REPORT == 0:
            yield Progress("Reading", row / len(lines))
    rows.label(ids)
    if layout.is_exported:
        rows.metadata = as_before_export({layout.names[place]: v for place, v in metadata})
    else:
        rows.metadata = {_title(layout.names[place]): values for place, values in metadata}
    rows.is_exported = layout.is_exported
    if overfull:
        text = (
            f"More than the usual {counted(layout.width, 'cell')} stand in "
            f"{counted(len(overfull), 'row')}, and the extra ones were not read. "
            "If a separator has cut a sentence in two there, mend the row."
        )
        rows.notices.append(Notice(text, tuple(overfull)))
    return rows


def _title(column: str | None) -> str:
    return "target" if column is None else f"column {column}" if column.isdecimal() else column
