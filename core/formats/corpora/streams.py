"""A corpus read pair by pair, for the formats that allow it. Nothing is kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path
from typing import Self, TypeVar

from wordweft.core.formats.corpora import bars, columns, delimited, json_lines, plain
from wordweft.core.formats.corpora.cells import cell_at
from wordweft.core.formats.corpora.layout import TableLayout
from wordweft.core.formats.corpora.reading import format_of, open_files, unheeded
from wordweft.core.formats.corpora.verses import RANGE
from wordweft.core.formats.files import limits
from wordweft.core.formats.files.arriving import (
    BAD_BYTES,
    STANDARD_INPUT,
    TOO_LONG,
    file_lines,
    is_pipe,
    pipe_lines,
)
from wordweft.core.formats.files.input import InputFile, named_codec
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.lines import BLOCK, unbroken
from wordweft.core.work import finish

T = TypeVar("T")
Item = TypeVar("Item")
Record = dict[json_lines.Keys, str]
LaidOut = tuple[TableLayout, int, list[str]]
Row = tuple[str, str, str]  # source, target and any fault; one that cannot be read has no text
Rows = Iterator[Row | None]  # None: no further row is waiting
_BLANK: Row = "", "\r", ""  # a line that has not even a separator
_LAYOUT_ROWS = 3000  # of a table, which tell its columns


@dataclass(frozen=True)
class PairStream:
    format: str
    rows: Callable[[], Rows]  # from the start each time, unless it is a pipe
    names: tuple[str, str] = ("source", "target")
    notices: tuple[Notice, ...] = ()
    is_pipe: bool = False
    ids: Callable[[], Iterator[str]] | None = None  # one for each row

    def swapped(self) -> Self:
        def rows() -> Rows:
            return (row and (row[1], row[0], row[2]) for row in self.rows())

        return replace(self, rows=rows, names=(self.names[1], self.names[0]))


def stream_of(paths: Sequence[Path], options: ReadOptions) -> PairStream | None:
    """None for files that must be read whole."""
    if options.documents or options.ids or not (stream := _unswapped(paths, options)):
        return None
    choices = Choices(() if stream.format in ("text", "bars") else stream.names)
    stream = replace(stream, notices=(*stream.notices, *unheeded(options, choices)))
    return stream.swapped() if options.swap else stream


def _unswapped(paths: Sequence[Path], options: ReadOptions) -> PairStream | None:
    if len(paths) == 1 and is_pipe(paths[0]):
        return _piped(paths[0], options)
    names = paths[0].name, paths[-1].name
    if any(map(is_pipe, paths)):
        both = partial(_two_files, paths, options)
        is_text = len(paths) == 2 and options.format in (None, "text")
        return PairStream("text", both, names, is_pipe=True) if is_text else None
    with open_files(paths, options) as files:
        name = format_of(files, options)
        if name not in ("text", "bars", "tsv", "csv", "jsonl"):
            return None
        if any(RANGE.encode() in file.head for file in files):
            return None  # such a verse goes into the one before
        notices = tuple(notice for file in files for notice in file.notices())
        if name == "text":
            both = partial(_two_files, paths, options)
            return PairStream(name, both, names, notices) if _are_plain(files, options) else None
        if name == "bars":
            return PairStream(name, partial(_bars_file, paths, options), notices=notices)
        if name == "jsonl":
            is_one = len(files) == 1 and not json_lines.is_a_list(files[0])
            return _records(files[0], options, notices) if is_one else None
        return _table(name, files[0], options, notices)


def bars_row(line: str, number: int) -> Row:
    source, target, fault = bars.sides_of(line)
    return source, target, fault and f"Line {number}: {fault}"


def _piped(path: Path, options: ReadOptions) -> PairStream | None:
    """Its format and encoding cannot be guessed, for the first line wants an answer."""
    name, place = options.format or "bars", "Input" if path == STANDARD_INPUT else path.name
    if name not in ("bars", "tsv") or options.source or options.target:
        return None
    encoding = named_codec(options.encoding or "utf-8")
    sides = bars.sides_of if name == "bars" else _two_cells
    return PairStream(
        name, lambda: _parsed(pipe_lines(path, encoding), sides, place, encoding), is_pipe=True
    )


def _bars_file(paths: Sequence[Path], options: ReadOptions) -> Rows:
    with open_files(paths, options) as (file,):
        yield from _trimmed(_parsed(file_lines(file), bars.sides_of, file.name, file.encoding))


def _trimmed(rows: Rows) -> Iterator[Row]:
    """Blank lines at the end of a file are no pairs."""
    blanks = 0
    for row in filter(None, rows):
        if row is _BLANK:
            blanks += 1
            continue
        if blanks:
            yield from repeat(_BLANK, blanks)
            blanks = 0
        yield row


def _parsed(
    lines: Iterator[str | None], sides_of: Callable[[str], Row], name: str, encoding: str
) -> Rows:
    number = 0
    for line in lines:
        if line is None:
            yield None
            continue
        number += 1
        row = sides_of(line) if (line := line.lstrip("\ufeff")).strip() else _BLANK
        fault = _damage(line, encoding) or row[2]
        yield ("", "", f"{name}, line {number}: {fault}") if fault else row


def _two_cells(line: str) -> Row:
    source, *others = line.split("\t")
    if len(others) == 1:
        return source, others[0], ""
    return "", "", "there should be one tab, between source and target."


def _damage(line: str, encoding: str) -> str:
    if TOO_LONG in line:
        return f"it is longer than the limit of {limits.LINE_LENGTH:,} characters."
    if BAD_BYTES in line:
        return f"it is not valid {encoding}. Mend it, or name the true encoding (--encoding)."
    return ""


def _are_plain(files: Sequence[InputFile], options: ReadOptions) -> bool:
    """Whether line n of the one is just the translation of line n of the other."""
    if len(files) != 2:
        return False
    if not options.format:
        plain.refuse_running_text(files)
    return not plain.have_labels(files)


def _two_files(paths: Sequence[Path], options: ReadOptions) -> Rows:
    with open_files(paths, options) as files:
        if format_of(files, options) != "text" or not _are_plain(files, options):
            raise InputError(f"{files[0].name} is not just a sentence a line. Give it as a file.")
        pairs = zip_longest(file_lines(files[0]), file_lines(files[1]))
        for number, (source, target) in enumerate(pairs, 1):
            if source is None or target is None:
                _require_blank(files, number - 1, chain([(source, target)], pairs))
                return
            if BAD_BYTES in source or BAD_BYTES in target or TOO_LONG in source + target:
                faults = zip(files, (source, target), strict=True)
                damage = [(file, _damage(line, file.encoding)) for file, line in faults]
                yield "", "", next(str(file.error(number, why)) for file, why in damage if why)
            else:
                yield source, target, ""


def _require_blank(
    files: Sequence[InputFile], number: int, rest: Iterator[tuple[str | None, str | None]]
) -> None:
    """What one file has beyond the other's `number` lines."""
    counts, blank = [number, number], True
    for source, target in rest:
        counts[source is None] += 1
        blank = blank and not unbroken(source or target or "").strip()
    if not blank:
        raise InputError(
            f"{files[0].name} has {counted(counts[0], 'line')} but {files[1].name} has "
            f"{counts[1]:,}. Have their sentences paired (--documents), or add or remove the odd "
            "lines."
        )


