"""TSV, which has no quoting, and CSV, with whichever separator its author's locale uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from wordweft.core.formats.corpora.columns import read_table
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.limits import LINE_LENGTH
from wordweft.core.formats.intake.rows import Rows
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import Notice
from wordweft.core.work import Work

_SEPARATORS = "\t;,|"  # a tie goes to the one that is rarer in sentences
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\1*\n', re.IGNORECASE)  # Excel's hint
_QUOTED = re.compile(r'(?<![^\t\n])"[^"\t\n]*+(?:(?:""[^"\t\n]*+)++|\n[^"\t\n]*+)"(?![^\t\n])')
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"]++|"")*+)"(?![^\t\n])')
_ALL_QUOTED = re.compile(r'(?:"[^"\t\n]*"(?:\t"[^"\t\n]*")+\n){2}')

csv.field_size_limit(max(csv.field_size_limit(), LINE_LENGTH))


def read_tsv(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file = files[0]
    if not options.format and file.extension == ".txt" and _saved_by_spreadsheet(file.opening):
        rows = yield from read_table(
            file.name, _records(file, "\t"), options, lambda: file.progress
        )
        text = f"{file.name} was read as a spreadsheet saves text, with cells in quotation marks."
        rows.notices.append(Notice(f"{text} To keep the marks, read it as TSV (--format tsv)."))
        return rows
    lines = islice(file.lines(), bool(_DECLARED.match(file.opening)), None)
    table = (line.split("\t") for line in lines)
    rows = yield from read_table(file.name, table, options, lambda: file.progress)
    if quoted := _QUOTED.search(file.opening) or _ALL_QUOTED.match(file.opening):
        line = file.opening.count("\n", 0, quoted.start()) + 1
        text = (
            f"{file.name}, line {line}: a spreadsheet seems to have put quotation marks round a "
            "cell. In TSV they are read as text. To take them off, read it as CSV (--format csv)."
        )
        rows.notices.append(Notice(text))
    return rows


def read_csv(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file = files[0]
    declared = _DECLARED.match(file.opening)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(file.opening, s))
    return read_table(file.name, _records(file, separator), options, lambda: file.progress)


def _saved_by_spreadsheet(opening: str) -> bool:
    """Whether some quotation mark is doubled, and every one belongs to a quoted cell."""
    cells = _QUOTED_CELL.findall(opening)
    marks = sum(cell.count('"') + 2 for cell in cells)
    return marks == opening.count('"') and marks > 2 * len(cells)


def _records(file: InputFile, separator: str) -> Iterator[list[str]]:
    declared = _DECLARED.match(file.opening)
    lines = (line.replace("\r", " ").rstrip(" ") + "\n" for line in file.lines())
    # Strict, or a stray quotation mark would swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for cells in reader:
            if done or not declared:
                yield cells
            done = reader.line_num
    except csv.Error as error:
        if not file.cut:
            raise file.error(
                done + 1,
                "a cell opens with a quotation mark, and does not end with one "
                f'(within the limit of {LINE_LENGTH:,} characters). Put "..." round the whole '
                'cell, and write "" for each quotation mark in it.',
            ) from error


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and how cleanly."""
    lines = io.StringIO(text.replace("\r", " "))
    rows = list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    # A mark that belongs to a sentence has a space after it, and leaves quotes in the cells.
    doubts = text.count(f"{separator} ") > text.count(separator) / 2
    quotes = sum(cell.count('"') for cells in rows for cell in cells)
    return max(widths.values(), default=0), -quotes - doubts
