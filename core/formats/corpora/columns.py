"""Any table as a corpus: two of its columns, and perhaps a third of ids."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.corpora.headings import Cells
from wordweft.core.formats.corpora.layout import Layout, cell_at, layout_of
from wordweft.core.formats.intake.rows import ROWS_PER_REPORT, Rows
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.messages import Notice, counted
from wordweft.core.work import Progress, Work, portion

_SAMPLE = 300  # rows from the start, and about as many from the rest


def read_table(
    name: str, table: Iterable[Cells], options: ReadOptions, progress: Callable[[], Progress]
) -> Work[Rows]:
    """The pairs in the rows of a table. `name` is the file's, for messages."""
    lines = []  # a row's cells between tabs, which is far smaller than a list of them
    for cells in table:
        line = "\t".join(cells)
        if line.count("\t") >= len(cells):
            line = "\t".join(cell.replace("\t", " ") for cell in cells)
        lines.append(line.rstrip("\t ") if line.strip() else "")
        if len(lines) % ROWS_PER_REPORT == 0:
            yield replace(progress(), fraction=progress().fraction / 2)
    filled = [row for row, line in enumerate(lines) if line]
    if not filled:
        return Rows()
    # From all over, since a column may start late: a New Testament beside a whole Bible.
    sampled = filled[:_SAMPLE] + filled[_SAMPLE :: len(filled) // _SAMPLE + 1]
    sample = [[cleaned(cell).strip() for cell in lines[row].split("\t")] for row in sampled]
    layout = layout_of(name, sample, options)
    skipped = 0 if layout.header is None else sampled[layout.header] + 1
    rows = yield from portion(_pairs(lines[skipped : filled[-1] + 1], layout), 0.5, 1)
    rows.notices[:0] = map(Notice, _guesses(name, layout, sample, sampled))
    return rows


def _guesses(name: str, layout: Layout, sample: list[list[str]], rows: list[int]) -> Iterator[str]:
    """What was assumed about the table. `rows` gives each sampled row's place in it."""

    def quoted(place: int) -> str:
        return f"row {rows[place] + 1} ({', '.join(filter(None, sample[place]))[:200]})"

    if layout.header is not None:
        above = rows[layout.header]
        titles = f" and the {counted(above, 'row')} above it" if above else ""
        yield f"Skipped the header in {quoted(layout.header)}{titles}."
    if layout.doubtful is not None:
        yield (
            f"{name}: {quoted(layout.doubtful)} was read as a pair. If it holds headings, remove "
            "any rows above it and choose the columns by name (--source, --target)."
        )
    if layout.passed_over and layout.target is not None:
        others = ", ".join(layout.names[column] for column in layout.passed_over[:10])
        yield (
            f"Read the columns {layout.names[layout.source]} and {layout.names[layout.target]}, "
            f"and not: {others}. Others can be chosen (--source, --target)."
        )


def _pairs(lines: list[str], layout: Layout) -> Work[Rows]:
    source = layout.names[layout.source]
    target = None if layout.target is None else layout.names[layout.target]
    rows = Rows((_title(source), _title(target)), choices=Choices(layout.names, source, target))
    ids, overfull = [], []
    for row, line in enumerate(lines):
        cells = line.split("\t")
        rows.add(cell_at(cells, layout.source), cell_at(cells, layout.target))
        if layout.ids is not None:
            ids.append(cell_at(cells, layout.ids))
        if len(cells) > layout.width:
            overfull.append(row)
        if row % ROWS_PER_REPORT == 0:
            yield Progress("Reading", row / len(lines))
    rows.label(ids)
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
