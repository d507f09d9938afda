"""Whether the quotation marks in a table quote its cells, and by which convention."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordweft.core.formats.files.limits import LINE_LENGTH

_NO_TEXT = re.compile(r"[-+.,\deE\s\0]*|NA|TRUE|FALSE|True|False")


@dataclass(frozen=True)
class Quoting:
    backslashes: bool = False  # R writes \" where others write ""
    all_text: bool = False  # every cell of text is quoted, so a bare NA is R's missing value

    def standard(self, line: str, separator: str) -> str:
        """The line as the `csv` module takes it. R leaves other backslashes alone, unlike it."""
        if self.all_text and "NA" in line:
            line = re.sub(rf"(?<![^{separator}])NA(?![^{separator}])", "", line)
        return line.replace('\\"', '""') if self.backslashes else line


def quoting_of(blocks: Iterable[str], separator: str, cut: bool) -> Quoting | None:
    """The convention that accounts for every quotation mark, if there is cause to assume one.

    `blocks` are runs of whole lines, and are gone through several times. If they are `cut` short,
    the last cell may be open.
    """
    if not any(
        block.startswith('"') or f'{separator}"' in block or '\n"' in block for block in blocks
    ):
        return None
    for backslashes in False, True:
        standard = (block.replace('\\"', '""') if backslashes else block for block in blocks)
        signs = _Signs(separator)
        if all(map(signs.add, _whole_rows(standard, cut))) and signs.convince():
            return Quoting(backslashes, not signs.bare_text)
    return None


def _whole_rows(blocks: Iterable[str], cut: bool) -> Iterator[str]:
    """The blocks, joined where a quoted cell goes on in the next."""
    text = ""
    for block in blocks:
        text += block
        if text.count('"') % 2 == 0 or len(text) > 8 * LINE_LENGTH:
            yield text
            text = ""
    if text and not cut:
        yield text


class _Signs:
    """A sentence may stand in quotation marks too. What shows that a program put them there?"""

    def __init__(self, separator: str) -> None:
        self._separator = separator
        edge = rf"[^{separator}\n]"
        self._cell = re.compile(rf'(?<!{edge})"((?:[^"]++|"")*+)" *(?!{edge})')
        self._doubled = self.bare_text = False
        self._needless = False  # a quoted cell holds nothing that calls for it
        self._bare_comma = False  # Excel quotes a cell with a comma even between tabs
        self._comma = False
        self._rows_inside = False  # a cell holds both a line break and a separator
        self._as_typed: Counter[int] = Counter()  # rows of each width
        self._as_quoted: Counter[int] = Counter()

    def add(self, text: str) -> bool:
        """Whether each quotation mark in these rows belongs to a quoted cell."""
        parts = self._cell.split(text)
        cells, rest = parts[1::2], "\0".join(parts[::2])
        if '"' in rest:
            return False
        if self._doubled and self.bare_text:  # no further sign could matter
            return True
        self._doubled |= any('"' in cell for cell in cells)
        self._comma |= any("," in cell for cell in cells)
        self._needless |= not all(re.search(r'[,;"\n\t]', cell) for cell in cells)
        self._rows_inside |= any("\n" in cell and self._separator in cell for cell in cells)
        self._bare_comma |= "," in rest
        if not self.bare_text:
            bare = set(re.split(f"[{self._separator}\n]", rest))
            self.bare_text = not all(map(_NO_TEXT.fullmatch, bare))
        for widths, lines in (self._as_typed, text), (self._as_quoted, rest):
            widths.update(line.count(self._separator) for line in lines.split("\n") if line)
        return True

    def convince(self) -> bool:
        typed, quoted = (
            w.total() - max(w.values(), default=0) for w in (self._as_typed, self._as_quoted)
        )
        if not any(self._as_quoted):  # two stray marks with all the rows between them
            return False
        if self._doubled or not self.bare_text or (quoted < typed and not self._rows_inside):
            return True
        same_rows = self._as_typed == self._as_quoted
        return same_rows and self._comma and not self._needless and not self._bare_comma
