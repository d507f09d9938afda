"""A word list: a word or a term on each line, or in each cell of a table."""

import re
from pathlib import Path

from wordweft.core.formats.corpora.delimited import cells_of
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import Notice
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Work

_COUNTED = re.compile(rf"(\S*{UNSPACED.pattern}\S*) +(?:\d+(?: +[a-z]+)?|[a-z]{{1,2}})")  # jieba's
_OR = re.compile("[，、；]")


def read_words(path: Path) -> Work[tuple[list[str], list[Notice]]]:
    with InputFile(path) as file:
        is_csv = file.extension == ".csv"
        separator = max(",;\t", key=file.opening.count) if is_csv else "\t"
        table = yield from cells_of(file, separator, ReadOptions(), quoted=is_csv)
        rows = (row for row in table.rows if row and not row[0].startswith("# "))
        cells = [part.strip() for row in rows for cell in row for part in _OR.split(cell)]
        words = [found[1] if (found := _COUNTED.fullmatch(cell)) else cell for cell in cells]
        return [word for word in words if any(map(str.isalpha, word))], file.notices()
