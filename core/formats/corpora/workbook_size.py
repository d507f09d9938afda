"""Measuring a workbook before it is loaded.

A sheet is loaded as a full rectangle with every repeat and shared string written out, so a few
kilobytes can ask for terabytes, and running out of memory there would end the process.
"""

from array import array
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import ZipFile

from wordweft.core.formats.files import limits
from wordweft.core.messages import InputError

_PIECE = 1 << 17
_CELL_BYTES = 100  # as loaded, and again as a Python object


class _Measure:
    """Follows the XML of XLSX (si, row, c, v) and of ODS (table-row, table-cell) alike."""

    def __init__(self) -> None:
        self.cells = self.characters = 0  # the largest rectangle; all the text
        self._shared = array("q")  # the length of each shared string
        self._new_sheet()

    def _new_sheet(self) -> None:
        self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1  # that the current row and cell stand for
        self._length, self._index, self._is_shared = 0, "", False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._length, self._index, self._is_shared = 0, "", attributes.get("t") == "s"
            self._column += 1
            if reference := attributes.get("r"):
                self._move_to(reference)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "table-row":
            self._rows = _count(attributes, "number-rows-repeated")
            self._row, self._column = self._row + self._rows, 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._columns = _count(attributes, "number-columns-repeated")
            self._column += self._columns
            self._length = sum(len(v) for name, v in attributes.items() if "value" in name)
        elif tag == "s":  # a run of spaces
            self._length += _count(attributes, "c")
        elif tag in ("v", "is"):  # even an empty value fills its cell
            self._length += 1
        elif tag == "si":
            self._length = 1
        elif tag in ("sheetData", "table"):
            self._new_sheet()

    def text(self, text: str) -> None:
        self._length += len(text)
        if self._is_shared:
            self._index = (self._index + text.strip())[:20]

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "si":
            self._shared.append(self._length)
        elif tag in ("c", "table-cell", "covered-table-cell") and self._length:
            shared = self._index.isdecimal() and int(self._index) < len(self._shared)
            length = self._shared[int(self._index)] if shared else self._length
            self.characters += length * self._rows * self._columns
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            self.cells = max(self.cells, self._height * self._width)

    def _move_to(self, reference: str) -> None:
        letters = reference.rstrip("0123456789")
        self._row, self._column = int(reference[len(letters) :]), 0
        for letter in letters[:10].upper():
            self._column = self._column * 26 + ord(letter) - ord("A") + 1


def _count(attributes: dict[str, str], name: str) -> int:
    values = (value for key, value in attributes.items() if key.rpartition(":")[2] == name)
    return max(int(next(values, 1)), 1)


def measure(name: str, size: int, archive: ZipFile) -> Iterator[tuple[float, int]]:
    """Yield the share that has been measured and the bytes needed so far, or refuse the file."""
    members = [m for m in archive.infolist() if m.filename.lower().endswith(".xml")]
    total, done, seen = sum(member.file_size for member in members), 0, _Measure()
    limits.check_expansion(name, size, sum(member.file_size for member in archive.infolist()))
    for member in sorted(members, key=lambda m: "sharedstrings" not in m.filename.lower()):
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = seen.start, seen.end
        parser.CharacterDataHandler = seen.text
        with archive.open(member) as stream:
            while piece := stream.read(_PIECE):
                parser.Parse(piece)
                done += len(piece)
                if seen.cells > limits.SHEET_CELLS:
                    raise InputError(
                        f"{name} has a sheet of {seen.cells:,} cells, past the limit of "
                        f"{limits.SHEET_CELLS:,}. Clear stray cells far from the table, or save "
                        "the sheet as CSV."
                    )
                limits.check_expansion(name, size, seen.characters)
                yield done / total, _CELL_BYTES * seen.cells + 4 * seen.characters
