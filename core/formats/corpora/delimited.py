"""TSV, which may be quoted, and CSV, with whichever separator its author's locale uses."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wordweft.core.formats.corpora.columns import read_table
from wordweft.core.formats.corpora.quoting import Quoting, quoting_of
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.files.limits import LINE_LENGTH
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import Notice
from wordweft.core.work import Work, portion

_SEPARATORS = "\t;,|"  # a tie goes to the one that is rarer in sentences
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\1*\n', re.IGNORECASE)  # Excel's hint
_FROM_R = re.compile(r'(?:"[^"\n]*"[\t;,|]?)+\n')  # which quotes every heading
_DOUBLED = re.compile(r'(?<![^\t\n])"[^"\t\n]*+(?:""[^"\t\n]*+)++"(?![^\t\n])')

csv.field_size_limit(max(csv.field_size_limit(), LINE_LENGTH))


class Delimited(NamedTuple):
    rows: Iterator[list[str]]
    done: Callable[[], float]  # the share of the rows that has been taken
    quoted: bool


def read_tsv(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    return _read(files[0], *dialect("tsv", files[0], options), options)


def read_csv(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    return _read(files[0], *dialect("csv", files[0], options), options)


def dialect(name: str, file: InputFile, options: ReadOptions) -> tuple[str, bool]:
    """Its separator, and whether it is known to be quoted."""
    if name == "tsv":
        return "\t", False
    separator = separator_of(file.opening)
    # What is named .csv and parted by tabs may well be plain.
    return separator, separator != "\t" or bool(options.format)


def separator_of(opening: str) -> str:
    declared = _DECLARED.match(opening)
    return declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(opening, s))


def cells_of(
    file: InputFile, separator: str, options: ReadOptions, quoted: bool = False
) -> Work[Delimited]:
    blocks = deque[str]()
    for block in file.blocks():
        blocks.append(block)
        yield file.progress
    split, is_quoted = splitter(file, blocks, separator, quoted, options)
    count = len(blocks)  # each is freed once it has been read
    rows = split(blocks.popleft() for _ in range(count))
    return Delimited(rows, lambda: 1 - len(blocks) / count, is_quoted)


def splitter(
    file: InputFile, blocks: Iterable[str], separator: str, quoted: bool, options: ReadOptions
) -> tuple[Callable[[Iterable[str]], Iterator[list[str]]], bool]:
    """What cuts the file's blocks into rows of cells, and whether it heeds quotation marks.

    Only the whole file tells how it is quoted: its first quotation mark may come last.
    """
    skipped = bool(_DECLARED.match(file.opening))
    # Of a file that is known to be quoted, it remains only to ask whether R wrote it.
    known = options.format == "tsv" or (quoted and not _FROM_R.match(file.opening))
    if skipped and not known:
        blocks = [block.partition("\n")[2] if not n else block for n, block in enumerate(blocks)]
    quoting = None if known else quoting_of(blocks, separator, file.cut)

    def split(own: Iterable[str]) -> Iterator[list[str]]:
        lines = islice((line for block in own for line in block.split("\n")[:-1]), skipped, None)
        if quoting or quoted:
            return _records(file, lines, separator, quoting, skipped)
        return (line.split("\t") for line in lines)

    return split, bool(quoting or quoted)


def _read(file: InputFile, separator: str, quoted: bool, options: ReadOptions) -> Work[RawPairs]:
    table = yield from portion(cells_of(file, separator, options, quoted), 0, 0.1)
    work = read_table(file.name, table.rows, options, table.done, guarded=True)
    rows = yield from portion(work, 0.1, 1)
    if not (table.quoted or options.format) and (doubled := _DOUBLED.search(file.opening)):
        line = file.opening.count("\n", 0, doubled.start()) + 1
        text = (
            f"{file.name}, line {line}: a cell is quoted as a spreadsheet does it, but other "
            "quotation marks in the file are not, so all were read as text."
        )
        rows.notices.append(Notice(text))
    return rows


def _records(
    file: InputFile, lines: Iterator[str], separator: str, quoting: Quoting | None, skipped: int
) -> Iterator[list[str]]:
    usual, latest = _usual_width(_first_rows(file.opening, separator))[0], ""

    def fed() -> Iterator[str]:
        nonlocal latest
        for latest in lines:
            line = latest.replace("\r", " ").rstrip(" ")
            yield (quoting.standard(line, separator) if quoting else line) + "\n"

    # Strict, or a stray quotation mark would swallow the rows after it.
    reader = csv.reader(fed(), delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for cells in reader:
            if len(cells) > usual and '"' not in latest and separator in ",;":
                # Typed by hand, unquoted: a comma with a space after it belongs to its sentence.
                mended = re.split(f"{separator}(?! )", latest)
                cells = mended if len(mended) == usual else cells
            yield cells
            done = reader.line_num
    except csv.Error as error:
        if not file.cut:
            raise file.error(
                skipped + done + 1,
                "a cell opens with a quotation mark, and does not end with one "
                f'(within the limit of {LINE_LENGTH:,} characters). Put "..." round the whole '
                'cell, and write "" for each quotation mark in it.',
            ) from error


def _first_rows(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text.replace("\r", " "))
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200))


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return widths.most_common(1)[0] if widths else (0, 0)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and how cleanly."""
    rows = _first_rows(text, separator)
    # A mark that belongs to a sentence has a space after it, and leaves quotes in the cells.
    doubts = text.count(f"{separator} ") > text.count(separator) / 2
    quotes = sum(cell.count('"') for cells in rows for cell in cells)
    return _usual_width(rows)[1], -quotes - doubts
