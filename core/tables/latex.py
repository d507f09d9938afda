"""A LaTeX document holding one `longtable` with `booktabs` rules, ready to move into a paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from wordweft.core.tables.table import (
    Cell,
    Column,
    Table,
    batches,
    cell_text,
    cell_texts,
    escaped,
    lines,
    within,
)

WIDEST = 60  # characters, beyond which a column earns no more room
LONGEST_CELL = 400  # a page cannot break within a row, so a longer cell runs on in the next
PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,landscape,margin=2cm]{geometry}
\usepackage{array,booktabs,longtable}
"""
WESTERN = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}\n"
ANY_SCRIPT = r"""% Compile with lualatex. The fonts named here may be changed for any that you have.
\usepackage[english,bidi=basic]{babel}
\babelfont{rm}{Noto Serif}
\tracinglostchars=2 % warn of a letter that the font lacks
"""
# What Noto Serif lacks: the first word of a letter's Unicode name -> babel's language, a font.
SCRIPTS = {
    "ARABIC": ("arabic", "Noto Naskh Arabic"),
    "ARMENIAN": ("armenian", "Noto Serif Armenian"),
    "BENGALI": ("bengali", "Noto Serif Bengali"),
    "DEVANAGARI": ("hindi", "Noto Serif Devanagari"),
    "ETHIOPIC": ("amharic", "Noto Serif Ethiopic"),
    "GEORGIAN": ("georgian", "Noto Serif Georgian"),
    "HANGUL": ("korean", "Noto Serif CJK KR"),
    "HEBREW": ("hebrew", "Noto Serif Hebrew"),
    "KHMER": ("khmer", "Noto Serif Khmer"),
    "TAMIL": ("tamil", "Noto Serif Tamil"),
    "THAI": ("thai", "Noto Serif Thai"),
    **dict.fromkeys(("CJK", "FULLWIDTH", "IDEOGRAPHIC"), ("chinese", "Noto Serif CJK SC")),
    **dict.fromkeys(("HIRAGANA", "KATAKANA"), ("japanese", "Noto Serif CJK JP")),
}
COMMANDS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "\ufffd": r"\symbol{65533}",  # LuaTeX stops at it, as if the file were damaged
    # At the start of a row, these would be options of the \\ before them.
    "[": "{[}",
    "*": "{*}",
} | {special: "\\" + special for special in "#$%&_{}"}
_SPECIAL = re.compile(f"[{re.escape(''.join(COMMANDS))}]")
_LIGATURE = re.compile(r"([-,])(?=\1)")


def chunks(table: Table) -> Iterator[str]:
    """Empty chunks while the rows are read, since fonts and widths depend on them all."""
    letters = set(cell_text(table.title + "".join(table.header)))
    widths, worded = list(map(len, table.header)), set()
    body = []
    for columns in batches(table.rows):
        for number, column in enumerate(columns):
            texts = cell_texts(column)
            letters.update("".join(texts))
            widths[number] = max(widths[number], *map(len, texts))
            if any(isinstance(cell, str) and cell for cell in column):
                worded.add(number)
        body.append(_lines(within(columns, LONGEST_CELL)))
        yield ""
    head = f"\\toprule\n{_lines(zip(table.header))}\\midrule\n"
    yield (
        f"{PREAMBLE}{fonts_for(letters)}\\begin{{document}}\n"
        f"\\begin{{longtable}}{{{_columns(widths, worded)}}}\n"
        f"\\caption{{{escape(table.title)}}}\\\\\n"
        f"{head}\\endfirsthead\n{head}\\endhead\n\\bottomrule\n\\endfoot\n"
    )
    yield from body
    yield "\\end{longtable}\n\\end{document}\n"


def escape(cell: Cell) -> str:
    return _as_text(cell_text(cell))


def _as_text(text: str) -> str:
    return _LIGATURE.sub(r"\1\\kern0pt{}", _SPECIAL.sub(lambda sign: COMMANDS[sign[0]], text))


def _lines(columns: Iterable[Column]) -> str:
    texts = (escaped(cell_texts(column), _as_text) for column in columns)
    return " \\\\\n".join([*lines(texts, " & "), ""])


def fonts_for(letters: set[str]) -> str:
    """Western European text compiles with any engine; the rest needs LuaLaTeX."""
    if all(letter.encode("cp1252", "ignore") for letter in letters):
        return WESTERN
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    return ANY_SCRIPT + "".join(
        f"\\babelprovide[import,onchar=ids fonts]{{{language}}}\n"
        f"\\babelfont[{language}]{{rm}}[Renderer=HarfBuzz]{{{font}}}\n"
        for language, font in sorted({SCRIPTS[script] for script in scripts & SCRIPTS.keys()})
    )


def _columns(widths: list[int], worded: set[int]) -> str:
    """Columns that wrap and fit the line: words to the left, numbers to the right."""
    rooms = [min(width, WIDEST) + 4 for width in widths]
    return "\n  ".join(
        rf">{{\ragged{'right' if column in worded else 'left'}\arraybackslash}}"
        rf"p{{\dimexpr{room / max(sum(rooms), 100):.3f}\linewidth-2\tabcolsep}}"
        for column, room in enumerate(rooms)
    )
