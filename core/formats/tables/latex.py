"""A LaTeX document holding one `longtable` with `booktabs` rules, ready to move into a paper."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from wordweft.core.formats.tables.table import Cell, Table, cell_text

SAMPLED_ROWS = 500  # from which the columns' widths are judged
PREAMBLE = r"""% Compile with lualatex. For Western European languages pdflatex also does.
\documentclass{article}
\usepackage[a4paper,landscape,margin=2cm]{geometry}
\usepackage{array,booktabs,iftex,longtable}
\ifLuaTeX
  \usepackage{fontspec}
\else
  \usepackage[T1]{fontenc}
\fi
\tracinglostchars=3 % a letter that the font lacks is an error, not a gap
\begin{document}
"""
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
    # At the start of a row, these would be options of the \\ before them.
    "[": "{[}",
    "*": "{*}",
} | {special: "\\" + special for special in "#$%&_{}"}
_ESCAPES = str.maketrans(COMMANDS)
_LIGATURE = re.compile(r"([-,])(?=\1)")


def chunks(table: Table) -> Iterator[str]:
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLED_ROWS))
    head = f"\\toprule\n{_line(table.header)}\\midrule\n"
    yield (
        f"{PREAMBLE}\\begin{{longtable}}{{{_columns(table.header, sample)}}}\n"
        f"\\caption{{{escape(table.title)}}}\\\\\n"
        f"{head}\\endfirsthead\n{head}\\endhead\n\\bottomrule\n\\endfoot\n"
    )
    yield from map(_line, chain(sample, rows))
    yield "\\end{longtable}\n\\end{document}\n"


def escape(cell: Cell) -> str:
    return _LIGATURE.sub(r"\1{}", cell_text(cell).translate(_ESCAPES))


def _line(row: Sequence[Cell]) -> str:
    return " & ".join(map(escape, row)) + " \\\\\n"


def _columns(header: Sequence[str], sample: Sequence[Sequence[Cell]]) -> str:
    """Columns that wrap and together fill the line: numbers to the right, text to the left."""
    columns = list(zip(header, *sample, strict=True))
    widths = [min(60, 4 + max(len(cell_text(cell)) for cell in column)) for column in columns]
    specifications = []
    for column, width in zip(columns, widths, strict=True):
        ragged = "right" if any(isinstance(cell, str) and cell for cell in column[1:]) else "left"
        share = width / max(sum(widths), 100)
        specifications.append(
            rf">{{\ragged{ragged}\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"
        )
    return "\n  ".join(specifications)
