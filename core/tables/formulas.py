"""Keep text from being run by a spreadsheet that opens or is pasted plain text."""

import re

from wordweft.core.tables.table import Cell, Column, cell_text, cell_texts

# Spreadsheets drop leading spaces and quotes before they look for a formula's sign.
# A word's own apostrophe before the sign gets another, or it would be lost on the way back.
_FORMULA = re.compile(r"""'*[\s"\ufeff]*[=+\-@]""")
_ANY_FORMULA = re.compile(r"""\n(?:['"\ufeff]|[^\S\n])*[=+\-@]""")  # a cell a line
_HARMLESS = re.compile(r"[=+@]|-+|[+-][0-9]+(?:[.,][0-9]+)*")


def inert_text(cell: Cell) -> str:
    """The cell's text, after an apostrophe if a spreadsheet could take it for a formula.

    A lone sign, a dash and a signed number are left as they are.
    """
    text = cell_text(cell)
    if isinstance(cell, str) and _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        return "'" + text
    return text


def inert_texts(column: Column) -> list[str]:
    """`inert_text` of each."""
    texts = list(cell_texts(column))
    joined = "\n".join(["", *texts])
    for found in _ANY_FORMULA.finditer(joined):
        place = joined.count("\n", 0, found.start())
        texts[place] = inert_text(column[place])
    return texts


def restored_text(cell: str) -> str:
    """The text that `inert_text` was given."""
    return cell[1:] if cell.startswith("'") and inert_text(cell[1:]) == cell else cell