@dataclass(frozen=True)
class _Blocks:
    """A table in runs of whole lines, read anew as often as they are asked for."""

    path: Path
    options: ReadOptions

    def __iter__(self) -> Iterator[str]:
        with open_files([self.path], self.options) as (file,):
            lines = (line.removesuffix("\r").lstrip("\ufeff") + "\n" for line in file_lines(file))
            while block := "".join(_up_to(BLOCK, lines)):
                yield block


def _up_to(size: int, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if (size := size - len(line)) < 0:
            return


def _table(
    name: str, file: InputFile, options: ReadOptions, notices: tuple[Notice, ...]
) -> PairStream | None:
    if file.opening.lstrip('"').lower().startswith("sep="):
        return None  # Excel's hint, on a file that a sheet has held whole
    blocks, encoding = _Blocks(file.path, options), file.encoding
    split = delimited.splitter(file, blocks, *delimited.dialect(name, file, options), options)[0]

    def lines() -> Iterator[str]:
        return map(columns.line_of, split(blocks))

    def laid_out(sample: Iterator[str]) -> LaidOut:
        return columns.laid_out(file.name, list(_up_to(16 * BLOCK, sample)), options)

    if not any(islice(lines(), _LAYOUT_ROWS)):
        return None
    layout, skipped, guesses = _by_a_sample(lines, laid_out)
    header = next(islice(lines(), skipped - 1, None)) if skipped else None

    def rows(source: int, target: int) -> Rows:
        for number, line in islice(enumerate(lines(), 1), skipped, None):
            if fault := _damage(line, encoding):
                yield "", "", f"{file.name}, row {number}: {fault}"
            elif not line:
                yield _BLANK
            elif line != header:  # as where files were joined
                cells = columns.cells_in(line, layout, guarded=True)
                sides = cell_at(cells, source), cell_at(cells, target)
                if len(cells) > layout.width and any(sides):
                    yield *sides, f"{file.name}, row {number}: its extra cells were not read."
                else:
                    yield *sides, ""

    return _of_columns(name, layout, rows, (*notices, *map(Notice, guesses)))


def _records(
    file: InputFile, options: ReadOptions, notices: tuple[Notice, ...]
) -> PairStream | None:
    """JSON Lines. A blank line is no record."""

    def records() -> Iterator[Record | str]:
        """Or a line's fault."""
        with open_files([file.path], options) as (again,):
            for number, line in enumerate(file_lines(again), 1):
                if fault := _damage(line, again.encoding):
                    yield str(again.error(number, fault))
                elif line := line.lstrip("\ufeff").strip():
                    try:
                        yield json_lines.record_in(again, number, line)
                    except InputError as error:
                        yield str(error)

    def laid_out(sample: Iterator[Record | str]) -> tuple[list[json_lines.Keys], LaidOut]:
        sound = (each.items() for each in sample if isinstance(each, dict))
        table, keys, flags = finish(json_lines.tabled(file, sound))
        lines = list(map(columns.line_of, table))
        return keys, columns.laid_out(file.name, lines, options, headed=True, flags=flags)

    if not any(each and isinstance(each, dict) for each in islice(records(), _LAYOUT_ROWS)):
        return None
    keys, (layout, _, guesses) = _by_a_sample(records, laid_out)

    def rows(source: int, target: int) -> Rows:
        for each in records():
            if isinstance(each, str):
                yield "", "", each
            else:
                yield each.get(keys[source], ""), each.get(keys[target], ""), ""

    return _of_columns("jsonl", layout, rows, (*notices, *map(Notice, guesses[1:])))


def _by_a_sample(rows: Callable[[], Iterator[Item]], lay_out: Callable[[Iterator[Item]], T]) -> T:
    """By the first rows; or else by some from all over, since a column may start late."""
    try:
        return lay_out(islice(rows(), _LAYOUT_ROWS))
    except InputError:
        step, few = sum(1 for _ in rows()) // _LAYOUT_ROWS + 1, _LAYOUT_ROWS // 10
        return lay_out(chain(islice(rows(), few), islice(rows(), few, None, step)))


def _of_columns(
    name: str, layout: TableLayout, rows: Callable[[int, int], Rows], notices: tuple[Notice, ...]
) -> PairStream | None:
    """`rows` gives any two of the columns."""
    source, target, labels = layout.source, layout.target, layout.ids
    if target is None or layout.is_exported:
        return None
    names = columns.names_of(layout)
    stream = PairStream(name, lambda: _trimmed(rows(source, target)), names, notices)
    if labels is None:
        return stream
    return replace(stream, ids=lambda: (row[0] for row in _trimmed(rows(labels, labels))))
