"""Spreadsheets: XLSX and ODS."""

import datetime
import io
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from wordweft.core.formats.corpora.columns import read_table
from wordweft.core.formats.corpora.header import place_of
from wordweft.core.formats.corpora.workbook_size import measure
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Progress, Work, portion

# What zipfile, expat and calamine raise over a damaged or encrypted file.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ExpatError,
    LookupError,  # an encoding that does not exist
    ValueError,
    CalamineError,
)


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file = files[0]
    if not file.head.startswith(b"PK"):
        raise InputError(
            f"{file.name} is not an XLSX or ODS file: it may be an older Office file, or have a "
            "password. Save it as XLSX, CSV or plain text."
        )
    data = file.whole()
    try:
        yield from portion(_check(file, data), 0, 0.6)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = tuple(workbook.sheet_names)
            sheet = _sheet(file.name, workbook, options.sheet)
    except _DAMAGE as error:
        raise InputError(
            f"{file.name} is no workbook, or a damaged one ({error}). Save it again."
        ) from error
    done = 0

    def table() -> Iterator[list[str]]:
        nonlocal done
        margin = [""] * (sheet.start[1] if sheet.start else 0)  # so that column C is number 3
        for cells in sheet.iter_rows() if sheet.start else []:
            done += 1
            yield margin + [cell if isinstance(cell, str) else _shown(cell) for cell in cells]

    def share() -> float:
        return min(done / (sheet.total_height + 1), 1)

    try:
        rows = yield from portion(read_table(file.name, table(), options, share), 0.6, 1)
    except ChoiceNeeded as needed:
        sheets = f" This is sheet {sheet.name} of: {', '.join(names)} (--sheet)."
        choices = replace(needed.choices, sheets=names, sheet=sheet.name)
        raise ChoiceNeeded(f"{needed}{sheets if len(names) > 1 else ''}", choices) from None
    rows.choices = replace(rows.choices, sheets=names, sheet=sheet.name)
    if len(names) > 1 and not options.sheet:
        rows.notices.append(Notice(f"Read only the sheet {sheet.name}, of: {', '.join(names)}."))
    return rows


def _check(file: InputFile, data: bytes) -> Work[None]:
    with ZipFile(io.BytesIO(data)) as archive:
        needed = 0
        for share, needed in measure(file.name, len(data), archive):  # noqa: B007
            yield Progress("Reading", share)
    require_memory(needed, f"Reading {file.name}", "Save the sheet as CSV.")


def _sheet(name: str, workbook: CalamineWorkbook, asked: str | None) -> CalamineSheet:
    """The sheet asked for, or else the first visible one that has two columns."""
    names = workbook.sheet_names
    load = partial(workbook.get_sheet_by_index, load_merged_cells=False)
    if not asked:
        about = workbook.sheets_metadata
        shown = (n for n in range(len(names)) if about[n].visible == SheetVisibleEnum.Visible)
        return next((sheet for sheet in map(load, shown) if sheet.width > 1), None) or load(0)
    place = place_of(asked, names)
    if place is None:
        raise ChoiceNeeded(
            f"{name} has no sheet '{asked}'. Choose from: {', '.join(names)}.",
            Choices(sheets=tuple(names)),
        )
    return load(place)


def _shown(cell: object) -> str:
    """A number, truth value or date as a spreadsheet shows it by default."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.time) and not cell.second:
        return cell.isoformat("minutes")
    return str(cell)
