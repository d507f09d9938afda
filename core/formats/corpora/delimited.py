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
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\n', re.IGNORECASE)  # Excel's hint
_QUOTED = re.compile(r'(?<![^\t\n])"[^"\t\n]*+(?:(?:""[^"\t\n]*+)++|\n[^"\t\n]*+)"(?![^\t\n])')
_ALL_QUOTED = re.compile(r'(?:"[^"\t\n]*"(?:\t"[^"\t\n]*")+\n){2}')

csv.field_size_limit(max(csv.field_size_limit(), LINE_LENGTH))


def read_tsv(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file = files[0]
    table = (line.split("\t") for line in file.lines())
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
    return read_table(file.name, _records(file), options, lambda: file.progress)


def _records(file: InputFile) -> Iterator[list[str]]:
    declared = _DECLARED.match(file.opening)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(file.opening, s))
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
                "a cell that opens with a quotation mark does not close with one within the limit "
                f'of {LINE_LENGTH:,} characters. Put "..." round the whole cell, and write "" for '
                "each quotation mark in it.",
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
